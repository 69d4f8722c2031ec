//! Strategies as flags and records name them.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tfe::grid::Grid;
use tfe::notation::walls_warning;
use tfe_ai::{ParsedSpec, Spec};

/// Who plays if nobody is named.
pub const DEFAULT: &str = "random";

pub fn help() -> String {
    format!("Strategies (NAME or NAME:key=value,key=value):\n{}", Spec::help())
}

/// The strategy that a record in `path` names, unless playing it would run a command.
pub fn stored(name: &str, path: &Path) -> Result<ParsedSpec> {
    let spec: ParsedSpec =
        name.parse().with_context(|| format!("{} names no built-in strategy", path.display()))?;
    ensure!(
        !spec.runs_a_command(),
        "{} was played by {name:?}, and a command from a file is never run; \
         if you trust it, give it yourself on the command line",
        path.display()
    );
    Ok(spec)
}

/// Warns of the first board that seems to have walls, unless only tables play, which keep them still.
pub fn warn_of_walls<'a>(boards: impl IntoIterator<Item = &'a Grid>, specs: &[ParsedSpec]) {
    let all_are_tables =
        !specs.is_empty() && specs.iter().all(|spec| spec.to_string().starts_with("table:"));
    if !all_are_tables && let Some(warning) = boards.into_iter().copied().find_map(walls_warning) {
        writeln!(io::stderr(), "warning: {warning}").ok();
    }
}
