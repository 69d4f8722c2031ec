//! How a command ends: its code, and the one line that tells of an error.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;

use crate::output::{ReaderLeft, printable};

/// A fault in a strategy, a file or a board.
const FAULT: u8 = 1;
/// A mistake in the flags.
const USAGE: u8 = 2;
/// What shells report after Ctrl-C.
const INTERRUPTED: u8 = 130;

/// How the libraries, which know no flags, name an option in their advice.
const OPTIONS_AS_FLAGS: [(&str, &str); 6] = [
    ("with the option exponents", "with --exponents"),
    ("with the option size=", "with --size "),
    ("the option walls", "tfe hint --walls"),
    ("with the option player", "with --player"),
    ("with the option keep_moves", "with --moves"),
    ("with the option overwrite", "with --overwrite"),
];

#[derive(Debug)]
struct Usage(String);

impl Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// A mistake in the flags that their parser cannot see. Any other error is a fault.
pub fn usage(message: impl Display) -> anyhow::Error {
    Usage(format!("{message:#}")).into()
}

/// The code for work that was done, or was cut short if `partial`.
pub fn code(partial: bool) -> ExitCode {
    ExitCode::from(if partial { INTERRUPTED } else { 0 })
}

pub fn after_error(error: &anyhow::Error) -> ExitCode {
    if error.is::<ReaderLeft>() {
        return ExitCode::SUCCESS;
    }
    complain(&format!("error: {error:#}"));
    ExitCode::from(if error.is::<Usage>() { USAGE } else { FAULT })
}

/// Prints help as it is, and a mistake on one line.
pub fn after_parsing(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.exit();
    }
    let message = error.to_string();
    let is_cause = |part: &&str| !part.starts_with("Usage:") && !part.starts_with("For more");
    let flatten = |part: &str| part.lines().map(str::trim).collect::<Vec<_>>().join(" ");
    let parts: Vec<_> = message.split("\n\n").filter(is_cause).map(flatten).collect();
    complain(&parts.join("; "));
    ExitCode::from(USAGE)
}

pub fn complain(message: &str) {
    let as_flag = |text: String, (option, flag)| text.replace(option, flag);
    writeln!(io::stderr(), "{}", OPTIONS_AS_FLAGS.into_iter().fold(printable(message), as_flag))
        .ok();
}
