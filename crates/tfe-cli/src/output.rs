//! Standard output.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, ErrorKind, Write};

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
    written(writeln!(io::stdout(), "{text}"))
}

fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(ReaderLeft.into()),
        result => result.context("cannot write the output"),
    }
}

/// Text that may quote a file, without the control characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// The text is never held whole, as a long game's is far larger than the game.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    let json = serde_json::to_writer(&mut output, value).map_err(io::Error::from);
    written(json.and_then(|()| writeln!(output)).and_then(|()| output.flush()))
}
