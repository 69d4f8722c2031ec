//! Playing and hinting by one rater, and specs from their text to their fingerprints.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::AtomicBool;

use tfe::run::Run;
use tfe::strategy::{Strategy, StrategyError, Turn};
use tfe::{Bitboard, Board, Direction, FourChance, GameRng, SeededGame};
use tfe_ai::search::{Expectimax, Limits};
use tfe_ai::{Adviser, ByRating, Hint, Meaning, ParsedSpec, Rater, Rating, Spec, Unit};

fn in_turn<T>(board: &str, ask: impl FnOnce(&mut Turn) -> T) -> T {
    let game = SeededGame::from_board(Board::from_hex(board).unwrap(), 0, 0, FourChance::STANDARD);
    ask(&mut Turn::new(&game, &mut GameRng::new(0, 0), &AtomicBool::new(false)))
}

fn values(hint: &Hint) -> [Option<f32>; 4] {
    hint.moves.map(|rated| rated?.value)
}

fn spec(text: &str) -> Spec {
    text.parse().unwrap()
}

#[test]
fn following_the_hints_plays_the_games_of_a_run() {
    for text in ["random", "greedy", "priority", "expectimax:depth=1", "montecarlo:rollouts=10"] {
        let spec = spec(text);
        let hinted = || {
            let mut adviser = spec.adviser(1);
            move |turn: &mut Turn| adviser.hint(turn).unwrap().best.unwrap()
        };
        let run = || Run::new(4).seed(4);
        let played = run().play_with(|| spec.player()).unwrap();
        assert_eq!(run().play_with(hinted).unwrap().digest, played.digest, "{text}");
    }
}

#[test]
fn an_evaluator_of_ones_own_gives_hints() {
    let room = |afterstate: Bitboard| afterstate.count_empty() as f32;
    let mut adviser = Adviser::new(Expectimax::new(room, Limits::depth(1)));
    let hint = in_turn("3100_3000_3000_3000", |turn| adviser.hint(turn)).unwrap();
    assert_eq!(values(&hint), [None, Some(11.0), Some(45.0), Some(45.0)]);
    assert_eq!((hint.best, hint.meaning.unwrap().unit), (Some(Direction::Up), Unit::Other));
}

/// Knows the chance of `right` alone while the corner holds an 8, guesses with a 4, and else fails.
struct Patchy;

const KNOWN: Meaning = Meaning::new("table", Unit::Probability, "the chance to win");
const GUESSED: Meaning = Meaning::new("guess", Unit::Moves, "the moves to come");

impl Rater for Patchy {
    fn meaning(&self) -> Meaning {
        KNOWN
    }

    fn rate(&mut self, turn: &mut Turn) -> Result<Rating, StrategyError> {
        match turn.board.grid()[0][0] {
            8 => Ok(Rating::new([None, Some(0.999_999_9), None, None], KNOWN)),
            4 => Ok(Rating::new([None, Some(f32::NAN), None, Some(-3.0)], GUESSED)),
            2 => Ok(Rating::new([None; 4], KNOWN)),
            _ => Err("not my board".into()),
        }
    }
}

#[test]
fn a_rater_may_skip_moves_change_its_meaning_and_fail() {
    let mut adviser = Adviser::new(Patchy);
    let mut hint = |board| in_turn(board, |turn| adviser.hint(turn));
    let known = hint("3000_0000_0000_0000").unwrap();
    assert_eq!((known.best, known.meaning), (Some(Direction::Right), Some(KNOWN)));
    assert_eq!(known.moves[Direction::Down as usize].map(|rated| rated.value), Some(None));
    let guessed = hint("2000_0000_0000_0000").unwrap();
    assert_eq!((guessed.best, guessed.meaning), (Some(Direction::Down), Some(GUESSED)));
    for (board, cause) in
        [("1000_0000_0000_0000", "no move has a value"), ("4000_0000_0000_0000", "not my board")]
    {
        assert!(hint(board).unwrap_err().to_string().contains(cause));
        let played = in_turn(board, |turn| ByRating(Patchy).choose(turn));
        assert!(played.unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn two_tiles_of_131072_never_merge_in_search() {
    for text in ["expectimax:depth=1", "expectimax:depth=2", "expectimax"] {
        let board = "hh00_0000_0000_0000";
        let hint = in_turn(board, |turn| spec(text).adviser(1).hint(turn)).unwrap();
        assert_eq!(values(&hint).map(|value| value.is_some()), [false, true, false, true]);
        assert_eq!(in_turn(board, |turn| spec(text).player().choose(turn)).ok(), hint.best);
    }
}

#[test]
fn text_is_checked_apart_from_the_files_that_it_names() {
    let parsed: ParsedSpec = "ntuple:weights=absent.w,depth=2".parse().unwrap();
    let fault = parsed.load().unwrap_err();
    assert!(fault.to_string().starts_with("absent.w: "), "{fault}");
    assert_eq!(parsed.to_string().parse::<Spec>().unwrap_err(), fault);
    assert!("ntuple:weights=absent.w,depth=0".parse::<ParsedSpec>().is_err());
}

#[test]
fn specs_and_advisers_cross_threads() {
    fn shared<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>(_: T) {}
    shared(spec("random"));
    let mut adviser = spec("greedy").adviser(1);
    let ask = move || in_turn("1100_0000_0000_0000", |turn| adviser.hint(turn)).unwrap().best;
    assert_eq!(std::thread::spawn(ask).join().unwrap(), Some(Direction::Left));
}

#[cfg(unix)]
#[test]
fn a_bot_outlives_the_thread_that_asked_it_first() {
    let bot = "exec:sh -c 'while read word rest; do [ $word = game ] || echo down; done'";
    let mut adviser = spec(bot).adviser(1);
    for _ in 0..20 {
        let ask = || in_turn("1100_0000_0000_0000", |turn| adviser.hint(turn)).unwrap().best;
        let best = std::thread::scope(|scope| scope.spawn(ask).join().unwrap());
        assert_eq!(best, Some(Direction::Down));
    }
}

#[test]
fn a_bots_fingerprint_follows_its_files_and_not_its_interpreter() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let names = ["python3.12", "bot.py", "model.bin", "compiled"];
    let commands = [
        format!("exec:'{}' '{}' '--model={}' 3", path(names[0]), path(names[1]), path(names[2])),
        format!("exec:'{}' --fast", path(names[3])),
    ];
    let fingerprints = || commands.each_ref().map(|text| spec(text).fingerprint().unwrap());
    names.iter().for_each(|name| std::fs::write(path(name), name).unwrap());
    let changes = names.map(|name| {
        let before = fingerprints();
        std::fs::write(path(name), "edited").unwrap();
        [0, 1].map(|command| fingerprints()[command] != before[command])
    });
    assert_eq!(changes, [[false, false], [true, false], [true, false], [false, true]]);
    for text in ["random", "expectimax", "montecarlo", "exec:python3 -m bot"] {
        assert_eq!(spec(text).fingerprint(), None, "{text}");
    }
}
