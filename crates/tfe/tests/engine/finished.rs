//! Games that were played outside a run, and replays.

use std::sync::atomic::AtomicBool;

use tfe::records::{self, IfExists, Recorder};
use tfe::run::{FinishedRun, ReplayError, Run};
use tfe::stats::Outcome;
use tfe::strategy::{Greedy, Random};
use tfe::{Board, Direction, GameRng};

use crate::folder::Folder;

fn run() -> Run<'static> {
    let start = Board::from_hex("5432000000000001").unwrap();
    Run::new(20).seed(1).starts([start]).until(128).save_at(150).keep_moves(true)
}

fn random_games() -> Vec<Outcome> {
    let schedule = run().schedule().clone();
    let play = |index| {
        let (mut game, mut player, mut moves) =
            (schedule.game(index), GameRng::new(1, index), Vec::new());
        while !schedule.is_finished(&game) {
            moves.extend(game.legal_moves().choose(&mut player));
            game.step(*moves.last().unwrap()).unwrap();
        }
        let mut outcome = Outcome::new(index, game.score(), game.moves(), game.board()).unwrap();
        outcome.move_list = Some(moves);
        outcome
    };
    (0..20).rev().map(play).collect()
}

#[test]
fn they_summarise_compare_save_and_replay_like_any_others() {
    let mut played = Vec::new();
    let summary = run().threads(1).on_game(|game| played.push(game.clone())).play(Random).unwrap();
    let by_hand = |name| run().name(name).finished(random_games(), 1.0, "by hand").unwrap();
    let runs = [by_hand("first"), by_hand("second")];
    assert_eq!((runs[0].games(), runs[0].summary().digest), (&played[..], summary.digest));
    let best = run().summarise(random_games(), 1.0, "by hand").best.unwrap();
    assert_eq!((best.start, best.reached_until), (played[0].start, true));
    assert_eq!(FinishedRun::compare(&runs).unwrap().rates[0].rate, 0.0);

    let folder = Folder::new();
    Recorder::new(folder.path("a.jsonl"), IfExists::Fail).unwrap().save(&runs).unwrap();
    let loaded = records::load(&[folder.path("a.jsonl")]).unwrap();
    assert_eq!((loaded.len(), loaded[1].games(), loaded[1].backend()), (2, &played[..], "by hand"));
    assert_eq!(loaded[1].replay(7).unwrap().finish().unwrap().board(), played[7].board);
    assert!(Recorder::new(folder.path("a.jsonl"), IfExists::Resume).unwrap().save(&runs).is_err());
}

#[test]
fn games_that_are_not_the_runs_own_are_refused() {
    type Spoil = fn(&mut Vec<Outcome>);
    let spoilers: [(Spoil, &str); 5] = [
        (|games| games.truncate(19), "not one for each index from 0 to below 20"),
        (|games| games[0].index = 0, "not one for each index"),
        (|games| games[0].score += 4, "game 19: no game ends on this board"),
        (|games| games[0].move_list = None, "only some"),
        (|games| games[0].move_list.as_mut().unwrap().fill(Direction::Left), "game 19, move"),
    ];
    for (spoil, cause) in spoilers {
        let mut games = random_games();
        spoil(&mut games);
        let fault = run().finished(games, 1.0, "by hand").unwrap_err().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn a_replay_gives_each_turn_as_its_player_met_it() {
    let schedule = Run::with_rules(10, tfe::grid::Rules::default()).seed(1).schedule().clone();
    let mut replay = schedule.replay(3).with_strategy(Random);
    while replay.step().unwrap().is_some() {}
    let moves = replay.transcript().moves().to_vec();
    for (earlier, played) in moves.iter().enumerate().rev() {
        let again =
            replay.at_grid_move(earlier + 1, |turn| (turn.board, turn.legal.choose(turn.rng)));
        assert_eq!(again, Some((played.before, Some(played.direction))));
    }
    assert_eq!(replay.at_grid_move(moves.len() + 1, |_| ()), None);

    assert!(matches!(schedule.replay(3).finish(), Err(ReplayError::NeedsStrategy)));
    let stop = AtomicBool::new(true);
    let cancelled = schedule.replay(3).with_strategy(Greedy).cancel_on(&stop).finish();
    assert!(matches!(cancelled, Err(ReplayError::Cancelled)));
}
