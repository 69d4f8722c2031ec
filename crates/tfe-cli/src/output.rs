//! Standard output.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use serde::Serialize;

/// The reader of a pipe has seen enough. That ends the command, but is no fault.
#[derive(Debug)]
pub struct ReaderLeft;

impl Display for ReaderLeft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the output was closed")
    }
}

impl std::error::Error for ReaderLeft {}

/// Prints lines for people, which may quote a file or its name.
pub fn print(text: impl Display) -> Result<()> {
    let is_obeyed = |letter: char| letter.is_control() && !['\n', '\t'].contains(&letter);
    print_data(text.to_string().replace(is_obeyed, "\u{fffd}"))
}

/// Prints what a program will read, and changes nothing in it.
pub fn print_data(text: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(ReaderLeft.into()),
        result => result.context("cannot write the output"),
    }
}

/// Text that may quote a file, without the control characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print_data(serde_json::to_string(value)?)
}
