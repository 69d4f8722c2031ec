//! Prints a replay, as text or JSON.

use anyhow::{Result, anyhow};
use serde_json::{Value, json};
use tfe::grid::Grid;
use tfe::run::Replay;
use tfe::stats::Plan;
use tfe::{Direction, PlayedMove, Transcript};
use tfe_ai::{GridAdviser, Hint};

use super::Arguments;
use super::losses::Losses;
use crate::move_value;
use crate::numbers::whole;
use crate::output::{self, print, print_json};

pub(super) struct Narrator<'a> {
    arguments: &'a Arguments,
    plan: &'a Plan,
    index: u64,
    /// `None` if no values are to be shown.
    adviser: Option<GridAdviser>,
    steps: Vec<Value>,
    losses: Option<Losses>,
}

impl<'a> Narrator<'a> {
    pub fn new(
        arguments: &'a Arguments,
        plan: &'a Plan,
        index: u64,
        adviser: Option<GridAdviser>,
    ) -> Self {
        let mut adviser = adviser.filter(|adviser| adviser.meaning().is_some());
        adviser.iter_mut().for_each(|adviser| adviser.new_game(index));
        Self {
            arguments,
            plan,
            index,
            adviser,
            steps: Vec::new(),
            losses: arguments.judge.as_ref().map(|_| Losses::default()),
        }
    }

    pub fn tell(
        mut self,
        mut replay: Replay<Grid>,
        note: Option<String>,
        is_recorded: bool,
    ) -> Result<()> {
        if !self.arguments.json {
            print(format_args!(
                "{}: seed {}, game {}",
                self.plan.name(),
                self.plan.seed,
                self.index
            ))?;
            let meaning = self.adviser.as_ref().and_then(GridAdviser::meaning);
            let note = note.or(meaning.map(|meaning| format!("values: {meaning}")));
            note.map_or(Ok(()), |note| print(output::printable(&note)))?;
        }
        let mut told = 0;
        if let Some(last) = self.arguments.last {
            while replay.step()?.is_some() {}
            told = (replay.transcript().moves().len() as u64).saturating_sub(last) as usize;
        }
        if self.narrates() {
            let game = replay.transcript();
            print(format_args!(
                "\n{}",
                game.moves().get(told).map_or(game.board(), |next| next.before)
            ))?;
        }
        // A slow player's moves are shown as they come.
        while replay.step()?.is_some() || told < replay.transcript().moves().len() {
            told += 1;
            self.tell_move(&mut replay, told)?;
        }
        self.tell_end(replay.transcript(), is_recorded)
    }

    fn narrates(&self) -> bool {
        !self.arguments.json && !self.arguments.quiet
    }

    fn tell_move(&mut self, replay: &mut Replay<Grid>, number: usize) -> Result<()> {
        let PlayedMove { before, direction, points, board, score, .. } =
            replay.transcript().moves()[number - 1];
        let ask = |adviser: &mut GridAdviser| {
            replay.at_grid_move(number, |turn| {
                Some(adviser.hint(turn)).filter(|_| !turn.is_cancelled())
            })?
        };
        let hint =
            self.adviser.as_mut().and_then(ask).transpose().map_err(|error| anyhow!(error))?;
        let usual = self.adviser.as_ref().and_then(GridAdviser::meaning);
        // Outside its table, a judge has values on another scale.
        let judged = hint.as_ref().filter(|hint| hint.meaning.map(|meaning| meaning.text) == usual);
        let loss = self
            .losses
            .as_mut()
            .zip(judged)
            .and_then(|(losses, hint)| losses.add(number, direction, hint));
        if self.arguments.json {
            let mut step = json!({
                "number": number, "before": before, "move": direction.name(), "points": points, "board": board,
            });
            if let Some(hint) = hint {
                step["values"] = Value::from_iter(
                    values(&hint).map(|(way, value)| (way.name(), shortest(value))),
                );
            }
            if self.losses.is_some() {
                step["loss"] = shortest(loss).into();
            }
            self.steps.push(step);
        } else if self.narrates() {
            let rated = hint.map_or(String::new(), |hint| {
                let lost = loss
                    .filter(|&loss| loss > 0.0)
                    .map(|loss| format!(", loses {}", move_value::in_digits(loss, &hint)));
                format!(" ({}){}", in_words(&hint), lost.unwrap_or_default())
            });
            print(format_args!(
                "\nmove {number}: {direction}, +{points}, score {}{rated}\n{board}",
                whole(score)
            ))?;
        }
        Ok(())
    }

    fn tell_end(self, game: &Transcript<Grid>, is_recorded: bool) -> Result<()> {
        let (score, moves, board) = (game.score(), game.moves().len() as u64, game.board());
        if self.arguments.json {
            let mut all = json!({
                "strategy": self.plan.strategy, "seed": self.plan.seed, "index": self.index,
                "score": score, "moves": moves, "start": game.start(), "board": board, "steps": self.steps,
            });
            if let Some(losses) = &self.losses {
                all["loss"] = losses.total.into();
            }
            return print_json(&all);
        }
        if self.arguments.quiet {
            print(format_args!("\n{board}"))?;
        }
        let agreement = if is_recorded { ", and the end matches the record" } else { "" };
        let (score, moves) = (whole(score), whole(moves));
        print(format_args!("\n{score} points in {moves} moves; every move is legal{agreement}"))?;
        self.losses.map_or(Ok(()), print)
    }
}

fn values(hint: &Hint<Grid>) -> impl Iterator<Item = (Direction, Option<f32>)> {
    Direction::ALL.into_iter().zip(hint.moves.map(|rated| rated?.value))
}

/// With the digits that `tfe hint --json` prints, and none of the noise that widening adds.
fn shortest(value: Option<f32>) -> Option<f64> {
    value?.to_string().parse().ok()
}

/// Such as "left 1,204.5, up 1,198.0".
fn in_words(hint: &Hint<Grid>) -> String {
    let words = |(way, value): (Direction, Option<f32>)| {
        Some(format!("{way} {}", move_value::in_digits(value?, hint)))
    };
    Vec::from_iter(values(hint).filter_map(words)).join(", ")
}
