//! The map, as SVG. It is hidden from screen readers, who have the move buttons and the words.

mod controls;
pub mod scenery;
pub mod svg;

use maud::{Markup, html};
use svg::{outline, shift, xy};

use super::{hinted, offers};
use crate::games::dogbunny::plan::{Frame, Plan};
use crate::games::dogbunny::{
    CELL, COLUMNS, Dogbunny, Kind, Move, PLACE_RADIUS, Place, Point, Puzzle, ROWS,
};
use crate::play::outcome::Highlight;
use crate::puzzle::{Marks, Rules, Slot};
use crate::templates::boards::{Mode, View, miniature};

/// What a map shows. A draft has all of this before it is a puzzle, and so before it has a study.
pub struct Scene<'a> {
    puzzle: &'a Puzzle,
    marks: &'a Marks,
    highlight: &'a Highlight,
    goals: Vec<(Kind, Place)>,
    /// The places that work a gate.
    switches: Vec<Place>,
    is_in_play: bool,
    /// Whether a place that is not one step away has a button.
    takes_taps: bool,
    is_won: bool,
    offers: Vec<Move>,
    hinted: Option<Move>,
    /// Where the last move led.
    arrived: Option<Place>,
    /// The animals that stand where they do only in a supposition.
    supposed: Vec<usize>,
}

impl<'a> Scene<'a> {
    /// With nothing to press.
    fn still(puzzle: &'a Puzzle, marks: &'a Marks, highlight: &'a Highlight) -> Self {
        let is_switch = |&place: &Place| {
            puzzle.paths().iter().any(|path| path.conditions().any(|gate| gate.place == place))
        };
        Self {
            puzzle,
            marks,
            highlight,
            goals: puzzle.goals().collect(),
            switches: puzzle.places().filter(is_switch).collect(),
            is_in_play: false,
            takes_taps: false,
            is_won: false,
            offers: Vec::new(),
            hinted: None,
            arrived: None,
            supposed: Vec::new(),
        }
    }

    fn lit_animals(&self) -> impl Iterator<Item = usize> {
        (0..self.marks.values().len()).filter(|&animal| self.highlight.role(Slot(animal)).is_some())
    }

    fn draw(&self, frame: Frame) -> Markup {
        let plan = Plan::new(self.puzzle, frame, self.marks.values(), &self.offers);
        let corner = frame.middle - frame.size * 0.5;
        html! {
            svg.map.tall[frame.size.y > 1.1 * frame.size.x] viewBox={ (xy(corner)) " " (xy(frame.size)) } aria-hidden="true" {
                g { (scenery::paths(self.puzzle, self.marks.values(), &plan.gates)) }
                g { @for place in self.puzzle.places() { (scenery::place(self, place)) } }
                g.hinted { @if let Some(step) = self.hinted { (controls::trail(self, step)) } }
                g { (scenery::gates(self, &plan.gates)) }
                g.destinations {
                    @for place in self.puzzle.places() { (controls::destination(self, &plan, place)) }
                }
                g.movers {
                    @for (animal, &seat) in plan.seats.iter().enumerate() { (controls::animal(self, animal, seat)) }
                }
                g.arrows { @for arrow in &plan.arrows { (controls::arrow(self, arrow, plan.arrow_radius)) } }
                @if let Some(arrived) = self.arrived { (controls::guards(self, &plan, arrived)) }
            }
        }
    }
}

pub fn map(view: &View<'_, Dogbunny>) -> Markup {
    let is_won = Dogbunny::is_solved(view.puzzle, view.marks);
    let is_in_play = view.mode == Mode::Live && !is_won;
    let scene = Scene {
        is_in_play,
        takes_taps: is_in_play && view.takes_taps,
        is_won,
        offers: offers(view),
        hinted: hinted(view),
        arrived: view.last_changed.filter(|_| is_in_play).map(|animal| view.marks[animal]),
        supposed: (0..view.marks.values().len()).filter(|&at| view.is_supposed(Slot(at))).collect(),
        ..Scene::still(view.puzzle, view.marks, view.highlight)
    };
    scene.draw(Frame::around(view.puzzle))
}

/// A draft's map, framed by the whole grid so that each square can lie under its button.
pub fn sketch(puzzle: &Puzzle, goals: Vec<(Kind, Place)>) -> Markup {
    let (marks, highlight) = (Dogbunny::start(puzzle), Highlight::default());
    let size = Point { x: CELL.x * f64::from(COLUMNS), y: CELL.y * f64::from(ROWS) };
    let frame = Frame { middle: (size - CELL) * 0.5, size };
    Scene { goals, ..Scene::still(puzzle, &marks, &highlight) }.draw(frame)
}

/// Only the paths and the places, with the goals in gold.
pub fn plain(puzzle: &Puzzle) -> Markup {
    let frame = Frame::around(puzzle);
    let roads: String = (0..puzzle.paths().len()).map(|path| outline(puzzle.curve(path))).collect();
    let drawing = html! {
        g transform=(shift(frame.size * 0.5 - frame.middle)) stroke="#8a6d35" stroke-width="7" {
            path stroke-width="16" d=(roads) {}
            @for place in puzzle.places() {
                @let is_goal = puzzle.goals().any(|(_, goal)| goal == place);
                circle transform=(shift(puzzle.point(place))) r=(PLACE_RADIUS) fill=(if is_goal { "#f7c531" } else { "#fffdf6" }) {}
            }
        }
    };
    miniature([frame.size.x, frame.size.y], "#c5e5a4", drawing)
}
