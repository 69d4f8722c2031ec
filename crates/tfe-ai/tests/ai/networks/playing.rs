use tfe::files::IfExists::Fail;
use tfe::run::Run;
use tfe::strategy::{Strategy, StrategyError, Turn};
use tfe::{Board, Direction};
use tfe_ai::Rater;
use tfe_ai::ntuple::{Method, Network};
use tfe_ai::search::{Evaluator, Expectimax, Limits};

use super::support::{Scratch, boards, settings};

/// One game at a time, and one board at a time.
struct Plain(Expectimax<Network>);

impl Strategy for Plain {
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        Ok(self.0.rate(turn)?.best().unwrap())
    }
}

#[test]
fn games_played_in_turns_are_those_played_alone() {
    let scratch = Scratch::new();
    scratch.train(Fail, settings("5x4", Method::Td, 100)).unwrap();
    let network = Network::load(&scratch.path).unwrap().downgrade_above(512);
    let search = || Expectimax::new(network.clone(), Limits::depth(1));
    assert!(search().choose_in_each(&[], &mut []));

    let starts = ["1100000000000000", "ff00e00000000012", "1212212112122121", "a900000000000012"];
    let starts = starts.map(|text| Board::from_hex(text).unwrap());
    for (count, starts) in [(3, &[][..]), (150, &[]), (70, &starts)] {
        let run = || {
            let run = Run::new(count).seed(5).threads(1);
            if starts.is_empty() { run } else { run.starts(starts.to_vec()) }
        };
        let (mut in_turns, mut alone) = (Vec::new(), Vec::new());
        run().on_game(|game| in_turns.push(game.clone())).play_with(search).unwrap();
        run().on_game(|game| alone.push(game.clone())).play_with(|| Plain(search())).unwrap();
        assert_eq!(in_turns.len() as u64, count);
        assert_eq!(in_turns, alone);
    }
}

#[test]
fn a_batch_of_any_length_gets_the_values_of_its_single_boards() {
    let boards = Vec::from_iter(boards());
    for pattern_count in [1, 4, 21, 32] {
        let pairs = (0..16).flat_map(|a| (0..a).map(move |b| format!("{a:x}{b:x}")));
        let shape = Vec::from_iter(pairs.take(pattern_count)).join(",").parse().unwrap();
        let table = Vec::from_iter((0..256).map(|index| (index as f32).sqrt()));
        let network = Network::from_tables(shape, &vec![&table[..]; pattern_count]).unwrap();
        let alone = Vec::from_iter(boards.iter().map(|&board| network.value(board)));
        for length in 0..140 {
            let mut values = vec![f32::NAN; length];
            network.values(&boards[..length], &mut values);
            assert_eq!(values, alone[..length], "{pattern_count} patterns");
        }
    }
}
