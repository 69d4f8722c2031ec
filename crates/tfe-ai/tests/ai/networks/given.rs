use tfe::Board;
use tfe::files::IfExists::{Fail, Overwrite, Resume};
use tfe_ai::ntuple::{Budget, Network, NetworkError, Settings, Shape};
use tfe_ai::search::Evaluator;

use super::support::{Scratch, boards, indices};

fn shape() -> Shape {
    "01245,56".parse::<Shape>().unwrap().with_stages(&[256]).unwrap()
}

/// Whole numbers, so that sums are exact, and many zeros, which must not be taken for untrained.
fn tables() -> Vec<Vec<f32>> {
    let table =
        |(size, modulus): (usize, usize)| (0..size).map(|at| (at % modulus) as f32).collect();
    [(1 << 20, 1009), (256, 101), (1 << 20, 3), (256, 5)].map(table).into()
}

fn network(tables: &[Vec<f32>]) -> Result<Network, NetworkError> {
    Network::from_tables(shape(), &Vec::from_iter(tables.iter().map(Vec::as_slice)))
}

#[test]
fn given_tables_are_played_saved_and_trained_further() {
    let (scratch, tables) = (Scratch::new(), tables());
    let built = network(&tables).unwrap();
    built.save(&scratch.path, Fail).unwrap();
    let loaded = Network::load(&scratch.path).unwrap();
    assert_eq!((loaded.checksum(), loaded.largest_known_tile()), (built.checksum(), 32768));
    assert!(scratch.tensors()["weights.1.01245"] == tables[2]);
    for board in boards() {
        let stage = usize::from(Board::from(board).largest_tile() >= 256);
        let read =
            |(pattern, table): (&str, &Vec<f32>)| indices(pattern, board).map(|at| table[at]);
        let expected: f32 =
            ["01245", "56"].into_iter().zip(&tables[2 * stage..]).flat_map(read).sum();
        assert_eq!([built.value(board), loaded.value(board)], [expected; 2]);
    }

    for if_exists in [Fail, Resume] {
        assert!(matches!(built.save(&scratch.path, if_exists), Err(NetworkError::Exists(_))));
    }
    built.save(&scratch.path, Overwrite).unwrap();
    let mut settings = Settings::default();
    settings.budget = Some(Budget::Games(5));
    assert_eq!(scratch.train(Resume, settings).unwrap().history.games, 5);
}

#[test]
fn faulty_tables_get_their_cause() {
    let refuses = |change: fn(&mut Vec<Vec<f32>>), cause: &str| {
        let mut tables = tables();
        change(&mut tables);
        let message = network(&tables).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    };
    refuses(|tables| tables.truncate(2), "makes 4, not 2");
    refuses(|tables| tables[3].push(0.0), "pattern 56 in stage 1 needs 256 weights, not 257");
    refuses(|tables| tables[0][9] = f32::NAN, "not numbers");
}
