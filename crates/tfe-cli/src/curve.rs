//! A training in words, and its learning curve as CSV.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tfe::records::IfExists;
use tfe_ai::ntuple::{Budget, Leg, Method, Point, Trained};

use crate::numbers::{decimal, percent, whole};

pub fn network(patterns: &str, stages: &[u32]) -> String {
    let stages: String = stages.iter().map(|start| format!(", a stage from {start}")).collect();
    format!("patterns {patterns}{stages}")
}

pub fn leg(Leg { recipe, budget, seed, .. }: &Leg) -> String {
    let method = if recipe.method == Method::Td { "td" } else { "tc" };
    let budget = match budget {
        Budget::Games(games) => format!("{} games", whole(*games)),
        Budget::Time(time) => humantime::format_duration(*time).to_string(),
    };
    format!(
        "{method} for {budget}: alpha {}, lambda {}, decay {}, optimism {}, restarts {}, seed {seed}",
        recipe.alpha, recipe.lambda, recipe.decay, recipe.optimism, recipe.restarts
    )
}

pub fn totals(Trained { history, partial, .. }: &Trained) -> String {
    format!(
        "{}{} games, {} moves in {} s ({:.2} million moves/s)",
        if *partial { "PARTIAL, " } else { "" },
        whole(history.games),
        whole(history.moves),
        decimal(history.seconds),
        history.moves as f64 / history.seconds / 1e6
    )
}

/// The largest tiles that any of these games reached, ascending.
pub fn largest_tiles(points: &[Point], at_most: usize) -> Vec<u32> {
    let tiles: BTreeSet<u32> =
        points.iter().flat_map(|point| point.reached.keys().copied()).collect();
    tiles.iter().copied().skip(tiles.len().saturating_sub(at_most)).collect()
}

pub fn standing(point: &Point) -> String {
    let tiles = largest_tiles(std::slice::from_ref(point), 3);
    let rates: String =
        tiles.iter().map(|tile| format!(", {tile}: {}", percent(point.reached[tile]))).collect();
    let [first, last] = [point.games - point.sample + 1, point.games].map(whole);
    format!("games {first} to {last}: mean {}{rates}", whole(point.mean.round() as u64))
}

const LOGGED_TILES: [u32; 7] = [512, 1024, 2048, 4096, 8192, 16384, 32768];

/// A file that gets a row for each new point of the curve.
pub struct Log {
    path: PathBuf,
    file: File,
    /// How many points of the curve need no row any more.
    done: usize,
}

impl Log {
    /// On resuming, a log that has rows gets only those after the curve's first `known` points.
    pub fn open(path: &Path, if_exists: IfExists, known: usize) -> Result<Self> {
        let shown = path.display();
        let is_csv =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
        ensure!(is_csv, "{shown}: a log's name must end in .csv");
        let opened = match if_exists {
            IfExists::Resume => File::options().read(true).append(true).create(true).open(path),
            IfExists::Overwrite => File::create(path),
            _ => File::create_new(path),
        };
        if opened.as_ref().is_err_and(|error| error.kind() == ErrorKind::AlreadyExists) {
            bail!("{shown}: the file exists; replace it with --overwrite");
        }
        let start = |mut file: File| -> io::Result<Self> {
            let is_new = file.metadata()?.len() == 0;
            let tiles: String = LOGGED_TILES.map(|tile| format!(",reached_{tile}")).concat();
            let header = format!("games,moves,seconds,sample,mean{tiles}");
            if is_new {
                writeln!(file, "{header}")?;
            } else if !io::read_to_string((&file).take(header.len() as u64 + 3))?.contains(&header)
            {
                return Err(io::Error::other("it holds something other than a learning curve"));
            }
            Ok(Self { path: path.to_owned(), file, done: if is_new { 0 } else { known } })
        };
        opened.and_then(start).with_context(|| format!("cannot write {shown}"))
    }

    pub fn catch_up(&mut self, curve: &[Point]) -> Result<()> {
        for Point { games, moves, seconds, sample, mean, reached, .. } in &curve[self.done..] {
            let rates =
                LOGGED_TILES.map(|tile| format!(",{:.5}", reached.get(&tile).unwrap_or(&0.0)));
            let row =
                format!("{games},{moves},{seconds:.2},{sample},{mean:.1}{}\n", rates.concat());
            self.file
                .write_all(row.as_bytes())
                .with_context(|| format!("cannot write {}", self.path.display()))?;
            self.done += 1;
        }
        Ok(())
    }
}
