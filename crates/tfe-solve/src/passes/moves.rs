//! From positions to the slots of their afterstates, for any formation.

use tfe::Bitboard;

use super::layer::for_each_slot;
use crate::problem::cells::WALL;
use crate::slots::{Layout, Piece, Slots};

/// Makes the moves of one layer. Positions come run by run, so a head's work is done once.
/// Heads and tails are given by their position in their half's list of fillings.
pub(super) trait Mover: Copy + Sync {
    type Head;
    type Move: Copy + Default + Send;

    fn head(self, shape: usize, head: usize) -> Self::Head;

    fn moves(self, head: &Self::Head, tail: usize) -> [Self::Move; 4];

    /// Where a move leads: to a slot of the same layer, [`Layout::WON`] or [`Layout::nowhere`].
    fn slot(self, made: Self::Move) -> usize;

    /// What it earns toward the goal, in the solver's units; nothing if it is not allowed.
    fn reward(self, made: Self::Move) -> u32;
}

/// Room for the moves of one piece's states.
///
/// Which moves are allowed is unpredictable, so all four are followed and none is branched on.
/// Each step has a short loop of its own, which keeps many look-ups under way at once.
#[derive(Default)]
pub(super) struct MoveList<Move>(Vec<[Move; 4]>);

impl<Move: Copy + Default> MoveList<Move> {
    /// For each of a piece's `states`, its four moves.
    #[inline(always)]
    pub fn of_piece(
        &mut self,
        mover: impl Mover<Move = Move>,
        piece: &Piece,
        states: &[u64],
    ) -> &[[Move; 4]] {
        let needed = states.iter().map(|word| word.count_ones() as usize).sum();
        if self.0.len() < needed {
            self.0.resize(needed, Default::default());
        }
        let (moves, mut count, first_tail) = (&mut self.0[..needed], 0, piece.tails.start);
        for (head, run) in piece.heads.clone().zip(states.chunks(piece.words_per_run)) {
            if run.iter().all(|&word| word == 0) {
                continue;
            }
            let head = mover.head(piece.shape, head);
            for_each_slot!(tail in run.iter().copied() => {
                moves[count] = mover.moves(&head, first_tail + tail);
                count += 1;
            });
        }
        moves
    }
}

/// Builds each board, slides it, and looks for its place.
#[derive(Clone, Copy)]
pub(super) struct PlainMover<'a> {
    slots: &'a Slots,
    layout: &'a Layout,
    units_per_point: u32,
}

impl<'a> PlainMover<'a> {
    pub fn new(slots: &'a Slots, layout: &'a Layout) -> Self {
        Self { slots, layout, units_per_point: slots.problem.units_per_point() }
    }
}

impl<'a> Mover for PlainMover<'a> {
    /// The walls with the head's tiles, and the tail's cells.
    type Head = (u64, &'a [usize]);
    /// The afterstate, its points, and whether it is allowed.
    type Move = (Bitboard, u32, bool);

    #[inline(always)]
    fn head(self, shape: usize, head: usize) -> Self::Head {
        let (head_cells, tail_cells) = self.slots.cells_of(shape);
        let walls = self.slots.shapes[shape].filled_with(WALL);
        (walls.0 | self.slots.head.fillings[head].tiles_in(head_cells), tail_cells)
    }

    #[inline(always)]
    fn moves(self, &(head_tiles, tail_cells): &Self::Head, tail: usize) -> [Self::Move; 4] {
        let board = Bitboard(head_tiles | self.slots.tail.fillings[tail].tiles_in(tail_cells));
        let mut moves = [Default::default(); 4];
        for (made, after) in moves.iter_mut().zip(self.slots.slider.slides(board)) {
            *made = (after.board, after.points, self.slots.is_allowed(board, after.board));
        }
        moves
    }

    #[inline(always)]
    fn slot(self, (afterstate, _, is_allowed): Self::Move) -> usize {
        if !is_allowed {
            self.layout.nowhere()
        } else if self.slots.problem.is_won(afterstate) {
            Layout::WON
        } else {
            let place = self.slots.place_of(afterstate).expect("the move keeps the formation");
            self.layout.slot(self.slots, place)
        }
    }

    #[inline(always)]
    fn reward(self, (_, points, is_allowed): Self::Move) -> u32 {
        if is_allowed { points * self.units_per_point } else { 0 }
    }
}
