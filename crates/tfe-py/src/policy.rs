//! A shard of a run whose moves Python chooses, for many games at a time.

use std::mem;
use std::ops::Range;
use std::time::Instant;

use pyo3::prelude::*;
use tfe::Direction;
use tfe::grid::Grid;
use tfe::run::Schedule;
use tfe::stats::Outcome;

use crate::convert::{self, Array, Input, array, invalid, mask};
use crate::game::Game;
use crate::ledger::{Ledger, NewGames};
use crate::memory::{collect, grow, room_for};
use crate::plan::Plan;
use crate::rules::{boards_array, cells_of};

struct Playing {
    index: u64,
    game: Game,
    move_list: Option<Vec<Direction>>,
    saved: Option<Grid>,
}

impl Playing {
    /// Notes what the new board means for the run, and says whether the game is finished.
    fn arrive(&mut self, schedule: &Schedule<Grid>) -> bool {
        let board = self.game.board();
        if self.saved.is_none() && schedule.saves(board) {
            self.saved = Some(board);
        }
        schedule.stops_on(board, self.game.moves()) || self.game.legal_moves().is_empty()
    }

    fn outcome(self) -> Outcome<Grid> {
        let Self { index, game, move_list, saved } = self;
        let mut outcome = Outcome::on_grid(index, game.score(), game.moves(), game.board())
            .expect("a game that was played has a possible score");
        (outcome.move_list, outcome.saved) = (move_list, saved);
        outcome
    }
}

/// Every game is played to its end, so long ones count as much as short ones.
#[pyclass(module = "tfe2048._native")]
pub struct PolicyRun {
    schedule: Schedule<Grid>,
    keep_moves: bool,
    batch_size: usize,
    waiting: Range<u64>,
    playing: Vec<Playing>,
    ledger: Ledger,
    started: Instant,
}

impl PolicyRun {
    fn fill_batch(&mut self) -> PyResult<()> {
        while self.playing.len() < self.batch_size
            && let Some(index) = self.waiting.next()
        {
            let (game, move_list) =
                (self.schedule.game(index).into(), self.keep_moves.then(Vec::new));
            let mut playing = Playing { index, game, move_list, saved: None };
            if playing.arrive(&self.schedule) {
                self.ledger.enter(&playing.outcome())?;
            } else {
                self.playing.push(playing);
            }
        }
        Ok(())
    }
}

#[pymethods]
impl PolicyRun {
    /// Plays the plan's shard, or only the games from the first of `part` to below the second.
    #[new]
    #[pyo3(signature = (plan, batch_size, part = None))]
    fn new(plan: Plan, batch_size: usize, part: Option<(u64, u64)>) -> PyResult<Self> {
        let schedule = plan.run()?.schedule().clone();
        let waiting = part.map_or(schedule.plan().games(), |(first, end)| first..end);
        let batch_size = batch_size.min((waiting.end - waiting.start) as usize);
        let mut run = Self {
            schedule,
            keep_moves: plan.keep_moves,
            batch_size,
            playing: room_for(batch_size)?,
            ledger: Ledger::new(&waiting, plan.rules.size)?,
            waiting,
            started: Instant::now(),
        };
        run.fill_batch()?;
        Ok(run)
    }

    /// How many games await a move.
    fn __len__(&self) -> usize {
        self.playing.len()
    }

    /// Their indices in the run.
    fn indices<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i64>> {
        let indices = collect(self.playing.iter().map(|playing| playing.index as i64))?;
        Ok(array(py, &[indices.len()], indices))
    }

    /// Their boards and masks.
    fn view<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py, u8>, Array<'py, bool>)> {
        let games = || self.playing.iter().map(|playing| &playing.game);
        let size = self.schedule.plan().rules().size;
        let boards = cells_of(size, games().map(Game::board))?;
        let masks = collect(games().map(|game| mask(game.legal_moves())))?;
        Ok((boards_array(py, size, boards), array(py, &[masks.len(), 4], masks.into_flattened())))
    }

    /// Gives the points of each move.
    fn step<'py>(&mut self, py: Python<'py>, actions: Input<i64>) -> PyResult<Array<'py, i32>> {
        let (seed, count) = (self.schedule.plan().seed, self.playing.len());
        let (directions, mut points) = (convert::directions(&actions, count)?, room_for(count)?);
        for (Playing { index, game, move_list, .. }, way) in self.playing.iter_mut().zip(directions)
        {
            let Some(scored) = game.step(way) else {
                let (number, board) = (game.moves() + 1, game.board().to_hex());
                let place = format!("seed {seed}, game {index}, move {number}");
                return Err(invalid(format!("{place}: {way} is illegal on board {board}")));
            };
            points.push(scored as i32);
            if let Some(list) = move_list {
                grow(list, 1)?;
                list.push(way);
            }
        }
        for finished in self.playing.extract_if(.., |playing| playing.arrive(&self.schedule)) {
            self.ledger.enter(&finished.outcome())?;
        }
        self.fill_batch()?;
        Ok(array(py, &[count], points))
    }

    fn finish<'py>(&mut self, py: Python<'py>) -> PyResult<NewGames<'py>> {
        let seconds = self.started.elapsed().as_secs_f64();
        let mut games = mem::take(&mut self.ledger).close(py, seconds, "scalar".to_owned())?;
        games.thread_seconds = Some(seconds);
        Ok(games)
    }
}
