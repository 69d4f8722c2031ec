//! Logs of language models that hold a list of moves and boards under each model's name.

use serde_json::{Map, Value};

pub(super) const FORM: &str = "a log of language models' games";

/// Each model's name, with its entries one to a line, as a list of boards has them. `None` for any
/// other text.
pub(super) fn lists(bytes: &[u8]) -> Option<Vec<(String, String)>> {
    let models: Map<String, Value> = serde_json::from_slice(bytes).ok()?;
    let list = |(name, entries): (String, Value)| {
        let line = |entry: &Value| entry.get("board").map(|_| format!("{entry}\n"));
        Some((name, entries.as_array()?.iter().map(line).collect::<Option<String>>()?))
    };
    let lists: Vec<_> = models.into_iter().map(list).collect::<Option<_>>()?;
    Some(Vec::from_iter(lists.into_iter().filter(|(_, lines)| !lines.is_empty())))
        .filter(|lists| !lists.is_empty())
}
