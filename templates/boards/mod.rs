//! What a game needs in order to be drawn. One template serves play, examples, walk-throughs and thumbnails.

mod cells;
mod miniature;

use std::ops::Deref;

pub use cells::{Cell, Grid, beat};
use maud::{Markup, html};
pub use miniature::miniature;

use super::worksheet::Print;
use crate::play::outcome::Highlight;
use crate::puzzle::settings::Settings;
use crate::puzzle::{Game, Marks, Slot, StudiedPuzzle, Target, ToolIndex};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Inside the board's form: cells are submit buttons.
    Live,
    /// Inside the board's form: cells are tick boxes, for "Mark several".
    Several,
    /// Read-only and hidden from screen readers, who get words: no buttons, links or ids.
    Picture,
}

/// How a board is to be drawn, in any game.
#[derive(Clone, Copy)]
pub struct BoardState<'a> {
    pub marks: &'a Marks,
    pub settings: &'a Settings,
    pub highlight: &'a Highlight,
    pub mode: Mode,
    /// The number that `Draw::shifted` or the radio group `viewpoint` last sent; 0 at first. It may
    /// be any number.
    pub viewpoint: usize,
    /// The slot that the last move changed first.
    pub last_changed: Option<Slot>,
    /// While the player is supposing: the real position.
    pub checkpoint: Option<&'a Marks>,
    /// A slot that the last move, Undo or Redo changed.
    pub last_touched: Option<Slot>,
    /// For each slot, the revision at which it last changed, by Undo too. Empty in a picture.
    pub touched: &'a [u32],
    /// In "Mark several": the ticks that have been sent, and not yet used.
    pub ticked: &'a [Slot],
    /// Whether to add controls that only a pointer uses. A text browser would print them.
    pub takes_taps: bool,
    /// Whether the board is for play and not for teaching, so that it may open on its story.
    pub tells_story: bool,
}

impl<'a> BoardState<'a> {
    pub fn picture(marks: &'a Marks, settings: &'a Settings, highlight: &'a Highlight) -> Self {
        Self {
            marks,
            settings,
            highlight,
            mode: Mode::Picture,
            viewpoint: 0,
            last_changed: None,
            last_touched: None,
            checkpoint: None,
            touched: &[],
            ticked: &[],
            takes_taps: false,
            tells_story: false,
        }
    }
}

/// A game's own puzzle, in a state that it dereferences to.
pub struct View<'a, G: Game> {
    pub puzzle: &'a G::Puzzle,
    /// `None` while the puzzle is still being studied.
    pub study: Option<&'a G::Study>,
    pub state: BoardState<'a>,
}

impl<'a, G: Game> View<'a, G> {
    pub fn picture(
        studied: &'a StudiedPuzzle<G>,
        marks: &'a Marks,
        settings: &'a Settings,
        highlight: &'a Highlight,
    ) -> Self {
        let state = BoardState::picture(marks, settings, highlight);
        Self { puzzle: &studied.puzzle, study: Some(&studied.study), state }
    }
}

impl<'a, G: Game> Deref for View<'a, G> {
    type Target = BoardState<'a>;

    fn deref(&self) -> &Self::Target {
        &self.state
    }
}

/// A page of a game's own that gives the puzzle away, at `/{slug}` under any board's path.
pub struct Spoiler<G: Game> {
    pub slug: &'static str,
    pub title: &'static str,
    /// Given a link to the page that ends in `at=`, and the number that followed it this time;
    /// `None` if there is nothing at that number.
    pub draw: fn(&View<'_, G>, &str, Option<usize>) -> Option<Markup>,
}

/// How far a position has come, for the picture over the board.
pub struct Meter {
    pub done: usize,
    pub all: usize,
    /// A picture for each thing that is counted, the done ones first. With none it is a bar.
    pub pictures: Vec<&'static str>,
    /// Something is amiss that the picture cannot show, so the words are shown in its place.
    pub has_fault: bool,
}

/// The second half of a game: `Game` holds its rules, and this draws it.
pub trait Draw: Game + Print {
    /// The game's emblem, an SVG file of static/. On Home it stands before `SLUG-scene.svg`.
    const PICTURE: &'static str;
    const SPOILER: Option<Spoiler<Self>> = None;
    /// Whether the aside is needed all through play. On a phone it then stands between the board and the tools.
    const HAS_ASIDE: bool = false;

    /// Whether the board may have to scroll, so that an answer needs a link to its cell.
    fn may_scroll(_puzzle: &Self::Puzzle) -> bool {
        false
    }

    /// What stands over a tool's label.
    fn tool_picture(_tool: ToolIndex) -> Markup {
        html! {}
    }

    /// The viewpoint after a press of the button `shift` with the value `way`.
    fn shifted(_puzzle: &Self::Puzzle, _viewpoint: usize, _way: &str) -> Option<usize> {
        None
    }

    /// Reads the value of a `cell` button.
    fn target(puzzle: &Self::Puzzle, value: &str) -> Option<Target>;

    /// The id of the element that takes the focus after a press.
    fn anchor(puzzle: &Self::Puzzle, target: Target) -> String;

    fn board(view: &View<'_, Self>) -> Markup;

    fn meter(view: &View<'_, Self>) -> Meter;

    /// What belongs with the board, such as clues. It is inside the board's form: beside the
    /// board on a wide screen, and under it on a narrow one.
    fn aside(_view: &View<'_, Self>) -> Markup {
        html! {}
    }

    /// A text of a hint, as it must read beside the board that these settings draw.
    fn reworded(_puzzle: &Self::Puzzle, _settings: &Settings, text: &str) -> String {
        text.to_owned()
    }

    /// The puzzle at its start as an SVG file, for the lists of levels and dailies.
    fn miniature(puzzle: &Self::Puzzle) -> Markup;

    /// A small square picture of the puzzle, for cards.
    fn thumbnail(view: &View<'_, Self>) -> Markup {
        Self::board(view)
    }
}
