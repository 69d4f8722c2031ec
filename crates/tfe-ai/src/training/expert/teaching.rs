//! Makes the built-in network.

use tfe::GameRng;

use super::{Census, Curriculum, Marks, NetworkPupil, School};
use crate::models::expert::Network;
use crate::threads;

const SEED: u64 = 2048;
const REPORTS: u64 = 20;

/// What the packed network may add to the program.
const SIZE_LIMIT: usize = 7_900_000;

/// One round is played for the census of rows for so many that were learned from.
const ROUNDS_FOR_A_CENSUS_ROUND: u64 = 50;

/// Learns a network from nothing in so many `rounds`, and gives it packed. The same rounds give the
/// same bytes on any machine. `report` hears of the rounds done, and of the share of lessons lost
/// with two large tiles, with three, and so on.
#[doc(hidden)]
pub fn teach(rounds: u64, mut report: impl FnMut(u64, &[f64])) -> Vec<u8> {
    let pupil = NetworkPupil::new(&mut GameRng::new(SEED, rounds));
    let mut school = School::new(pupil, Network::zeroed(), Curriculum::new(), SEED);
    let threads = threads::useful(usize::MAX);
    for round in 0..rounds {
        school.play_round(round, rounds, threads);
        if (round + 1).is_multiple_of(rounds.div_ceil(REPORTS)) {
            let Marks { played, lost } = std::mem::take(&mut school.marks);
            let shares = lost.into_iter().zip(played).map(|(lost, all)| lost as f64 / all as f64);
            report(round + 1, &Vec::from_iter(shares.skip(2)));
        }
    }
    pack_what_is_used(school.judge, rounds.div_ceil(ROUNDS_FOR_A_CENSUS_ROUND), threads)
}

fn pack_what_is_used(network: Network, rounds: u64, threads: usize) -> Vec<u8> {
    let mut school = School::new(Census::new(), network, Curriculum::new(), SEED);
    (0..rounds).for_each(|round| school.play_round(round, rounds, threads));
    school.judge.pack(&school.pupil.uses, SIZE_LIMIT)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::models::expert::PACKED_NETWORK;

    #[test]
    fn the_built_in_network_keeps_to_its_size() {
        assert!(PACKED_NETWORK.len() <= SIZE_LIMIT);
    }

    #[test]
    fn a_short_course_learns_and_gives_the_same_bytes_everywhere() {
        let mut lost_early = Vec::new();
        let packed = teach(60, |_, shares| lost_early.push(shares[0]));
        assert!(lost_early[lost_early.len() - 1] < 0.5, "{lost_early:?}");
        assert!(Network::unpack(&packed).is_some());
        assert_eq!(crc32fast::hash(&packed), 233_540_754);
    }
}
