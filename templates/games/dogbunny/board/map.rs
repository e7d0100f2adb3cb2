//! The map, as SVG. It is hidden from screen readers, who have the move buttons and the words.

use maud::{Markup, html};
use unicode_segmentation::UnicodeSegmentation;

use super::{button_value, face};
use crate::games::dogbunny::{
    CELL, COLUMNS, Curve, Dogbunny, Kind, PLACE_RADIUS, Place, Point, Puzzle, ROWS, Step,
};
use crate::play::outcome::{Highlight, Role};
use crate::puzzle::{Marks, Rules, Slot};
use crate::templates::assets;
use crate::templates::boards::View;

const MARGIN: f64 = PLACE_RADIUS + 7.0;
const BADGE_RADIUS: f64 = 14.0;
const PIN_RADIUS: f64 = 13.0;
const ANIMAL_SIZE: f64 = 28.0;

fn xy(point: Point) -> String {
    format!("{:.0} {:.0}", point.x, point.y)
}

fn shift(point: Point) -> String {
    format!("translate({})", xy(point))
}

/// A picture with its middle `drop` below the origin.
pub fn image(emoji: &str, size: f64, drop: f64) -> Markup {
    let half = size / 2.0;
    html! { image href=(assets::picture(emoji)) x=(-half) y=(drop - half) width=(size) height=(size) {} }
}

/// A place's picture or, for a name of the author's own, its first letters.
fn emblem(puzzle: &Puzzle, place: Place, size: f64, drop: f64) -> Markup {
    match puzzle.picture(place) {
        Some(emoji) => image(emoji, size, drop),
        None => {
            html! { text y=(drop + 4.0) { (puzzle.name(place).graphemes(true).take(3).collect::<String>()) } }
        }
    }
}

/// As much of a name as fits inside its place.
fn shortened(name: &str) -> String {
    const MOST_LETTERS: usize = 8;
    match name.graphemes(true).nth(MOST_LETTERS) {
        Some(_) => name.graphemes(true).take(MOST_LETTERS - 1).chain(["…"]).collect(),
        None => name.to_owned(),
    }
}

/// The move of the hint that is being explained.
pub fn hinted(view: &View<'_, Dogbunny>) -> Option<Step> {
    let step = view.study?.best_step(view.puzzle, view.marks)?;
    (view.highlight.role(Slot(step.animal)) == Some(Role::Effect)).then_some(step)
}

/// What a map shows. A draft has all of this before it is a puzzle, and so before it has a study.
struct Scene<'a> {
    puzzle: &'a Puzzle,
    marks: &'a Marks,
    highlight: &'a Highlight,
    hinted: Option<Step>,
    unmet_goals: Vec<(Kind, Place)>,
}

/// `offers` get a pin on their path, which presses their button.
pub fn map(view: &View<'_, Dogbunny>, offers: &[Step]) -> Markup {
    let View { puzzle, marks, highlight, .. } = *view;
    let unmet_goals = puzzle.unmet_goals(marks);
    let scene = Scene { puzzle, marks, highlight, hinted: hinted(view), unmet_goals };
    drawing(&scene, &frame(puzzle), offers)
}

/// A draft's map, framed by the whole grid so that each square can lie under its button.
pub fn sketch(puzzle: &Puzzle, unmet_goals: Vec<(Kind, Place)>) -> Markup {
    let (marks, highlight) = (&Dogbunny::start(puzzle), &Highlight::default());
    let size = Point { x: CELL.x * f64::from(COLUMNS), y: CELL.y * f64::from(ROWS) };
    let scene = Scene { puzzle, marks, highlight, hinted: None, unmet_goals };
    drawing(&scene, &format!("{} {}", xy(CELL * -0.5), xy(size)), &[])
}

fn drawing(scene: &Scene<'_>, frame: &str, offers: &[Step]) -> Markup {
    let paths = 0..scene.puzzle.paths().len();
    html! {
        svg.map viewBox=(frame) aria-hidden="true" {
            g { @for index in paths.clone() { (path(scene, index)) } }
            g { @for place in scene.puzzle.places() { (disc(scene, place)) } }
            g { @for index in paths { (badges(scene, index)) } }
            (animals(scene))
            g { @for &step in offers { (pin(scene, step, offers)) } }
        }
    }
}

fn frame(puzzle: &Puzzle) -> String {
    let middles = (0..puzzle.paths().len()).map(|index| puzzle.curve(index).middle());
    let points: Vec<Point> =
        puzzle.places().map(|place| puzzle.point(place)).chain(middles).collect();
    // Never narrower than a usual map, so that a small one is not blown up.
    let span = |axis: fn(&Point) -> f64, least: f64| {
        let low = points.iter().map(axis).fold(f64::MAX, f64::min);
        let high = points.iter().map(axis).fold(f64::MIN, f64::max);
        let size = (high - low).max(least) + 2.0 * MARGIN;
        ((low + high - size) / 2.0, size)
    };
    let ((x, width), (y, height)) = (span(|point| point.x, 280.0), span(|point| point.y, 0.0));
    format!("{x:.0} {y:.0} {width:.0} {height:.0}")
}

fn path(scene: &Scene<'_>, index: usize) -> Markup {
    let (path, Curve { from, control, to }) =
        (&scene.puzzle.paths()[index], scene.puzzle.curve(index));
    // The arrow stands at the far end, or half-way if no badge does.
    let back = (control - to).unit();
    let (tip, back) = match path.is_conditional() {
        true => (to + back * (PLACE_RADIUS + 1.0), back),
        false => {
            (scene.puzzle.curve(index).middle() + (to - from).unit() * 9.0, (from - to).unit())
        }
    };
    let wing = |side: f64| xy(tip + back * 15.0 + back.across() * side);
    let is_hinted = scene.hinted.is_some_and(|step| {
        scene.puzzle.way(scene.marks.values(), step.from, step.to) == Some(path)
    });
    html! {
        g.path.closed[!path.is_open(scene.marks.values())].hinted[is_hinted] {
            path d={ "M" (xy(from)) "Q" (xy(control)) " " (xy(to)) } {}
            @if !path.two_way { polygon points={ (xy(tip)) " " (wing(11.0)) " " (wing(-11.0)) } {} }
        }
    }
}

/// One badge for each condition, side by side across the path.
fn badges(scene: &Scene<'_>, index: usize) -> Markup {
    let (path, curve) = (&scene.puzzle.paths()[index], scene.puzzle.curve(index));
    let (across, count) = ((curve.to - curve.from).unit().across(), path.conditions().count());
    html! {
        @for (number, condition) in path.conditions().enumerate() {
            @let offset = (2.0 * number as f64 + 1.0 - count as f64) * BADGE_RADIUS;
            g.badge.closed[!condition.holds(scene.marks.values())] transform=(shift(curve.middle() + across * offset)) {
                circle r=(BADGE_RADIUS) {}
                (emblem(scene.puzzle, condition.place, 19.0, 0.0))
                @if !condition.wants_somebody { path d="M-10 10 10-10" {} }
            }
        }
    }
}

/// Where the `seat`th of those who stand at a place, or are awaited there, is drawn.
fn seat(scene: &Scene<'_>, place: Place, seat: usize) -> Point {
    let present = scene.marks.values().iter().filter(|&&at| at == place).count();
    let seats = (present + awaited(scene, place).len()) as f64;
    let gap = (62.0 / seats).min(23.0);
    Point { x: (seat as f64 - (seats - 1.0) / 2.0) * gap, y: 13.0 }
}

fn awaited(scene: &Scene<'_>, place: Place) -> Vec<Kind> {
    let unmet = scene.unmet_goals.iter().copied();
    unmet.filter(|&(_, goal)| goal == place).map(|(kind, _)| kind).collect()
}

fn disc(scene: &Scene<'_>, place: Place) -> Markup {
    let (puzzle, awaited) = (scene.puzzle, awaited(scene, place));
    let present = scene.marks.values().iter().filter(|&&at| at == place).count();
    html! {
        g.place.goal[puzzle.goal().contains(&place)] transform=(shift(puzzle.point(place))) {
            circle r=(PLACE_RADIUS) {}
            @if present + awaited.len() == 0 {
                (emblem(puzzle, place, 32.0, -7.0))
                text y="21" { (shortened(puzzle.name(place))) } " "
            } @else {
                (emblem(puzzle, place, 28.0, -13.0))
            }
            @for (&kind, number) in awaited.iter().zip(present..) {
                g.goal-animal transform=(shift(seat(scene, place, number))) { (image(face(kind), 20.0, 0.0)) }
            }
        }
    }
}

/// Always one element for each animal, in one order, so that a changed `transform` is a hop.
fn animals(scene: &Scene<'_>) -> Markup {
    let standing = scene.marks.values();
    html! {
        g {
            @for (animal, &place) in standing.iter().enumerate() {
                @let before = standing[..animal].iter().filter(|&&at| at == place).count();
                g.animal transform=(shift(scene.puzzle.point(place) + seat(scene, place, before))) {
                    (image(face(scene.puzzle.kind(animal)), ANIMAL_SIZE, 0.0))
                    @match scene.highlight.role(Slot(animal)) {
                        Some(Role::Look) => circle.look r="18" {},
                        Some(Role::Cause) => circle.cause r="18" {},
                        Some(Role::Effect | Role::Wrong) => rect.effect x="-17" y="-17" width="34" height="34" {},
                        None => {},
                    }
                }
            }
        }
    }
}

/// A pointer at the mouth of a path. It is a label for the move's button, so it needs no script.
fn pin(scene: &Scene<'_>, step: Step, offers: &[Step]) -> Markup {
    let puzzle = scene.puzzle;
    let way = puzzle.way(scene.marks.values(), step.from, step.to);
    let Some(index) = puzzle.paths().iter().position(|path| Some(path) == way) else {
        return html! {};
    };
    let (kind, origin) = (puzzle.kind(step.animal), puzzle.point(step.from));
    let ahead = (puzzle.curve(index).control - origin).unit();
    let is_shared =
        offers.iter().any(|other| *other != step && (other.from, other.to) == (step.from, step.to));
    let aside = match kind {
        _ if !is_shared => 0.0,
        Kind::Dog => -PIN_RADIUS,
        Kind::Bunny => PIN_RADIUS,
    };
    let corner = |forward: f64, side: f64| xy(ahead * forward + ahead.across() * side);
    let reach = if is_shared { 13.0 } else { 17.0 };
    html! {
        g.move-pointer.(kind.name()) transform=(shift(origin + ahead * (PLACE_RADIUS + 7.0) + ahead.across() * aside)) {
            path d={ "M" (corner(6.0, 9.0)) "A11 11 0 1 1 " (corner(6.0, -9.0)) "L" (corner(18.0, 0.0)) "z" } {}
            (image(face(kind), 15.0, 0.0))
            foreignObject x=(-reach) y=(-reach) width=(2.0 * reach) height=(2.0 * reach) {
                label for=(button_value(puzzle, step)) title=(puzzle.step_name(step)) {}
            }
        }
    }
}
