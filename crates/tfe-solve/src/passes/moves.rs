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

/// So many states are gathered before their moves are followed. They stay in the first-level cache.
const STATES_IN_A_BATCH: usize = 192;

/// A word has a bit for each of their four moves.
const STATES_IN_A_WORD: usize = 16;

/// An allowed move's [`Successor`], with its state, counted within the piece.
#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    pub slot: usize,
    pub reward: u32,
    pub state: u32,
}

/// The moves of some neighbouring runs' states.
///
/// Half of all moves are not allowed, and which ones is unpredictable. Marking the others in a
/// bitmap costs no branch, and each short loop that follows has many look-ups under way at once.
/// No loop stores to a place that depends on what it loads, as its next loads could then wait.
#[derive(Default)]
pub(super) struct MoveList<Move> {
    moves: Vec<[Move; 4]>,
    allowed: Vec<u64>,
    /// How many states are gathered, and how many of the piece came before them.
    count: usize,
    first_state: usize,
    links: Vec<Link>,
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
    ) -> &[Link] {
        self.gather(mover, piece, head, run);
        let is_last = head + 1 == piece.heads.end;
        if !is_last && self.count < STATES_IN_A_BATCH {
            return &[];
        }
        let (count, first_state) = (std::mem::take(&mut self.count), self.first_state);
        self.first_state = if is_last { 0 } else { first_state + count };
        let (moves, links, mut linked) = (self.moves.as_flattened(), &mut self.links[..], 0);
        let words = self.allowed[..count.div_ceil(STATES_IN_A_WORD)].iter_mut();
        for_each_slot!(number in words.map(std::mem::take) => {
            let Successor { slot, reward } = mover.successor(moves[number]);
            links[linked] = Link { slot, reward, state: (first_state + number / 4) as u32 };
            linked += 1;
        });
        &links[..linked]
    }

    #[inline(always)]
    fn gather(&mut self, mover: impl Mover<Move = Move>, piece: &Piece, head: usize, run: &[u64]) {
        let states: u32 = run.iter().map(|word| word.count_ones()).sum();
        if states == 0 {
            return;
        }
        let mut state = self.count;
        self.count += states as usize;
        if self.moves.len() < self.count {
            self.moves.resize(self.count, Default::default());
            self.allowed.resize(self.count.div_ceil(STATES_IN_A_WORD), 0);
            self.links.resize(4 * self.count, Link::default());
        }
        let (moves, allowed) = (&mut self.moves[..], &mut self.allowed[..]);
        let head = mover.head(piece.shape, head);
        for_each_slot!(tail in run.iter().copied() => {
            let made = mover.moves(head, piece.tails.start + tail);
            moves[state] = made.map(|(made, _)| made);
            let bits = bits_of(made.map(|(_, is_allowed)| is_allowed));
            allowed[state / STATES_IN_A_WORD] |= u64::from(bits) << (4 * (state % STATES_IN_A_WORD));
            state += 1;
        });
    }
}

/// A bit for each move that is allowed.
#[inline(always)]
fn bits_of(allowed: [bool; 4]) -> u8 {
    allowed.into_iter().rev().fold(0, |bits, is_allowed| bits << 1 | u8::from(is_allowed))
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
