//! Assesses boards, exactly where a table holds them.

#[cfg(feature = "tables")]
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use tfe::grid::{Grid, GridGame, GridTurn, Rules};
use tfe::{Direction, GameRng};
#[cfg(feature = "tables")]
use tfe_solve::{SolveError, SolvedTable};

use super::{Assessment, ReviewError};
use crate::{GridAdviser, GridSpec, Spec};
#[cfg(feature = "tables")]
use crate::{Meaning, Rating, Unit};

/// One thread's means to assess a board.
pub(super) struct Judge {
    rules: Rules,
    adviser: GridAdviser,
    /// Asked first.
    #[cfg(feature = "tables")]
    pub table: Option<Arc<SolvedTable>>,
}

impl Judge {
    /// A judge by `strategy`, or else by [the strongest](Spec::strongest) under these rules. That
    /// one also judges whatever a table does not hold.
    pub fn new(rules: Rules, strategy: Option<&Spec>) -> Result<Self, ReviewError> {
        let fitted = |spec: Spec| spec.under(rules).map_err(ReviewError::of);
        let strongest = fitted(Spec::strongest(rules).load().map_err(ReviewError::of)?)?;
        let spec = strategy.cloned().map_or(Ok(strongest.clone()), fitted)?;
        #[cfg(feature = "tables")]
        if let Some(table) =
            spec.spec().table().filter(|table| table.problem().target_tile().is_some())
        {
            if table.problem().rules().spawns != rules.spawns {
                let own = table.problem().rules();
                return Err(ReviewError::of(format!("the table is for {own}, not {rules}")));
            }
            return Ok(Self { table: Some(table), ..Self::by(&strongest, rules)? });
        }
        Self::by(&spec, rules)
    }

    fn by(spec: &GridSpec, rules: Rules) -> Result<Self, ReviewError> {
        let adviser = spec.adviser(1);
        if adviser.meaning().is_none() {
            return Err(ReviewError::of(format!("{} gives no values to judge by", spec.spec())));
        }
        Ok(Self {
            rules,
            adviser,
            #[cfg(feature = "tables")]
            table: None,
        })
    }

    /// The outlooks on `board`, on a scale that has one for the legal move `played`.
    pub fn assess(
        &mut self,
        board: Grid,
        played: Direction,
        cancelled: &AtomicBool,
    ) -> Result<Assessment, ReviewError> {
        let covers = |assessment: &Assessment| assessment.loss(played).is_some();
        #[cfg(feature = "tables")]
        if let Some(exact) = self.look_up(board)?.filter(covers) {
            return Ok(exact);
        }
        let game = GridGame::from_board(board, 0, 0, self.rules.spawns);
        let hint = self.adviser.hint(&mut GridTurn::new(&game, &mut GameRng::new(0, 0), cancelled));
        let no_value = || format!("{played} has no value on board {}", board.to_hex());
        let assessment = Assessment::of(&hint.map_err(ReviewError::of)?).filter(covers);
        assessment.ok_or_else(|| ReviewError::of(no_value()))
    }

    #[cfg(feature = "tables")]
    fn look_up(&self, board: Grid) -> Result<Option<Assessment>, ReviewError> {
        let Some(table) = &self.table else { return Ok(None) };
        let outlooks = match table.values_on_grid(board) {
            Ok(values) => values.map(|value| Some(value? as f32)),
            Err(SolveError::OtherBoard(_)) => return Ok(None),
            Err(error) => return Err(ReviewError::of(error)),
        };
        let (basis, goal) = (super::Basis::Exact, table.problem().target_tile());
        let best =
            Rating::new(outlooks, Meaning::new("table", Unit::Probability, basis.text())).best();
        Ok(best.map(|best| Assessment { basis, goal, outlooks, best }))
    }
}
