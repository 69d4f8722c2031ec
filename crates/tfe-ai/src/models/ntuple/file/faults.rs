//! The ways in which a file can be unusable.

use std::io::{self, ErrorKind};

pub(super) fn invalid(cause: impl Into<String>) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause.into())
}

pub(super) fn cut_short() -> io::Error {
    invalid("the file is cut short")
}

pub(super) fn explain_end(error: io::Error) -> io::Error {
    if error.kind() == ErrorKind::UnexpectedEof { cut_short() } else { error }
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> io::Error {
    invalid(format!("the file is corrupt: {cause:.200}"))
}
