use tfe::files::IfExists::Fail;
use tfe::run::Run;
use tfe::strategy::{Strategy, StrategyError, Turn};
use tfe::{Board, Direction};
use tfe_ai::Rater;
use tfe_ai::ntuple::{Method, Network};
use tfe_ai::search::{Expectimax, Limits};

use crate::support::{Scratch, settings};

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
