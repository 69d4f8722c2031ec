//! One move of lookahead from many afterstates at once: what episodes play by and learn from.

use std::ops::Range;

use tfe::{Bitboard, GameRng};

use crate::arena::Arena;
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
        arena: &Arena,
        afterstates: impl Iterator<Item = Bitboard>,
        rng: &mut GameRng,
    ) -> &[Outlook] {
        self.trials.clear();
        self.moves.clear();
        self.outlooks.clear();
        for afterstate in afterstates {
            self.try_tiles(arena, afterstate, rng);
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

    /// Tries the smallest tile in a few cells, and each other in one; or in all of them, where they are that few.
    fn try_tiles(&mut self, arena: &Arena, afterstate: Bitboard, rng: &mut GameRng) {
        let (mut cells, mut empty) = ([0; 16], 0);
        for cell in arena.empty_cells(afterstate) {
            cells[empty] = cell;
            empty += 1;
        }
        let few = empty.min(CELLS_TRIED);
        for drawn in 0..few {
            cells.swap(drawn, drawn + rng.below((empty - drawn) as u32) as usize);
        }
        let played = draw_exponent(arena, rng);
        for (kind, &(exponent, chance)) in arena.tiles.iter().enumerate() {
            let count = if kind == 0 || empty == few { few } else { 1 };
            for (drawn, cell) in cells[..count].iter().enumerate() {
                let board = Bitboard(afterstate.0 | (cell * u64::from(exponent)));
                let first = self.moves.len();
                let mut end = first;
                self.moves.extend([board; 4]);
                // Legality is unpredictable, so it is not branched on.
                for after in arena.frame.slides(board) {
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

fn draw_exponent(arena: &Arena, rng: &mut GameRng) -> u8 {
    let (ticket, mut running) = (rng.next_u32() as f32, 0.0);
    let drawn = arena.tiles.iter().rfind(|&&(_, chance)| {
        running += chance;
        ticket < running * u32::MAX as f32
    });
    drawn.unwrap_or(&arena.tiles[0]).0
}
