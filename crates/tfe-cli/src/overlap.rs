//! Keeps every command from writing over a file that it reads.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ArgMatches;

use crate::exit;

/// The arguments that name files, by their names in any subcommand.
const WRITTEN: [&str; 6] = ["out", "report", "save_boards", "save_mistakes", "log", "save"];
const READ: [&str; 4] = ["boards", "file", "files", "sources"];
/// Those that name strategies, and so the files of their weights, tables or code.
const STRATEGIES: [&str; 3] = ["strategy", "judge", "sources"];

/// Refuses a command line on which an output is also an input, however the two are spelled.
pub fn check(matches: &ArgMatches) -> Result<()> {
    let Some((_, flags)) = matches.subcommand() else { return Ok(()) };
    let values = |name: &str| flags.try_get_raw(name).ok().flatten().into_iter().flatten();
    let mut inputs = Vec::from_iter(READ.into_iter().flat_map(values).map(PathBuf::from));
    let specs = STRATEGIES.into_iter().flat_map(values).filter_map(OsStr::to_str);
    inputs.extend(specs.flat_map(possible_paths).map(PathBuf::from));
    for name in WRITTEN {
        let is_written =
            |input: &&PathBuf| values(name).any(|output| is_same_file(input, output.as_ref()));
        if let Some(input) = inputs.iter().find(is_written) {
            let (flag, input) = (name.replace('_', "-"), input.display());
            return Err(exit::usage(format!(
                "--{flag} would replace {input}, which this command reads"
            )));
        }
    }
    Ok(())
}

/// Whether two paths lead to one regular file. Anything else is left unopened, as a pipe would block.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// The words of a bot's command, and whatever may be the value of a `key=`.
fn possible_paths(spec: &str) -> Vec<String> {
    let words = match spec.split_once(':') {
        Some(("exec", command)) => shlex::split(command).unwrap_or_default(),
        _ => vec![spec.to_owned()],
    };
    let values = words.iter().flat_map(|word| word.split('=').skip(1));
    let without_next_key = values.clone().filter_map(|value| Some(value.rsplit_once(',')?.0));
    let values =
        Vec::from_iter(values.chain(without_next_key).map(|value| value.trim().to_owned()));
    [words, values].concat()
}

#[cfg(test)]
mod tests {
    use std::any::TypeId;

    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_argument_that_names_a_file_is_listed() {
        let command = crate::Cli::command();
        for argument in command.get_subcommands().flat_map(clap::Command::get_arguments) {
            let (name, kind) = (argument.get_id().as_str(), argument.get_value_parser().type_id());
            // A loaded game is the one input that is meant to be saved again.
            if kind == TypeId::of::<PathBuf>() && name != "load" {
                assert!(WRITTEN.contains(&name) || READ.contains(&name), "{name}");
            } else if kind == TypeId::of::<tfe_ai::ParsedSpec>() {
                assert!(STRATEGIES.contains(&name), "{name}");
            }
        }
    }
}
