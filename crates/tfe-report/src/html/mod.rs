//! Results as one self-contained HTML page.

mod charts;
mod parts;
mod results;
mod training;

pub use results::{comparison, summary};
pub use training::{CurvePoint, Training, training};
