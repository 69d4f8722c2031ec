//! Every size and several spawn rules, against the oracle.

use tfe::grid::{Grid, GridGame, Rules, Size, Spawns};
use tfe::{Direction, FourChance, GameRng, SeededGame, Transcript};

use crate::oracle::{self, all_rules, grid_state_of};

#[test]
fn slides_and_legal_moves_match_the_oracle() {
    for rules in all_rules().step_by(4) {
        for cells in (0..600).map(|index| rules.varied_cells(index)) {
            let grid = Grid::from_exponents(rules.rules().size, &cells).unwrap();
            assert_eq!(Vec::from_iter(grid.legal_moves()), rules.legal(&cells), "{grid:?}");
            assert_eq!(Grid::from_hex(&grid.to_hex()), Ok(grid));
            for direction in Direction::ALL {
                let after = grid.slide(direction);
                let found = (after.board.exponents().to_vec(), after.points);
                assert_eq!(found, rules.slide(&cells, direction), "{grid:?} {direction}");
            }
        }
    }
}

#[test]
fn games_match_the_oracle_and_their_transcripts() {
    for (index, rules) in (0..).zip(all_rules()) {
        let (mut game, mut rng) = (GridGame::new(rules.rules(), 5, index), GameRng::new(5, index));
        let mut transcript = Transcript::new(game.board());
        while game.moves() < 300
            && let Some(direction) = game.legal_moves().choose(&mut rng)
        {
            game.step(direction).unwrap();
            transcript.push_board(direction, game.board()).unwrap();
        }
        let expected = oracle::Game::under(&rules, None, 5, index).played_randomly_for(300);
        assert_eq!(grid_state_of(&game), expected.grid_state());
        assert_eq!(transcript.score(), game.score());
        let saved = serde_json::to_string(&game).unwrap();
        assert_eq!(serde_json::from_str::<GridGame>(&saved).unwrap(), game);
    }
}

#[test]
fn under_standard_rules_a_grid_game_is_the_seeded_game() {
    for (index, chance) in (0..).zip([0.1, 0.0, 1.0, 0.7, 1.0 / 3.0]) {
        let chance = FourChance::new(chance).unwrap();
        let mut standard = SeededGame::with_chance(3, index, chance);
        let mut general = GridGame::new(chance.into(), 3, index);
        while let Some(direction) = standard.legal_moves().iter().next() {
            assert_eq!(general.step(direction).ok(), standard.step(direction).ok());
            assert_eq!(general.to_standard().as_ref(), Some(&standard));
        }
        assert_eq!(general, standard.into());
    }
}

#[test]
fn the_listed_spawns_are_those_that_games_draw() {
    let spawns: Spawns = "2:0.5,8:0.3,64:0.2".parse().unwrap();
    let (grid, mut rng) = (Grid::from_hex("120/003").unwrap(), GameRng::new(1, 0));
    let drawn = Vec::from_iter((0..30_000).map(|_| grid.spawn(&spawns, &mut rng)));
    assert_eq!(grid.spawns(&spawns).count(), 9);
    for spawn in grid.spawns(&spawns) {
        let share = drawn.iter().filter(|&&board| board == spawn.board).count() as f64 / 30_000.0;
        assert!((share - spawn.probability).abs() < 0.008, "{spawn:?}: {share}");
    }
}

#[test]
fn a_spawn_rule_is_the_same_however_it_is_written() {
    let seventy = Spawns::from(FourChance::new(0.7).unwrap());
    for text in ["2:0.3,4:0.7", " 4 : .7 , 2=0.3, 8:0,", "2:0.3000001,4:0.7"] {
        assert_eq!(text.parse(), Ok(seventy));
    }
    assert_eq!(seventy.to_string(), "2:0.3,4:0.7");
    assert_eq!(Rules::new(Size::STANDARD, seventy).as_standard(), FourChance::new(0.7).ok());
}

#[test]
fn bad_sizes_spawns_and_boards_say_what_is_wrong() {
    let spawns = |text: &str| text.parse::<Spawns>().unwrap_err().to_string();
    let size = |text: &str| text.parse::<Size>().unwrap_err().to_string();
    let board = |text: &str| Grid::from_hex(text).unwrap_err().to_string();
    let wrong_size = Rules::default().check(Grid::from_hex("12/34").unwrap()).unwrap_err();
    for (message, cause) in [
        (spawns("2:0.8,4:0.15"), "add up to 0.95, not 1"),
        (spawns(""), "add up to 0, not 1"),
        (spawns("2:90,4:10"), "from 0 to 1, not 90"),
        (spawns("2:nan"), "from 0 to 1"),
        (spawns("2:0.5,3:0.5"), "not 3"),
        (spawns("2:0.5,2:0.5"), "twice"),
        (spawns("2:0,9;4:0,1"), "such as 2:0.8"),
        (size("7x2"), "not 7x2"),
        (size("big"), "such as 3x4"),
        (board("123/45"), "differ in length"),
        (board("12/3z"), "'z'"),
        (board("123456789"), "16 cells, not 9"),
        (wrong_size.to_string(), "is 2x2, but the game is on 4x4"),
    ] {
        assert!(message.contains(cause), "{message}");
    }
}
