//! What a game's moves add up to.

use std::collections::HashSet;

use serde::Serialize;
use tfe::grid::Grid;
use tfe::notation::write_walls;
use tfe::replays::PlayedGame;

use super::{Basis, Grade, Step};

/// A game with each move judged. It serialises to what `tfe review --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// Such as `4x4`.
    pub size: String,
    /// The new tiles, such as `2:0.9,4:0.1`.
    pub spawns: String,
    /// Who judged.
    pub strategy: String,
    /// How many moves were made.
    pub moves: usize,
    /// What they scored.
    pub score: u32,
    /// The last board.
    pub board: Grid,
    /// Whether that board has no move.
    pub over: bool,
    /// 1 for the best moves, and 0 for moves that raise the risk as many times as random ones would, or more.
    pub accuracy: f64,
    /// The sum of all losses.
    pub lost_by_moves: f64,
    /// The sum of all luck, below 0 if it was bad; `None` if the basis cannot tell.
    pub luck: Option<f64>,
    /// The share of games with the same risks that would have ended sooner, which is a half with
    /// ordinary luck. `None` unless the game is over and the outlooks are chances.
    pub luckier_than: Option<f64>,
    /// The game from one big tile to the next, as far as the board has room for one.
    pub stages: Vec<Stage>,
    /// The steps that are graded as an inaccuracy or worse, worst first.
    pub mistakes: Vec<Step>,
    /// Every move, in order.
    pub steps: Vec<Step>,
}

/// The moves towards one big tile. While they share a basis, the first outlook less the losses plus
/// the luck is the last outlook: 1 if the tile was made, and 0 if the game was lost.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stage {
    /// The tile.
    pub goal: u32,
    /// The same with the larger tiles that it is to stand beside, such as `1024+512`.
    pub name: String,
    /// Whether it was made.
    pub made: bool,
    /// Counted from 1.
    pub first_move: usize,
    /// Likewise.
    pub last_move: usize,
    /// At its first move.
    pub outlook: f32,
    /// As [`Review::accuracy`].
    pub accuracy: f64,
    /// As [`Review::lost_by_moves`].
    pub lost_by_moves: f64,
    /// As [`Review::luck`].
    pub luck: Option<f64>,
}

impl Review {
    /// [`luckier_than`](Self::luckier_than) in words, such as "bad luck: of 10 games ...".
    pub fn luck_in_words(&self) -> Option<String> {
        let luckier_than = self.luckier_than?;
        let words = match luckier_than {
            ..0.05 => "very bad luck",
            ..0.25 => "bad luck",
            ..0.75 => "ordinary luck",
            ..0.95 => "good luck",
            _ => "very good luck",
        };
        // The estimate can be a tenth off, so hundredths would claim too much.
        let sooner = (10.0 * luckier_than).round().clamp(1.0, 9.0);
        Some(format!(
            "{words}: of 10 games with such moves, about {sooner} would have ended sooner"
        ))
    }

    /// The boards of the [`mistakes`](Self::mistakes), worst first, as a list for `tfe play --boards`.
    pub fn boards_of_mistakes(&self) -> String {
        list_of_boards(self.mistakes.iter().map(Step::for_practice).collect())
    }

    pub(super) fn new(game: &PlayedGame, strategy: String, mut steps: Vec<Step>) -> Self {
        let transcript = &game.transcript;
        add_luck(&mut steps, transcript.board());
        let stages = steps.chunk_by(|first, second| first.aim == second.aim).filter_map(|stage| {
            let next = steps.get(stage[stage.len() - 1].number);
            Stage::of(stage, next.map_or(transcript.board(), |next| next.played_on))
        });
        let mut mistakes =
            Vec::from_iter(steps.iter().copied().filter(|step| step.grade > Grade::Good));
        mistakes.sort_by(|first, second| second.loss.total_cmp(&first.loss));
        Self {
            size: game.rules.size.to_string(),
            spawns: game.rules.spawns.to_string(),
            strategy,
            moves: steps.len(),
            score: transcript.score(),
            board: write_walls(transcript.board()),
            over: transcript.is_over(),
            accuracy: accuracy(&steps),
            lost_by_moves: lost(&steps),
            luck: luck(&steps),
            luckier_than: luckier_than(&steps).filter(|_| transcript.is_over()),
            stages: stages.collect(),
            mistakes,
            steps,
        }
    }
}

impl Stage {
    fn of(steps: &[Step], board_after: Grid) -> Option<Self> {
        let (first, goal) = (steps[0], steps[0].aim?);
        Some(Self {
            goal: goal.tile,
            name: goal.to_string(),
            made: goal.is_made_on(board_after),
            first_move: first.number,
            last_move: steps[steps.len() - 1].number,
            outlook: first.outlook,
            accuracy: accuracy(steps),
            lost_by_moves: lost(steps),
            luck: luck(steps),
        })
    }
}

/// Each board once, by falling loss.
pub(super) fn list_of_boards(mut mistakes: Vec<(f32, Grid)>) -> String {
    mistakes.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut seen = HashSet::new();
    let boards = mistakes.into_iter().map(|(_, board)| board).filter(|&board| seen.insert(board));
    boards.map(|board| format!("0x{}\n", board.to_hex())).collect()
}

/// Whatever changes the outlook between two moves is luck.
fn add_luck(steps: &mut [Step], last_board: Grid) {
    for position in 0..steps.len() {
        let (step, next) = (steps[position], steps.get(position + 1));
        let board = next.map_or(last_board, |next| next.played_on);
        let Some(goal) = step.aim.filter(|_| step.basis != Basis::Share) else { continue };
        let then = match next {
            _ if step.basis.is_chance() && goal.is_made_on(board) => Some(1.0),
            Some(next)
                if (next.basis.is_chance(), next.goal) == (step.basis.is_chance(), step.goal) =>
            {
                Some(next.outlook)
            }
            None if board.legal_moves().is_empty() => Some(0.0),
            _ => None,
        };
        steps[position].luck = then.map(|outlook| outlook - (step.outlook - step.loss));
    }
}

fn total(figures: impl Iterator<Item = f32>) -> f64 {
    figures.fold(0.0, |sum, figure| sum + f64::from(figure))
}

fn lost(steps: &[Step]) -> f64 {
    total(steps.iter().map(|step| step.loss))
}

fn luck(steps: &[Step]) -> Option<f64> {
    let can_tell = steps.iter().any(|step| step.basis != Basis::Share);
    can_tell.then(|| total(steps.iter().filter_map(|step| step.luck)))
}

/// About what one or two moves of a crowded board put at stake. In an opening no move matters, and
/// none should count as bad unless it is listed.
const LEAST_AT_STAKE: f64 = 5.0;

fn accuracy(steps: &[Step]) -> f64 {
    let [added, at_stake] = [0, 1].map(|side| total(steps.iter().map(|step| step.dangers[side])));
    let has_mistake = steps.iter().any(|step| step.grade > Grade::Good);
    let least = if has_mistake { f64::MIN_POSITIVE } else { LEAST_AT_STAKE };
    (1.0 - added / at_stake.max(least)).max(0.0)
}

/// Each move keeps a share of the chance that it found. The product of those shares and of each
/// stage's first outlook, over the present outlook, is the share of such games that get this far.
/// Where that is least the game turned for the worse, and those that end with that move count half.
fn luckier_than(steps: &[Step]) -> Option<f64> {
    let chances =
        Vec::from_iter(steps.iter().filter(|step| step.basis.is_chance() && step.outlook > 0.0));
    let (mut product, mut shares) = (1.0, Vec::new());
    for stage in chances.chunk_by(|first, second| first.aim == second.aim) {
        product *= f64::from(stage[0].outlook);
        for step in stage {
            let kept = f64::from(1.0 - step.loss / step.outlook);
            shares.push(product / f64::from(step.outlook) * (1.0 + kept) / 2.0);
            product *= kept;
        }
    }
    Some(1.0 - shares.into_iter().reduce(f64::min)?)
}
