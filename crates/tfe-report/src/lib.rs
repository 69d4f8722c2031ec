//! The results of runs, comparisons and reviews for people to read: as [`text`] for a terminal, and as a
//! self-contained [`html`] page. The command line and Python both show results through this crate.
//!
//! The wording and layout may change in any release. Programs should read the results themselves.

mod axis;
pub mod html;
mod losses;
pub mod numbers;
mod on_grids;
mod overviews;
mod reviews;
mod scores;
mod sentences;
mod sheet;
pub mod text;
