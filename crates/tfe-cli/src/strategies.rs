//! Strategies as flags and records name them.

use std::path::Path;

use anyhow::{Context, Result, ensure};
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
