//! The random streams, which no release may change.

use std::collections::HashSet;

use tfe::{Board, FourChance, GameRng, SeededGame};

use crate::oracle::{self, hex, state_of};

#[test]
fn the_documented_vectors_hold() {
    let mut player = GameRng::new(1, 0);
    assert_eq!([(); 3].map(|()| player.next_u32()), [990_918_362, 627_878_976, 2_502_069_477]);
    let starts = [0, 1].map(|index| SeededGame::new(1, index).board().to_hex());
    assert_eq!(starts, ["0000001000001000", "0020000001000000"]);
}

#[test]
fn seeded_games_follow_the_published_generators() {
    for (seed, chance) in [(0, 0.1), (1, 0.0), (u64::MAX, 1.0), (99, 0.37)] {
        for index in 0..50 {
            let mut game = SeededGame::with_chance(seed, index, FourChance::new(chance).unwrap());
            let mut player = GameRng::new(seed, index);
            while let Some(direction) = game.legal_moves().choose(&mut player) {
                game.step(direction).unwrap();
            }
            assert_eq!(
                state_of(&game),
                oracle::Game::new(seed, index, chance).played_randomly().state()
            );
        }
    }
}

#[test]
fn spawns_are_uniform_and_a_tenth_are_fours() {
    for board in [Board::EMPTY, hex("1204_0006_9000_00g1")] {
        let mut counts = [[0u32; 3]; 16];
        for index in 0..100_000 {
            let cells = board.spawn(FourChance::STANDARD, &mut GameRng::new(5, index)).exponents();
            let cell = (0..16).find(|&cell| cells[cell] != board.exponents()[cell]).unwrap();
            counts[cell][usize::from(cells[cell])] += 1;
        }
        assert!(counts.iter().map(|count| count[2]).sum::<u32>().abs_diff(10_000) < 400);
        for spawn in board.spawns(FourChance::STANDARD) {
            let expected = 100_000.0 * spawn.probability;
            let found = f64::from(counts[spawn.cell][usize::from(spawn.exponent)]);
            assert!((found - expected).abs() < 4.0 * expected.sqrt(), "{spawn:?}: {found}");
        }
    }
}

#[test]
fn neighbouring_seeds_share_no_stream() {
    let firsts =
        (0..300).flat_map(|seed| (0..1000).map(move |index| GameRng::new(seed, index).next_u64()));
    assert_eq!(firsts.collect::<HashSet<_>>().len(), 300_000);
}
