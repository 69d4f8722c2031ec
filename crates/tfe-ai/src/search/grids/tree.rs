//! The recursion. A new tile changes one row and one column, so only those slide again.

use std::array;
use std::mem::replace;
use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Level, Simd, dispatch};
use rustc_hash::FxHashMap;

use super::lines::{Lines, MOST_LINES, Slider, Slides};
use super::order::order;
use crate::clock::Deadline;
use crate::search::memory::{OutOfMemory, ensure_free};

/// Keeps the table of searched boards to about 200 MB.
const MOST_KNOWN: usize = 1_500_000;

/// Each afterstate's value at a depth.
pub(super) type Known = FxHashMap<(Lines, u8), f32>;

#[derive(Clone, Copy)]
pub(super) struct NewTile {
    pub exponent: u8,
    pub chance: f32,
    /// How many moves of the depth it uses up.
    pub steps: u8,
}

pub(super) struct Tree<'a> {
    pub new_tiles: &'a [NewTile],
    pub lost: f32,
    pub level: Level,
    pub slider: &'a mut Slider,
    pub known: &'a mut Known,
    /// The boards at the ends of the search so far.
    pub judged: u64,
    pub deadline: Deadline,
    pub cancelled: &'a AtomicBool,
    pub fault: Option<OutOfMemory>,
}

/// An afterstate's rows, or its columns, and how each would slide.
struct Axis {
    board: Lines,
    slides: [Slides; MOST_LINES],
}

/// Each method gives `None` once the time is up, the search is cancelled, or it has a `fault`.
impl Tree<'_> {
    /// The mean order after `depth` more of the best moves, which is at least one.
    pub fn value(&mut self, afterstate: Lines, depth: u8) -> Option<f32> {
        if let Some(&value) = self.known.get(&(afterstate, depth)) {
            return Some(value);
        }
        if self.cancelled.load(Ordering::Relaxed) || self.deadline.has_passed() {
            return None;
        }
        let value = dispatch!(self.level, simd => self.mean_over_tiles(simd, afterstate, depth))?;
        if self.known.len() < MOST_KNOWN {
            if self.known.len() == self.known.capacity()
                && let Err(fault) = grow(self.known)
            {
                self.fault = Some(fault);
                return None;
            }
            self.known.insert((afterstate, depth), value);
        }
        Some(value)
    }

    #[inline(always)]
    fn mean_over_tiles<S: Simd>(&mut self, simd: S, afterstate: Lines, depth: u8) -> Option<f32> {
        let [mut rows, mut columns] = [afterstate, afterstate.transposed()].map(|board| Axis {
            slides: board.lines.map(|line| self.slider.slides(line, board.length)),
            board,
        });
        let (mut sum, mut empty_cells) = (0.0, 0.0);
        for (row, line) in afterstate.lines[..afterstate.count].iter().enumerate() {
            for column in (0..afterstate.length).filter(|&column| line[column] == 0) {
                empty_cells += 1.0;
                for &NewTile { exponent, chance, steps } in self.new_tiles {
                    let later = depth.saturating_sub(steps);
                    let across =
                        self.best_along(simd, &mut rows, [row, column], exponent, later)?;
                    let along =
                        self.best_along(simd, &mut columns, [column, row], exponent, later)?;
                    sum += chance * across.max(along);
                }
            }
        }
        Some(sum / empty_cells)
    }

    /// The better of an axis's two moves, once a new tile stands `at` a place in one `line`.
    #[inline(always)]
    fn best_along<S: Simd>(
        &mut self,
        simd: S,
        Axis { board, slides }: &mut Axis,
        [line, at]: [usize; 2],
        exponent: u8,
        depth: u8,
    ) -> Option<f32> {
        let filled = u64::from_le_bytes(board.lines[line]) | u64::from(exponent) << (8 * at);
        let with_tile = self.slider.slides(filled.to_le_bytes(), board.length);
        let without_tile = replace(&mut slides[line], with_tile);
        let mut best = self.lost;
        for way in 0..2 {
            let slid = slides[..board.count].iter().map(|slides| &slides[way]);
            if !slid.clone().any(|slid| slid.has_moved) {
                continue;
            }
            let value = if depth == 0 {
                self.judged += 1;
                order(simd, slid.map(|slid| &slid.weighed)) as f32
            } else {
                let lines = array::from_fn(|line| slides[line][way].line);
                self.value(Lines { lines, ..*board }, depth)?
            };
            best = best.max(value);
        }
        slides[line] = without_tile;
        Some(best)
    }
}

#[cold]
fn grow(known: &mut Known) -> Result<(), OutOfMemory> {
    ensure_free(2 * known.capacity() * size_of::<((Lines, u8), f32)>())?;
    known.try_reserve(1).map_err(|_| OutOfMemory)
}
