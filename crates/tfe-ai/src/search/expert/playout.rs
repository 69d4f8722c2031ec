//! The expert's games with the luck taken out, from which chances are learned and measured.
//!
//! Before each new tile, any estimate can say what each possible tile would be worth. The one that
//! comes is then so much better or worse than their mean. That is luck, and it is zero in the mean
//! however poor the estimate. A game's result less its luck is thus as true as the result, and with
//! a good estimate it is worth a dozen plain games.

use std::array;
use std::sync::atomic::AtomicBool;

use tfe::{Board, GameRng};

use super::{Care, Search, Task};
use crate::arena::Arena;
use crate::models::expert::Network;
use crate::search::{OutOfMemory, downgrade};

/// With less risk than this, new tiles differ too little to be worth telling apart.
const NEGLIGIBLE_RISK: f32 = 1e-4;

/// A legal move, and the risk that search found after it.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub afterstate: Board,
    pub risk: f32,
}

impl Choice {
    pub fn all(arena: &Arena, board: Board, risks: [Option<f32>; 4]) -> [Option<Self>; 4] {
        let afterstates = arena.moves(board);
        array::from_fn(|way| Some(Self { afterstate: afterstates[way]?, risk: risks[way]? }))
    }

    pub fn safest(choices: [Option<Self>; 4]) -> Option<Self> {
        choices.into_iter().flatten().min_by(|one, other| one.risk.total_cmp(&other.risk))
    }
}

pub(crate) struct Playout<'a> {
    pub network: &'a Network,
    arena: &'a Arena,
    search: Search,
    /// The work so far.
    pub boards_judged: usize,
}

impl<'a> Playout<'a> {
    pub fn new(network: &'a Network, arena: &'a Arena) -> Self {
        Self { network, arena, search: Search::default(), boards_judged: 0 }
    }

    /// In the order of `Direction::ALL`.
    pub fn choices(
        &mut self,
        board: Board,
        care: Care,
    ) -> Result<[Option<Choice>; 4], OutOfMemory> {
        let cancelled = &AtomicBool::new(false);
        let task = Task { model: self.network, care, arena: self.arena, cancelled };
        let risks = self.search.risks(downgrade(board), &task)?;
        self.boards_judged += self.search.graph.len();
        Ok(Choice::all(self.arena, board, risks))
    }

    /// The safest move on a `board` that follows the last `choices`, by what their search found.
    pub fn reply_so_far(&mut self, board: Board) -> Result<Option<Choice>, OutOfMemory> {
        let risks = self.search.risks_so_far(downgrade(board), &self.arena.frame, self.network)?;
        self.boards_judged += risks.len();
        Ok(Choice::safest(Choice::all(self.arena, board, risks)))
    }

    /// The board with a new tile after one of the last `choices`, and the luck of that tile. `worth`
    /// values the best reply to a tile, or the lack of any.
    pub fn new_tile<const N: usize>(
        &mut self,
        made: Choice,
        rng: &mut GameRng,
        worth: impl Fn(Option<Choice>) -> [f32; N],
    ) -> Result<(Board, [f32; N]), OutOfMemory> {
        let (board, mut luck) = (self.arena.with_new_tile(made.afterstate, rng), [0.0; N]);
        if made.risk < NEGLIGIBLE_RISK {
            return Ok((board, luck));
        }
        for (new, chance) in self.arena.outcomes(made.afterstate) {
            let surprise = f32::from(new == board) - chance as f32;
            let worths = worth(self.reply_so_far(new)?);
            luck.iter_mut().zip(worths).for_each(|(luck, worth)| *luck += surprise * worth);
        }
        Ok((board, luck))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::models::expert::built_in_network;

    #[test]
    fn luck_is_zero_in_the_mean_of_all_new_tiles() {
        let arena = Arena::default();
        let mut playout = Playout::new(built_in_network(), &arena);
        let board = Board::from_hex("edc29ab187653310").unwrap();
        let made = Choice::safest(playout.choices(board, Care::MEASURING).unwrap()).unwrap();
        let (rng, mut lucks) = (&mut GameRng::new(1, 0), std::collections::HashMap::new());
        for _ in 0..1000 {
            let risk = |reply: Option<Choice>| [reply.map_or(1.0, |reply| reply.risk)];
            let (board, [luck]) = playout.new_tile(made, rng, risk).unwrap();
            lucks.insert(board, f64::from(luck));
        }
        let spawns = made.afterstate.spawns(tfe::FourChance::STANDARD);
        let mean: f64 = spawns.map(|new| new.probability * lucks[&new.board]).sum();
        assert!(mean.abs() < 1e-6 && lucks.values().any(|luck| luck.abs() > 0.01), "{lucks:?}");
    }
}
