//! Hints as JSON and CSV, with the list's other columns.

use anyhow::Result;
use serde::{Serialize, Serializer};
use tfe::Direction;
use tfe::files::without_formula;
use tfe::grid::Grid;
use tfe::notation::{BoardList, BoardRow};
use tfe_ai::odds::MoveOdds;
use tfe_ai::{Hint, RatedMove};

use super::Printer;
use crate::output::{print_data, print_json};

pub struct Json<'a>(pub &'a BoardList<Grid>);

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(flatten)]
    hint: &'a Hint<Grid>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_object")]
    columns: Vec<(&'a String, &'a String)>,
}

fn as_object<S: Serializer>(
    pairs: &[(&String, &String)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

impl Printer for Json<'_> {
    fn answer(&mut self, row: &BoardRow<Grid>, hint: &Hint<Grid>) -> Result<()> {
        let columns = self.0.columns.iter().zip(&row.others).collect();
        print_json(&Answer { line: self.0.is_list.then_some(row.line), hint, columns })
    }
}

/// They come last, so that programs which count columns find the others where they always were.
const ADVICE_COLUMNS: [&str; 7] = [
    "advice_target",
    "advice_best",
    "advice_basis",
    "advice_left",
    "advice_right",
    "advice_up",
    "advice_down",
];

pub struct Csv {
    header: Vec<String>,
}

impl Csv {
    pub fn new(list: &BoardList<Grid>, has_odds: bool, has_advice: bool) -> Self {
        let of_move = |way| ["value", "points", "board"].map(|column| format!("{way}_{column}"));
        let mut header = Vec::from(["line", "board", "best"].map(String::from));
        header.extend(Direction::ALL.into_iter().flat_map(of_move));
        if has_odds {
            let of_move = |way| ["chance", "at_least"].map(|column| format!("{way}_{column}"));
            header.extend(["target", "exact", "basis"].map(String::from));
            header.extend(Direction::ALL.into_iter().flat_map(of_move));
        }
        let advice = if has_advice { &ADVICE_COLUMNS[..] } else { &[] };
        for column in &list.columns {
            let mut name = without_formula(column).into_owned();
            while header.contains(&name) || advice.contains(&name.as_str()) {
                name.insert_str(0, "input_");
            }
            header.push(name);
        }
        header.extend(advice.iter().copied().map(String::from));
        Self { header }
    }
}

impl Printer for Csv {
    fn begin(&mut self) -> Result<()> {
        print_record(&self.header)
    }

    fn answer(&mut self, row: &BoardRow<Grid>, hint: &Hint<Grid>) -> Result<()> {
        // The prefix keeps spreadsheets from taking a board for a number.
        let hex = |board: Grid| format!("0x{}", board.to_hex());
        let of_move = |rated: RatedMove<Grid>| {
            [or_blank(rated.value), rated.points.to_string(), hex(rated.board)]
        };
        let mut fields = vec![row.line.to_string(), hex(hint.board), or_blank(hint.best)];
        fields.extend(
            hint.moves.into_iter().flat_map(|rated| rated.map(of_move).unwrap_or_default()),
        );
        if let Some(odds) = hint.odds {
            let of_move =
                |odds: MoveOdds| [odds.chance, odds.at_least].map(|share| share.to_string());
            fields.extend([
                odds.target.to_string(),
                odds.is_exact().to_string(),
                odds.basis.name().into(),
            ]);
            fields.extend(
                odds.moves.into_iter().flat_map(|odds| odds.map(of_move).unwrap_or_default()),
            );
        }
        fields.extend(row.others.iter().map(|text| without_formula(text).into_owned()));
        if let Some(advice) = hint.advice {
            fields.extend([or_blank(advice.target), or_blank(advice.best())]);
            fields.push(advice.basis().name().into());
            fields.extend(advice.chances().map(or_blank));
        }
        print_record(&fields)
    }
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn print_record(fields: &[String]) -> Result<()> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(fields)?;
    let record = String::from_utf8(writer.into_inner()?)?;
    print_data(record.strip_suffix('\n').unwrap_or(&record))
}
