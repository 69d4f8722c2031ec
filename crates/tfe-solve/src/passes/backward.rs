//! The pass back: an afterstate is worth the mean of its states, and a state its best afterstate.
//!
//! Several afterstates lead to one state, so valuing the states once saves two thirds of the moves.

use super::layer::{Valued, for_each_slot, insert, parts_for};
use super::moves::{MoveList, Mover};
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
    // One spare value stays 0. Its rank is that of nowhere, and past the cut-off of every slot.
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
    let spawns = slots.tail.spawns(piece.tails.clone());
    let [after_two, after_four] = later.map(Values::of);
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
                with_two += after_two.in_run(runs[0], tail);
                with_four += after_four.in_run(runs[1], tail);
            }
            let spawned = spawns.of(tail);
            for ranks in spawned {
                with_two += after_two.in_run(same_head[0], ranks[0] as usize);
                with_four += after_four.in_run(same_head[1], ranks[1] as usize);
            }
            let [two, four] = chances_among[count + spawned.len()];
            let mean = two * with_two as f64 + four * with_four as f64;
            *values.next().expect("there is one for each position") = (mean + 0.5) as u32;
        });
    }
}

/// A layer's two slices, which stay in registers as its vectors would not.
#[derive(Clone, Copy)]
struct Values<'a> {
    words: &'a [Word],
    values: &'a [u32],
}

impl<'a> Values<'a> {
    fn of(layer: &'a Valued) -> Self {
        Self { words: &layer.words, values: &layer.values }
    }

    #[inline(always)]
    fn in_run(self, first_word: usize, tail: usize) -> i64 {
        self.values[self.words[first_word + tail / 64].rank(tail)].into()
    }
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
    let room = <(MoveList<_>, Vec<_>)>::default;
    workers.share_out(parts, room, |(list, places), (piece, values)| {
        with_best_instructions!({
            let afterstates = Values::of(afterstates);
            let moves = list.of_piece(mover, piece, &states[piece.words.clone()]);
            places.resize(places.len().max(moves.len()), [0; 4]);
            find_places(mover, moves, afterstates.words, places);
            for ((moves, places), value) in moves.iter().zip(&*places).zip(values) {
                let worth = |way: usize| mover.reward(moves[way]) + afterstates.values[places[way]];
                *value = worth(0).max(worth(1)).max(worth(2).max(worth(3)));
            }
        })
    })?;
    Ok((words, values))
}

/// Where the value of each move's afterstate lies. Inlined, this loop would run out of registers.
#[inline(never)]
fn find_places<M: Mover>(
    mover: M,
    moves: &[[M::Move; 4]],
    words: &[Word],
    places: &mut [[usize; 4]],
) {
    with_best_instructions!({
        // Copies, which no store can change, so that they are read only once.
        let (mover, words) = (mover, words);
        for (moves, places) in moves.iter().zip(places) {
            for (&made, place) in moves.iter().zip(places) {
                let slot = mover.slot(made);
                *place = words[slot / 64].rank(slot);
            }
        }
    })
}
