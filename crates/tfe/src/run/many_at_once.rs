//! The games of a player that answers for many at once, such as a bot with a model.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::error::Failure;
use super::one_game::{Notes, make_move};
use super::pool::Worker;
use super::schedule::Schedule;
use crate::GameRng;
use crate::grid::AnyBoard;
use crate::grid::any_game::{AnyGame, State};
use crate::stats::{Outcome, Tally};
use crate::strategy::{ManyAtOnce, Seat};

struct UnderWay<B: AnyBoard> {
    game: B::Game,
    /// What has been noted so far. Its end is filled in last.
    outcome: Outcome<B>,
}

pub(super) fn play<B: AnyBoard>(
    worker: &Worker<B>,
    schedule: &Schedule<B>,
    player: &mut dyn ManyAtOnce,
    notes: Notes,
    tally: &mut Tally,
) -> Result<(), Failure> {
    let (plan, rules) = (schedule.plan(), schedule.plan().rules());
    let (mut games, mut seats, mut moves) = (Vec::<UnderWay<B>>::new(), Vec::new(), Vec::new());
    loop {
        seats.clear();
        while seats.len() < player.seats() {
            if seats.len() == games.len() {
                let Some(index) = worker.claim_one() else { break };
                games.push(UnderWay::new(schedule, index, notes));
            }
            match games[seats.len()].seat(schedule) {
                Some(seat) => seats.push(seat),
                None => {
                    let outcome = games.swap_remove(seats.len()).finish(schedule);
                    tally.add(&outcome);
                    worker.finish(1, || vec![outcome]);
                }
            }
        }
        if seats.is_empty() {
            return Ok(());
        }
        let started = Instant::now();
        let answer = player.choose_all(&rules, &seats, worker.cancelled(), &mut moves);
        // A player that saw the flag may have answered anything.
        if worker.cancelled().load(Ordering::Relaxed) {
            return Ok(());
        }
        let share_of_time = started.elapsed() / seats.len() as u32;
        let choices = moves.drain(..).map(Ok).chain(answer.err().map(Err));
        for (UnderWay { game, outcome }, choice) in games.iter_mut().zip(choices) {
            let direction = make_move(game, choice, plan, outcome.index)?;
            outcome.move_list.iter_mut().for_each(|list| list.push(direction));
            outcome.time = outcome.time.map(|time| time + share_of_time);
        }
    }
}

impl<B: AnyBoard> UnderWay<B> {
    fn new(schedule: &Schedule<B>, index: u64, notes: Notes) -> Self {
        let game = schedule.game(index);
        let (move_list, time) = (notes.moves.then(Vec::new), notes.time.then_some(Duration::ZERO));
        Self {
            outcome: Outcome { move_list, time, ..Outcome::unchecked(index, game.state()) },
            game,
        }
    }

    /// `None` once it is finished.
    fn seat(&mut self, schedule: &Schedule<B>) -> Option<Seat> {
        let (State { board, moves, .. }, index) = (self.game.state(), self.outcome.index);
        self.outcome.saved =
            self.outcome.saved.or(Some(board).filter(|&board| schedule.saves(board)));
        let legal = Some(board.moves())
            .filter(|legal| !legal.is_empty() && !schedule.stops_on(board, moves))?;
        let seed = (moves == 0).then(|| GameRng::new(schedule.plan().seed, index).next_u32());
        Some(Seat { index, seed, board: board.into(), legal })
    }

    fn finish(self, schedule: &Schedule<B>) -> Outcome<B> {
        let State { board, score, moves } = self.game.state();
        schedule.complete(Outcome { board, score, moves, ..self.outcome })
    }
}
