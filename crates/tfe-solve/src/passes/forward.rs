//! The pass forward: which positions of a layer can be reached from the two layers before it.

use super::layer::{Reached, for_each_slot, insert, parts_for};
use super::moves::{MoveList, Mover};
use super::workers::{Workers, with_best_instructions};
use crate::error::SolveError;
use crate::slots::{Layout, Piece, Slots};

/// `earlier` holds the layers from which a 2 and a 4 lead here, as far as there are any.
pub(super) fn reach(
    slots: &Slots,
    layout: &Layout,
    mover: impl Mover,
    earlier: &[Reached],
    workers: &Workers,
) -> Result<(Vec<u64>, Vec<u64>), SolveError> {
    let mut states = vec![0; layout.words];
    let pieces = layout.pieces(slots);
    let has_afterstates = layout.layer < slots.problem.cut_off_layer();
    // Moves lead anywhere in the layer, so each thread marks a bitmap of its own.
    let marked = workers.share_out(
        parts_for(&pieces, &mut states, |word| word),
        || (vec![0; layout.words + 1], MoveList::default()),
        |(afterstates, moves), (piece, states)| {
            with_best_instructions!({
                for (head, run) in piece.heads.clone().zip(states.chunks_mut(piece.words_per_run)) {
                    for (tile, source) in (1..).zip(earlier) {
                        add_spawns(slots, piece, head, tile, source, run);
                    }
                }
                if has_afterstates {
                    mark(mover, moves.of_piece(mover, piece, states), afterstates);
                }
            })
        },
    )?;
    let unite = |mut all: Vec<u64>, part: Vec<u64>| {
        all.iter_mut().zip(part).for_each(|(all, part)| *all |= part);
        all
    };
    let mut afterstates = marked
        .into_iter()
        .map(|(afterstates, _)| afterstates)
        .reduce(unite)
        .expect("there is at least one thread");
    // Winning moves have marked the first word, and those that are not allowed the last.
    afterstates[0] = 0;
    afterstates.pop();
    Ok((states, afterstates))
}

/// Marks the states of one run that come from a new tile on an afterstate of `source`.
/// The exponents of a 2 and a 4 are also what they add to the layer.
#[inline(always)]
fn add_spawns(
    slots: &Slots,
    piece: &Piece,
    head: usize,
    tile: u8,
    source: &Reached,
    run: &mut [u64],
) {
    let head = &slots.head.fillings[head];
    let code = head.code;
    let run_of = |head: u32| &source.afterstates[source.layout.run(slots, piece.shape, head)];
    // A tile in the head leaves the tail as it is, so the whole run carries over.
    for place_value in slots.head.places_holding(head, tile) {
        for (word, before) in run.iter_mut().zip(run_of(code - u32::from(tile) * place_value)) {
            *word |= before;
        }
    }
    if let Some(share_before) = piece.tail_share.checked_sub(tile.into()) {
        let spawns = slots.tail.spawns(slots.tail.group(share_before));
        for_each_slot!(tail in run_of(code).iter().copied() => {
            for ranks in spawns.of(tail) {
                insert(run, ranks[usize::from(tile) - 1] as usize);
            }
        });
    }
}

/// Marks where the moves lead. Inlined, this loop would run out of registers.
#[inline(never)]
fn mark<M: Mover>(mover: M, moves: &[[M::Move; 4]], afterstates: &mut [u64]) {
    with_best_instructions!({
        // Copies, which no store can change, so that they are read only once.
        let (mover, afterstates) = (mover, &mut *afterstates);
        for &[left, right, up, down] in moves {
            // All four are looked up before the first store, which they could otherwise wait for.
            for slot in [mover.slot(left), mover.slot(right), mover.slot(up), mover.slot(down)] {
                insert(afterstates, slot);
            }
        }
    })
}
