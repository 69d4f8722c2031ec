//! The afterstates that a search has met, each once, and the moves between them.

use std::ops::Range;

use tfe::Bitboard;

use crate::arena::{Arena, Frame};
use crate::models::expert::risk::{DISCOUNT, LOST, find_risks};
use crate::search::memory::{OutOfMemory, extend_to, reserve};
use crate::search::{Evaluator, slot_of};

/// The number of a node.
pub(super) type Id = u32;

/// Where every illegal move leads. It is never the best of four unless all are illegal.
pub(super) const NOWHERE: Id = 0;

const FIRST_SLOT_BITS: u32 = 8;

/// One new tile on an afterstate.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub chance: f32,
    /// How many layers further its moves lie: half the tile.
    pub layers_on: u32,
    pub moves: [Id; 4],
}

#[derive(Default)]
pub(super) struct Graph {
    boards: Vec<Bitboard>,
    /// The network's estimates, until they are backed up.
    risks: Vec<f32>,
    /// Empty for a leaf.
    branch_ranges: Vec<Range<u32>>,
    branches: Vec<Branch>,
    /// Finds a board's node, by linear probing. It is at most half full.
    slots: Vec<Id>,
}

impl Graph {
    pub fn clear(&mut self) {
        self.boards.clear();
        self.risks.clear();
        self.branch_ranges.clear();
        self.branches.clear();
        self.slots.clear();
        self.slots.resize(1 << FIRST_SLOT_BITS, NOWHERE);
        self.boards.push(Bitboard(0));
        self.risks.push(LOST);
        self.branch_ranges.push(0..0);
    }

    pub fn len(&self) -> usize {
        self.boards.len()
    }

    /// The nodes of the four moves. New ones have no risk until [`judge_new`](Self::judge_new).
    #[inline]
    pub fn add_moves(&mut self, frame: &Frame, board: Bitboard) -> Result<[Id; 4], OutOfMemory> {
        if 2 * self.boards.len() > self.slots.len() {
            self.grow()?;
        }
        let mut ids = [NOWHERE; 4];
        reserve(&mut self.boards, ids.len())?;
        for (id, after) in ids.iter_mut().zip(frame.slides(board)) {
            if after.board != board {
                *id = self.find_or_add(after.board);
            }
        }
        Ok(ids)
    }

    pub fn expand(&mut self, arena: &Arena, id: Id) -> Result<(), OutOfMemory> {
        let afterstate = self.boards[id as usize];
        let room = arena.frame.toggle_outside(afterstate).count_empty();
        reserve(&mut self.branches, room as usize * arena.tiles.len())?;
        let (first, per_cell) = (self.branches.len() as u32, 1.0 / room as f32);
        for &(exponent, chance) in &arena.tiles {
            for cell in arena.empty_cells(afterstate) {
                let board = Bitboard(afterstate.0 | (cell * u64::from(exponent)));
                let (moves, layers_on) =
                    (self.add_moves(&arena.frame, board)?, 1 << (exponent - 1));
                self.branches.push(Branch { chance: chance * per_cell, layers_on, moves });
            }
        }
        self.branch_ranges[id as usize] = first..self.branches.len() as u32;
        Ok(())
    }

    pub fn judge_new(&mut self, model: &impl Evaluator) -> Result<(), OutOfMemory> {
        let known = self.risks.len();
        extend_to(&mut self.risks, self.boards.len(), 0.0)?;
        extend_to(&mut self.branch_ranges, self.boards.len(), 0..0)?;
        find_risks(model, &self.boards[known..], &mut self.risks[known..]);
        Ok(())
    }

    #[inline]
    pub fn branches(&self, id: Id) -> &[Branch] {
        let Range { start, end } = self.branch_ranges[id as usize];
        &self.branches[start as usize..end as usize]
    }

    #[inline]
    pub fn risk(&self, id: Id) -> f32 {
        self.risks[id as usize]
    }

    #[inline]
    pub fn risks_of(&self, moves: [Id; 4]) -> [f32; 4] {
        moves.map(|id| self.risk(id))
    }

    /// Gives an expanded node the mean risk of the best moves after it.
    pub fn back_up(&mut self, id: Id) {
        let weighted = |branch: &Branch| branch.chance * least(self.risks_of(branch.moves));
        self.risks[id as usize] = DISCOUNT * self.branches(id).iter().map(weighted).sum::<f32>();
    }

    #[inline]
    fn find_or_add(&mut self, board: Bitboard) -> Id {
        let slot = self.slot_for(board);
        if self.slots[slot] == NOWHERE {
            self.slots[slot] = self.boards.len() as Id;
            self.boards.push(board);
        }
        self.slots[slot]
    }

    /// The slot that holds `board`, or else the free one where it belongs.
    #[inline]
    fn slot_for(&self, board: Bitboard) -> usize {
        let mut slot = slot_of(board.0, 64 - self.slots.len().trailing_zeros());
        while self.slots[slot] != NOWHERE && self.boards[self.slots[slot] as usize] != board {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    #[cold]
    fn grow(&mut self) -> Result<(), OutOfMemory> {
        let length = 4 * self.slots.len();
        self.slots.clear();
        extend_to(&mut self.slots, length, NOWHERE)?;
        for id in 1..self.boards.len() {
            let slot = self.slot_for(self.boards[id]);
            self.slots[slot] = id as Id;
        }
        Ok(())
    }
}

#[inline]
pub(super) fn least([a, b, c, d]: [f32; 4]) -> f32 {
    // Unlike `f32::min`, this is one instruction.
    let smaller = |a: f32, b: f32| if a < b { a } else { b };
    smaller(smaller(a, b), smaller(c, d))
}
