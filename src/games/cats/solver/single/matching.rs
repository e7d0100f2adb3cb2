//! Bipartite matching between two kinds of unit, which finds tight groups without trying subsets.

use crate::games::cats::model::cell_set::CellSet;
use crate::games::cats::model::geometry::{Kind, MAX_SIZE, Map, bits};

/// For each unit of one kind, by number, the units of another kind that it has a cell in.
pub type Links = [u32; MAX_SIZE];

pub fn links(map: &Map, cells: CellSet, from: Kind, to: Kind) -> Links {
    let mut links = [0; MAX_SIZE];
    for cell in cells.iter() {
        links[map.number_of(cell, from)] |= 1 << map.number_of(cell, to);
    }
    links
}

/// The `links` from each kind to each other, found in one pass over the cells.
pub fn all_links(map: &Map, cells: CellSet) -> [[Links; 3]; 3] {
    let mut links = [[[0; MAX_SIZE]; 3]; 3];
    for cell in cells.iter() {
        for from in Kind::ALL {
            for to in Kind::ALL.into_iter().filter(|&to| to != from) {
                links[from as usize][to as usize][map.number_of(cell, from)] |=
                    1 << map.number_of(cell, to);
            }
        }
    }
    links
}

pub struct Matching<'a> {
    links: &'a Links,
    /// For each unit on the right, its partner on the left.
    partner: [u8; MAX_SIZE],
    taken: u32,
    /// The units on the left for which no partner remains.
    pub unmatched: u32,
}

impl<'a> Matching<'a> {
    pub fn largest(links: &'a Links, left: u32) -> Self {
        let mut matching = Self { links, partner: [0; MAX_SIZE], taken: 0, unmatched: 0 };
        for unit in bits(left) {
            if !matching.augment(unit, &mut 0) {
                matching.unmatched |= 1 << unit;
            }
        }
        matching
    }

    fn augment(&mut self, unit: usize, tried: &mut u32) -> bool {
        let spare = bits(self.links[unit] & !self.taken).next();
        let found = spare.or_else(|| {
            let fresh = self.links[unit] & !*tried;
            *tried |= fresh;
            bits(fresh).find(|&right| self.augment(usize::from(self.partner[right]), tried))
        });
        if let Some(right) = found {
            self.partner[right] = unit as u8;
            self.taken |= 1 << right;
        }
        found.is_some()
    }

    /// The smallest group that holds `left` and the partner of every unit that it can reach:
    /// its units on the left, and those on the right.
    pub fn closure(&self, mut left: u32) -> (u32, u32) {
        let (mut right, mut fresh) = (0, left);
        while fresh != 0 {
            let reached = bits(fresh).fold(0, |all, unit| all | self.links[unit]) & !right;
            right |= reached;
            fresh = bits(reached & self.taken).fold(0, |all, unit| all | 1 << self.partner[unit]);
            fresh &= !left;
            left |= fresh;
        }
        (left, right)
    }
}
