//! Prints a replay, as text or JSON.

use anyhow::{Result, anyhow};
use tfe::grid::Grid;
use tfe::run::Replay;
use tfe::stats::Plan;
use tfe::{Direction, PlayedMove, Transcript};
use tfe_ai::{GridAdviser, Hint};
use tfe_solve::SolveError;

use super::Arguments;
use super::json::{self, Rated};
use super::losses::Losses;
use crate::move_value;
use crate::numbers::whole;
use crate::output::{self, print};

pub(super) struct Narrator<'a> {
    arguments: &'a Arguments,
    plan: &'a Plan,
    index: u64,
    /// `None` if no values are to be shown.
    adviser: Option<GridAdviser>,
    /// For JSON, which is printed only once the whole game has proved sound.
    steps: Vec<Rated>,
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
        let PlayedMove { direction, points, board, score, .. } =
            replay.transcript().moves()[number - 1];
        let hint = self.hint(replay, number)?;
        let judged = self.losses.as_mut().zip(hint.as_ref());
        let loss = judged.and_then(|(losses, hint)| losses.add(number, direction, hint));
        if self.arguments.json {
            self.steps.push(Rated { values: hint.as_ref().map_or([None; 4], values), loss });
        } else if self.narrates() {
            let lost = loss.filter(|&loss| loss > 0.0).zip(hint.as_ref());
            let lost =
                lost.map(|(loss, hint)| format!(", loses {}", move_value::in_digits(loss, hint)));
            let rated = match hint {
                Some(hint) => format!(" ({}){}", in_words(&hint), lost.unwrap_or_default()),
                None if self.adviser.is_some() => " (no values for this board)".to_owned(),
                None => String::new(),
            };
            print(format_args!(
                "\nmove {number}: {direction}, +{points}, score {}{rated}\n{board}",
                whole(score)
            ))?;
        }
        Ok(())
    }

    /// The hint before a move, if it has values on the scale that the heading names. Outside its
    /// table a player has none, or those of a search.
    fn hint(&mut self, replay: &mut Replay<Grid>, number: usize) -> Result<Option<Hint<Grid>>> {
        let Some(adviser) = &mut self.adviser else { return Ok(None) };
        let hint = replay
            .at_grid_move(number, |turn| Some(adviser.hint(turn)).filter(|_| !turn.is_cancelled()));
        match hint.flatten().transpose() {
            Ok(hint) => {
                Ok(hint
                    .filter(|hint| hint.meaning.map(|meaning| meaning.text) == adviser.meaning()))
            }
            Err(fault) if matches!(fault.downcast_ref(), Some(SolveError::OtherBoard(_))) => {
                Ok(None)
            }
            Err(fault) => Err(anyhow!(fault)),
        }
    }

    fn tell_end(self, game: &Transcript<Grid>, is_recorded: bool) -> Result<()> {
        let (score, moves, board) = (game.score(), game.moves().len() as u64, game.board());
        if self.arguments.json {
            let (has_values, loss) =
                (self.adviser.is_some(), self.losses.map(|losses| losses.total));
            return json::print(self.plan, self.index, game, &self.steps, has_values, loss);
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

fn values(hint: &Hint<Grid>) -> [Option<f32>; 4] {
    hint.moves.map(|rated| rated?.value)
}

/// Such as "left 1,204.5, up 1,198.0".
fn in_words(hint: &Hint<Grid>) -> String {
    let words = |way| Some(format!("{way} {}", move_value::figure(hint, way)?));
    Vec::from_iter(Direction::ALL.into_iter().filter_map(words)).join(", ")
}
