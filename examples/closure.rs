//! A strategy in ten lines: leave as many cells empty as possible.

use tfe::run::{Run, RunError};
use tfe::strategy::Turn;

fn main() -> Result<(), RunError> {
    let roomiest = |turn: &mut Turn| {
        let board = turn.board;
        turn.legal.iter().max_by_key(|&way| board.slide(way).board.count_empty()).unwrap()
    };
    let summary = Run::new(100_000).seed(1).play(roomiest)?;
    println!("mean {:.0}, 95% interval {:.0?}", summary.score.mean, summary.score.ci95.unwrap());
    Ok(())
}
