//! A training of the expert, from its settings to its file.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::Serialize;
use tfe::files::IfExists;
use tfe::grid::{Rules, Size, Spawns};
use tfe::run::Run;

use super::EPISODES_IN_ROUND;
use super::course::Course;
use super::history::{History, Leg};
use crate::arena::Arena;
use crate::models::expert::file::{self, Draft, Stored};
use crate::models::ntuple::error::NetworkError;
use crate::models::ntuple::file::Output;
use crate::models::ntuple::history::Point;
use crate::models::ntuple::recipe::Budget;
use crate::pages::Pages;
use crate::search::expert::{Care, Expert};
use crate::threads;
use crate::training::ntuple::DEFAULT_CHECKPOINT;

/// A checkpoint's size, and what saving one takes in memory beside the learner.
const CHECKPOINT_BYTES: u64 = 150_000_000;
const SAVING_BYTES: usize = 2 * CHECKPOINT_BYTES as usize;

const POINTS_IN_A_LEG: f64 = 20.0;
const GAMES_IN_A_POINT: u64 = 100;
const SMALLEST_TILE_IN_A_POINT: u32 = 512;

/// Wishes for a training. What is `None` comes from the file that is resumed, or has a default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Ten minutes by default; games are episodes. If it and the seed are those of an unfinished
    /// training that is resumed, that one is finished; otherwise the budget comes on top.
    pub budget: Option<Budget>,
    /// With a budget of games it fixes the weights, on any machine and number of threads.
    pub seed: Option<u64>,
    /// Up to 4x4, which is the default.
    pub size: Option<Size>,
    /// Up to 64; the usual ones by default.
    pub spawns: Option<Spawns>,
    /// One for each core by default, or if it is 0.
    pub threads: Option<usize>,
    /// The time between checkpoints; two minutes by default.
    pub checkpoint: Option<Duration>,
}

/// A training of weights for `expert:weights=FILE` that has been checked and can start.
pub struct Training {
    path: PathBuf,
    output: Output,
    course: Course,
    history: History,
    threads: usize,
    checkpoint: Duration,
}

/// What a training left in its file. It serialises to what `tfe train --model expert --json` prints.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "model", rename = "expert")]
#[non_exhaustive]
pub struct Trained {
    /// Whether it was cancelled before its end.
    pub partial: bool,
    /// Eight hex digits that depend on every stored number.
    pub checksum: String,
    /// All its training, that before a resume included.
    #[serde(flatten)]
    pub history: History,
}

impl Training {
    /// Checks the settings and that `path` can be written, and reads it if it is to be resumed.
    pub fn new(
        path: impl AsRef<Path>,
        if_exists: IfExists,
        settings: Settings,
    ) -> Result<Self, NetworkError> {
        let path = path.as_ref();
        let (output, at) = (Output::claim(path, if_exists)?, NetworkError::at(path));
        let resumes = if_exists == IfExists::Resume && output.present_bytes() > 0;
        let bytes = resumes.then(|| file::read(path)).transpose().map_err(&at)?;
        let stored = bytes.as_deref().map(Stored::of).transpose().map_err(&at)?;
        let history = stored.as_ref().map(|stored| stored.entry("history")).transpose();
        let mut history: History = history.map_err(&at)?.unwrap_or_default();

        let last = history.legs.last();
        let budget = Budget::chosen(settings.budget, last.map(|leg| leg.budget))?;
        let seed = settings.seed.or(last.map(|leg| leg.seed)).unwrap_or_else(tfe::random_seed);
        if !last.is_some_and(|leg| leg.chances < 1.0 && (leg.budget, leg.seed) == (budget, seed)) {
            history.legs.push(Leg { budget, seed, games: 0, seconds: 0.0, chances: 0.0 });
        }
        // A further leg with the same seed must not play the same episodes.
        let seed = seed.wrapping_add(history.legs.len() as u64 - 1);
        let wished = |known: Rules| {
            Rules::new(settings.size.unwrap_or(known.size), settings.spawns.unwrap_or(known.spawns))
        };
        let course = match &stored {
            Some(stored) => Course::from_file(stored, seed, history.legs.len() == 1),
            None => Course::first(arena_of(wished(Rules::default()))?, seed),
        };
        let course = course.map_err(&at)?;
        let rules = course.self_play.curriculum.arena.rules;
        if wished(rules) != rules {
            return Err(NetworkError::Invalid(format!(
                "the file is for {rules}, which cannot change"
            )));
        }
        // Saving must not be what runs out of memory, hours from now.
        Pages::<u8>::zeroed(SAVING_BYTES).map_err(&at)?;
        output.ensure_room(CHECKPOINT_BYTES, true)?;
        let threads = settings.threads.filter(|&threads| threads > 0).unwrap_or(usize::MAX);
        Ok(Self {
            path: path.to_owned(),
            output,
            course,
            history,
            threads: threads::useful(threads),
            checkpoint: settings.checkpoint.unwrap_or(DEFAULT_CHECKPOINT),
        })
    }

    /// Whether the file at `path` is meant to hold the expert's weights.
    pub fn can_resume(path: impl AsRef<Path>) -> bool {
        file::read(path.as_ref()).is_ok_and(|bytes| file::is_of_the_expert(&bytes))
    }

    /// What it learns to play.
    pub fn rules(&self) -> Rules {
        self.course.self_play.curriculum.arena.rules
    }

    /// The training so far. Its last leg is the one to come.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Trains, and saves at each checkpoint and at the end. `watch` is called on this thread several
    /// times a second; returning `Break` saves and stops.
    pub fn run(
        mut self,
        mut watch: impl FnMut(&History) -> ControlFlow<()>,
    ) -> Result<Trained, NetworkError> {
        self.run_watched(&mut watch)
    }

    /// Not generic, so that it is compiled once, in this crate.
    fn run_watched(
        &mut self,
        watch: &mut dyn FnMut(&History) -> ControlFlow<()>,
    ) -> Result<Trained, NetworkError> {
        let mut last_save = Instant::now();
        while leg(&mut self.history).spent() < 1.0 {
            self.play_round()?;
            let stops = watch(&self.history).is_break();
            if stops || last_save.elapsed() >= self.checkpoint {
                let draft = self.course.checkpoint();
                let saved = self.save(draft)?;
                if stops {
                    return Ok(saved);
                }
                last_save = Instant::now();
            }
        }
        let rounds = self.history.games / EPISODES_IN_ROUND as u64;
        let finished = self.course.finish(rounds, self.threads, &mut |share| {
            leg(&mut self.history).chances = share;
            watch(&self.history)
        });
        let finished = finished.map_err(NetworkError::at(&self.path))?;
        leg(&mut self.history).chances = if finished.is_some() { 1.0 } else { 0.0 };
        let draft = finished.unwrap_or_else(|| self.course.checkpoint());
        self.save(draft)
    }

    fn play_round(&mut self) -> Result<(), NetworkError> {
        let (started, leg) = (Instant::now(), leg(&mut self.history));
        let (round, before) = (leg.games / EPISODES_IN_ROUND as u64, leg.spent());
        let moves = self.course.play_round(round, before as f32, self.threads);
        let (games, seconds) = (EPISODES_IN_ROUND as u64, started.elapsed().as_secs_f64());
        (leg.games, leg.seconds) = (leg.games + games, leg.seconds + seconds);
        let point_at = |spent: f64| (spent * POINTS_IN_A_LEG) as u64;
        let is_point = point_at(leg.spent()) > point_at(before);
        self.history.games += games;
        self.history.moves += moves;
        self.history.seconds += seconds;
        if is_point {
            self.history.curve.push(self.point()?);
        }
        Ok(())
    }

    fn point(&self) -> Result<Point, NetworkError> {
        let History { games, moves, seconds, .. } = self.history;
        let run = Run::with_rules(GAMES_IN_A_POINT, self.rules()).seed(games).threads(self.threads);
        let summary = run.play_with(|| Expert::new(&self.course.self_play.model, Care::playing(1)));
        let summary = summary.map_err(|error| NetworkError::Invalid(error.to_string()))?;
        let reached = summary.reached.clone().split_off(&SMALLEST_TILE_IN_A_POINT);
        Ok(Point {
            games,
            moves,
            seconds,
            sample: summary.games,
            mean: summary.score.mean,
            reached,
        })
    }

    fn save(&mut self, mut draft: Draft) -> Result<Trained, NetworkError> {
        draft.add_entry("history", &self.history);
        let (bytes, checksum) = draft.finish();
        self.output.replace(|mut file| -> io::Result<()> { file.write_all(&bytes) })?;
        let partial = leg(&mut self.history).chances < 1.0;
        Ok(Trained { partial, checksum: format!("{checksum:08x}"), history: self.history.clone() })
    }
}

fn arena_of(rules: Rules) -> Result<Arena, NetworkError> {
    let limits = "the expert learns boards up to 4x4 with new tiles up to 64";
    Arena::of(rules)
        .ok_or_else(|| NetworkError::Invalid(format!("{limits}, and n-tuples can learn {rules}")))
}

fn leg(history: &mut History) -> &mut Leg {
    history.legs.last_mut().expect("a training has a leg")
}
