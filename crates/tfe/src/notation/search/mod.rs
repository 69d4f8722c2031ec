//! Finds the boards in free text.

mod finds;
mod scan;

use super::cells::Sought;
use super::clean::{self, Line};
use super::error::NotationError;
use super::list::BoardList;
use super::tokens::{Tabs, tokens};
use super::{json, line};
use crate::grid::Grid;
use finds::Finds;

/// The one board in a piece of text, such as a field of a table.
pub(super) fn one(text: &str, sought: Sought) -> Result<Grid, NotationError> {
    all(text, sought)?.into_one()
}

/// Every board in `text`, whose line ends are all `\n`.
pub(super) fn all(text: &str, sought: Sought) -> Result<BoardList<Grid>, NotationError> {
    let lines = clean::lines(text, sought);
    let uncommented: Vec<&Line> =
        lines.iter().filter(|line| !is_comment(&line.text, sought)).collect();
    let mut finds = search(text, &uncommented, sought);
    if finds.found.is_empty() && uncommented.len() < lines.len() {
        finds = search(text, &lines.iter().collect::<Vec<_>>(), sought);
    }
    if finds.found.is_empty()
        && let Some(fault) = json::fault(text)
    {
        return Err(fault);
    }
    finds.into_list(sought)
}

/// Tabs separate cells, unless more boards can be read where they only line cells up.
fn search<'a>(text: &str, lines: &[&'a Line<'a>], sought: Sought) -> Finds<'a> {
    let with = |tabs| scan::scan(lines, json::objects(text, sought, one), tabs, sought);
    let finds = with(Tabs::Separate);
    let padded = (text.contains('\t') && !finds.is_clean()).then(|| with(Tabs::Pad));
    padded.filter(|padded| padded.boards() > finds.boards()).unwrap_or(finds)
}

/// A `#` starts a comment, unless it starts a board's label or a spreadsheet's error.
pub(super) fn is_comment(text: &str, sought: Sought) -> bool {
    let Some(rest) = text.trim().strip_prefix('#') else { return false };
    let is_error = rest == "N/A"
        || rest.ends_with(['!', '?']) && rest == rest.to_uppercase() && !rest.contains(' ');
    let is_label = rest.starts_with(char::is_alphanumeric)
        && rest.split_once([',', ';', ':', '\t', ' ']).is_some_and(|(_, after)| {
            line::board(&tokens(after, Tabs::Separate, sought), sought).is_some()
        });
    !is_error && !is_label
}

/// A blank line, a rule or a code fence.
pub(super) fn is_decoration(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
        || text.trim_start().starts_with("```")
            && !text.contains(|letter: char| letter.is_ascii_digit())
}
