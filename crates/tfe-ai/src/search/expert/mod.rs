//! A search with one rule: look beyond a board if an error in its risk could change the move.
//!
//! That is likely if play is likely to get there, and if the risk is far from both 0 and 1. So a
//! roomy board or a clear move costs almost nothing, and a close call in a crowded endgame is
//! followed for dozens of moves.
//!
//! Each move adds its new tile to the sum of the tiles, so afterstates fall into layers by that sum, and
//! lines that meet are followed once.

mod graph;
mod player;
mod playout;

use std::sync::atomic::{AtomicBool, Ordering};

use tfe::{Bitboard, Direction, Symmetry};

use crate::arena::{Arena, Frame};
use crate::search::Evaluator;
use crate::search::memory::{OutOfMemory, extend_to, reserve};
use graph::{Branch, Graph, Id, NOWHERE, least};
pub(crate) use player::Expert;
pub(crate) use playout::{Choice, Playout};

/// How much a search does.
#[derive(Clone, Copy)]
pub(crate) struct Care {
    /// A node is expanded if its attention, times its doubt, is at least one over this.
    pub effort: f32,
    /// What even a clear or a hopeless move gets.
    pub least_attention: f32,
}

impl Care {
    /// Behind the chances, which are asked of every move. It is the same for every client, so that
    /// they agree, and low enough that advice adds less to a list of hints than the hints take.
    pub const JUDGING: Self = Self { effort: 400.0, least_attention: 0.4 };

    /// Of the games that measure chances. More takes longer and wins hardly more.
    pub const MEASURING: Self = Self::playing(1000);

    pub const fn playing(effort: u64) -> Self {
        Self { effort: effort as f32, least_attention: 0.0 }
    }
}

/// A move that is worse than the best by this share of the doubt gets an eighth of its attention.
const SOFTNESS: f32 = 0.1;

/// Nothing is expanded once the graph is this large, which keeps it to about 300 MB.
const MOST_NODES: usize = 4_000_000;

/// Scratch space. No value in it carries over from one search to the next.
#[derive(Default)]
pub(crate) struct Search {
    graph: Graph,
    /// For each node, how likely play is to get there.
    attention: Vec<f32>,
    /// The nodes of this layer, and of each that one new tile can reach.
    layers: Vec<Vec<Id>>,
    /// Earlier layers first.
    expanded: Vec<Id>,
    /// How the graph's boards lie against the one that was searched.
    turn: Option<Symmetry>,
}

/// What a search is given.
pub(crate) struct Task<'a, E> {
    pub model: &'a E,
    pub care: Care,
    pub arena: &'a Arena,
    pub cancelled: &'a AtomicBool,
}

impl Search {
    /// The risk after each move, or `None` where it is illegal.
    pub fn risks(
        &mut self,
        board: Bitboard,
        task: &Task<impl Evaluator>,
    ) -> Result<[Option<f32>; 4], OutOfMemory> {
        // Sums round by their order, so all symmetries of a board are searched as one.
        let images = task.arena.frame.images(board);
        let (turn, board) = images.min_by_key(|&(_, image)| image).expect("it is its own image");
        self.turn = Some(turn);
        // A search that fails gives its memory back, and leaves no work for the next.
        let risks = self.search(board, task).inspect_err(|_| *self = Self::default())?;
        Ok(Direction::ALL.map(|way| risks[turn.direction(way) as usize]))
    }

    /// The same for a `board` that follows the last one searched, by what that search found of it.
    pub fn risks_so_far(
        &mut self,
        board: Bitboard,
        frame: &Frame,
        model: &impl Evaluator,
    ) -> Result<[Option<f32>; 4], OutOfMemory> {
        let as_before = frame.images(board).find(|&(turn, _)| Some(turn) == self.turn);
        let (turn, board) = as_before.expect("a search came before");
        let moves = self.graph.add_moves(frame, board)?;
        self.graph.judge_new(model)?;
        let risk = |id| (id != NOWHERE).then(|| self.graph.risk(id));
        Ok(Direction::ALL.map(|way| risk(moves[turn.direction(way) as usize])))
    }

    fn search(
        &mut self,
        board: Bitboard,
        task: &Task<impl Evaluator>,
    ) -> Result<[Option<f32>; 4], OutOfMemory> {
        self.graph.clear();
        self.attention.clear();
        let largest_new = task.arena.tiles.last().map_or(1, |&(exponent, _)| exponent);
        self.layers.resize_with(1 + (1 << (largest_new - 1)), Vec::new);
        let moves = self.graph.add_moves(&task.arena.frame, board)?;
        self.judge_new(task)?;
        for (id, share) in moves.into_iter().zip(shares(self.graph.risks_of(moves))) {
            // Even the best move needs a closer look only as far as another rivals it.
            self.attend(id, 0, (share * (1.0 - share)).sqrt().max(task.care.least_attention))?;
        }
        while self.layers.iter().any(|layer| !layer.is_empty()) {
            self.go_through_layer(task)?;
            self.layers.rotate_left(1);
        }
        while let Some(id) = self.expanded.pop() {
            self.graph.back_up(id);
        }
        Ok(moves.map(|id| (id != NOWHERE).then(|| self.graph.risk(id))))
    }

    fn go_through_layer(&mut self, task: &Task<impl Evaluator>) -> Result<(), OutOfMemory> {
        let first = self.expanded.len();
        for id in self.layers[0].drain(..) {
            let stake = self.attention[id as usize] * doubt(self.graph.risk(id));
            if stake * task.care.effort >= 1.0
                && self.graph.len() < MOST_NODES
                && !task.cancelled.load(Ordering::Relaxed)
            {
                self.graph.expand(task.arena, id)?;
                reserve(&mut self.expanded, 1)?;
                self.expanded.push(id);
            }
        }
        self.judge_new(task)?;
        for number in first..self.expanded.len() {
            self.pass_on_attention(self.expanded[number])?;
        }
        Ok(())
    }

    fn judge_new(&mut self, task: &Task<impl Evaluator>) -> Result<(), OutOfMemory> {
        self.graph.judge_new(task.model)?;
        extend_to(&mut self.attention, self.graph.len(), 0.0)
    }

    fn pass_on_attention(&mut self, id: Id) -> Result<(), OutOfMemory> {
        let attention = self.attention[id as usize];
        for number in 0..self.graph.branches(id).len() {
            let Branch { chance, layers_on, moves } = self.graph.branches(id)[number];
            for (next, share) in moves.into_iter().zip(shares(self.graph.risks_of(moves))) {
                self.attend(next, layers_on as usize, attention * chance * share)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn attend(&mut self, id: Id, layers_on: usize, attention: f32) -> Result<(), OutOfMemory> {
        if id != NOWHERE && attention > 0.0 {
            if self.attention[id as usize] == 0.0 {
                reserve(&mut self.layers[layers_on], 1)?;
                self.layers[layers_on].push(id);
            }
            self.attention[id as usize] += attention;
        }
        Ok(())
    }
}

/// How far off an estimate of this risk tends to be, up to a factor. Errors shrink toward 0 and 1,
/// but more slowly than the distance from there: this is that distance to the power 3/4.
#[inline]
fn doubt(risk: f32) -> f32 {
    /// Keeps the doubt above zero where the risk rounds to 0 or 1.
    const LEAST_DISTANCE: f32 = 1e-6;
    let root = (risk * (1.0 - risk) + LEAST_DISTANCE).sqrt();
    root * root.sqrt()
}

/// How likely each of four moves is to prove the best.
#[inline]
fn shares(risks: [f32; 4]) -> [f32; 4] {
    let best = least(risks);
    let scale = SOFTNESS * doubt(best);
    let weights = risks.map(|risk| {
        let closeness = scale / (scale + (risk - best));
        closeness * closeness * closeness
    });
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, HashMap};

    use tfe::{Board, FourChance};

    use super::*;
    use crate::models::expert::built_in_network;
    use crate::models::expert::risk::{DISCOUNT, LOST};

    fn estimate(afterstate: Bitboard) -> f32 {
        -built_in_network().value(afterstate)
    }

    /// Each legal move's afterstate, with its share of the attention.
    fn moves(board: Bitboard) -> impl Iterator<Item = (Bitboard, f32)> {
        let afterstates = board.afterstates().map(|after| Some(after?.board));
        let shares = shares(afterstates.map(|after| after.map_or(LOST, estimate)));
        afterstates.into_iter().zip(shares).filter_map(|(after, share)| Some((after?, share)))
    }

    fn plain_risks(board: Bitboard, effort: f32, chance: FourChance) -> [Option<f32>; 4] {
        let by_sum = |board: Bitboard| (Board::from(board).tile_sum(), board);
        let (mut waiting, mut expanded) = (BTreeMap::<_, f32>::new(), Vec::new());
        for (after, share) in moves(board) {
            *waiting.entry(by_sum(after)).or_default() += (share * (1.0 - share)).sqrt();
        }
        while let Some(((_, afterstate), attention)) = waiting.pop_first() {
            if attention * doubt(estimate(afterstate)) * effort >= 1.0 {
                expanded.push(afterstate);
                for spawn in afterstate.spawns(chance) {
                    for (after, share) in moves(spawn.board) {
                        *waiting.entry(by_sum(after)).or_default() +=
                            attention * spawn.probability as f32 * share;
                    }
                }
            }
        }
        let mut known = HashMap::new();
        let risk = |known: &HashMap<_, f32>, board| {
            known.get(&board).copied().unwrap_or_else(|| estimate(board))
        };
        for afterstate in expanded.into_iter().rev() {
            let weighted = afterstate.spawns(chance).map(|spawn| {
                let best =
                    moves(spawn.board).map(|(after, _)| risk(&known, after)).fold(LOST, f32::min);
                spawn.probability as f32 * best
            });
            known.insert(afterstate, DISCOUNT * weighted.sum::<f32>());
        }
        board.afterstates().map(|after| Some(risk(&known, after?.board)))
    }

    #[test]
    fn the_graph_gives_the_risks_of_a_plain_search() {
        // One search serves all cases, so that anything left over from an earlier one would show.
        let mut search = Search::default();
        let mut searched = 0;
        for board in [
            0xFEDC_89AB_7010_0012,
            0xEDC2_9AB1_8765_1210,
            0x1212_2121_1212_2120,
            0x3100_3000_3000_3000,
        ] {
            for (effort, four_chance) in [(1.0, 0.1), (3000.0, 0.1), (500.0, 0.0), (500.0, 1.0)] {
                let cancelled = &AtomicBool::new(false);
                let task = Task {
                    model: built_in_network(),
                    care: Care { effort, least_attention: 0.0 },
                    arena: &Arena::standard(FourChance::new(four_chance).unwrap()),
                    cancelled,
                };
                let found = search.risks(Bitboard(board), &task).unwrap();
                let expected =
                    plain_risks(Bitboard(board), effort, FourChance::new(four_chance).unwrap());
                for (found, expected) in found.into_iter().zip(expected) {
                    assert_eq!(found.is_some(), expected.is_some());
                    assert!(
                        (found.unwrap_or(0.0) - expected.unwrap_or(0.0)).abs() < 1e-5,
                        "{board:x}"
                    );
                }
                searched += search.graph.len();
            }
        }
        assert!(searched > 5000, "only {searched} nodes");
    }
}
