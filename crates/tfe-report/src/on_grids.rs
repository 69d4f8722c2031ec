//! Results of either kind of board are shown by one code, as those of grids.

use tfe::grid::Grid;
use tfe::stats;

pub type Summary = stats::Summary<Grid>;
pub type Comparison = stats::Comparison<Grid>;
pub type Losses = stats::Losses<Grid>;
pub type FinalBoards = stats::FinalBoards<Grid>;
