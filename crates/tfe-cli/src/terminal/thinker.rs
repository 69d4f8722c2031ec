//! The strategy, on a thread of its own so that it never holds up the keys.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::thread::{self, JoinHandle};

use tfe::GameRng;
use tfe::grid::{Grid, GridTurn};
use tfe_ai::judge::Judge;
use tfe_ai::{GridSpec, Hint};

use super::history::Position;
use crate::move_value;
use crate::options::all_cores;

#[derive(Clone)]
pub(super) struct Question {
    /// Changes with every change of position, so that a late answer can be told.
    pub number: u64,
    pub position: Position,
}

pub(super) struct Answer {
    pub number: u64,
    pub hint: Result<Hint<Grid>, String>,
    pub meaning: Option<String>,
    pub player: GameRng,
}

/// A question and the flag that cancels it.
type Job = (Question, Arc<AtomicBool>);

pub(super) struct Thinker {
    worker: Option<(Sender<Job>, JoinHandle<()>)>,
    /// The number of the question under way, and the flag that cancels it.
    current: Option<(u64, Arc<AtomicBool>)>,
}

impl Thinker {
    /// With a `judge`, each hint has its advice too.
    pub fn start(
        spec: GridSpec,
        mut judge: Option<Judge>,
        deliver: impl Fn(Answer) + Send + 'static,
    ) -> Self {
        let (questions, pending) = channel::<Job>();
        let worker = thread::spawn(move || {
            let mut adviser = spec.adviser(all_cores());
            for (Question { number, position: Position { game, mut player } }, cancelled) in pending
            {
                let hint = adviser.hint(&mut GridTurn::new(&game, &mut player, &cancelled));
                let hint = hint.and_then(|hint| match &mut judge {
                    Some(judge) => Ok(hint.with_advice(judge.advise(game.board(), &cancelled)?)),
                    None => Ok(hint),
                });
                if !cancelled.load(Ordering::Relaxed) {
                    deliver(Answer {
                        number,
                        meaning: hint.as_ref().ok().and_then(move_value::meaning),
                        hint: hint.map_err(|error| error.to_string()),
                        player,
                    });
                }
            }
        });
        Self { worker: Some((questions, worker)), current: None }
    }

    /// Starts on `question` unless it is already under way, and abandons any other.
    pub fn work_on(&mut self, question: Option<Question>) {
        let wanted = question.as_ref().map(|question| question.number);
        if let Some((_, cancelled)) = self.current.take_if(|(number, _)| Some(*number) != wanted) {
            cancelled.store(true, Ordering::Relaxed);
        }
        if let (Some(question), None, Some((questions, _))) =
            (question, &self.current, &self.worker)
        {
            let cancelled = Arc::new(AtomicBool::new(false));
            self.current = Some((question.number, Arc::clone(&cancelled)));
            questions.send((question, cancelled)).ok();
        }
    }
}

/// Waits for the thread, which takes any bot with it.
impl Drop for Thinker {
    fn drop(&mut self) {
        self.work_on(None);
        if let Some((questions, worker)) = self.worker.take() {
            drop(questions);
            worker.join().ok();
        }
    }
}
