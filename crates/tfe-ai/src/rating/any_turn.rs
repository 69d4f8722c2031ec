//! How a move and a hint follow from a rating, on either kind of board.

use tfe::grid::{AnyBoard, Grid, GridTurn};
use tfe::strategy::{StrategyError, Turn};
use tfe::{Board, Direction, GameRng, Moves};

use super::hint::Hint;
use super::values::Rating;

/// A [`Turn`] or a [`GridTurn`].
pub(crate) trait AnyTurn<B: AnyBoard>: Sized {
    /// The board, its legal moves and the player's stream.
    fn parts(&mut self) -> (B, Moves, &mut GameRng);

    /// The best move by `rate`, which is spared when there is no choice.
    fn forced_or_best(
        &mut self,
        rate: impl FnOnce(&mut Self) -> Result<Rating, StrategyError>,
    ) -> Result<Direction, StrategyError> {
        let (board, legal, _) = self.parts();
        if legal.len() <= 1 {
            return Ok(legal.iter().next().ok_or("no move is legal")?);
        }
        let best = rate(self)?.best();
        Ok(best.ok_or_else(|| format!("no move has a value on board {}", board.into().to_hex()))?)
    }

    /// A player does not rate a forced move, so rating one must leave its stream as it was.
    /// A dead board has no rating.
    fn rate_as_in_play(
        &mut self,
        rate: impl FnOnce(&mut Self) -> Result<Rating, StrategyError>,
    ) -> Result<Option<Rating>, StrategyError> {
        let (_, legal, stream) = self.parts();
        let stream_before = stream.clone();
        let rating = (!legal.is_empty()).then(|| rate(self));
        if legal.len() == 1 {
            let (_, _, stream) = self.parts();
            *stream = stream_before;
        }
        rating.transpose()
    }

    /// The player may `choose` where its `rating` has no value for any move.
    fn hint(
        &mut self,
        rating: Option<Rating>,
        choose: impl FnOnce(&mut Self) -> Result<Direction, StrategyError>,
    ) -> Result<Hint<B>, StrategyError> {
        let (board, legal, _) = self.parts();
        let best = match rating.filter(|rating| rating.best().is_some()) {
            _ if legal.is_empty() => None,
            Some(rating) => Some(self.forced_or_best(|_| Ok(rating))?),
            None => Some(choose(self)?),
        };
        let afterstate = |way| Some(board.slid(way)).filter(|after| after.board != board);
        Ok(Hint::new(board, Direction::ALL.map(afterstate), best, rating)?)
    }
}

impl AnyTurn<Board> for Turn<'_> {
    #[inline]
    fn parts(&mut self) -> (Board, Moves, &mut GameRng) {
        (self.board, self.legal, self.rng)
    }
}

impl AnyTurn<Grid> for GridTurn<'_> {
    #[inline]
    fn parts(&mut self) -> (Grid, Moves, &mut GameRng) {
        (self.board, self.legal, self.rng)
    }
}
