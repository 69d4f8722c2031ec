//! The kernel for grids on every back end, against the oracle.

use tfe::batch::{Backend, GridBatch, GridPlayout, play_random_grids};
use tfe::grid::{Grid, GridGame};
use tfe::{Direction, GameRng};

use crate::oracle::{self, Plain, all_rules, grid_state_of};

const SEED: u64 = 11;

/// New games mixed with ones from all sorts of boards, and the oracle's copy of each.
fn games(plain: &Plain, count: u64) -> (Vec<GridGame>, Vec<oracle::Game>) {
    let rules = plain.rules();
    let pair = |index| {
        let cells = (index % 2 == 1).then(|| plain.varied_cells(index));
        let game = match cells.as_ref().map(|cells| Grid::from_exponents(rules.size, cells)) {
            Some(board) => GridGame::from_board(board.unwrap(), SEED, index, rules.spawns),
            None => GridGame::new(rules, SEED, index),
        };
        (game, oracle::Game::under(plain, cells, SEED, index))
    };
    (0..count).map(pair).unzip()
}

#[test]
fn stepping_matches_the_oracle() {
    for (rules, count) in all_rules().zip([1, 33, 70].into_iter().cycle()) {
        let (games, mut expected) = games(&rules, count);
        let batches = Backend::available().map(|backend| GridBatch::new(backend, games.clone()));
        let (mut batches, mut rng) = (Vec::from_iter(batches), GameRng::new(count, 0));
        for _ in 0..12 {
            let ways = Vec::from_iter((0..count).map(|_| Direction::ALL[rng.below(4) as usize]));
            let stepped =
                expected.iter_mut().zip(&ways).map(|(game, &way)| (game.step(way), game.legal()));
            let stepped = Vec::from_iter(stepped);
            for batch in &mut batches {
                let steps = batch.step(&ways).iter();
                let found = steps
                    .map(|step| (step.moved.then_some(step.points), Vec::from_iter(step.legal)));
                assert_eq!(Vec::from_iter(found), stepped, "{}", rules.rules());
                assert!(batch.exponents().iter().eq(expected.iter().flat_map(|game| &game.cells)));
                for (position, expected) in expected.iter().enumerate() {
                    let game = batch.game(position);
                    assert_eq!(grid_state_of(&game), expected.grid_state());
                    let noted = (batch.score(position), batch.is_at_limit(position));
                    assert_eq!(noted, (game.score(), game.is_at_limit()));
                }
            }
        }
    }
}

fn played(backend: Backend, games: &[GridGame], max_moves: u32) -> Vec<(Grid, u32, u32)> {
    let playout = |(index, game)| GridPlayout { game, player: GameRng::new(SEED, index) };
    let mut finished = Vec::new();
    play_random_grids(backend, max_moves, (0..).zip(games.to_vec()).map(playout), |at, game| {
        finished.push((at, grid_state_of(&game)));
    });
    finished.sort();
    assert!(finished.iter().map(|&(position, _)| position).eq(0..games.len()));
    finished.into_iter().map(|(_, state)| state).collect()
}

#[test]
fn random_playouts_match_the_oracle_up_to_their_cut_off() {
    for (rules, count) in all_rules().zip([0, 5, 80].into_iter().cycle()) {
        let (games, expected) = games(&rules, count);
        let ended = |game: oracle::Game| game.played_randomly_for(60).grid_state();
        let expected = Vec::from_iter(expected.into_iter().map(ended));
        for backend in Backend::available() {
            assert_eq!(played(backend, &games, 60), expected, "{backend:?}, {}", rules.rules());
        }
    }
}

#[test]
fn playouts_may_differ_in_their_rules_and_end_at_the_limit_of_tiles() {
    let heavy = Plain { rows: 6, columns: 6, tiles: vec![(16, 1.0)], largest: 26 };
    let (mut all, expected) = games(&heavy, 1);
    all.extend(all_rules().take(9).flat_map(|rules| games(&rules, 1).0));
    let ends = played(Backend::default(), &all, u32::MAX);
    assert_eq!(ends, played(Backend::SCALAR, &all, u32::MAX));
    assert_eq!(ends[0], expected.into_iter().next().unwrap().played_randomly().grid_state());
    assert_eq!(ends[0].0.tile_sum(), GridGame::TILE_SUM_LIMIT);
}
