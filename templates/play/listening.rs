//! The layout for listening: the heading, the last outcome, the command box, the puzzle in words
//! and the grid. Text browsers read it in the same order.

use maud::{Markup, html};

use super::status::{self, Place};
use super::{PlayPage, exercise, menu, notes, typed};
use crate::paths::{self, Tab};
use crate::puzzle::settings::LAYOUT;
use crate::puzzle::{Section, style};
use crate::templates::boards::BoardState;
use crate::templates::focus::Focus;

/// What comes before the command box is heard at every visit. A longer outcome follows the box.
const MOST_WORDS_BEFORE_BOX: usize = 25;
const LEAVE: &str = "Standard layout";
pub const BOX_LABEL: &str = "Command";

/// The first links of a board's page.
pub fn first_links(page: &PlayPage<'_>) -> Markup {
    let to = |layout| {
        page.path.to_owned()
            + &paths::query_with(page.query, format_args!("{}={layout}", LAYOUT.key))
    };
    html! {
        @if page.is_listening {
            a href=(to("standard")) rel="nofollow" { (LEAVE) }
        } @else {
            a href=(to("listening")) rel="nofollow" { "Layout for listening" } " "
            a href=(Focus::Board.at("")) { "Skip to the board" } " "
            a href=(Focus::CommandBox.at("")) { "Skip to the command box" }
        }
    }
}

/// Whether the outcome is short enough to stand before the box.
pub fn has_room_for_status(page: &PlayPage<'_>) -> bool {
    let before = [LEAVE, page.game.name, page.heading, &page.outcome.status, BOX_LABEL];
    before.iter().flat_map(|text| text.split_whitespace()).count() <= MOST_WORDS_BEFORE_BOX
}

pub fn render(page: &PlayPage<'_>, view: &BoardState<'_>) -> Markup {
    let words = page.part(view, in_words(page, view), |view| in_words(page, view));
    html! {
        // The way to the rest of the site.
        h1 { a href=(paths::tab(page.game.slug, Tab::Levels)) { (page.game.name) } ": " bdi { (page.heading) } }
        @if status::place(page) == Place::AboveBoard { p #status { (status::in_lines(&page.outcome.status)) } }
        (typed::command_box(page))
        form #outcome method="post" action=(page.address()) { (page.hidden_fields()) (page.news(view)) }
        @if let Some(text) = exercise::progress(page).filter(|text| *text != page.outcome.status) { p.task { (text) } }
        (exercise::next_drill(page))
        (notes::render(page))
        #words data-part=(words.hash) data-was=[words.was] { (words.content) }
        h2 { "Board" }
        (page.form(view))
        form #more method="post" action=(page.address()) { (page.hidden_fields()) (menu::buttons(page, view)) }
    }
}

fn in_words(page: &PlayPage<'_>, view: &BoardState<'_>) -> Markup {
    let mut sections =
        vec![Section { heading: "Goal".into(), lines: vec![page.puzzle.goal().to_owned()] }];
    if !page.attempt.paused {
        sections.extend(page.puzzle.in_words(view.marks, view.settings));
    }
    html! {
        @for section in sections.iter().filter(|section| !section.lines.is_empty()) {
            h2 { (section.heading) }
            ul { @for line in &section.lines { li { (style::finished(line, view.settings)) } } }
        }
    }
}
