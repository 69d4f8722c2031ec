//! Games played to the end, with each finished lane refilled at once.

use fearless_simd::Simd;

use super::backend::{Backend, Job, Vectors};
use super::block::{Block, LANES, Lane, Streams};
use super::kernel;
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
    play_by(&Policy::Random, backend, playouts, finished);
}

/// [`play_random`] with the moves of any `policy`.
pub(crate) fn play_by(
    policy: &Policy,
    backend: Backend,
    playouts: impl IntoIterator<Item = Playout>,
    mut finished: impl FnMut(usize, SeededGame),
) {
    let mut playouts = playouts.into_iter().peekable();
    match (backend.vectors(), playouts.peek()) {
        (Some(vectors), Some(first)) => {
            let chance = first.game.chance;
            play_in_lanes(vectors, policy, chance, playouts, finished);
        }
        _ => {
            for (position, playout) in playouts.enumerate() {
                finished(position, play_alone(policy, playout));
            }
        }
    }
}

fn play_alone(policy: &Policy, Playout { mut game, mut player }: Playout) -> SeededGame {
    while let Some(direction) = policy.choose(&game, &mut player) {
        game.step(direction).expect("the move was chosen among the legal ones");
    }
    game
}

/// Blocks in play together. Several spread the cost of refilling; these fit the first-level cache.
const MAX_BLOCKS: usize = 4;

/// Fewer games than this for each lane would leave most lanes idle while the longest ones finish.
const GAMES_PER_LANE: usize = 8;

/// Games are prepared and reported this many at a time. One at a time, the processor would wait
/// out each one's long chain of dependent steps.
const QUEUE: usize = 32;

struct Group {
    block: Block,
    players: Streams,
    tickets: [Ticket; LANES],
    /// Lanes that hold a real game. The others compute garbage that nobody reads.
    busy: u64,
    /// Lanes to empty and refill before the next step.
    due: u64,
}

impl Group {
    fn idle() -> Self {
        let tickets = [Ticket::default(); LANES];
        Self { block: Block::IDLE, players: Streams::IDLE, tickets, busy: 0, due: u64::MAX }
    }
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

fn play_in_lanes(
    vectors: Vectors,
    policy: &Policy,
    chance: FourChance,
    playouts: impl Iterator<Item = Playout>,
    mut finished: impl FnMut(usize, SeededGame),
) {
    let expected = playouts.size_hint().1.unwrap_or(usize::MAX);
    let count = (expected / (LANES * GAMES_PER_LANE)).clamp(1, MAX_BLOCKS);
    let mut groups: Vec<Group> = (0..count).map(|_| Group::idle()).collect();
    let mut playouts = playouts.enumerate().fuse();
    let mut waiting: Vec<(Ticket, Lane, GameRng)> = Vec::with_capacity(QUEUE);
    let mut ended: Vec<(Ticket, Lane)> = Vec::with_capacity(QUEUE);
    let mut steps = 0u32;
    while !groups.is_empty() {
        for group in &mut groups {
            while group.due != 0 {
                let lane = group.due.trailing_zeros() as usize;
                group.due &= group.due - 1;
                if group.busy & 1 << lane != 0 {
                    let mut ticket = group.tickets[lane];
                    ticket.moves = ticket.moves.wrapping_add(steps);
                    ended.push((ticket, group.block.get(lane)));
                }
                if waiting.is_empty() {
                    report(&mut ended, chance, &mut finished);
                    prepare(&mut waiting, &mut playouts, policy, chance, &mut finished);
                }
                if let Some((ticket, game, player)) = waiting.last() {
                    group.block.set(lane, game);
                    group.players.set(lane, player);
                    group.tickets[lane] = *ticket;
                    group.tickets[lane].moves = ticket.moves.wrapping_sub(steps);
                    group.busy |= 1 << lane;
                    waiting.pop();
                } else {
                    group.busy &= !(1 << lane);
                }
            }
        }
        groups.retain(|group| group.busy != 0);
        advance(vectors, &mut groups, policy, chance);
        steps = steps.wrapping_add(1);
    }
}

#[inline(never)]
fn prepare(
    waiting: &mut Vec<(Ticket, Lane, GameRng)>,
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
        waiting.push((Ticket::new(position, game), lane, playout.player));
        if waiting.len() == QUEUE {
            break;
        }
    }
}

#[inline(never)]
fn report(
    ended: &mut Vec<(Ticket, Lane)>,
    chance: FourChance,
    finished: &mut impl FnMut(usize, SeededGame),
) {
    for (ticket, lane) in ended.drain(..) {
        finished(ticket.position, ticket.settle(lane, chance));
    }
}

/// Not generic, so the kernel is compiled here once and not in each caller's crate.
fn advance(vectors: Vectors, groups: &mut [Group], policy: &Policy, chance: FourChance) {
    struct Advance<'a>(&'a mut [Group], &'a Policy, FourChance);
    impl Job for Advance<'_> {
        #[inline(always)]
        fn run<S: Simd>(self, simd: S) {
            let Self(groups, policy, chance) = self;
            for group in groups {
                let over =
                    kernel::step_by(simd, policy, &mut group.block, &mut group.players, chance);
                group.due = over & group.busy;
            }
        }
    }
    vectors.run(Advance(groups, policy, chance));
}
