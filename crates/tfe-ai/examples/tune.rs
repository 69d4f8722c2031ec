//! Rebuilds the built-in evaluator's weights; `docs/search.md` has the command.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [millions, path] = &arguments[..] else {
        return Err("usage: tune MILLIONS_OF_MOVES OUTPUT_FILE".into());
    };
    let report = |round, length: f64| println!("round {round}: games last {length:.0} moves");
    let packed = tfe_ai::tune(millions.parse::<u64>()? * 1_000_000, report);
    println!("{} bytes", packed.len());
    Ok(std::fs::write(path, packed)?)
}
