//! Cats on paper and in lists: thick lines part the regions.

use maud::{Markup, html};

use crate::games::cats::{Cats, Seen};
use crate::puzzle::settings::Settings;
use crate::puzzle::{Marks, Rules, Speech, StudiedPuzzle, Tutor, words};
use crate::templates::boards::miniature;
use crate::templates::worksheet::embossing::{self, EVEN_LETTERS};
use crate::templates::worksheet::{Answer, Figure, Print, grid_lines};

type Puzzle = <Cats as Rules>::Puzzle;

/// A cell is drawn this many units wide, and printed at six tenths of that in millimetres.
const CELL: usize = 10;
const MM: f64 = 0.62;

fn cats(puzzle: &Puzzle, marks: &Marks) -> Vec<usize> {
    Seen::new(puzzle, marks, &Settings::default()).cats.iter().collect()
}

fn names(puzzle: &Puzzle, cats: &[usize]) -> String {
    words::list(cats.iter().map(|&cat| puzzle.map.cell(cat)))
}

fn corner(size: usize, cell: usize) -> (usize, usize) {
    (cell % size * CELL, cell / size * CELL)
}

/// A path round the board and between its regions.
fn walls(puzzle: &Puzzle) -> String {
    let (size, map) = (puzzle.size(), &puzzle.map);
    let mut walls = format!("M0 0h{0}v{0}H0z", size * CELL);
    for cell in 0..size * size {
        let (x, y) = corner(size, cell);
        let differs = |other| map.region_of(other) != map.region_of(cell);
        walls.extend((y > 0 && differs(cell - size)).then(|| format!("M{x} {y}h{CELL}")));
        walls.extend((x > 0 && differs(cell - 1)).then(|| format!("M{x} {y}v{CELL}")));
    }
    walls
}

/// The regions in their colours, with no cat.
pub fn in_colour(puzzle: &Puzzle) -> Markup {
    let size = puzzle.size();
    let region = |region: usize| -> String {
        let cells = (0..size * size).filter(|&cell| puzzle.map.region_of(cell) == region);
        let square = |(x, y)| format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z");
        cells.map(|cell| square(corner(size, cell))).collect()
    };
    let drawing = html! {
        @for nth in 0..size { path fill=(format!("#{:06x}", puzzle.colour(nth).rgb)) d=(region(nth)) {} }
        path stroke="#2b2230" stroke-width=(size as f64 / 10.0) d=(walls(puzzle)) {}
    };
    miniature([(size * CELL) as f64; 2], "#fff", drawing)
}

fn figure(puzzle: &Puzzle, cats: &[usize]) -> Figure {
    let size = puzzle.size();
    // Lines alone cannot show that two pieces are one region.
    let has_letters = puzzle.broken_regions().next().is_some();
    let lettered = (0..size * size).filter(|_| has_letters);
    let drawing = html! {
        g transform={ "translate(.5 .5)scale(" (MM) ")" } {
            path.thin d=(grid_lines(size, size, CELL)) {}
            path.thick d=(walls(puzzle)) {}
            @for cell in lettered {
                @let (x, y) = corner(size, cell);
                text x=(x + 1) y=(y + 4) font-size="3.5" { (puzzle.small_letter_at(cell)) }
            }
            @for (x, y) in cats.iter().map(|&cat| corner(size, cat)) {
                path.cat transform={ "translate(" (x) " " (y) ")" } d="M2 5.5V2l2 1.5h2L8 2v3.5a3 2.7 0 0 1-6 0zM3.9 5.2v.3M6.1 5.2v.3" {}
            }
        }
    };
    let side = ((size * CELL) as f64 * MM + 1.0).ceil();
    Figure { width: side, height: side, drawing }
}

impl Print for Cats {
    fn instruction(puzzle: &Puzzle) -> String {
        let goal = Self::goal(puzzle).replace("colour", "region");
        format!("{}, even at a corner.", goal.trim_end_matches('.'))
    }

    fn figure(puzzle: &Puzzle) -> Figure {
        figure(puzzle, &cats(puzzle, &Self::start(puzzle)))
    }

    fn in_lines(puzzle: &Puzzle) -> Vec<String> {
        let size = puzzle.size();
        let letter = |region: usize| char::from(EVEN_LETTERS.as_bytes()[region]);
        let mut lines = vec!["Cells with the same letter are one region.".to_owned()];
        lines.extend(embossing::grid(size, size, |cell| letter(puzzle.map.region_of(cell))));
        let given = cats(puzzle, &Self::start(puzzle));
        lines.extend((!given.is_empty()).then(|| format!("Given: {}.", names(puzzle, &given))));
        lines
    }

    fn answer(StudiedPuzzle { puzzle, study, .. }: &StudiedPuzzle<Self>) -> Option<Answer> {
        let cats = cats(puzzle, &Self::solution(puzzle, study, &Self::start(puzzle))?);
        Some(Answer {
            figure: Some(figure(puzzle, &cats)),
            lines: vec![format!("Cats at {}.", names(puzzle, &cats))],
        })
    }
}
