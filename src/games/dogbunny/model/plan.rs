//! Finds room on a map for its gates, signs, arrows and animals.

use super::layout::{Curve, PLACE_RADIUS, Point};
use super::{Condition, Move, Path, Place, Puzzle};

/// The part of a place that takes a tap. Arrows may lie over the rest.
pub const PLACE_HIT_RADIUS: f64 = 24.0;
pub const ANIMAL_RADIUS: f64 = 22.0;
pub const SIGN_RADIUS: f64 = 14.0;
pub const POST_RADIUS: f64 = 4.0;
pub const ROAD_WIDTH: f64 = 14.0;
/// Between the middle of an outer place and the edge of the map.
const MARGIN: f64 = 48.0;
/// The room that a 360×640 phone has for a map, in pixels.
const PHONE_ROOM: Point = Point { x: 348.0, y: 332.0 };
/// Discs that overlap by no more than this only seem to touch.
const GRAZE: f64 = 1.0;
/// The cost of covering a gate, a sign or an animal at all.
const COVERING: f64 = 1500.0;
const ARROW_WEIGHT: f64 = 1.0;
/// No animal stands further than this from its place.
const MOST_REACH: f64 = 50.0;
/// Beyond so many gates, or so many discs of one gate, they stand where they fall. This bounds the
/// cost of a page.
const MOST_TIDY_GATES: usize = 32;
const MOST_TIDY_DISCS: usize = 4;

/// The part of the plane that a map shows.
#[derive(Clone, Copy)]
pub struct Frame {
    pub middle: Point,
    pub size: Point,
}

impl Frame {
    /// Never narrower than a usual map, so that a small one is not blown up.
    pub fn around(puzzle: &Puzzle) -> Self {
        let middles = (0..puzzle.paths().len()).map(|index| puzzle.curve(index).middle());
        let points: Vec<Point> =
            puzzle.places().map(|place| puzzle.point(place)).chain(middles).collect();
        let span = |axis: fn(&Point) -> f64| {
            let low = points.iter().map(axis).fold(f64::MAX, f64::min);
            let high = points.iter().map(axis).fold(f64::MIN, f64::max);
            ((low + high) / 2.0, high - low + 2.0 * MARGIN)
        };
        let ((x, width), (y, height)) = (span(|point| point.x), span(|point| point.y));
        // A low map has room for an animal above its top row.
        let headroom = if height < 300.0 { 2.0 * ANIMAL_RADIUS } else { 0.0 };
        let (width, height) = (width.max(326.0), height + headroom);
        Self { middle: Point { x, y }, size: Point { x: width, y: height } }
    }

    /// The cost of leaving the map.
    fn leaving(&self, disc: Disc) -> f64 {
        30.0 * self.overhang(disc).powi(2)
    }

    /// How far a disc sticks out.
    fn overhang(&self, Disc { middle, radius }: Disc) -> f64 {
        let (off, half) = (middle - self.middle, self.size * 0.5);
        (off.x.abs() - half.x).max(off.y.abs() - half.y).max(-radius) + radius
    }
}

#[derive(Clone, Copy)]
struct Disc {
    middle: Point,
    radius: f64,
}

impl Disc {
    fn overlap(self, other: Self) -> f64 {
        let (off, reach) = (self.middle - other.middle, self.radius + other.radius);
        if off.dot(off) < reach * reach { reach - off.length() } else { 0.0 }
    }
}

/// The one gate of a path that has conditions. It stands across the path, and carries their signs.
pub struct Gate {
    pub middle: Point,
    /// Along the path.
    pub ahead: Point,
    /// From the middle to either post.
    pub reach: f64,
    pub signs: Vec<(Condition, Point)>,
}

pub struct Plan {
    pub gates: Vec<Gate>,
    /// Large enough for 24 px on a phone.
    pub arrow_radius: f64,
    /// No two overlap. On a map too crowded for them all, some moves have none.
    pub arrows: Vec<Arrow>,
    /// Where each animal is drawn.
    pub seats: Vec<Point>,
}

pub struct Arrow {
    pub step: Move,
    pub middle: Point,
    pub ahead: Point,
    /// It stands beside another animal's arrow, on a spot that is not kept for its path.
    pub is_second: bool,
}

impl Gate {
    /// Signs stand two abreast, and further pairs follow along the path.
    fn new(path: &Path, middle: Point, ahead: Point) -> Self {
        let count = path.conditions().count();
        let offset = |nth: usize, all: usize| SIGN_RADIUS * (2.0 * nth as f64 + 1.0 - all as f64);
        let sign = |(nth, condition): (usize, Condition)| {
            let along = offset(nth / 2, count.div_ceil(2));
            let aside = offset(nth % 2, (count - nth / 2 * 2).min(2));
            (condition, middle + ahead * along + ahead.across() * aside)
        };
        let reach = if count == 1 { SIGN_RADIUS + 10.0 } else { 2.0 * SIGN_RADIUS + 7.0 };
        Self { middle, ahead, reach, signs: path.conditions().enumerate().map(sign).collect() }
    }

    pub fn is_open(&self, standing: &[Place]) -> bool {
        self.signs.iter().all(|(condition, _)| condition.holds(standing))
    }

    /// Its signs and its two posts.
    fn discs(&self) -> impl Iterator<Item = Disc> {
        let post = |side: f64| self.middle + self.ahead.across() * (side * self.reach);
        let posts = [1.0, -1.0].map(|side| Disc { middle: post(side), radius: POST_RADIUS });
        self.signs.iter().map(|&(_, middle)| Disc { middle, radius: SIGN_RADIUS }).chain(posts)
    }
}

impl Plan {
    pub fn new(puzzle: &Puzzle, frame: Frame, standing: &[Place], offers: &[Move]) -> Self {
        let (mut ground, gates, mouths) = Ground::laid_out(puzzle, frame);
        let arrows = ground.arrows(&mouths, standing, offers);
        let seats = standing.iter().map(|&place| ground.seat(place)).collect();
        Self { gates, arrow_radius: ground.arrow_radius, arrows, seats }
    }
}

/// Whether no gate, sign or animal overlaps another in any of these positions. The paths must be
/// straight.
pub fn is_clear<'a>(puzzle: &Puzzle, mut positions: impl Iterator<Item = &'a [Place]>) -> bool {
    let (mut ground, gates, mouths) = Ground::laid_out(puzzle, Frame::around(puzzle));
    let mut discs: Vec<Disc> = Vec::new();
    let is_apart = |discs: &[Disc], new: Disc| discs.iter().all(|&old| new.overlap(old) <= GRAZE);
    for gate in &gates {
        let own: Vec<Disc> = gate.discs().collect();
        let is_off_places = ground.places(PLACE_RADIUS).all(|place| is_apart(&own, place));
        // A gate or a sign that lay across a second road would seem to belong to that one.
        let is_astride = |disc: &Disc| {
            let other = |road: &&Curve| road.distance_to(gate.middle) > GRAZE;
            ground
                .curves
                .iter()
                .filter(other)
                .any(|road| road.distance_to(disc.middle) < disc.radius)
        };
        if !is_off_places
            || own.iter().any(is_astride)
            || !own.iter().all(|&disc| is_apart(&discs, disc))
        {
            return false;
        }
        discs.extend(own);
    }
    let still = (discs.len(), ground.taken.len(), ground.arrows.len());
    positions.all(|standing| {
        discs.truncate(still.0);
        ground.taken.truncate(still.1);
        ground.arrows.truncate(still.2);
        ground.arrows(&mouths, standing, &puzzle.steps(standing));
        standing.iter().all(|&place| {
            let animal = Disc { middle: ground.seat(place), radius: ANIMAL_RADIUS - 2.0 };
            let has_room = is_apart(&discs, animal);
            discs.push(animal);
            has_room
        })
    })
}

/// The spot that is kept for the arrow of a way out: its path, its place and the spot.
type Mouth = (usize, Place, Point);

/// What has been put on the map so far.
struct Ground<'a> {
    puzzle: &'a Puzzle,
    frame: Frame,
    curves: Vec<Curve>,
    /// Each with how much it matters to keep clear of it. Only arrows weigh `ARROW_WEIGHT`.
    taken: Vec<(Disc, f64)>,
    arrow_radius: f64,
    arrows: Vec<Point>,
}

impl<'a> Ground<'a> {
    /// With all that does not depend on the position.
    fn laid_out(puzzle: &'a Puzzle, frame: Frame) -> (Self, Vec<Gate>, Vec<Mouth>) {
        let shrink = (frame.size.x / PHONE_ROOM.x).max(frame.size.y / PHONE_ROOM.y);
        let arrow_radius = (12.2 * shrink).ceil().max(13.0);
        let curves = (0..puzzle.paths().len()).map(|index| puzzle.curve(index)).collect();
        let mut ground =
            Self { puzzle, frame, curves, taken: Vec::new(), arrow_radius, arrows: Vec::new() };
        let gates = ground.gates();
        let mouths = ground.mouths();
        (ground, gates, mouths)
    }

    fn arrows(&mut self, mouths: &[Mouth], standing: &[Place], offers: &[Move]) -> Vec<Arrow> {
        let mut arrows: Vec<Arrow> = Vec::new();
        for &step in offers {
            let Some((index, curve)) = self.puzzle.course(standing, step) else { continue };
            let is_second =
                arrows.iter().any(|other| (other.step.from, other.step.to) == (step.from, step.to));
            let kept = mouths.iter().find(|&&(path, from, _)| (path, from) == (index, step.from));
            let middle = if is_second { self.arrow(curve) } else { kept.map(|mouth| mouth.2) };
            let ahead = curve.direction(0.2);
            arrows.extend(middle.map(|middle| Arrow { step, middle, ahead, is_second }));
        }
        arrows
    }

    fn places(&self, radius: f64) -> impl Iterator<Item = Disc> {
        self.puzzle.places().map(move |place| Disc { middle: self.puzzle.point(place), radius })
    }

    /// The cost of covering what is there already, or of leaving the map.
    fn crowding(&self, disc: Disc) -> f64 {
        let covered =
            self.taken.iter().map(|&(other, weight)| weight * disc.overlap(other).powi(2));
        covered.sum::<f64>() + self.frame.leaving(disc)
    }

    fn gates(&mut self) -> Vec<Gate> {
        let mut gates = Vec::new();
        let paths = self.puzzle.paths().iter().enumerate();
        for (index, path) in paths.filter(|(_, path)| path.is_conditional()) {
            let (curve, is_tidy) = (self.curves[index], gates.len() < MOST_TIDY_GATES);
            let gate_at = |shift: f64| {
                let along = 0.5 + shift / curve.length();
                Gate::new(path, curve.at(along), curve.direction(along))
            };
            // The ends are left to the arrows.
            let slack = (curve.length() / 2.0 - 58.0).max(0.0);
            let shares = [0.0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75, 1.0, -1.0];
            let shifts = shares.into_iter().filter(|_| is_tidy).map(|share| share * slack);
            let price = |shift| self.confusion(index, &gate_at(shift));
            let best = cheapest(shifts.map(|shift| (shift, 2.0 * shift.abs())), price);
            let gate = gate_at(best.unwrap_or(0.0));
            if is_tidy {
                self.taken.extend(gate.discs().take(MOST_TIDY_DISCS).map(|disc| (disc, 6.0)));
            }
            gates.push(gate);
        }
        gates
    }

    /// How likely a gate is to hide something, or to be taken for another path's.
    fn confusion(&self, path: usize, gate: &Gate) -> f64 {
        let price = |disc: Disc| {
            let roomy = Disc { radius: disc.radius + 4.0, ..disc };
            let roads = self.curves.iter().enumerate().filter(|&(other, _)| other != path);
            let on_roads = roads.map(|(_, road)| on_road(roomy, road));
            let on_places = self.places(PLACE_RADIUS).map(|place| roomy.overlap(place).powi(2));
            let covers = self.taken.iter().any(|&(other, _)| disc.overlap(other) > GRAZE);
            let covering = if covers { COVERING } else { 0.0 };
            on_roads.chain(on_places).sum::<f64>() + self.crowding(roomy) + covering
        };
        gate.discs().take(MOST_TIDY_DISCS).map(price).sum()
    }

    /// They do not depend on the position, so no other way's arrow comes to lie under a finger.
    fn mouths(&mut self) -> Vec<Mouth> {
        let mut by_length: Vec<(usize, Curve)> = self.curves.iter().copied().enumerate().collect();
        by_length.sort_by(|(_, one), (_, other)| one.length().total_cmp(&other.length()));
        let mut mouths = Vec::new();
        for (index, curve) in by_length {
            let path = self.puzzle.paths()[index];
            mouths.extend(self.arrow(curve).map(|spot| (index, path.a, spot)));
            if path.two_way {
                mouths.extend(self.arrow(curve.reversed()).map(|spot| (index, path.b, spot)));
            }
        }
        mouths
    }

    /// The free spot nearest to the start of a curve.
    fn arrow(&mut self, curve: Curve) -> Option<Point> {
        let radius = self.arrow_radius;
        // One more unit, since coordinates are rounded when they are written.
        let is_free = |disc: Disc| {
            let is_apart = |&other: &Point| {
                let off = disc.middle - other;
                off.x.abs().max(off.y.abs()) > 2.0 * radius + 1.0
            };
            self.frame.overhang(disc) == 0.0
                && self.arrows.iter().all(is_apart)
                && self.places(PLACE_HIT_RADIUS + 1.0).all(|place| disc.overlap(place) == 0.0)
        };
        let spots = [0.0, 8.0, 16.0, 28.0, 40.0].into_iter().flat_map(|further: f64| {
            let along = (PLACE_HIT_RADIUS + radius + 2.0 + further) / curve.length();
            [0.0, 0.6, -0.6, 1.3, -1.3, 2.2, -2.2].map(|aside: f64| {
                let middle = curve.at(along) + curve.direction(along).across() * (aside * radius);
                (Disc { middle, radius }, 3.0 * further + 80.0 * aside.abs())
            })
        });
        // Where the path itself is full: anywhere round the place, as near to the path as can be.
        let around = (0..3).flat_map(|ring| {
            let reach = PLACE_HIT_RADIUS + 2.0 + radius * f64::from(1 + ring);
            compass().map(move |way| {
                let middle = curve.from + way * reach;
                (Disc { middle, radius }, 10.0 * curve.distance_to(middle) + reach)
            })
        });
        let price = |disc| if is_free(disc) { self.crowding(disc) } else { f64::INFINITY };
        let best = cheapest(spots, price).or_else(|| cheapest(around, price))?;
        self.arrows.push(best.middle);
        self.taken.push((best, ARROW_WEIGHT));
        Some(best.middle)
    }

    /// Against the rim of the place, and above it if all else is equal.
    fn seat(&mut self, place: Place) -> Point {
        let middle = self.puzzle.point(place);
        let spots = compass().flat_map(|way| {
            // Below the place it stands further off, to leave the name in view.
            let reach = PLACE_HIT_RADIUS + ANIMAL_RADIUS - 2.0 + 6.0 * way.y.max(0.0);
            let cost = 20.0 * way.y + (900.0 * (way.y - 0.2)).clamp(0.0, 200.0);
            [reach, reach - 6.0].map(|reach| (middle + way * reach, cost))
        });
        self.settle(middle, spots, ANIMAL_RADIUS - 2.0, 3.0).unwrap_or(middle)
    }

    /// Takes the best of some spots on the grass, each with a cost of its own.
    fn settle(
        &mut self,
        near: Point,
        spots: impl Iterator<Item = (Point, f64)>,
        radius: f64,
        weight: f64,
    ) -> Option<Point> {
        // The generator seats every position, so what is out of reach is left out first.
        let reach = Disc { middle: near, radius: MOST_REACH + radius };
        let in_reach = |disc: &Disc| reach.overlap(*disc) > 0.0;
        let taken: Vec<_> = self.taken.iter().filter(|(disc, _)| in_reach(disc)).collect();
        let places: Vec<Disc> = self.places(PLACE_RADIUS).filter(in_reach).collect();
        let roads: Vec<&Curve> =
            self.curves.iter().filter(|road| on_road(reach, road) > 0.0).collect();
        let price = |disc: Disc| {
            let covered = taken.iter().map(|&&(other, weight)| {
                let overlap = disc.overlap(other);
                let is_hidden = weight > ARROW_WEIGHT && overlap > GRAZE;
                weight * overlap.powi(2) + if is_hidden { COVERING } else { 0.0 }
            });
            let on_roads = roads.iter().map(|road| on_road(disc, road));
            let on_places = places.iter().map(|&place| disc.overlap(place).powi(2));
            covered.chain(on_roads).chain(on_places).sum::<f64>() + self.frame.leaving(disc)
        };
        let best = cheapest(spots.map(|(middle, cost)| (Disc { middle, radius }, cost)), price)?;
        self.taken.push((best, weight));
        Some(best.middle)
    }
}

/// Directions all round from the top, 15° apart.
fn compass() -> impl Iterator<Item = Point> {
    // The generator depends on these, and the last digit of `sin` differs between machines.
    const SINES: [f64; 7] = [0.0, 0.2588, 0.5, 0.7072, 0.866, 0.9659, 1.0];
    let sine = |step: usize| SINES[(step % 12).min(12 - step % 12)] * [1.0, -1.0][step / 12 % 2];
    (0..24).map(move |step| Point { x: sine(step), y: -sine(step + 6) })
}

fn on_road(disc: Disc, curve: &Curve) -> f64 {
    (disc.radius + ROAD_WIDTH / 2.0 - curve.distance_to(disc.middle)).max(0.0).powi(2)
}

/// The choice with the least finite sum of its own cost and its price. A price is slow to work out
/// and never negative, so it is asked for only where it can matter.
fn cheapest<T: Copy>(
    choices: impl Iterator<Item = (T, f64)>,
    price: impl Fn(T) -> f64,
) -> Option<T> {
    let (mut best, mut least) = (None, f64::INFINITY);
    for (choice, cost) in choices {
        let total = if cost < least { cost + price(choice) } else { cost };
        if total < least {
            (best, least) = (Some(choice), total);
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::calendar::Entry;
    use crate::content::levels::Levels;
    use crate::games::dogbunny::{Dogbunny, Tree};
    use crate::play::daily::FIRST_DAY;
    use crate::puzzle::{Formats, Rules};

    #[test]
    fn no_gate_of_a_level_or_an_early_daily_touches_another() {
        let days = FIRST_DAY.iter_days().take(40);
        let dailies = days.map(|day| Entry::of(Dogbunny::SLUG, day).unwrap().unwrap().code);
        let levels = Levels::of(Dogbunny::SLUG).levels.into_iter().map(|it| it.code.to_owned());
        for code in levels.chain(dailies) {
            let puzzle = Dogbunny::decode(&code).unwrap();
            let gates = Plan::new(&puzzle, Frame::around(&puzzle), &[], &[]).gates;
            let gated = puzzle.paths().iter().filter(|path| path.is_conditional());
            assert_eq!(gates.len(), gated.count());
            for (nth, gate) in gates.iter().enumerate() {
                let mut others = gates[..nth].iter().flat_map(Gate::discs);
                assert!(
                    others.all(|it| gate.discs().all(|own| own.overlap(it) <= GRAZE)),
                    "{code}"
                );
            }
        }
    }

    #[test]
    fn in_every_position_of_every_level_each_move_has_an_arrow_and_each_animal_is_clear() {
        for level in Levels::of(Dogbunny::SLUG).levels {
            let puzzle = Dogbunny::decode(level.code).unwrap();
            let (tree, frame) = (Tree::of(&puzzle), Frame::around(&puzzle));
            for marks in (0..tree.size()).map(|node| tree.marks(node)) {
                let offers = puzzle.steps(marks.values());
                let plan = Plan::new(&puzzle, frame, marks.values(), &offers);
                let note = format!("level {}, {:?}", level.number, marks.values());
                assert_eq!(plan.arrows.len(), offers.len(), "{note}");
                for (animal, &seat) in plan.seats.iter().enumerate() {
                    let is_apart = |&other: &Point| (seat - other).length() > ANIMAL_RADIUS;
                    assert!(plan.seats[..animal].iter().all(is_apart), "{note}");
                }
            }
        }
    }
}
