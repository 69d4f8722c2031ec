//! The search of depth 1, which needs no tree.

use std::hint::select_unpredictable;

use tfe::{Bitboard, Board, Direction};

use super::downgrade::downgrade_above;
use super::evaluator::Evaluator;

pub(super) fn values(evaluator: &impl Evaluator, board: Bitboard) -> [Option<f32>; 4] {
    board.afterstates().map(|after| {
        after.map(|after| {
            evaluator.reward(after.points) + evaluator.discount() * evaluator.value(after.board)
        })
    })
}

/// For each of up to `MOST` boards, the first move with the highest of [`values`]. It is `None` for
/// a board with a tile above 32768, and where no move has a value above minus infinity.
///
/// Legality and the winner are unpredictable, so neither is branched on.
#[inline]
pub(super) fn choose<const MOST: usize>(
    evaluator: &impl Evaluator,
    boards: &[Board],
    choices: &mut [Option<Direction>],
) {
    let (mut afterstates, mut values) = ([[Bitboard(0); 4]; MOST], [[0.0; 4]; MOST]);
    let (afterstates, values) = (afterstates.as_flattened_mut(), values.as_flattened_mut());
    let mut moves = [[Candidate::default(); 4]; MOST];
    let mut count = 0;
    for (&board, moves) in boards.iter().zip(&mut moves) {
        let shrunk = || downgrade_above(board, evaluator.largest_known_tile());
        let Some(board) = board.to_bitboard().and_then(|_| shrunk()) else { continue };
        for (after, candidate) in board.slides().into_iter().zip(moves) {
            let (is_legal, place) = (after.board != board, count % afterstates.len());
            *candidate = Candidate { is_legal, points: after.points, place: place as u16 };
            afterstates[place] = after.board;
            count += usize::from(is_legal);
        }
    }
    evaluator.values(&afterstates[..count], &mut values[..count]);
    for (moves, choice) in moves.iter().zip(choices) {
        let totals = moves.map(|Candidate { is_legal, points, place }| {
            let future = values[usize::from(place) % values.len()];
            let total = evaluator.reward(points) + evaluator.discount() * future;
            // Choosing between integers keeps the compiler from bringing a branch back.
            f32::from_bits(select_unpredictable(is_legal, total.to_bits(), NO_MOVE.to_bits()))
        });
        *choice = first_highest(totals);
    }
}

#[derive(Clone, Copy, Default)]
struct Candidate {
    is_legal: bool,
    /// Where its afterstate is in the batch.
    place: u16,
    points: u32,
}

const NO_MOVE: f32 = f32::NEG_INFINITY;

/// `None` unless some total is above [`NO_MOVE`].
#[inline(always)]
fn first_highest(totals: [f32; 4]) -> Option<Direction> {
    let highest =
        totals.into_iter().fold(NO_MOVE, |best, total| if total > best { total } else { best });
    let are_highest = (0..4).fold(0u32, |set, way| set | u32::from(totals[way] == highest) << way);
    (highest > NO_MOVE).then(|| Direction::ALL[are_highest.trailing_zeros() as usize % 4])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Meaning, Rating, Unit};

    #[test]
    fn the_first_highest_total_is_the_best_of_a_rating() {
        const KINDS: [f32; 4] = [NO_MOVE, f32::NAN, -1.0, 2.0];
        for digits in 0..256 {
            let totals = std::array::from_fn(|way| KINDS[(digits >> (2 * way)) % 4]);
            let rating = Rating::new(totals.map(Some), Meaning::new("test", Unit::Other, ""));
            let has_a_value = totals.iter().any(|total| total.is_finite());
            assert_eq!(first_highest(totals), rating.best().filter(|_| has_a_value), "{totals:?}");
        }
    }
}
