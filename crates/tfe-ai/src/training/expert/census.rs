//! How much each row matters, by how often play reads it.

use fearless_simd::{Level, dispatch};
use tfe::GameRng;

use super::curriculum::{Curriculum, Mix};
use super::episodes::play;
use super::habit::Tolls;
use super::{EPISODES_IN_BATCH, EPISODES_IN_ROUND};
use crate::models::expert::Network;
use crate::models::expert::outline::GROUP;
use crate::models::expert::patterns::{READS, ROWS, Reads};
use crate::threads;

/// A row that the census misses counts as read so often. It may still be met on people's boards.
const UNSEEN: f32 = 0.5;

/// The reads of each row in so many `rounds` of self-play.
pub(super) fn count_reads(
    network: &Network,
    curriculum: &Curriculum,
    rounds: u64,
    rng: &mut GameRng,
    threads: usize,
) -> Vec<f32> {
    let (mut counts, mut reads) = (vec![UNSEEN; ROWS], Reads::default());
    for _ in 0..rounds {
        let episodes = curriculum.draw(EPISODES_IN_ROUND, Mix::FOR_PLAYING, rng);
        let tasks =
            Vec::from_iter(episodes.chunks(EPISODES_IN_BATCH).map(|batch| (batch, rng.next_u64())));
        let played = threads::in_order(&mut vec![(); threads], &tasks, |(), &(batch, seed)| {
            play(network, &curriculum.arena, batch, Tolls::None, &mut GameRng::new(seed, 0)).samples
        });
        let afterstates = Vec::from_iter(played.iter().flatten().map(|sample| sample.afterstate));
        for group in afterstates.chunks(GROUP) {
            dispatch!(Level::new(), simd => reads.find(simd, &network.shape, group));
            for board in 0..group.len() {
                (0..READS).for_each(|read| counts[reads.row(read, board)] += 1.0);
            }
        }
    }
    counts
}
