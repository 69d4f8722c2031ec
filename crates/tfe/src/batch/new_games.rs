//! New games, which get their two starting tiles from the kernel too.

use fearless_simd::Simd;

use super::backend::{Backend, Job, Vectors};
use super::block::{Block, LANES};
use super::kernel;
use super::playout::{Playout, play_by};
use super::refilling::{Waiting, play_in_lanes};
use super::ticket::Ticket;
use crate::board::spawn::FourChance;
use crate::game::policy::Policy;
use crate::game::seeded::SeededGame;
use crate::random::stream::GameRng;

/// [`play_by`] for the games with these `indices` under `seed`.
pub(crate) fn play_new(
    policy: &Policy,
    backend: Backend,
    chance: FourChance,
    seed: u64,
    indices: &[u64],
    finished: impl FnMut(usize, SeededGame),
) {
    let Some(vectors) = backend.vectors() else {
        let playouts = indices.iter().map(|&index| Playout {
            game: SeededGame::with_chance(seed, index, chance),
            player: GameRng::new(seed, index),
        });
        return play_by(policy, backend, chance, playouts, finished);
    };
    let mut blocks = (0..).step_by(LANES).zip(indices.chunks(LANES));
    let next = |waiting: &mut Waiting, _: &mut _| {
        if let Some((first_position, indices)) = blocks.next() {
            prepare(waiting, vectors, chance, seed, first_position, indices);
        }
    };
    play_in_lanes(vectors, policy, chance, indices.len(), next, finished);
}

fn prepare(
    waiting: &mut Waiting,
    vectors: Vectors,
    chance: FourChance,
    seed: u64,
    first_position: usize,
    indices: &[u64],
) {
    waiting.block = Block::IDLE;
    for (lane, &index) in (0..LANES).zip(indices) {
        waiting.block.spawns.set(lane, &GameRng::for_spawns(seed, index));
        waiting.players[lane] = GameRng::new(seed, index);
        waiting.tickets[lane] = Ticket::of_new_game(first_position + lane);
    }
    for _starting_tile in 0..2 {
        vectors.run(Spawning(&mut waiting.block, chance));
    }
    waiting.count = indices.len();
}

struct Spawning<'a>(&'a mut Block, FourChance);

impl Job for Spawning<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        kernel::spawn_everywhere(simd, self.0, self.1);
    }
}
