//! A spec whose text is sound, and whose files are still unread.

use std::fmt;
use std::str::FromStr;

use tfe::grid::Rules;

use super::entry::{Entry, Loader, Syntax};
use super::options::Options;
use super::{DEFAULT_BOT_TIMEOUT, Spec, SpecError};
use crate::players::CATALOGUE;

const LENGTH_LIMIT: usize = 4096;

/// The first half of parsing a [`Spec`], which touches no file. It tells a mistake in the text from
/// a fault in a file, and lets all of a command line be checked before anything large is read.
#[derive(Clone)]
pub struct ParsedSpec {
    text: String,
    pub(super) entry: &'static Entry,
    loader: Loader,
}

impl ParsedSpec {
    /// Reads the files that the text names, if any.
    pub fn load(&self) -> Result<Spec, SpecError> {
        let maker = (self.loader.load)(())?;
        Ok(Spec { parsed: self.clone(), maker, bot_timeout: DEFAULT_BOT_TIMEOUT })
    }

    /// What [`Spec::rules`] would be, for which a large network is not read. `None` also if the
    /// strategy cannot be loaded.
    pub fn rules(&self) -> Option<Rules> {
        match &self.loader.peek {
            Some(peek) => peek(()),
            None => self.load().ok()?.rules(),
        }
    }

    /// See [`Spec::runs_a_command`].
    pub fn runs_a_command(&self) -> bool {
        matches!(self.entry.syntax, Syntax::Command(_))
    }
}

impl FromStr for ParsedSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        if text.len() > LENGTH_LIMIT {
            return Err(SpecError(format!("a strategy is at most {LENGTH_LIMIT} bytes long")));
        }
        let text = text.trim();
        let (name, rest) = text.split_once(':').unwrap_or((text, ""));
        let entry =
            CATALOGUE.iter().find(|entry| entry.name == name).ok_or_else(|| unknown(name))?;
        let loader = match entry.syntax {
            Syntax::Keys(keys, read) => read(&Options::parse(entry.name, keys, rest)?),
            Syntax::Command(read) => read(rest),
        }?;
        Ok(Self { text: text.to_owned(), entry, loader })
    }
}

fn unknown(name: &str) -> SpecError {
    let mut forms: Vec<_> = CATALOGUE.iter().map(Entry::form).collect();
    let last = forms.pop().unwrap_or_default();
    SpecError(format!("unknown strategy {name:?}; choose {} or {last}", forms.join(", ")))
}

/// The text as it was written.
impl fmt::Display for ParsedSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for ParsedSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ParsedSpec").field(&self.text).finish()
    }
}
