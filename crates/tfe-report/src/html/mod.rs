//! Results as one self-contained HTML page.

mod charts;
mod parts;
mod results;
mod review;
mod training;

pub use results::{comparison, summary};
pub use review::{overview, review};
pub use training::{CurvePoint, Training, training};
