//! A strategy with memory, and whether it beats `greedy`.

use tfe::Direction;
use tfe::run::{Contender, Run, RunError};
use tfe::strategy::{Greedy, Strategy, StrategyError, Turn};

/// Goes round the board: left, down, right, up, skipping what is illegal.
#[derive(Clone, Default)]
struct Swirl {
    next: usize,
}

impl Strategy for Swirl {
    fn choose(&mut self, turn: &mut Turn) -> Result<Direction, StrategyError> {
        const ROUND: [Direction; 4] =
            [Direction::Left, Direction::Down, Direction::Right, Direction::Up];
        loop {
            let direction = ROUND[self.next];
            self.next = (self.next + 1) % 4;
            if turn.legal.contains(direction) {
                return Ok(direction);
            }
        }
    }
}

fn main() -> Result<(), RunError> {
    let contenders = [Contender::new("swirl", Swirl::default()), Contender::new("greedy", Greedy)];
    let comparison = Run::new(10_000).seed(1).compare(&contenders)?;
    let gap = &comparison.differences[0];
    println!(
        "swirl is {:?}: {:+.0} points, 95% interval {:.0?}",
        gap.verdict,
        gap.mean,
        gap.ci95.unwrap()
    );
    Ok(())
}
