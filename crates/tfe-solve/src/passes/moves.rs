//! From positions to the slots of their afterstates, for any formation.

use tfe::Bitboard;

use super::layer::for_each_slot;
use crate::problem::cells::WALL;
use crate::slots::{Layout, Piece, Slots};

/// Where a move leads: to a slot of the same layer, which may be [`Layout::WON`].
#[derive(Clone, Copy, Default)]
pub(super) struct Successor {
    pub slot: usize,
    /// What it earns toward the goal, in the solver's units.
    pub reward: u32,
}

/// Makes the moves of one layer. Positions come run by run, so a head's work is done once.
/// Heads and tails are given by their position in their half's list of fillings.
pub(super) trait Mover: Copy + Sync {
    type Head: Copy;
    type Move: Copy + Default + Send;

    fn head(self, shape: usize, head: usize) -> Self::Head;

    /// The four moves, each with whether it is allowed.
    fn moves(self, head: Self::Head, tail: usize) -> [(Self::Move, bool); 4];

    /// Where an allowed move leads.
    fn successor(self, allowed: Self::Move) -> Successor;
}

/// So many moves are gathered before they are followed. They stay in the first-level cache.
const MOVES_IN_A_BATCH: usize = 512;

/// The allowed moves of some neighbouring runs' states.
///
/// Half of all moves are not allowed, and which ones is unpredictable. Gathering the others first
/// costs no branch, and each short loop that follows has many look-ups under way at once.
#[derive(Default)]
pub(super) struct MoveList<Move> {
    /// Each with its state, counted within the piece.
    room: Vec<(Move, u32)>,
    count: usize,
    next_state: u32,
    successors: Vec<(Successor, u32)>,
}

impl<Move: Copy + Default> MoveList<Move> {
    /// Takes in a run, and gives where the gathered moves lead once they are many, or at the end of
    /// the piece. The piece's runs must come in order.
    #[inline(always)]
    pub fn add_run(
        &mut self,
        mover: impl Mover<Move = Move>,
        piece: &Piece,
        head: usize,
        run: &[u64],
    ) -> &[(Successor, u32)] {
        self.gather(mover, piece, head, run);
        let is_last = head + 1 == piece.heads.end;
        if !is_last && self.count < MOVES_IN_A_BATCH {
            return &[];
        }
        if is_last {
            self.next_state = 0;
        }
        let count = std::mem::take(&mut self.count);
        for (successor, &(made, state)) in self.successors.iter_mut().zip(&self.room[..count]) {
            *successor = (mover.successor(made), state);
        }
        &self.successors[..count]
    }

    #[inline(always)]
    fn gather(&mut self, mover: impl Mover<Move = Move>, piece: &Piece, head: usize, run: &[u64]) {
        let states: u32 = run.iter().map(|word| word.count_ones()).sum();
        if states == 0 {
            return;
        }
        let most = self.count + 4 * states as usize;
        if self.room.len() < most {
            self.room.resize(most, Default::default());
            self.successors.resize(most, Default::default());
        }
        let (head, room) = (mover.head(piece.shape, head), &mut self.room[..]);
        let (mut state, mut count) = (self.next_state, self.count);
        for_each_slot!(tail in run.iter().copied() => {
            let next_four: &mut [_; 4] = room[count..].first_chunk_mut().expect("each state has room");
            let mut allowed = 0;
            for (made, is_allowed) in mover.moves(head, piece.tails.start + tail) {
                next_four[allowed] = (made, state);
                allowed += usize::from(is_allowed);
            }
            (state, count) = (state + 1, count + allowed);
        });
        (self.next_state, self.count) = (state, count);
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
    /// The afterstate and its points.
    type Move = (Bitboard, u32);

    #[inline(always)]
    fn head(self, shape: usize, head: usize) -> Self::Head {
        let (head_cells, tail_cells) = self.slots.cells_of(shape);
        let walls = self.slots.shapes[shape].filled_with(WALL);
        (walls.0 | self.slots.head.fillings[head].tiles_in(head_cells), tail_cells)
    }

    #[inline(always)]
    fn moves(self, (head_tiles, tail_cells): Self::Head, tail: usize) -> [(Self::Move, bool); 4] {
        let board = Bitboard(head_tiles | self.slots.tail.fillings[tail].tiles_in(tail_cells));
        let mut moves = [Default::default(); 4];
        for (made, after) in moves.iter_mut().zip(self.slots.slider.slides(board)) {
            *made = ((after.board, after.points), self.slots.is_allowed(board, after.board));
        }
        moves
    }

    #[inline(always)]
    fn successor(self, (afterstate, points): Self::Move) -> Successor {
        let slot = if self.slots.problem.is_won(afterstate) {
            Layout::WON
        } else {
            let place = self.slots.place_of(afterstate).expect("the move keeps the formation");
            self.layout.slot(self.slots, place)
        };
        Successor { slot, reward: points * self.units_per_point }
    }
}
