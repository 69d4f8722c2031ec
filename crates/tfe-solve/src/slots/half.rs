//! All the ways to fill half of the free cells, grouped by what they add to the layer.

use std::array;
use std::ops::Range;

use crate::problem::cells::tile_at;

/// Half of the fourteen cells that two walls leave.
pub(crate) const MOST_CELLS: usize = 7;

/// One way to fill the cells.
#[derive(Clone, Copy)]
pub(crate) struct Filling {
    /// The exponents as the digits of one number, the first cell's highest.
    pub code: u32,
    empty_cells: u8,
    /// Padded with zeros.
    pub exponents: [u8; MOST_CELLS],
}

impl Filling {
    /// The bits of its tiles, in these cells of a board.
    #[inline(always)]
    pub fn tiles_in(&self, cells: &[usize]) -> u64 {
        self.exponents.iter().zip(cells).map(|(&exponent, &cell)| tile_at(cell, exponent)).sum()
    }
}

pub(crate) struct Half {
    /// For each cell, what 1 more in its exponent adds to the code.
    pub place_values: Vec<u32>,
    /// Group after group. Within one, those with the same empty cells stand together: the loops
    /// over them are then predictable, and positions that no move leads to come in long stretches.
    pub fillings: Vec<Filling>,
    /// Where each group begins in `fillings`, and where the last one ends.
    group_starts: Vec<usize>,
    /// By code, half the sum of the tiles.
    pub shares: Vec<u16>,
    /// By code, the place of a filling within its group.
    pub ranks: Vec<u32>,
    /// For each empty cell of each filling, the ranks after a 2 and after a 4 there.
    spawned: Vec<[u32; 2]>,
    /// Where each filling's entries of `spawned` begin, and where the last one's end.
    first_spawns: Vec<u32>,
}

/// What a new tile makes of each filling of one group.
#[derive(Clone, Copy)]
pub(crate) struct Spawns<'a> {
    firsts: &'a [u32],
    spawned: &'a [[u32; 2]],
}

impl<'a> Spawns<'a> {
    /// For each empty cell of the filling with this rank, the ranks after a 2 and after a 4 there.
    #[inline(always)]
    pub fn of(self, rank: usize) -> &'a [[u32; 2]] {
        let end = self.firsts[rank + 1] as usize;
        &self.spawned[self.firsts[rank] as usize..end]
    }
}

impl Half {
    /// Fillings whose share of the layer is above `last_layer` are left out.
    pub fn new(cells: usize, largest_exponent: u8, last_layer: usize) -> Self {
        let base = u32::from(largest_exponent) + 1;
        let codes = base.pow(cells as u32);
        let mut half = Self {
            place_values: (0..cells as u32).rev().map(|place| base.pow(place)).collect(),
            fillings: Vec::new(),
            group_starts: vec![0],
            shares: Vec::new(),
            ranks: vec![0; codes as usize],
            spawned: Vec::new(),
            first_spawns: vec![0],
        };
        let mut groups = vec![Vec::new(); last_layer + 1];
        for code in 0..codes {
            let digit =
                |cell| half.place_values.get(cell).map_or(0, |value| (code / value % base) as u8);
            let exponents: [u8; MOST_CELLS] = array::from_fn(digit);
            let share: usize = exponents.iter().map(|exponent| (1 << exponent) / 2).sum();
            half.shares.push(share as u16);
            if let Some(group) = groups.get_mut(share) {
                let empty_cells =
                    exponents[..cells].iter().filter(|&&exponent| exponent == 0).count();
                group.push(Filling { code, empty_cells: empty_cells as u8, exponents });
            }
        }
        for mut group in groups {
            let which_are_empty =
                |filling: &Filling| filling.exponents.map(|exponent| exponent == 0);
            group.sort_by_cached_key(|filling| (filling.empty_cells, which_are_empty(filling)));
            for (rank, filling) in (0..).zip(&group) {
                half.ranks[filling.code as usize] = rank;
            }
            half.fillings.extend(group);
            half.group_starts.push(half.fillings.len());
        }
        half.list_spawns();
        half
    }

    fn list_spawns(&mut self) {
        let mut spawned = Vec::new();
        for filling in &self.fillings {
            let ranks =
                |step: u32| [1, 2].map(|tile| self.ranks[(filling.code + tile * step) as usize]);
            spawned.extend(self.places_holding(filling, 0).map(ranks));
            self.first_spawns.push(spawned.len() as u32);
        }
        self.spawned = spawned;
    }

    /// The place values of the cells that hold `exponent`.
    #[inline(always)]
    pub fn places_holding(&self, filling: &Filling, exponent: u8) -> impl Iterator<Item = u32> {
        let places = filling.exponents.into_iter().zip(&self.place_values);
        places.filter(move |&(held, _)| held == exponent).map(|(_, &place_value)| place_value)
    }

    /// Where the fillings with this share of the layer stand in `fillings`.
    #[inline(always)]
    pub fn group(&self, share: usize) -> Range<usize> {
        self.group_starts[share]..self.group_starts[share + 1]
    }

    #[inline(always)]
    pub fn spawns(&self, group: Range<usize>) -> Spawns<'_> {
        Spawns { firsts: &self.first_spawns[group.start..=group.end], spawned: &self.spawned }
    }
}
