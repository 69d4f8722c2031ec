//! Games from forms that list slides and new tiles apart.

use super::{GameError, PlayedGame};
use crate::grid::{Grid, Size};
use crate::{Direction, Transcript};

/// The exponents of a 2 and a 4.
const NEW_TILES: [u8; 2] = [1, 2];

pub(super) struct HalfMoves {
    /// Those that ended where a board was set up anew.
    earlier: Vec<PlayedGame>,
    game: Transcript<Grid>,
    /// A slide that waits for its new tile.
    slide: Option<Direction>,
}

impl HalfMoves {
    pub fn new(size: Size) -> Self {
        Self { earlier: Vec::new(), game: Transcript::new(Grid::empty(size)), slide: None }
    }

    pub fn size(&self) -> Size {
        self.game.start().size()
    }

    /// Gives its points.
    pub fn slide(&mut self, direction: Direction) -> Result<u32, String> {
        let number = self.game.moves().len() + 1;
        GameError::unless_short_enough(number).map_err(|error| error.0)?;
        match self.slide.replace(direction) {
            Some(_) => Err(format!("move {number} has no new tile")),
            None => Ok(self.game.board().slide(direction).points),
        }
    }

    /// A starting tile, or the one after a slide.
    pub fn place(&mut self, cell: usize, exponent: u8) -> Result<(), String> {
        if !NEW_TILES.contains(&exponent) {
            return Err("a new tile is neither a 2 nor a 4".into());
        }
        if let Some(direction) = self.slide.take() {
            return self
                .game
                .push(direction, cell, exponent)
                .map(drop)
                .map_err(|error| error.to_string());
        }
        let (mut start, moves) = (self.game.start(), self.game.moves().len());
        if moves > 0 {
            return Err(format!("move {moves} has two new tiles"));
        }
        if start.exponents().get(cell) != Some(&0) {
            return Err(format!("a starting tile is in cell {cell}, which is not an empty one"));
        }
        start.cells[cell] = exponent;
        self.game = Transcript::new(start);
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), String> {
        self.game.pop().map(drop).ok_or_else(|| "it takes back more moves than were made".into())
    }

    /// Another board than the present one begins a new game.
    pub fn set_up(&mut self, exponents: &[u8]) -> Result<(), String> {
        let board =
            Grid::from_exponents(self.size(), exponents).map_err(|error| error.to_string())?;
        crate::grid::Rules::from(self.size()).check(board).map_err(|error| error.to_string())?;
        self.slide = None;
        if board != self.game.board() {
            let before = std::mem::replace(&mut self.game, Transcript::new(board));
            self.earlier.extend((!before.moves().is_empty()).then(|| played(before)));
        }
        Ok(())
    }

    /// A last slide with no new tile is left out.
    pub fn games(mut self) -> Result<Vec<PlayedGame>, String> {
        if self.game.start().largest_tile() == 0 {
            return Err("it has no starting tile".into());
        }
        self.earlier.push(played(self.game));
        Ok(self.earlier)
    }
}

fn played(game: Transcript<Grid>) -> PlayedGame {
    PlayedGame::new(game.start().size().into(), game)
}
