//! Cats on paper: thick lines part the regions.

use maud::html;

use crate::games::cats::{Cats, Seen};
use crate::puzzle::settings::Settings;
use crate::puzzle::{Marks, Rules, Speech, StudiedPuzzle, Tutor, words};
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

fn figure(puzzle: &Puzzle, cats: &[usize]) -> Figure {
    let (size, map) = (puzzle.size(), &puzzle.map);
    let corner = |cell: usize| (cell % size * CELL, cell / size * CELL);
    let mut walls = format!("M0 0h{0}v{0}H0z", size * CELL);
    for cell in 0..size * size {
        let ((x, y), differs) = (corner(cell), |other| map.region_of(other) != map.region_of(cell));
        walls.extend((y > 0 && differs(cell - size)).then(|| format!("M{x} {y}h{CELL}")));
        walls.extend((x > 0 && differs(cell - 1)).then(|| format!("M{x} {y}v{CELL}")));
    }
    // Lines alone cannot show that two pieces are one region.
    let lettered = (0..size * size).filter(|_| puzzle.broken_regions().next().is_some());
    let drawing = html! {
        g transform={ "translate(.5 .5)scale(" (MM) ")" } {
            path.thin d=(grid_lines(size, size, CELL)) {}
            path.thick d=(walls) {}
            @for cell in lettered {
                @let (x, y) = corner(cell);
                text x=(x + 1) y=(y + 4) font-size="3.5" { (puzzle.small_letter_at(cell)) }
            }
            @for (x, y) in cats.iter().map(|&cat| corner(cat)) {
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
