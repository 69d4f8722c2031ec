//! Which new tiles a search follows, and how deeply.

/// Each factor of this against a spawn costs its line one further level. It is just above 20, so
/// that a standard 4 among two empty cells, at 1 in 20, is followed in full however floats round.
const PRUNING_ODDS: f32 = 20.5;

/// One kind of new tile, in any of the empty cells.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub exponent: u64,
    /// Its chance in any one cell.
    pub probability: f32,
    /// The moves left to search after it; at least 1.
    pub depth: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Branching {
    pub four_chance: f32,
    pub prune: bool,
}

impl Branching {
    /// The kinds of tile that can appear among so many empty cells, with `depth` moves to follow.
    #[inline]
    pub fn branches(self, empty_cells: u32, depth: u8) -> impl Iterator<Item = Branch> {
        let kinds = [(1, 1.0 - self.four_chance), (2, self.four_chance)];
        kinds.into_iter().filter(|&(_, chance)| chance > 0.0).map(move |(exponent, chance)| {
            let probability = chance / empty_cells as f32;
            let (mut depth, mut odds) = (depth, probability * PRUNING_ODDS);
            while self.prune && depth > 1 && odds < 1.0 {
                (depth, odds) = (depth - 1, odds * PRUNING_ODDS);
            }
            Branch { exponent, probability, depth }
        })
    }
}
