//! One move of lookahead from many afterstates at once: what episodes play by and learn from.

use std::ops::Range;

use tfe::{Bitboard, FourChance, GameRng};

use crate::models::expert::risk::{DISCOUNT, LOST, find_risks};
use crate::search::Evaluator;

/// Averaging over a few cells takes most of the luck out of a target. More would cost more than it gains.
const CELLS_TRIED: usize = 2;

/// What one afterstate leads to.
pub(super) struct Outlook {
    /// The mean, over new tiles, of the best move's risk.
    pub risk: f32,
    /// The best move after one of those tiles, drawn as a game would; `None` if that one loses.
    pub next: Option<Move>,
}

pub(super) struct Move {
    pub afterstate: Bitboard,
    pub risk: f32,
    /// The value of the new tile before it.
    pub tile: u32,
    /// Any legal move's afterstate, at random.
    pub alternative: Bitboard,
}

/// A new tile that was tried.
struct Trial {
    /// Which of the afterstates it appeared on.
    parent: usize,
    tile: u32,
    weight: f32,
    is_played: bool,
    /// Its legal moves, among all that are judged.
    moves: Range<usize>,
}

#[derive(Default)]
pub(super) struct Lookahead {
    trials: Vec<Trial>,
    moves: Vec<Bitboard>,
    risks: Vec<f32>,
    outlooks: Vec<Outlook>,
}

impl Lookahead {
    pub fn outlooks(
        &mut self,
        model: &impl Evaluator,
        afterstates: impl Iterator<Item = Bitboard>,
        rng: &mut GameRng,
    ) -> &[Outlook] {
        self.trials.clear();
        self.moves.clear();
        self.outlooks.clear();
        for afterstate in afterstates {
            self.try_tiles(afterstate, rng);
            self.outlooks.push(Outlook { risk: 0.0, next: None });
        }
        self.risks.resize(self.moves.len(), 0.0);
        find_risks(model, &self.moves, &mut self.risks);
        for Trial { parent, tile, weight, is_played, moves } in self.trials.drain(..) {
            let outlook = &mut self.outlooks[parent];
            let safer = |a: usize, b: usize| if self.risks[b] < self.risks[a] { b } else { a };
            let Some(best) = moves.clone().reduce(safer) else {
                outlook.risk += weight * DISCOUNT * LOST;
                continue;
            };
            let risk = self.risks[best];
            outlook.risk += weight * DISCOUNT * risk;
            if is_played {
                let alternative = self.moves[moves.start + rng.below(moves.len() as u32) as usize];
                outlook.next = Some(Move { afterstate: self.moves[best], risk, tile, alternative });
            }
        }
        &self.outlooks
    }

    /// Tries a 2 in a few cells, and a 4 in one; or in all of them, where they are that few.
    fn try_tiles(&mut self, afterstate: Bitboard, rng: &mut GameRng) {
        let (mut cells, mut empty) = ([0; 16], 0);
        for cell in afterstate.empty_cells() {
            cells[empty] = cell;
            empty += 1;
        }
        let twos = empty.min(CELLS_TRIED);
        let fours = if empty == twos { twos } else { 1 };
        for drawn in 0..twos {
            cells.swap(drawn, drawn + rng.below((empty - drawn) as u32) as usize);
        }
        let four_chance = FourChance::STANDARD.probability() as f32;
        let played = if (rng.next_u32() as f32) < four_chance * u32::MAX as f32 { 2 } else { 1 };
        for (exponent, chance, count) in [(1, 1.0 - four_chance, twos), (2, four_chance, fours)] {
            for (drawn, cell) in cells[..count].iter().enumerate() {
                let board = Bitboard(afterstate.0 | (cell * exponent));
                let first = self.moves.len();
                let mut end = first;
                self.moves.extend([board; 4]);
                // Legality is unpredictable, so it is not branched on.
                for after in board.slides() {
                    self.moves[end] = after.board;
                    end += usize::from(after.board != board);
                }
                self.moves.truncate(end);
                self.trials.push(Trial {
                    parent: self.outlooks.len(),
                    tile: 1 << exponent,
                    weight: chance / count as f32,
                    is_played: drawn == 0 && exponent == played,
                    moves: first..end,
                });
            }
        }
    }
}
