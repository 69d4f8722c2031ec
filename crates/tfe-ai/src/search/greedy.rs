//! The search of depth 1, which needs no tree.

use std::hint::select_unpredictable;

use tfe::{Bitboard, Direction};

use super::evaluator::Evaluator;

pub(super) fn values(evaluator: &impl Evaluator, board: Bitboard) -> [Option<f32>; 4] {
    board.afterstates().map(|after| {
        after.map(|after| {
            evaluator.reward(after.points) + evaluator.discount() * evaluator.value(after.board)
        })
    })
}

/// The first move with the highest of [`values`]. Legality and the winner are unpredictable, so
/// neither is branched on.
#[inline]
pub(super) fn choose(evaluator: &impl Evaluator, board: Bitboard) -> Direction {
    let (mut boards, mut moves, mut count) = ([board; 4], [(Direction::Left, 0); 4], 0);
    for (direction, after) in Direction::ALL.into_iter().zip(board.slides()) {
        (boards[count % 4], moves[count % 4]) = (after.board, (direction, after.points));
        count += usize::from(after.board != board);
    }
    let mut values = [f32::NEG_INFINITY; 4];
    evaluator.values(&boards[..count], &mut values[..count]);
    let (mut best, mut highest) = (moves[0].0, f32::NEG_INFINITY);
    for ((direction, points), value) in moves.into_iter().zip(values) {
        let total = evaluator.reward(points) + evaluator.discount() * value;
        best = select_unpredictable(total > highest, direction, best);
        highest = if total > highest { total } else { highest };
    }
    best
}
