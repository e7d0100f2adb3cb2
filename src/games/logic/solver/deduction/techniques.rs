//! The techniques. Each lists every mark that it can add to a grid.

use super::grid::Grid;
use super::step::{Finding, Why};
use crate::games::logic::model::clue::{Clue, Kind, each_two};
use crate::games::logic::model::item::{Fact, Item, ItemSet, ORDERED};
use crate::puzzle::Difficulty::{self, Easy, Hard, Medium};

pub type Finder = fn(&mut Scan);

/// Easiest first, each with the grade of a puzzle that needs it.
pub const TECHNIQUES: &[(Difficulty, Finder)] = &[
    (Easy, reading_a_clue),
    (Easy, last_cell),
    (Easy, carrying_a_yes),
    (Easy, |scan| room_in_the_order(scan, [Kind::Before, Kind::Offset])),
    (Easy, carrying_a_no),
    (Medium, the_other_way),
    (Medium, |scan| room_in_the_order(scan, [Kind::Distance, Kind::Between])),
    (Medium, roll_call),
    (Hard, nothing_in_common),
    (Hard, two_for_two),
    (Hard, neither_option),
];

pub struct Scan<'a> {
    pub grid: &'a Grid,
    pub clues: &'a [Clue],
    /// What the grid does not know yet. In a trial, some of it may contradict the grid.
    pub found: &'a mut Vec<Finding>,
}

impl Scan<'_> {
    fn yes(&mut self, why: Why, a: Item, b: Item) {
        if !self.grid.certain(a).has(b) {
            self.found.push(Finding { why, fact: Fact::yes(a, b) });
        }
    }

    fn no(&mut self, why: Why, a: Item, b: Item) {
        self.none_of(why, a, ItemSet::of(b));
    }

    fn none_of(&mut self, why: Why, item: Item, others: ItemSet) {
        for other in (others & self.grid.possible(item)).iter() {
            self.found.push(Finding { why, fact: Fact::no(item, other) });
        }
    }
}

/// Each item that a clue gives two options, with those options.
fn choices(clue: &Clue) -> impl Iterator<Item = (Item, [Item; 2])> {
    let choices = match *clue {
        Clue::Either(item, options) => [Some((item, options)), None, None, None],
        Clue::Pairs(left @ [a, b], right @ [c, d]) => {
            [(a, right), (b, right), (c, left), (d, left)].map(Some)
        }
        _ => [None; 4],
    };
    choices.into_iter().flatten()
}

/// What a clue says on a blank grid.
pub fn reading_a_clue(scan: &mut Scan) {
    let size = scan.grid.size;
    for (index, clue) in scan.clues.iter().enumerate() {
        let why = Why::Reading { clue: index };
        match *clue {
            Clue::Same(a, b) => scan.yes(why, a, b),
            Clue::AllDifferent(ref items) => each_two(items).for_each(|(a, b)| scan.no(why, a, b)),
            Clue::Before(a, b) | Clue::Offset(a, b, _) | Clue::Distance(a, b, _) => {
                scan.no(why, a, b);
            }
            Clue::Between(a, b, c) => each_two(&[a, b, c]).for_each(|(a, b)| scan.no(why, a, b)),
            Clue::AtEnd(item) => {
                let [first, last] = [0, size.items - 1].map(|rank| Item::new(ORDERED, rank));
                scan.none_of(why, item, size.category(ORDERED).without(first).without(last));
            }
            Clue::Either(..) | Clue::Pairs(..) => {
                for (item, [a, b]) in choices(clue) {
                    scan.no(why, a, b);
                    if a.is_rival_of(b) {
                        scan.none_of(why, item, size.category(a.category()).without(a).without(b));
                    }
                }
            }
        }
    }
}

/// A line with one cell left takes its yes there. One with none left claims a crossed cell, which
/// is how a trial comes to notice it.
pub fn last_cell(scan: &mut Scan) {
    let grid = scan.grid;
    for item in grid.size.all().iter() {
        for category in grid.size.other_categories(item) {
            let left = grid.possible(item).within(category);
            if left.is_empty() || left.only().is_some() {
                let last = left.first().unwrap_or(Item::new(category, 0));
                scan.yes(Why::LastCell { item, category }, item, last);
            }
        }
    }
}

/// Two items that go together share their other partners.
pub fn carrying_a_yes(scan: &mut Scan) {
    let grid = scan.grid;
    for item in grid.size.all().iter() {
        for partner in grid.certain(item).without(item).iter() {
            for third in (grid.certain(partner) - grid.certain(item)).iter() {
                scan.yes(Why::CarryYes { item, partner, third }, item, third);
            }
        }
    }
}

/// Two items that go together share their crosses.
pub fn carrying_a_no(scan: &mut Scan) {
    let grid = scan.grid;
    for item in grid.size.all().iter() {
        for partner in grid.certain(item).without(item).iter() {
            scan.none_of(Why::CarryNo { item, partner }, item, grid.crossed(partner));
        }
    }
}

/// An item cannot stand where it would leave the other item of an order clue no place.
pub fn room_in_the_order(scan: &mut Scan, kinds: [Kind; 2]) {
    let grid = scan.grid;
    for (index, clue) in scan.clues.iter().enumerate().filter(|(_, c)| kinds.contains(&c.kind())) {
        for link in clue.links() {
            let out_of_reach = ItemSet::from_ranks(!link.reach(grid.possible(link.from).ranks()));
            scan.none_of(Why::Bounds { clue: index, link }, link.to, out_of_reach);
        }
    }
}

/// Once one way of an either or a pairs clue is crossed out, the other way holds.
pub fn the_other_way(scan: &mut Scan) {
    for (index, clue) in scan.clues.iter().enumerate() {
        for (item, [a, b]) in choices(clue).take(2) {
            for (closed, open) in [(a, b), (b, a)] {
                let ruled_out = Fact::no(item, closed);
                if scan.grid.knows(ruled_out) {
                    let why = Why::OtherWay { clue: index, ruled_out };
                    scan.yes(why, item, open);
                    if let Clue::Pairs([first, second], _) = *clue {
                        scan.yes(why, if item == first { second } else { first }, closed);
                    }
                }
            }
        }
    }
}

/// Whoever is neither of an item's two options is not that item.
pub fn neither_option(scan: &mut Scan) {
    let grid = scan.grid;
    for (index, clue) in scan.clues.iter().enumerate() {
        for (item, options @ [a, b]) in choices(clue) {
            for outsider in (grid.crossed(a) & grid.crossed(b) & grid.possible(item)).iter() {
                scan.no(Why::NeitherOption { clue: index, outsider, options }, outsider, item);
            }
        }
    }
}

/// A clue that lists as many different items as there are rows names everyone.
pub fn roll_call(scan: &mut Scan) {
    let grid = scan.grid;
    for (index, clue) in scan.clues.iter().enumerate() {
        let Clue::AllDifferent(listed) = clue else { continue };
        let listed: ItemSet = listed.iter().copied().collect();
        if listed.len() != grid.size.items {
            continue;
        }
        for item in (grid.size.all() - listed).iter() {
            let left = grid.possible(item) & listed;
            if let Some(last) = if left.is_empty() { listed.first() } else { left.only() } {
                scan.yes(
                    Why::RollCall { clue: index, item, others: listed.without(last) },
                    item,
                    last,
                );
            }
        }
    }
}

/// Two items with no option in common in some third category do not go together.
pub fn nothing_in_common(scan: &mut Scan) {
    let grid = scan.grid;
    for item in grid.size.all().iter() {
        for category in grid.size.other_categories(item) {
            let options = grid.possible(item).within(category);
            // One of any two such items has at most half of the options: tell it from that side.
            if (2..=grid.size.items / 2).contains(&options.len()) {
                let strangers = (options.iter()).fold(grid.possible(item), |strangers, option| {
                    strangers & grid.crossed(option)
                });
                for other in strangers.iter() {
                    scan.no(Why::NoPartner { item, other, category, options }, item, other);
                }
            }
        }
    }
}

/// Two different items with the same two options use both up.
pub fn two_for_two(scan: &mut Scan) {
    let grid = scan.grid;
    for a in grid.size.all().iter() {
        for category in grid.size.other_categories(a) {
            let options = grid.possible(a).within(category);
            if options.len() != 2 {
                continue;
            }
            let is_twin = |&b: &Item| a < b && grid.possible(b).within(category) == options;
            for b in grid.crossed(a).iter().filter(is_twin) {
                for outsider in (grid.crossed(a) & grid.crossed(b)).iter() {
                    scan.none_of(
                        Why::TwoForTwo { items: [a, b], category, options },
                        outsider,
                        options,
                    );
                }
            }
        }
    }
}
