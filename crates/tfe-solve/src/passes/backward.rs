//! The pass back: an afterstate is worth the mean of its states, and a state its best afterstate.
//!
//! Several afterstates lead to one state, so valuing the states once saves two thirds of the moves.

use super::layer::{Valued, for_each_slot, insert, parts_for};
use super::moves::{Link, MoveList, Mover};
use super::workers::{Workers, with_best_instructions};
use crate::error::SolveError;
use crate::slots::half::MOST_CELLS;
use crate::slots::{Layout, Piece, Slots, Word};

/// Values `afterstates` from the states that a 2 and a 4 lead to. Past the cut-off there are neither.
pub(super) fn value_afterstates(
    slots: &Slots,
    layout: Layout,
    mut afterstates: Vec<u64>,
    later: &[Valued],
    workers: &Workers,
) -> Result<Valued, SolveError> {
    insert(&mut afterstates, Layout::WON);
    let words = with_best_instructions!(Word::counting(&afterstates));
    // Past the cut-off, every other slot has the rank of this one spare value, which stays 0.
    let mut values = vec![0; words[layout.words].before + 1];
    values[Layout::WON] = u32::MAX;
    if let [after_two, after_four] = later {
        let pieces = layout.pieces(slots);
        let parts = parts_for(&pieces, &mut values, |word| words[word].before);
        workers.for_each(parts, |(piece, values)| {
            with_best_instructions!(average(slots, piece, &words, [after_two, after_four], values))
        })?;
    }
    Ok(Valued { layout, words, values })
}

#[inline(always)]
fn average(slots: &Slots, piece: &Piece, words: &[Word], later: [&Valued; 2], values: &mut [u32]) {
    let four_chance = slots.problem.four_chance();
    let chances_among: [[f64; 2]; 17] = std::array::from_fn(|empty_cells| {
        [1.0 - four_chance, four_chance].map(|chance| chance / empty_cells as f64)
    });
    let tails = &slots.tail.fillings[piece.tails.clone()];
    let mut values = values.iter_mut();
    for (head, run) in
        piece.heads.clone().zip(words[piece.words.clone()].chunks(piece.words_per_run))
    {
        if run.iter().all(|word| word.bits == 0) {
            continue;
        }
        let head = &slots.head.fillings[head];
        let code = head.code;
        let runs_after = |two: u32, four: u32| {
            let run = |layer: &Valued, head| layer.layout.run(slots, piece.shape, head).start;
            [run(later[0], two), run(later[1], four)]
        };
        let same_head = runs_after(code, code);
        let (mut other_heads, mut count) = ([[0; 2]; MOST_CELLS], 0);
        for place_value in slots.head.places_holding(head, 0) {
            other_heads[count] = runs_after(code + place_value, code + 2 * place_value);
            count += 1;
        }
        for_each_slot!(tail in run.iter().map(|word| word.bits) => {
            let (mut with_two, mut with_four) = (0, 0);
            for runs in &other_heads[..count] {
                with_two += value_in_run(later[0], runs[0], tail);
                with_four += value_in_run(later[1], runs[1], tail);
            }
            let spawned = slots.tail.spawned(&tails[tail]);
            for ranks in spawned {
                with_two += value_in_run(later[0], same_head[0], ranks[0] as usize);
                with_four += value_in_run(later[1], same_head[1], ranks[1] as usize);
            }
            let [two, four] = chances_among[count + spawned.len()];
            let mean = two * with_two as f64 + four * with_four as f64;
            *values.next().expect("there is one for each position") = (mean + 0.5) as u32;
        });
    }
}

#[inline(always)]
fn value_in_run(layer: &Valued, first_word: usize, tail: usize) -> i64 {
    layer.values[layer.words[first_word + tail / 64].rank(tail)].into()
}

/// The words and the values of `states`, from the `afterstates` of the same layer.
pub(super) fn value_states(
    slots: &Slots,
    mover: impl Mover,
    states: &[u64],
    afterstates: &Valued,
    workers: &Workers,
) -> Result<(Vec<Word>, Vec<u32>), SolveError> {
    let words = with_best_instructions!(Word::counting(states));
    let mut values = vec![0; words[states.len()].before];
    let pieces = afterstates.layout.pieces(slots);
    let parts = parts_for(&pieces, &mut values, |word| words[word].before);
    workers.share_out(parts, MoveList::default, |moves, (piece, values)| {
        with_best_instructions!({
            let (after_words, after_values) = (&afterstates.words[..], &afterstates.values[..]);
            for (head, run) in
                piece.heads.clone().zip(piece.words.clone().step_by(piece.words_per_run))
            {
                let run = &states[run..][..piece.words_per_run];
                for &Link { slot, reward, state } in moves.add_run(mover, piece, head, run) {
                    let value = reward + after_values[after_words[slot / 64].rank(slot)];
                    values[state as usize] = value.max(values[state as usize]);
                }
            }
        })
    })?;
    Ok((words, values))
}
