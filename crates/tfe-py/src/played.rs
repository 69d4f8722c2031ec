//! A finished run that Python holds as arrays, as the library's types.

use std::time::Duration;

use pyo3::prelude::*;
use tfe::Direction;
use tfe::grid::Grid;
use tfe::run::{FinishedRun, Run};
use tfe::stats::{Outcome, Shard, Summary};

use crate::convert::{ACTIONS, Input, invalid};
use crate::memory::check_free;
use crate::plan::Plan;
use crate::regret::Judged;

/// The fields of `tfe2048._games.Games`.
#[derive(FromPyObject)]
struct Games<'py> {
    scores: Input<'py, u32>,
    moves: Input<'py, u32>,
    boards: Input<'py, u8>,
    saved: Option<Input<'py, u8>>,
    actions: Option<Input<'py, u8>>,
    seconds: f64,
    thread_seconds: Option<f64>,
    backend: String,
}

/// The fields of `tfe2048._games.Played`.
#[derive(FromPyObject)]
pub struct Played<'py> {
    strategy: String,
    label: Option<String>,
    fingerprint: Option<String>,
    plan: Plan,
    games: Games<'py>,
    judged: Option<Judged>,
}

fn directions(actions: &[u8]) -> Vec<Direction> {
    actions.iter().map(|&action| ACTIONS[usize::from(action)]).collect()
}

impl Played<'_> {
    fn run<'a>(&self) -> PyResult<Run<'a, Grid>> {
        let run = self.plan.run()?.name(&self.strategy).fingerprint(self.fingerprint.clone());
        Ok(match &self.label {
            Some(label) => run.label(label),
            None => run,
        })
    }

    /// Without their lists of moves. An impossible game is left out, which marks a summary as partial.
    pub fn outcomes(&self) -> PyResult<impl Iterator<Item = Outcome<Grid>>> {
        let games = &self.games;
        let (scores, moves) = (games.scores.as_slice()?, games.moves.as_slice()?);
        let boards = games.boards.as_slice()?;
        let saved = games.saved.as_ref().map_or(Ok(&[][..]), Input::as_slice)?;
        let size = self.plan.rules.size;
        let board_in = move |cells: &[u8], at: usize| {
            Grid::from_exponents(size, cells.get(at * size.cells()..(at + 1) * size.cells())?).ok()
        };
        let all_moves: u64 = moves.iter().map(|&moves| u64::from(moves)).sum();
        let move_seconds = games.thread_seconds.map(|seconds| seconds / all_moves.max(1) as f64);
        Ok((0..scores.len()).filter_map(move |at| {
            let mut game =
                Outcome::on_grid(at as u64, scores[at], moves[at], board_in(boards, at)?)?;
            game.saved = board_in(saved, at).filter(|board| board.largest_tile() > 0);
            game.time =
                move_seconds.map(|each| Duration::from_secs_f64(each * f64::from(moves[at])));
            Some(game)
        }))
    }

    pub fn summary(&self) -> PyResult<Summary<Grid>> {
        let mut summary =
            self.run()?.summarise(self.outcomes()?, self.games.seconds, &self.games.backend);
        summary.regret = self.judged.as_ref().map(Judged::regret);
        Ok(summary)
    }

    fn actions(&self) -> PyResult<Option<&[u8]>> {
        Ok(self.games.actions.as_ref().map(Input::as_slice).transpose()?)
    }

    /// Every game, checked and with its moves if those were kept.
    pub fn finished(&self) -> PyResult<FinishedRun<Grid>> {
        let mut rest = self.actions()?;
        // A growing vector may take twice its size.
        let bytes = 2 * self.plan.count as usize * size_of::<Outcome<Grid>>();
        check_free(bytes + rest.map_or(0, <[u8]>::len))?;
        let games = self.outcomes()?.map(|mut game| {
            let own = rest.as_mut().and_then(|rest| rest.split_off(..game.moves as usize));
            game.move_list = own.map(directions);
            game
        });
        self.run()?.finished(games, self.games.seconds, &self.games.backend).map_err(invalid)
    }

    /// The shard that holds game `index` alone.
    pub fn one_game(&self, index: u32) -> PyResult<FinishedRun<Grid>> {
        let shard = Shard::new(index + 1, self.plan.count as u32).map_err(invalid)?;
        let earlier = &self.games.moves.as_slice()?[..index as usize];
        let start: usize = earlier.iter().map(|&moves| moves as usize).sum();
        let mut game = self.outcomes()?.nth(index as usize);
        if let (Some(game), Some(actions)) = (&mut game, self.actions()?) {
            game.move_list = Some(directions(&actions[start..][..game.moves as usize]));
        }
        self.run()?.shard(shard).finished(game, 0.0, &self.games.backend).map_err(invalid)
    }
}
