//! Rebuilds the expert's built-in network; `docs/expert.md` has the command.

use std::error::Error;
use std::time::Instant;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [rounds, path] = &arguments[..] else {
        return Err("usage: teach ROUNDS OUTPUT_FILE".into());
    };
    let started = Instant::now();
    let packed = tfe_ai::expert::teach(rounds.parse()?, |round, shares| {
        let percents = Vec::from_iter(shares.iter().map(|share| 100.0 * share));
        let seconds = started.elapsed().as_secs();
        println!("round {round}, {seconds} s: lessons lost, in %: {percents:.2?}");
    });
    println!("{} bytes", packed.len());
    Ok(std::fs::write(path, packed)?)
}
