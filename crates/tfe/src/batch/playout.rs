//! Given games, played to the end.

use super::backend::Backend;
use super::block::{LANES, Lane};
use super::refilling::{Waiting, play_in_lanes};
use super::ticket::Ticket;
use crate::board::exact::Board;
use crate::board::spawn::FourChance;
use crate::game::policy::Policy;
use crate::game::seeded::SeededGame;
use crate::random::stream::GameRng;

/// A game and the random stream of its player.
#[derive(Clone, Debug, PartialEq)]
pub struct Playout {
    /// Where play starts.
    pub game: SeededGame,
    /// The stream that picks each move, as in [`Moves::choose`](crate::Moves::choose).
    pub player: GameRng,
}

/// Plays each game to its end with uniformly random legal moves.
///
/// `finished` gets each game's position in `playouts` and its final state, in no fixed order.
/// Games whose chance of a 4 differs from the first one's are played without vectors.
///
/// ```
/// use tfe::batch::{Backend, Playout, play_random};
/// use tfe::{GameRng, SeededGame};
///
/// let games = (0..1000).map(|index| Playout {
///     game: SeededGame::new(1, index),
///     player: GameRng::new(1, index),
/// });
/// let mut total = 0;
/// play_random(Backend::default(), games, |_position, game| total += game.score());
/// assert!((1000..1200).contains(&(total / 1000)));
/// ```
pub fn play_random(
    backend: Backend,
    playouts: impl IntoIterator<Item = Playout>,
    finished: impl FnMut(usize, SeededGame),
) {
    let mut playouts = playouts.into_iter().peekable();
    if let Some(first) = playouts.peek() {
        play_by(&Policy::Random, backend, first.game.chance, playouts, finished);
    }
}

/// [`play_random`] with the moves of any `policy`, and with vectors for the games of this `chance`.
pub(crate) fn play_by(
    policy: &Policy,
    backend: Backend,
    chance: FourChance,
    playouts: impl Iterator<Item = Playout>,
    mut finished: impl FnMut(usize, SeededGame),
) {
    let expected = playouts.size_hint().1.unwrap_or(usize::MAX);
    let mut playouts = playouts.enumerate().fuse();
    let Some(vectors) = backend.vectors() else {
        return playouts
            .for_each(|(position, playout)| finished(position, play_alone(policy, playout)));
    };
    let next = |waiting: &mut _, finished: &mut _| {
        prepare(waiting, &mut playouts, policy, chance, finished)
    };
    play_in_lanes(vectors, policy, chance, expected, next, finished);
}

#[inline(never)]
fn play_alone(policy: &Policy, Playout { mut game, mut player }: Playout) -> SeededGame {
    while let Some(direction) = policy.choose(&game, &mut player) {
        game.step(direction).expect("the move was chosen among the legal ones");
    }
    game
}

/// Whether the kernel may play this board: it saves the test for two tiles of 131072, which only
/// a made-up board that is heavier than any real one can lead to.
#[inline]
fn is_light_enough(board: Board) -> bool {
    const HEAVIEST_REAL_BOARD: u32 = (1 << 18) - 4;
    const FROM_4096: u64 = 0x8888_8888_8888_8888;
    board.high | board.low & board.low << 1 & FROM_4096 == 0
        || board.grid().as_flattened().iter().sum::<u32>() <= HEAVIEST_REAL_BOARD
}

#[inline(never)]
fn prepare(
    waiting: &mut Waiting,
    playouts: &mut impl Iterator<Item = (usize, Playout)>,
    policy: &Policy,
    chance: FourChance,
    finished: &mut impl FnMut(usize, SeededGame),
) {
    for (position, playout) in playouts {
        let game = &playout.game;
        let lane = Lane::of(game);
        if game.chance != chance || lane.is_over() || !is_light_enough(game.board) {
            finished(position, play_alone(policy, playout));
            continue;
        }
        waiting.block.set(waiting.count, &lane);
        waiting.tickets[waiting.count] = Ticket::new(position, game);
        waiting.players[waiting.count] = playout.player;
        waiting.count += 1;
        if waiting.count == LANES {
            break;
        }
    }
}
