//! Random play beside tfe 0.1.2, in one run: `tfe-bench PATH_TO_TFE [ROUNDS]`.

use std::cell::Cell;
use std::error::Error;
use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use tfe::batch::{Backend, Batch};
use tfe::run::Run;
use tfe::strategy::Turn;
use tfe::{Direction, SeededGame};

type Rate = Result<f64, Box<dyn Error>>;

/// Moves a second of `Game::play` in either crate. The closure sees an empty list once for each
/// move made, and once more on the last board.
macro_rules! play_rate {
    ($library:ident, $games:expr) => {{
        let (boards, started) = (Cell::new(0u64), Instant::now());
        for _ in 0..$games {
            black_box($library::Game::play(|_, failed| {
                boards.set(boards.get() + u64::from(failed.is_empty()));
                $library::Direction::sample_without(failed)
            }));
        }
        Ok((boards.get() - $games) as f64 / started.elapsed().as_secs_f64())
    }};
}

fn command_rate(binary: &str, flags: &str) -> Rate {
    let output = Command::new(binary).args(["run", "--json"]).args(flags.split(' ')).output()?;
    let summary: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let figure = |key| summary[key].as_f64().ok_or("tfe run printed no summary");
    Ok(figure("moves")? / figure("seconds")?)
}

fn closure_rate() -> Rate {
    let summary = Run::new(150_000)
        .threads(1)
        .play(|turn: &mut Turn| turn.legal.choose(turn.rng).unwrap())?;
    Ok(summary.moves as f64 / summary.seconds)
}

fn batch_rate() -> Rate {
    const GAMES: usize = 4096;
    let mut batch =
        Batch::new(Backend::default(), (0..).take(GAMES).map(|index| SeededGame::new(1, index)));
    let (mut index, mut moves, started) = (GAMES as u64, 0, Instant::now());
    let directions = Direction::ALL.map(|direction| [direction; GAMES]);
    let mut over = Vec::new();
    for round in 0..20_000 {
        let steps = batch.step(&directions[[0, 3, 1, 2][round % 4]]);
        moves += steps.iter().filter(|step| step.moved).count();
        over.extend((0..GAMES).filter(|&position| steps[position].is_over()));
        for position in over.drain(..) {
            batch.replace(position, &SeededGame::new(1, index));
            index += 1;
        }
    }
    Ok(moves as f64 / started.elapsed().as_secs_f64())
}

/// The median, then the lowest and highest.
fn spread(values: impl Iterator<Item = f64>) -> String {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let digits = if values[0] < 3.0 { 2 } else { 1 };
    format!(
        "{:.digits$} ({:.digits$} to {:.digits$})",
        values[values.len() / 2],
        values[0],
        values[values.len() - 1]
    )
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let binary = arguments.next().ok_or("usage: tfe-bench PATH_TO_TFE [ROUNDS]")?;
    let rounds: usize = arguments.next().map_or(Ok(9), |rounds| rounds.parse())?.max(1);
    let cases: [(&str, &dyn Fn() -> Rate); 11] = [
        ("tfe 0.1.2 Game::play", &|| play_rate!(published, 25_000)),
        ("Game::play", &|| play_rate!(tfe, 150_000)),
        ("Run::play, a closure", &closure_rate),
        ("Batch::step, 4096 games", &batch_rate),
        ("tfe run, scalar", &|| command_rate(&binary, "-t 1 -c 150000 --backend scalar")),
        ("tfe run", &|| command_rate(&binary, "-t 1 -c 2000000")),
        ("tfe run, two threads", &|| command_rate(&binary, "-t 2 -c 4000000")),
        ("tfe run, 3x3", &|| command_rate(&binary, "-t 1 -c 2000000 --size 3x3")),
        ("tfe run, 5x5", &|| command_rate(&binary, "-t 1 -c 200000 --size 5x5")),
        ("tfe run, greedy", &|| command_rate(&binary, "-t 1 -c 600000 -s greedy")),
        ("tfe run, priority", &|| command_rate(&binary, "-t 1 -c 1000000 -s priority")),
    ];
    // Every round times every case, so that a slow spell of the machine hits both sides of a ratio.
    let round = |_| cases.iter().map(|(_, rate)| rate()).collect::<Result<Vec<_>, _>>();
    let rates = (0..rounds).map(round).collect::<Result<Vec<_>, _>>()?;
    println!("{:26}{:28}times tfe 0.1.2", format!("median of {rounds} rounds"), "million moves/s");
    for (case, (name, _)) in cases.iter().enumerate() {
        let speed = spread(rates.iter().map(|round| round[case] / 1e6));
        println!("{name:26}{speed:28}{}", spread(rates.iter().map(|round| round[case] / round[0])));
    }
    println!("two threads over one: {}", spread(rates.iter().map(|round| round[6] / round[5])));
    Ok(())
}
