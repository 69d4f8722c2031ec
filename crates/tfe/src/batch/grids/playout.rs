//! Random games on grids, with each finished lane refilled at once.

use fearless_simd::prelude::*;

use super::block::Block;
use crate::GameRng;
use crate::batch::backend::{Backend, Job, Vectors};
use crate::batch::block::{LANES, Streams};
use crate::batch::lanes::{load, random_member, store};
use crate::grid::{GridGame, Rules};

/// A game and the random stream of its player: the sibling of [`Playout`](crate::batch::Playout).
#[derive(Clone, Debug, PartialEq)]
pub struct GridPlayout {
    /// Where play starts.
    pub game: GridGame,
    /// The stream that picks each move.
    pub player: GameRng,
}

/// [`play_random`](crate::batch::play_random) under any rules. A game also ends when it has made
/// `max_moves` in all, or is [at the limit](GridGame::is_at_limit).
///
/// Games whose rules differ from the first one's are played without vectors.
pub fn play_random_grids(
    backend: Backend,
    max_moves: u32,
    playouts: impl IntoIterator<Item = GridPlayout>,
    mut finished: impl FnMut(usize, GridGame),
) {
    let mut playouts = playouts.into_iter().enumerate().fuse().peekable();
    let (Some(vectors), Some((_, first))) = (backend.vectors(), playouts.peek()) else {
        return playouts.for_each(|(at, playout)| finished(at, play_alone(playout, max_moves)));
    };
    let rules = first.game.rules();
    let mut group =
        Group { block: Block::IDLE, players: Streams::IDLE, rules, max_moves, busy: 0, due: !0 };
    let mut positions = [0; LANES];
    loop {
        while group.due != 0 {
            let lane = group.due.trailing_zeros() as usize;
            if group.busy & 1 << lane != 0 {
                finished(positions[lane], group.block.get(lane, &rules));
                group.busy &= !(1 << lane);
            }
            match playouts.next() {
                Some((position, playout)) if playout.game.rules() != rules => {
                    finished(position, play_alone(playout, max_moves));
                }
                Some((position, playout)) => {
                    positions[lane] = position;
                    group.enter(lane, &playout);
                }
                None => group.due &= !(1 << lane),
            }
        }
        if group.busy == 0 {
            return;
        }
        advance(vectors, &mut group);
    }
}

fn play_alone(GridPlayout { mut game, mut player }: GridPlayout, max_moves: u32) -> GridGame {
    while game.moves < max_moves
        && !game.is_at_limit()
        && let Some(direction) = game.legal_moves().choose(&mut player)
    {
        game.step(direction).expect("the move was chosen among the legal ones");
    }
    game
}

struct Group {
    block: Block,
    players: Streams,
    rules: Rules,
    max_moves: u32,
    /// Lanes that hold a real game. The others compute garbage that nobody reads.
    busy: u64,
    /// Lanes to empty and refill before the next step.
    due: u64,
}

impl Group {
    /// The lane stays due if the game is finished already.
    #[inline]
    fn enter(&mut self, lane: usize, GridPlayout { game, player }: &GridPlayout) {
        self.block.set(lane, game);
        self.players.set(lane, player);
        self.busy |= 1 << lane;
        self.due &= !(u64::from(!self.is_finished(lane)) << lane);
    }

    #[inline(always)]
    fn is_finished(&self, lane: usize) -> bool {
        (self.block.legal[lane] == 0)
            | (self.block.moves[lane] >= self.max_moves)
            | (self.block.tile_sums[lane] >= GridGame::TILE_SUM_LIMIT)
    }
}

/// Plays until some game is finished. Not generic, so the kernel is compiled here once.
fn advance(vectors: Vectors, group: &mut Group) {
    vectors.run(group);
}

impl Job for &mut Group {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        while self.due == 0 {
            let (mut directions, mut finished) = ([0; LANES], [0; LANES]);
            for start in (0..LANES).step_by(S::u8s::LEN) {
                let legal = load(simd, &self.block.legal, start);
                store(random_member(simd, legal, &mut self.players, start), &mut directions, start);
            }
            self.block.step(simd, &directions, &self.rules);
            for (lane, finished) in finished.iter_mut().enumerate() {
                *finished = u8::from(self.is_finished(lane));
            }
            for start in (0..LANES).step_by(S::u8s::LEN) {
                let finished: S::u8s = load(simd, &finished, start);
                self.due |= finished.simd_eq(1).to_bitmask() << start & self.busy;
            }
        }
    }
}
