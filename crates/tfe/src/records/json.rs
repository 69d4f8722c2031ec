//! From a line of JSON to a row: also as other tools write it back, or else why not in plain words.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Map, Value};

use super::error::Problem;
use super::row::{LATEST_FORMAT, PLAIN_FORMAT, Row};
use crate::stats::Shard;

#[derive(Clone, Copy)]
enum Kind {
    /// A whole number from 0 to this.
    Whole(u64),
    Number,
    Text,
    Shard,
}

const SMALL: Kind = Kind::Whole(u32::MAX as u64);
const LARGE: Kind = Kind::Whole(u64::MAX);

const REQUIRED: [(&str, Kind); 13] = [
    ("tfe_record", SMALL),
    ("index", LARGE),
    ("score", SMALL),
    ("moves", SMALL),
    ("largest_tile", SMALL),
    ("board", Kind::Text),
    ("strategy", Kind::Text),
    ("seed", LARGE),
    ("four_chance", Kind::Number),
    ("count", LARGE),
    ("shard", Kind::Shard),
    ("backend", Kind::Text),
    ("seconds", Kind::Number),
];

/// Format 1 has always let users add keys of their own, so there these may mean anything.
const ADDED_LATER: [(&str, Kind); 12] = [
    ("game_seconds", Kind::Number),
    ("seed_hex", Kind::Text),
    ("label", Kind::Text),
    ("fingerprint", Kind::Text),
    ("contender", SMALL),
    ("contenders", SMALL),
    ("save_at", SMALL),
    ("saved", Kind::Text),
    ("start", Kind::Text),
    ("starts", LARGE),
    ("starts_digest", Kind::Text),
    ("until", SMALL),
];

/// In the formats before theirs, these too may be the users' own.
const OF_OTHER_RULES: [(&str, Kind); 3] =
    [("size", Kind::Text), ("spawns", Kind::Text), ("max_moves", SMALL)];

pub(super) fn parse(line: &[u8]) -> Result<Row<'_>, Problem> {
    // Checking the line's UTF-8 at once is faster than checking each key's.
    let text = str::from_utf8(line).ok();
    match text.map_or_else(|| serde_json::from_slice::<Row>(line), serde_json::from_str) {
        // serde would also read a struct from an array of its fields.
        Ok(row) if line.starts_with(b"{") => match row.tfe_record {
            ..=LATEST_FORMAT => Ok(row),
            newer => Err(Problem::Newer(newer)),
        },
        _ if line.starts_with(b"tfe_record") => Err(Problem::ExportOnly),
        _ => parse_leniently(object_in(line).map_err(Problem::Invalid)?),
    }
}

/// What is wrong with a line that is not meant as one row, by its looks.
pub(super) fn wrong_layout(line: &[u8]) -> Option<&'static str> {
    if line.starts_with(b"[") {
        Some("this is a JSON array, but records have one row a line; jq -c '.[]' converts it")
    } else if line == b"{" {
        Some("the row is spread over several lines, but must be on one; jq -c . joins them")
    } else {
        None
    }
}

fn object_in(line: &[u8]) -> Result<Map<String, Value>, String> {
    if let Some(advice) = wrong_layout(line) {
        return Err(advice.to_owned());
    }
    let starts_with_whole_row =
        || IgnoredAny::deserialize(&mut Deserializer::from_slice(line)).is_ok();
    match serde_json::from_slice(line) {
        Ok(object) => Ok(object),
        Err(_) if line.contains(&0) => Err("the line holds zero bytes; delete it".to_owned()),
        Err(_) if !line.starts_with(b"{") => Err("the line is not a row of JSON".to_owned()),
        Err(_) if starts_with_whole_row() => {
            Err("more follows the row, which needs a line of its own that ends in LF or CRLF"
                .to_owned())
        }
        Err(error) if error.is_eof() => Err("the row is cut off; delete it".to_owned()),
        Err(error) => Err(format!("its JSON is damaged at column {}", error.column())),
    }
}

fn parse_leniently(mut object: Map<String, Value>) -> Result<Row<'static>, Problem> {
    let format =
        object.get("tfe_record").and_then(whole).and_then(|found| u32::try_from(found).ok());
    if let Some(newer) = format.filter(|&format| format > LATEST_FORMAT) {
        return Err(Problem::Newer(newer));
    }
    for (key, kind) in REQUIRED {
        let missing = || Problem::Invalid(format!("it has no {key}"));
        kind.conform(key, object.get_mut(key).ok_or_else(missing)?)?;
    }
    object.retain(|_, value| !value.is_null());
    if let Some(list) = object.get_mut("move_list") {
        Kind::Text.conform("move_list", list)?;
    }
    for (key, kind) in ADDED_LATER {
        match object.get_mut(key).map(|value| kind.conform(key, value)) {
            Some(Err(_)) if format == Some(PLAIN_FORMAT) => drop(object.remove(key)),
            Some(Err(problem)) => return Err(problem),
            _ => {}
        }
    }
    // It follows from the other keys.
    object.remove("cut_off");
    for (key, kind) in OF_OTHER_RULES {
        match object.get_mut(key) {
            Some(value) if format == Some(LATEST_FORMAT) => kind.conform(key, value)?,
            _ => drop(object.remove(key)),
        }
    }
    Row::deserialize(Value::Object(object)).map_err(|error| Problem::Invalid(error.to_string()))
}

impl Kind {
    /// Checks `value`, and makes a whole number that is written like `1.0` an integer.
    fn conform(self, key: &str, value: &mut Value) -> Result<(), Problem> {
        let expected = match self {
            Self::Whole(most) => match whole(value).filter(|&number| number <= most) {
                Some(number) => {
                    *value = number.into();
                    return Ok(());
                }
                None => format!("a whole number from 0 to {most}"),
            },
            Self::Number if !value.is_number() => "a number".to_owned(),
            Self::Text if !value.is_string() => "text in quotes".to_owned(),
            Self::Shard if Shard::deserialize(&*value).is_err() => {
                "text such as \"2/8\"".to_owned()
            }
            _ => return Ok(()),
        };
        Err(Problem::Invalid(format!("its {key} must be {expected}")))
    }
}

fn whole(value: &Value) -> Option<u64> {
    let is_whole = |float: &f64| float.fract() == 0.0 && (0.0..=u64::MAX as f64).contains(float);
    value.as_u64().or(value.as_f64().filter(is_whole).map(|float| float as u64))
}
