//! Every back end that this CPU runs, against the oracle.

use tfe::batch::{Backend, Batch, Playout, play_random};
use tfe::{Direction, FourChance, GameRng, SeededGame};

use crate::oracle::{self, state_of, varied_boards};

/// Around each vector width, and each number of blocks in play.
const SIZES: [u64; 17] = [0, 1, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 257, 1025, 2100];

/// New games mixed with ones from all sorts of boards, and the oracle's copy of each.
fn games(count: u64, chance: f64) -> (Vec<SeededGame>, Vec<oracle::Game>) {
    let four = FourChance::new(chance).unwrap();
    let pair = |(index, board)| match index % 2 {
        0 => (SeededGame::with_chance(count, index, four), oracle::Game::new(count, index, chance)),
        _ => (
            SeededGame::from_board(board, count, index, four),
            oracle::Game::from_cells(tfe::Board::exponents(board), count, index, chance),
        ),
    };
    (0..).zip(varied_boards(count)).map(pair).unzip()
}

#[test]
fn no_back_end_is_skipped_in_silence() {
    let names: Vec<_> = Backend::available().map(Backend::name).collect();
    assert_eq!((names[0], names[names.len() - 1]), (Backend::default().name(), "scalar"));
    #[cfg(target_arch = "x86_64")]
    {
        assert_eq!(names.contains(&"avx2"), is_x86_feature_detected!("avx2"));
        assert_eq!(names.contains(&"sse4.2"), is_x86_feature_detected!("sse4.2"));
    }
    #[cfg(target_arch = "aarch64")]
    assert!(names.contains(&"neon"));
}

#[test]
fn stepping_matches_the_oracle() {
    for (count, chance) in SIZES[..15].iter().copied().zip([0.1, 0.0, 1.0, 0.6].into_iter().cycle())
    {
        let (games, mut expected) = games(count, chance);
        let mut batches: Vec<_> =
            Backend::available().map(|backend| Batch::new(backend, games.clone())).collect();
        let mut rng = GameRng::new(count, u64::MAX);
        for _ in 0..150 {
            let directions: Vec<_> =
                (0..count).map(|_| Direction::ALL[rng.below(4) as usize]).collect();
            let points: Vec<_> =
                expected.iter_mut().zip(&directions).map(|(game, &way)| game.step(way)).collect();
            for batch in &mut batches {
                let steps = batch.step(&directions).to_vec();
                let exponents = batch.exponents();
                assert_eq!(exponents.len(), steps.len());
                for (position, (step, game)) in steps.iter().zip(&expected).enumerate() {
                    assert_eq!(
                        (step.moved, step.points),
                        (points[position].is_some(), points[position].unwrap_or(0))
                    );
                    assert_eq!(Vec::from_iter(step.legal), game.legal());
                    let copy = batch.game(position);
                    assert_eq!(state_of(&copy), game.state());
                    assert_eq!(
                        (
                            exponents[position],
                            batch.scores()[position],
                            batch.legal_moves(position)
                        ),
                        (copy.board().exponents(), copy.score(), copy.legal_moves())
                    );
                }
            }
        }
    }
}

#[test]
fn a_replaced_game_leaves_its_neighbours_alone() {
    for backend in Backend::available() {
        let (mut games, _) = games(70, 0.1);
        let mut batch = Batch::new(backend, games.clone());
        games[66] = SeededGame::new(9, 9);
        batch.replace(66, &games[66]);
        batch.step(&[Direction::Down; 70]);
        for (position, mut game) in games.into_iter().enumerate() {
            game.step(Direction::Down).ok();
            assert_eq!(batch.game(position), game);
        }
    }
}

fn played(backend: Backend, seed: u64, games: &[SeededGame]) -> Vec<SeededGame> {
    let playouts = (0..)
        .zip(games)
        .map(|(index, game)| Playout { game: game.clone(), player: GameRng::new(seed, index) });
    let mut finished = Vec::new();
    play_random(backend, playouts, |position, game| finished.push((position, game)));
    finished.sort_by_key(|&(position, _)| position);
    assert!(finished.iter().map(|&(position, _)| position).eq(0..games.len()));
    finished.into_iter().map(|(_, game)| game).collect()
}

#[test]
fn random_playouts_match_the_oracle() {
    for (count, chance) in SIZES.into_iter().zip([0.1, 0.0, 1.0, 0.6].into_iter().cycle()) {
        let (games, expected) = games(count, chance);
        let expected: Vec<_> =
            expected.into_iter().map(|game| game.played_randomly().state()).collect();
        let scalar = played(Backend::SCALAR, count, &games);
        assert_eq!(Vec::from_iter(scalar.iter().map(state_of)), expected);
        for backend in Backend::available() {
            assert_eq!(played(backend, count, &games), scalar, "{backend:?}, {count} games");
        }
    }
}

#[test]
fn playouts_may_be_under_way_and_differ_in_their_chance_of_a_four() {
    let mut games = [games(100, 0.1).0, games(100, 0.9).0].concat();
    for game in &mut games {
        for direction in Direction::ALL {
            game.step(direction).ok();
        }
    }
    assert_eq!(played(Backend::default(), 1, &games), played(Backend::SCALAR, 1, &games));
}
