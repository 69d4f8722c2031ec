//! The loop that keeps the kernel's lanes busy: each finished lane takes the next game at once.

use fearless_simd::Simd;

use super::backend::{Job, Vectors};
use super::block::{Block, LANES, Lane, Streams};
use super::kernel;
use super::ticket::Ticket;
use crate::board::spawn::FourChance;
use crate::game::policy::Policy;
use crate::game::seeded::SeededGame;
use crate::random::stream::GameRng;

/// Blocks in play together. Several spread the cost of refilling; these fit the first-level cache.
const MAX_BLOCKS: usize = 8;

/// Fewer games than this for each lane would leave most lanes idle while the longest ones finish.
const GAMES_PER_LANE: usize = 8;

/// Games that are ready for a lane, each with its player's stream. They are prepared and reported
/// many at a time, or the processor would wait out each one's long chain of dependent steps.
pub(super) struct Waiting {
    pub block: Block,
    pub players: [GameRng; LANES],
    pub tickets: [Ticket; LANES],
    /// So many lanes, from the first, hold a game.
    pub count: usize,
}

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

/// Plays about `expected` games. `prepare` adds the next ones, or none once all have been given.
pub(super) fn play_in_lanes<Finished: FnMut(usize, SeededGame)>(
    vectors: Vectors,
    policy: &Policy,
    chance: FourChance,
    expected: usize,
    mut prepare: impl FnMut(&mut Waiting, &mut Finished),
    mut finished: Finished,
) {
    let count = (expected / (LANES * GAMES_PER_LANE)).clamp(1, MAX_BLOCKS);
    let mut groups: Vec<Group> = (0..count).map(|_| Group::idle()).collect();
    let mut waiting = Waiting {
        block: Block::IDLE,
        players: [const { GameRng([0; 2]) }; LANES],
        tickets: [Ticket::default(); LANES],
        count: 0,
    };
    // They are reported whenever the waiting games run out.
    let (mut ended, mut ended_count) = (vec![(Ticket::default(), Lane::IDLE); LANES + 1], 0);
    let mut due = [0; MAX_BLOCKS * LANES + USUALLY_DUE];
    let mut steps = 0u32;
    while !groups.is_empty() {
        for &place in list_due(&groups, &mut due) {
            let (group, lane) =
                (&mut groups[usize::from(place) / LANES], usize::from(place) % LANES);
            if group.busy & 1 << lane != 0 {
                let (ticket, game) = &mut ended[ended_count];
                *ticket = group.tickets[lane];
                ticket.moves = ticket.moves.wrapping_add(steps);
                group.block.read(lane, game);
                ended_count += 1;
            }
            if waiting.count == 0 {
                report(&ended[..std::mem::take(&mut ended_count)], chance, &mut finished);
                prepare(&mut waiting, &mut finished);
            }
            if let Some(next) = waiting.count.checked_sub(1) {
                let ticket = waiting.tickets[next];
                group.block.copy(lane, &waiting.block, next);
                group.players.set(lane, &waiting.players[next]);
                group.tickets[lane] = ticket;
                group.tickets[lane].moves = ticket.moves.wrapping_sub(steps);
                group.busy |= 1 << lane;
                waiting.count = next;
            } else {
                group.busy &= !(1 << lane);
            }
        }
        groups.retain(|group| group.busy != 0);
        advance(vectors, &mut groups, policy, chance);
        steps = steps.wrapping_add(1);
    }
}

/// A group rarely has more lanes due than this after one step.
const USUALLY_DUE: usize = 2;

/// The due lanes, numbered through all groups. How many a group has is unpredictable, so the usual
/// number is always written, and kept only if it was due.
#[inline]
fn list_due<'a>(groups: &[Group], list: &'a mut [u16]) -> &'a [u16] {
    let mut count = 0;
    for (first, group) in (0..).step_by(LANES).zip(groups) {
        let mut due = group.due;
        loop {
            for _ in 0..USUALLY_DUE {
                list[count] = first + due.trailing_zeros() as u16;
                count += usize::from(due != 0);
                due &= due.wrapping_sub(1);
            }
            if due == 0 {
                break;
            }
        }
    }
    &list[..count]
}

#[inline(never)]
fn report(
    ended: &[(Ticket, Lane)],
    chance: FourChance,
    finished: &mut impl FnMut(usize, SeededGame),
) {
    for (ticket, lane) in ended {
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
