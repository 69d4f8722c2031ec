//! New random games on grids with 2s and 4s, which is what most runs on other sizes are.

use fearless_simd::prelude::*;

use super::random_kernel::{Kernel, Lanes};
use crate::GameRng;
use crate::batch::backend::{Backend, Job, Vectors};
use crate::batch::block::{LANES, Streams};
use crate::board::spawn::FourChance;
use crate::game::implied::implied_on_grid;
use crate::grid::any_game::State;
use crate::grid::{Grid, GridGame, Rules, Size};

/// Groups in play together. With several, a refilled lane's bytes have reached the cache before a
/// vector is read from there.
const MOST_GROUPS: usize = 4;

/// Fewer games than this for each lane would leave most lanes idle while the longest ones finish.
const GAMES_PER_LANE: usize = 16;

/// No game of so many moves comes near the limits on a tile and on their sum.
const MOST_MOVES: u32 = GridGame::TILE_SUM_LIMIT / 8;

pub(crate) struct NewGames {
    vectors: Vectors,
    size: Size,
    chance: FourChance,
    max_moves: u32,
}

struct Group {
    lanes: Lanes,
    /// Each game's position, and the count of steps when it began.
    tickets: [(usize, u64); LANES],
    /// Lanes that hold a real game. The others compute garbage that nobody reads.
    busy: u64,
    /// Lanes whose game had no move in the last step.
    over: u64,
}

impl NewGames {
    /// `None` if such games need the general kernel.
    pub fn new(backend: Backend, rules: Rules, max_moves: u32) -> Option<Self> {
        let (vectors, chance) = backend.vectors().zip(rules.spawns.four_chance())?;
        (1..=MOST_MOVES).contains(&max_moves).then_some(Self {
            vectors,
            size: rules.size,
            chance,
            max_moves,
        })
    }

    /// Plays the games with these `indices`. `finished` gets each one's position among them and its end.
    pub fn play(&self, seed: u64, indices: &[u64], mut finished: impl FnMut(usize, State<Grid>)) {
        let count = (indices.len() / (LANES * GAMES_PER_LANE)).clamp(1, MOST_GROUPS);
        let mut groups = Vec::from_iter((0..count).map(|_| Group::idle()));
        let mut waiting = indices.iter().enumerate();
        let (mut steps, mut next_cut_off) = (0, u64::from(self.max_moves));
        while !groups.is_empty() {
            for group in &mut groups {
                let cut_off = if steps == next_cut_off {
                    group.older_than(steps - u64::from(self.max_moves))
                } else {
                    0
                };
                let mut due = group.over | cut_off;
                while due != 0 {
                    let lane = due.trailing_zeros() as usize % LANES;
                    due &= due - 1;
                    if group.busy & 1 << lane != 0 {
                        let (position, begun) = group.tickets[lane];
                        let moves = steps - begun - (group.over >> lane & 1);
                        finished(position, self.take(group, lane, moves as u32));
                    }
                    group.busy &= !(1 << lane);
                    if let Some((position, &index)) = waiting.next() {
                        self.begin(&mut group.lanes, lane, seed, index);
                        group.tickets[lane] = (position, steps);
                        group.busy |= 1 << lane;
                    }
                }
            }
            groups.retain(|group| group.busy != 0);
            if steps == next_cut_off {
                let oldest =
                    groups.iter().flat_map(Group::beginnings).map(|(_, begun)| begun).min();
                next_cut_off = oldest.unwrap_or(steps) + u64::from(self.max_moves);
            }
            self.advance(&mut groups);
            steps += 1;
        }
    }

    /// Leaves the lane empty.
    #[inline]
    fn take(&self, group: &mut Group, lane: usize, moves: u32) -> State<Grid> {
        let mut board = Grid::empty(self.size);
        for (exponent, cells) in
            board.cells.iter_mut().zip(&mut group.lanes.cells[..self.size.cells()])
        {
            *exponent = std::mem::take(&mut cells[lane]);
        }
        // The two starting tiles count like the new tiles of two more moves.
        State { board, score: implied_on_grid(board, moves + 2), moves }
    }

    /// Puts the two starting tiles into an empty lane, where [`Grid::spawn`] would.
    #[inline]
    fn begin(&self, lanes: &mut Lanes, lane: usize, seed: u64, index: u64) {
        let mut tiles = GameRng::for_spawns(seed, index);
        let mut next_tile = |empty_cells: usize| {
            let draw = tiles.next_u32();
            (
                ((draw >> 16) as usize * empty_cells) >> 16,
                1 + u8::from(draw & 0xFFFF < self.chance.threshold),
            )
        };
        let (first, exponent) = next_tile(self.size.cells());
        lanes.cells[first][lane] = exponent;
        let (rank, exponent) = next_tile(self.size.cells() - 1);
        lanes.cells[rank + usize::from(rank >= first)][lane] = exponent;
        lanes.tiles.set(lane, &tiles);
        lanes.players.set(lane, &GameRng::new(seed, index));
    }

    /// Not generic, so the kernel is compiled here once.
    fn advance(&self, groups: &mut [Group]) {
        self.vectors.run(Advance(self, groups));
    }
}

impl Group {
    fn idle() -> Self {
        let lanes = Lanes {
            cells: [[0; LANES]; Size::MOST_CELLS],
            tiles: Streams::IDLE,
            players: Streams::IDLE,
        };
        Self { lanes, tickets: [(0, 0); LANES], busy: 0, over: u64::MAX }
    }

    /// Each busy lane, with the count of steps when its game began.
    fn beginnings(&self) -> impl Iterator<Item = (usize, u64)> {
        let busy = (0..LANES).filter(|lane| self.busy & 1 << lane != 0);
        busy.map(|lane| (lane, self.tickets[lane].1))
    }

    /// The lanes whose games began no later than at these `steps`.
    #[cold]
    fn older_than(&self, steps: u64) -> u64 {
        self.beginnings().filter(|&(_, begun)| begun <= steps).map(|(lane, _)| 1 << lane).sum()
    }
}

struct Advance<'a>(&'a NewGames, &'a mut [Group]);

impl Advance<'_> {
    #[inline(always)]
    fn on<S: Simd, const SIDE: usize>(self, simd: S, [rows, columns]: [usize; 2]) {
        let Self(games, groups) = self;
        let kernel = Kernel::<S, SIDE> { simd, rows, columns };
        let mut room = kernel.room();
        for group in groups {
            let mut over = 0;
            for start in (0..LANES).step_by(S::u8s::LEN) {
                over |= kernel.step(&mut room, &mut group.lanes, start, games.chance).to_bitmask()
                    << start;
            }
            group.over = over & group.busy;
        }
    }
}

impl Job for Advance<'_> {
    /// The sizes that people compete on have constant sides, so that their cells stay in registers.
    /// The others share two loops, as each takes long to compile.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        match [self.0.size.rows(), self.0.size.columns()] {
            [2, 4] => self.on::<S, 4>(simd, [2, 4]),
            [3, 3] => self.on::<S, 3>(simd, [3, 3]),
            [3, 4] => self.on::<S, 4>(simd, [3, 4]),
            [5, 5] => self.on::<S, 5>(simd, [5, 5]),
            sides @ [..=4, ..=4] => self.on::<S, 4>(simd, sides),
            sides => self.on::<S, { Size::LONGEST_LINE }>(simd, sides),
        }
    }
}
