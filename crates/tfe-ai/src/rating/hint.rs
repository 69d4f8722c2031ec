//! A strategy's view of one board.

use serde::{Serialize, Serializer};
use tfe::grid::Grid;
use tfe::notation::write_walls;
use tfe::{Afterstate, Board, Direction};

use super::values::{Meaning, Rating};
use crate::judge::Advice;
use crate::odds::{MoveOdds, Odds};

/// The best move on a board, and what each move would do. It serialises to what `tfe hint --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(bound = "B: Serialize")]
#[non_exhaustive]
pub struct Hint<B = Board> {
    /// The board asked about.
    pub board: B,
    /// The strategy's choice, or `None` if the game is over.
    #[serde(serialize_with = "as_name")]
    pub best: Option<Direction>,
    /// In the order of [`Direction::ALL`]; `None` where illegal.
    #[serde(serialize_with = "by_name")]
    pub moves: [Option<RatedMove<B>>; 4],
    /// What this hint's values mean; `None` if it has none.
    #[serde(skip)]
    pub meaning: Option<Meaning>,
    /// The odds of a target, if they were [added](Self::with_odds).
    #[serde(flatten)]
    pub odds: Option<Odds>,
    /// The [judge](crate::judge::Judge)'s chances and best move, if they were [added](Self::with_advice).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<Advice>,
}

impl<B: Copy + Into<Grid>> Hint<B> {
    /// It fails if `best` is illegal.
    pub(super) fn new(
        board: B,
        afterstates: [Option<Afterstate<B>>; 4],
        best: Option<Direction>,
        rating: Option<Rating>,
    ) -> Result<Self, String> {
        if let Some(illegal) = best.filter(|&best| afterstates[best as usize].is_none()) {
            let board = board.into().to_hex();
            return Err(format!("the strategy chose {illegal}, which is illegal on board {board}"));
        }
        let rated = |way: usize| {
            let Afterstate { board, points } = afterstates[way]?;
            let value = rating.and_then(|rating| rating.values[way]);
            Some(RatedMove { board, points, value, odds: None })
        };
        let meaning = rating.map(|rating| rating.meaning);
        Ok(Self {
            board,
            best,
            moves: std::array::from_fn(rated),
            meaning,
            odds: None,
            advice: None,
        })
    }

    /// The same hint with its boards as grids, for code that serves both kinds.
    pub fn to_grid(&self) -> Hint<Grid> {
        let Self { board, best, moves, meaning, odds, advice } = *self;
        let on_grid = |RatedMove::<B> { board, points, value, odds }| RatedMove {
            board: board.into(),
            points,
            value,
            odds,
        };
        Hint {
            board: board.into(),
            best,
            moves: moves.map(|rated| rated.map(on_grid)),
            meaning,
            odds,
            advice,
        }
    }

    /// How much less `played` is worth than the best-valued move, if it has a value.
    pub fn loss(&self, played: Direction) -> Option<f32> {
        let highest =
            self.moves.iter().flatten().filter_map(|rated| rated.value).reduce(f32::max)?;
        Some(highest - self.moves[played as usize]?.value?)
    }

    /// The hint with the advice on its board. Its own best move and values stay.
    #[must_use]
    pub fn with_advice(self, advice: Advice) -> Self {
        Self { advice: Some(advice), ..self }
    }

    /// The hint with the odds of its board, whose best move it then takes. So does any advice about
    /// the same tile, with their chances.
    #[must_use]
    pub fn with_odds(self, odds: Odds) -> Self {
        let rated = |way: usize| Some(RatedMove { odds: odds.moves[way], ..self.moves[way]? });
        let (moves, advice) =
            (std::array::from_fn(rated), self.advice.map(|advice| advice.sharpened(&odds)));
        Self { best: odds.best(), moves, odds: Some(odds), advice, ..self }
    }
}

impl Hint<Grid> {
    /// With the walls of `board` in place of the tiles that stood in for them.
    pub(super) fn among_walls(mut self, board: Grid) -> Self {
        self.board = write_walls(board);
        for (rated, direction) in self.moves.iter_mut().zip(Direction::ALL) {
            rated
                .iter_mut()
                .for_each(|rated| rated.board = write_walls(board.slide(direction).board));
        }
        self
    }
}

/// One legal move in a [`Hint`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RatedMove<B = Board> {
    /// The board after it, before the new tile.
    pub board: B,
    /// What it scores.
    pub points: u32,
    /// Higher is better; see [`Hint::meaning`]. `None` if the strategy has no value for this move.
    pub value: Option<f32>,
    /// Its part of [`Hint::odds`].
    #[serde(flatten)]
    pub odds: Option<MoveOdds>,
}

pub(crate) fn as_name<S: Serializer>(
    direction: &Option<Direction>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    direction.map(Direction::name).serialize(serializer)
}

pub(crate) fn by_name<S: Serializer>(
    moves: &[Option<impl Serialize>; 4],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(Direction::ALL.map(Direction::name).into_iter().zip(moves))
}
