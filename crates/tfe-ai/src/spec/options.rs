//! The `key=value,key=value` part of a spec.

use super::SpecError;

/// An option whose value is a `T`.
pub(crate) struct Key<T> {
    pub help: KeyHelp,
    /// Words that can follow "must be".
    pub expected: &'static str,
    /// Gives `None` for text that is not as expected.
    pub read: fn(&str) -> Option<T>,
}

#[cfg(any(feature = "networks", feature = "tables"))]
impl Key<String> {
    /// An option that names a file.
    pub const fn path(help: KeyHelp) -> Self {
        Self {
            help: help.holding_commas(),
            expected: "a file's path",
            read: |path| (!path.is_empty()).then(|| path.to_owned()),
        }
    }
}

/// All of a key that does not depend on its type.
#[derive(Clone, Copy)]
pub(crate) struct KeyHelp {
    pub name: &'static str,
    pub example: &'static str,
    pub about: &'static str,
    holds_commas: bool,
}

impl KeyHelp {
    pub const fn new(name: &'static str, example: &'static str, about: &'static str) -> Self {
        Self { name, example, about, holds_commas: false }
    }

    /// For a path or a list: the value goes on past a comma, until the next `key=`.
    #[cfg_attr(not(any(feature = "networks", feature = "tables")), expect(dead_code))]
    pub const fn holding_commas(self) -> Self {
        Self { holds_commas: true, ..self }
    }

    pub(super) fn form(&self) -> String {
        format!("{}={}", self.name, self.example)
    }
}

pub(crate) struct Options {
    strategy: &'static str,
    given: Vec<(&'static KeyHelp, String)>,
}

impl Options {
    pub(super) fn parse(
        strategy: &'static str,
        keys: &'static [KeyHelp],
        text: &str,
    ) -> Result<Self, SpecError> {
        let valid = || match keys {
            [] => format!("{strategy} takes no options"),
            _ => {
                let forms: Vec<_> = keys.iter().map(KeyHelp::form).collect();
                format!("{strategy} takes {}", forms.join(", "))
            }
        };
        let mut given: Vec<(&KeyHelp, String)> = Vec::new();
        for part in text.split(',').filter(|part| !part.trim().is_empty()) {
            let Some((name, value)) = part.split_once('=') else {
                match given.last_mut() {
                    Some((key, value)) if key.holds_commas => value.extend([",", part]),
                    _ => return Err(SpecError(format!("{part:?} is not key=value; {}", valid()))),
                }
                continue;
            };
            let name = name.trim();
            let Some(key) = keys.iter().find(|key| key.name == name) else {
                return Err(SpecError(format!("unknown option {name:?}; {}", valid())));
            };
            if given.iter().any(|(earlier, _)| earlier.name == name) {
                return Err(SpecError(format!("option {name} is given twice")));
            }
            given.push((key, value.trim().to_owned()));
        }
        Ok(Self { strategy, given })
    }

    /// The value of `key`, if it was given.
    pub fn get<T>(&self, key: &Key<T>) -> Result<Option<T>, SpecError> {
        let (strategy, name, expected) = (self.strategy, key.help.name, key.expected);
        let Some((_, text)) = self.given.iter().find(|(given, _)| given.name == name) else {
            return Ok(None);
        };
        let wrong = || SpecError(format!("{strategy}: {name} must be {expected}, not {text:?}"));
        (key.read)(text).map(Some).ok_or_else(wrong)
    }
}

/// Reads a count as people type it: `1000000`, `1_000_000` or `1e6`, from 1 to 1e15.
#[doc(hidden)]
pub fn parse_count(text: &str) -> Option<u64> {
    let number: f64 = text.replace('_', "").parse().ok()?;
    (number.fract() == 0.0 && (1.0..=1e15).contains(&number)).then_some(number as u64)
}

pub(crate) fn count(text: &str, most: u64) -> Option<u64> {
    parse_count(text).filter(|&count| count <= most)
}

pub(crate) fn switch(text: &str) -> Option<bool> {
    match text {
        "on" | "yes" | "true" => Some(true),
        "off" | "no" | "false" => Some(false),
        _ => None,
    }
}
