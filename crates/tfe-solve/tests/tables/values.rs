//! Tables against the plain definition.

use tfe::grid::Grid;
use tfe::{FourChance, GameRng};
use tfe_solve::{Formation, Problem, SolvedTable};

use crate::plain::{Cells, Plain, WALL, padded};
use crate::support::{problem, solve};

fn look_up(table: &SolvedTable, cells: &[u8]) -> [Option<f64>; 4] {
    table
        .values_on_grid(Grid::from_exponents(table.problem().rules().size, cells).unwrap())
        .unwrap()
}

/// Compares every board of some games from the afterstate `start`, played at random among the moves
/// that are not lost.
fn assert_agreement(table: &SolvedTable, plain: &mut Plain, start: &Cells, tolerance: f64) {
    let mut rng = GameRng::new(1, 0);
    let mut undecided = 0;
    for _ in 0..40 {
        let mut cells = *start;
        while !plain.is_won(&cells) && !plain.is_cut_off(&cells) {
            let empty: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell] == 0).collect();
            cells[empty[rng.below(empty.len() as u32) as usize]] = 1 + u8::from(rng.below(5) == 0);
            let (found, expected) = (look_up(table, &cells), plain.moves(&cells));
            for (found, expected) in found.into_iter().zip(expected) {
                assert_eq!(found.is_some(), expected.is_some(), "{cells:x?}");
                let [found, expected] = [found, expected].map(Option::unwrap_or_default);
                assert!(
                    (found - expected).abs() <= tolerance,
                    "{cells:x?}: {found}, not {expected}"
                );
                undecided += usize::from(expected.fract() > 0.001);
            }
            let moves: Vec<usize> = (0..4).filter(|&way| expected[way] > Some(0.0)).collect();
            let Some(&way) = moves.get(rng.below(moves.len() as u32) as usize) else { break };
            cells = plain.slide(&cells, way).0;
        }
    }
    assert!(undecided > 50, "only {undecided} values of {} were telling", table.problem());
}

fn walls_alone(picture: &str) -> Cells {
    let exponent = |cell| if cell == 'f' { WALL } else { 0 };
    padded(&Vec::from_iter(picture.replace('/', "").chars().map(exponent)))
}

fn walls_of(picture: &str) -> Vec<usize> {
    (0..16).filter(|&cell| walls_alone(picture)[cell] == WALL).collect()
}

#[test]
fn fixed_walls_give_the_defined_values_at_any_chance_of_a_four() {
    let all_cells: Vec<usize> = (0..16).collect();
    for (picture, target_cells, target, four_chance) in [
        ("..../..ff/ffff/ffff", &all_cells[..], 32, 0.1),
        ("..../.tff/ffff/ffff", &[5], 32, 0.35),
        ("..../.tff/ffff/ffff", &[5], 16, 1.0),
        ("..../.tff/ffff/ffff", &[5], 32, 0.0),
        ("...f/...f/ffff/ffff", &all_cells[..], 32, 0.1),
    ] {
        let problem =
            problem(picture, target).with_four_chance(FourChance::new(four_chance).unwrap());
        let (_folder, table) = solve(&problem);
        let mut plain = Plain::among_walls(&problem, target_cells, &[&walls_of(picture)]);
        assert_agreement(&table, &mut plain, &walls_alone(picture), 6e-7);
        assert!((table.start().unwrap() - plain.value(&walls_alone(picture))).abs() < 6e-7);
    }
}

#[test]
fn several_shapes_and_loose_walls_give_the_defined_values() {
    let shapes = ["..../.tff/ffff/ffff", "f.../..ff/.fff/ffff", "..../f.ff/.fff/ffff"];
    let problem_of_shapes = problem(&shapes.join(","), 32);
    let (_folder, table) = solve(&problem_of_shapes);
    let walls = shapes.map(walls_of);
    let mut oracle =
        Plain::among_walls(&problem_of_shapes, &[5], &walls.each_ref().map(|walls| &walls[..]));
    assert_agreement(&table, &mut oracle, &walls_alone(shapes[0]), 6e-7);

    let all_cells: Vec<usize> = (0..16).collect();
    for (fixed, loose) in [("..../..ff/.fff/.fff", 3), ("..../..../..../....", 12)] {
        let problem = problem(&format!("{fixed}+{loose}"), 16);
        let (_folder, table) = solve(&problem);
        let start = if loose == 3 { "..../.fff/ffff/ffff" } else { "..ff/..ff/ffff/ffff" };
        assert_agreement(
            &table,
            &mut Plain::among_walls(&problem, &all_cells, &[&walls_of(fixed)]),
            &walls_alone(start),
            6e-7,
        );
    }
}

#[test]
fn every_name_is_a_formation_and_mistakes_are_named() {
    let walls = |name: &str| name.parse::<Formation>().unwrap().walls();
    assert!(Formation::names().all(|name| walls(name) >= 2));
    assert_eq!(["l3", "442t", "t", "LL", "4432f", "free9"].map(walls), [6, 6, 6, 4, 4, 7]);
    for (text, cause) in [
        ("L4", "unknown formation \"L4\"; a formation is one of L3, 442"),
        ("..../..ff/ffff", "has 12 cells"),
        ("..../..../..ff/ffff, ..../..../..../ffff", "different numbers of walls"),
        ("..../..../..../....", "2 to 12 walls, not 0"),
        ("..../..../..../ffff+x", "not a number of loose walls"),
    ] {
        let message = text.parse::<Formation>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    for target in [0, 4, 500, 16384] {
        assert!(Problem::target("L3".parse().unwrap(), target).is_err());
    }
    assert!(Problem::score("L3".parse().unwrap()).is_err());
    assert!(Formation::whole_board(3, 4).is_err() && Formation::whole_board(4, 4).is_err());
}
