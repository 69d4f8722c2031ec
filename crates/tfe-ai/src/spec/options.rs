//! The `key=value,key=value` part of a spec.

use super::error::SpecError;

/// An option that a strategy takes.
pub(super) struct Key {
    pub name: &'static str,
    pub example: &'static str,
    pub about: &'static str,
}

pub(super) struct Options<'a> {
    strategy: &'static str,
    pairs: Vec<(&'a str, String)>,
}

impl<'a> Options<'a> {
    pub fn parse(strategy: &'static str, keys: &[Key], text: &'a str) -> Result<Self, SpecError> {
        let valid = || match keys {
            [] => format!("{strategy} takes no options"),
            _ => {
                let forms: Vec<_> =
                    keys.iter().map(|key| format!("{}={}", key.name, key.example)).collect();
                format!("{strategy} takes {}", forms.join(", "))
            }
        };
        let mut pairs: Vec<(&str, String)> = Vec::new();
        for pair in text.split(',').filter(|pair| !pair.trim().is_empty()) {
            let Some((key, value)) = pair.split_once('=') else {
                // A path may hold commas.
                if let Some(("weights", path)) = pairs.last_mut() {
                    path.extend([",", pair]);
                    continue;
                }
                return Err(SpecError(format!("{pair:?} is not key=value; {}", valid())));
            };
            let key = key.trim();
            if !keys.iter().any(|known| known.name == key) {
                return Err(SpecError(format!("unknown option {key:?}; {}", valid())));
            }
            if pairs.iter().any(|&(earlier, _)| earlier == key) {
                return Err(SpecError(format!("option {key} is given twice")));
            }
            pairs.push((key, value.trim().to_owned()));
        }
        Ok(Self { strategy, pairs })
    }

    /// The value of `key` if it was given; `read` gives `None` for one that is not as `expected`.
    pub fn get<T>(
        &self,
        key: &str,
        expected: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, SpecError> {
        let Some((_, value)) = self.pairs.iter().find(|&&(name, _)| name == key) else {
            return Ok(None);
        };
        let wrong =
            || SpecError(format!("{}: {key} must be {expected}, not {value:?}", self.strategy));
        read(value).map(Some).ok_or_else(wrong)
    }
}
