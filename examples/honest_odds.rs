//! Checks the odds against play: `cargo run --release --example honest_odds`.
//!
//! Each position is solved with the default budget, and its solution then plays fresh games.

use std::error::Error;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;

use tfe::Board;
use tfe::run::Run;
use tfe_ai::odds::OddsSearch;

const GAMES: u64 = 4000;

/// The solver measures itself on other seeds.
const SEED: u64 = 2026;

/// How far the estimate may be from the share of wins.
const TOLERANCE: f64 = 0.03;

/// How far the share of wins may fall below a true bound. Twenty positions then pass 97 times in 100.
const STANDARD_ERRORS: f64 = 3.0;

/// Tidy and untidy shapes, from a few moves before the next tile to several hundred.
const POSITIONS: [&str; 20] = [
    "fedc89ab70000012",
    "edc29ab112100010",
    "edcb129a12000010",
    "fedc19ab12000010",
    "fedc89ab76541013",
    "edcba98012100001",
    "edc1ba9281000010",
    "dcba678950000012",
    "dcba298113200010",
    "dcb19a8221000100",
    "dcba987112310201",
    "1dcb29a813201000",
    "cba9678112310012",
    "c1b92a8317214021",
    "b3a1498227506211",
    "a918273645120010",
    "2a91387415620131",
    "9876123421000010",
    "7654123200100000",
    "gfed9abc87000012",
];

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let threads = std::thread::available_parallelism()?.get();
    let mut failures = 0;
    println!("board             target   basis  at least  chance  played  95% interval");
    for hex in POSITIONS {
        let board = Board::from_hex(hex)?;
        let search = OddsSearch::next_tile().threads(threads);
        let solution = search.run(board, &AtomicBool::new(false), |_, _| {}).ok_or("cancelled")?;
        let odds = solution.odds();
        let best = odds.best().and_then(|best| odds.moves[best as usize]).ok_or("no move")?;
        let run = Run::new(GAMES).seed(SEED).starts([board]).until(odds.target);
        let (rate, [low, high]) = run.play_with(|| solution.player())?.rate(odds.target);
        let standard_error = (best.at_least * (1.0 - best.at_least) / GAMES as f64).sqrt();
        let keeps_bound = rate >= best.at_least - STANDARD_ERRORS * standard_error;
        let is_honest = keeps_bound && (best.chance - rate).abs() <= TOLERANCE;
        failures += usize::from(!is_honest);
        println!(
            "{hex}  {:6}  {:>6}  {:8.3}  {:6.3}  {rate:6.3}  {low:.3} to {high:.3}{}",
            odds.target,
            odds.basis.name(),
            best.at_least,
            best.chance,
            if is_honest { "" } else { "  MISSED" }
        );
    }
    Ok(if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
