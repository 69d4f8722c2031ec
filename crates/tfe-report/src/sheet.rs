//! Cells in rows and columns, which the terminal and the page each lay out in their own way.

use crate::numbers::{Shares, whole};

pub struct Column {
    pub heading: String,
    pub cells: Vec<String>,
    /// Words are set flush left, and figures flush right.
    pub is_words: bool,
}

impl Column {
    pub fn figures(heading: &str, cells: impl IntoIterator<Item = String>) -> Self {
        Self { heading: heading.to_owned(), cells: cells.into_iter().collect(), is_words: false }
    }

    pub fn words(heading: &str, cells: impl IntoIterator<Item = String>) -> Self {
        Self { is_words: true, ..Self::figures(heading, cells) }
    }

    pub fn counts(heading: &str, counts: impl IntoIterator<Item = u64>) -> Self {
        Self::figures(heading, counts.into_iter().map(whole))
    }

    /// Such as `1.5 to 12.0`, padded so that the decimal points line up. A dash stands for none.
    pub fn intervals(bounds: impl IntoIterator<Item = Option<[String; 2]>>) -> Self {
        let bounds: Vec<_> = bounds.into_iter().collect();
        let width = bounds.iter().flatten().map(|[_, high]| high.len()).max().unwrap_or(0);
        let cell = |bounds: Option<[String; 2]>| {
            bounds.map_or("-".to_owned(), |[low, high]| format!("{low} to {high:>width$}"))
        };
        Self::figures("95% interval", bounds.into_iter().map(cell))
    }

    /// Shares and their intervals, all with the same number of decimals.
    pub fn shares(heading: &str, shares: impl IntoIterator<Item = (f64, [f64; 2])>) -> [Self; 2] {
        let (rates, bounds): (Vec<f64>, Vec<[f64; 2]>) = shares.into_iter().unzip();
        let style = Shares::fitting(rates.iter().copied(), bounds.iter().flatten().copied());
        let show = |share: f64| style.show(share);
        let bounds = bounds.into_iter().map(|bounds| Some(bounds.map(show)));
        [Self::figures(heading, rates.into_iter().map(show)), Self::intervals(bounds)]
    }

    fn width(&self) -> usize {
        self.cells.iter().chain([&self.heading]).map(|text| text.chars().count()).max().unwrap_or(0)
    }
}

/// Columns of equally many cells.
pub struct Sheet(pub Vec<Column>);

impl Sheet {
    pub fn height(&self) -> usize {
        self.0.first().map_or(0, |column| column.cells.len())
    }

    /// As text, with the headings on the first line.
    pub fn aligned(&self) -> String {
        let mut lines = vec![String::new(); self.height() + 1];
        for column in &self.0 {
            let width = column.width();
            for (line, text) in
                lines.iter_mut().zip([&column.heading].into_iter().chain(&column.cells))
            {
                *line += &if column.is_words {
                    format!("{text:<width$}  ")
                } else {
                    format!("{text:>width$}  ")
                };
            }
        }
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    }
}
