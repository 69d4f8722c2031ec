//! Tells an edited bot from the one that played before.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use crc32fast::Hasher;

/// Programs that differ from machine to machine while the bot that they run is the same.
const INTERPRETERS: &[&str] = &[
    "bash", "bun", "dash", "deno", "dotnet", "env", "java", "julia", "lua", "luajit", "nice",
    "node", "nodejs", "perl", "php", "pwsh", "py", "pypy", "python", "rscript", "ruby", "sh", "uv",
    "zsh",
];

/// A checksum of the files that `command` names, in its order, or `None` if it names none.
pub(super) fn of(command: &[String]) -> Option<String> {
    let (program, arguments) = command.split_first()?;
    // A bare name is looked up among the installed programs, not in the current folder.
    let program = Some(program.as_str()).filter(|name| name.contains(std::path::is_separator));
    let arguments = arguments.iter().map(|word| match word.split_once('=') {
        Some((_flag, value)) if !Path::new(word).is_file() => value,
        _ => word,
    });
    let paths = program.into_iter().chain(arguments).map(Path::new);
    let checksums: Vec<u8> = paths
        .filter(|path| path.is_file() && !is_interpreter(path))
        // What cannot be read here cannot be read by the bot either.
        .filter_map(|path| checksum(path).ok())
        .flat_map(u32::to_le_bytes)
        .collect();
    (!checksums.is_empty()).then(|| format!("{:08x}", crc32fast::hash(&checksums)))
}

/// Whether the name is one of the [`INTERPRETERS`], perhaps with a version, as `python3.12.exe` is.
fn is_interpreter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.strip_suffix(".exe").unwrap_or(&name);
    INTERPRETERS.contains(&name.trim_end_matches(|end: char| end.is_ascii_digit() || end == '.'))
}

fn checksum(path: &Path) -> io::Result<u32> {
    let (mut file, mut hasher) = (BufReader::new(File::open(path)?), Hasher::new());
    loop {
        let bytes = file.fill_buf()?;
        if bytes.is_empty() {
            return Ok(hasher.finalize());
        }
        hasher.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
}
