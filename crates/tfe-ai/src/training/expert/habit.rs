//! Tolls that lead self-play into a good way to arrange the large tiles.
//!
//! Left alone, it settles on a block three wide, whose last stretch is lost one time in five even by
//! perfect play. With the large tiles in two full rows the other two move freely, and that falls to
//! one in seven. Heavy tolls form that habit, and a light one keeps it from wearing off.

use tfe::{Bitboard, Symmetry};

/// What each forming toll adds to the risk of a crowded board at first. Half as much forms no habit.
const FULL_TOLL: f32 = 0.004;

/// They have gone after so many rounds, or after this share of a shorter course.
const LAST_ROUND: f32 = 8000.0;
const LAST_SHARE: f32 = 0.45;

/// Tiles from this exponent up belong on the edge, and from this one up in the two rows along it.
/// The next smaller tile pays a part of the second toll.
const EDGE_EXPONENT: u8 = 8;
const HALF_EXPONENT: u8 = 7;
const SHARE_OF_THE_NEXT_SMALLER: f32 = 1.0 / 3.0;

/// A toll shrinks by this for each large tile fewer than six, as the real risk is smaller there too.
const SHRINKING: f32 = 0.9;

/// The last stretch lies thousands of moves beyond the horizon when its four largest tiles take their
/// places. So boards that have those off the edge pay this for good: over the horizon, it adds up
/// to about what they will lose there.
const LASTING_TOLL: f32 = 0.00015;
const LASTING_EXPONENT: u8 = 11;

/// It begins at this share of a first course, once the network knows the boards that it is about.
const LASTING_FROM: f32 = 0.5;

/// Beyond 32768 the same four tiles stand through several crowded stretches, and the last of them
/// is twice as hard out of the habit. So in later legs they pay more there, and for one stretch longer.
const LATE_TOLL: f32 = 0.001;
const LATE_EXPONENT: u8 = 15;

/// With so many tiles from 512 up the last stretch has come, and the risk itself tells.
const LARGE_EXPONENT: u8 = 9;
const TILES_OF_THE_LAST_STRETCH: usize = 6;

/// What an afterstate that is out of the habit adds to its risk.
#[derive(Clone, Copy)]
pub(crate) enum Tolls {
    None,
    /// So much for a large tile off the edge while a smaller one is on it, and again for the same
    /// with the two rows along that edge.
    Forming(f32),
    Lasting,
    /// The same, and more beyond 32768.
    Later,
}

impl Tolls {
    /// The tolls in a `round` of a first course, before which this share of it is `done`.
    pub fn at(round: u64, done: f32) -> Self {
        match 1.0 - (done / LAST_SHARE).max(round as f32 / LAST_ROUND) {
            left if left > 0.0 => Self::Forming(FULL_TOLL * left * left),
            _ if done < LASTING_FROM => Self::None,
            _ => Self::Lasting,
        }
    }

    pub fn of(self, afterstate: Bitboard, crowding: usize) -> f32 {
        match self {
            Self::None => 0.0,
            Self::Forming(toll) => {
                let full = toll * faults(afterstate);
                (crowding.max(2)..TILES_OF_THE_LAST_STRETCH).fold(full, |toll, _| toll * SHRINKING)
            }
            Self::Later if afterstate.exponents().contains(&LATE_EXPONENT) => {
                LATE_TOLL * f32::from(will_be_cramped(afterstate, TILES_OF_THE_LAST_STRETCH + 1))
            }
            Self::Lasting | Self::Later => {
                LASTING_TOLL * f32::from(will_be_cramped(afterstate, TILES_OF_THE_LAST_STRETCH))
            }
        }
    }
}

fn will_be_cramped(afterstate: Bitboard, tiles_at_last: usize) -> bool {
    const EDGES: [[usize; 4]; 4] = [[0, 1, 2, 3], [12, 13, 14, 15], [0, 4, 8, 12], [3, 7, 11, 15]];
    let cells = afterstate.exponents();
    let count_from = |least: u8| cells.iter().filter(|&&cell| cell >= least).count();
    let is_walled = |edge: &[usize; 4]| edge.iter().all(|&cell| cells[cell] >= LASTING_EXPONENT);
    count_from(LASTING_EXPONENT) >= 4
        && count_from(LARGE_EXPONENT) < tiles_at_last
        && !EDGES.iter().any(is_walled)
}

/// How many forming tolls are due, by the edge that costs least.
fn faults(afterstate: Bitboard) -> f32 {
    let mut least = f32::INFINITY;
    for board in [afterstate, afterstate.transform(Symmetry::Transpose)] {
        let rows: [[u8; 4]; 4] = bytemuck::cast(board.exponents());
        let lows = rows.map(|[a, b, c, d]| a.min(b).min(c.min(d)));
        let highs = rows.map(|[a, b, c, d]| a.max(b).max(c.max(d)));
        for [edge, second, third, far] in [[0, 1, 2, 3], [3, 2, 1, 0]] {
            let beyond_half = highs[third].max(highs[far]);
            let beyond_edge = beyond_half.max(highs[second]);
            let off_edge = beyond_edge >= EDGE_EXPONENT && beyond_edge > lows[edge];
            let off_half = match beyond_half {
                tile if tile <= lows[edge].min(lows[second]) => 0.0,
                HALF_EXPONENT.. => 1.0,
                tile if tile + 1 == HALF_EXPONENT => SHARE_OF_THE_NEXT_SMALLER,
                _ => 0.0,
            };
            least = least.min(f32::from(off_edge) + off_half);
        }
    }
    least
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_boards_out_of_the_habit_pay() {
        for (board, forming, lasting) in [
            (0xEDCB_789A_0012_0001, 0.0, 0.0),
            (0xEDC8_9AB7_0012_0001, 1.0, 0.0),
            (0xEDC1_BA92_8712_0001, 2.0, 0.0),
            (0xEDC1_BA12_0012_0001, 1.0, 1.0),
            (0xDCB1_A912_0012_0001, 1.0, 0.0),
        ] {
            for turn in Symmetry::ALL {
                let board = Bitboard(board).transform(turn);
                assert_eq!(Tolls::at(0, 0.0).of(board, 6), forming * FULL_TOLL, "{board:?}");
                assert_eq!(Tolls::at(9000, 0.1).of(board, 6), 0.0);
                assert_eq!(Tolls::at(9000, 0.5).of(board, 6), lasting * LASTING_TOLL, "{board:?}");
                assert_eq!(Tolls::Later.of(board, 6), lasting * LASTING_TOLL, "{board:?}");
            }
        }
        let late = [0xFED1_CBA2_0012_0001, 0xFEDC_12AB_0012_0001].map(Bitboard);
        assert_eq!(late.map(|board| Tolls::Later.of(board, 6)), [LATE_TOLL, 0.0]);
    }
}
