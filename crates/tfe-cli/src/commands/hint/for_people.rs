//! Hints as text.

use anyhow::Result;
use tfe::Direction;
use tfe::grid::{Grid, Rules, Size};
use tfe::notation::{BoardRow, walls_warning};
use tfe_ai::judge::Assessment;
use tfe_ai::{Hint, Meaning, Unit};

use super::{Printer, odds_text};
use crate::move_value;
use crate::numbers::whole;
use crate::output::print;

/// Half of a terminal of 80 columns.
const LEAST_PANEL_WIDTH: usize = 39;

/// The board, the best move, and the four results side by side in pairs.
pub struct InFull(pub Rules);

impl Printer for InFull {
    fn answer(&mut self, _: &BoardRow<Grid>, hint: &Hint<Grid>) -> Result<()> {
        let Some(best) = move_value::best(hint) else {
            return print(format_args!("{}\n\nno move is legal: the game is over", hint.board));
        };
        if let Some(odds) = &hint.odds {
            return print(format_args!(
                "{}\n\nbest move: {best}\n\n{}",
                hint.board,
                odds_text::in_full(odds)
            ));
        }
        let label = if move_value::advice(hint).is_some() { "chance" } else { "value" };
        let panel = |direction: Direction| match hint.moves[direction as usize] {
            None => format!("{direction}: illegal\n{}", "\n".repeat(self.0.size.rows())),
            Some(rated) => {
                let worth = figure(hint, direction)
                    .map_or(String::new(), |value| format!("{label} {value}, "));
                format!("{direction}: {worth}{} points\n{}", whole(rated.points), rated.board)
            }
        };
        let [left, right, up, down] = Direction::ALL.map(panel);
        let widest = left.lines().chain(up.lines()).map(str::len).max().unwrap_or(0);
        let width = LEAST_PANEL_WIDTH.max(widest + 2);
        let (across, upright) = (beside(&left, &right, width), beside(&up, &down, width));
        print(format_args!("{}\n\nbest move: {best}\n\n{across}\n\n{upright}", hint.board))?;
        if let Some(meaning) = move_value::meaning(hint) {
            print(format_args!("\n{label}: {meaning}"))?;
        }
        let is_chance = hint.meaning.is_some_and(|meaning| meaning.unit == Unit::Probability);
        let board =
            hint.board.try_into().ok().filter(|_| !is_chance && self.0.as_standard().is_some());
        // The odds know no walls.
        let board = board.filter(|_| walls_warning(hint.board).is_none());
        board.and_then(odds_text::invitation).map_or(Ok(()), print)
    }
}

/// A line for each board, and at the end what the values mean.
pub struct List {
    /// Each source of figures, with what they are.
    meanings: Vec<(&'static str, &'static str)>,
    board_width: usize,
}

impl List {
    pub fn new(size: Size) -> Self {
        Self { meanings: Vec::new(), board_width: Grid::empty(size).to_hex().len() }
    }

    fn row(&self, [line, board, best, left, right, up, down]: [String; 7]) -> String {
        let width = self.board_width;
        format!("{line:>5}  {board:width$}  {best:5} {left:>10} {right:>10} {up:>10} {down:>10}")
    }
}

impl Printer for List {
    fn begin(&mut self) -> Result<()> {
        print(self.row(["line", "board", "best", "left", "right", "up", "down"].map(String::from)))
    }

    fn answer(&mut self, row: &BoardRow<Grid>, hint: &Hint<Grid>) -> Result<()> {
        let cell = |direction: Direction| match hint.moves[direction as usize] {
            Some(_) => figure(hint, direction).unwrap_or("legal".to_owned()),
            None => "-".to_owned(),
        };
        let [left, right, up, down] = Direction::ALL.map(cell);
        let best = move_value::best(hint).map_or("over", Direction::name).to_owned();
        let mut text =
            self.row([row.line.to_string(), hint.board.to_hex(), best, left, right, up, down]);
        if let Some(odds) = &hint.odds {
            text += &format!("  (to {})", odds_text::in_brief(odds));
        } else if let Some(Meaning { source, text: meaning, .. }) = hint.meaning {
            let mut meaning = (source, meaning);
            let goal = Assessment::of(hint).and_then(|assessment| assessment.goal_name());
            if let Some((advice, goal)) = move_value::advice(hint).zip(goal) {
                meaning = (advice.basis().name(), advice.basis().text());
                text += &format!("  to {goal}");
            }
            if !self.meanings.contains(&meaning) {
                self.meanings.push(meaning);
            }
            if meaning != self.meanings[0] {
                text += &format!("  ({})", meaning.0);
            }
        }
        print(text)
    }

    fn end(&mut self) -> Result<()> {
        let Some(((_, usual), others)) = self.meanings.split_first() else { return Ok(()) };
        print(format_args!("\nvalue: {usual}"))?;
        others.iter().try_for_each(|(source, text)| print(format_args!("value ({source}): {text}")))
    }
}

fn figure(hint: &Hint<Grid>, direction: Direction) -> Option<String> {
    match hint.odds {
        Some(odds) => {
            Some(move_value::chance(odds.moves[direction as usize]?.chance, odds.basis.into()))
        }
        None => move_value::figure(hint, direction),
    }
}

/// Two blocks of equally many lines, side by side.
fn beside(left: &str, right: &str, width: usize) -> String {
    let line = |(left, right)| format!("{left:width$} {right}").trim_end().to_owned();
    left.lines().zip(right.lines()).map(line).collect::<Vec<_>>().join("\n")
}
