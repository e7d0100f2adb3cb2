//! The pages that give a puzzle away: its answer, step by step, and a game's own spoiler.

use std::ops::Range;

use maud::{Markup, html};

use super::reading::{in_words, still};
use crate::paths::{self, Tab};
use crate::play::outcome::Highlight;
use crate::puzzle::hint::Hint;
use crate::puzzle::{Marks, words};
use crate::templates::boards::BoardState;
use crate::templates::components::{chain, legend};
use crate::templates::dynamic::{AnyPuzzle, GameInfo};
use crate::templates::layout::{Page, PageContext};

/// The most text that one page lists. Only a puzzle with very long labels has more.
const MOST_LISTED_BYTES: usize = 1 << 20;

/// The board that a page is about.
pub struct About<'a> {
    pub heading: &'a str,
    pub tab: Tab,
    pub path: &'a str,
    /// The query that carries the game, if it lives in the URL.
    pub query: &'a str,
}

impl About<'_> {
    pub fn page(
        &self,
        game: &GameInfo,
        context: &PageContext<'_>,
        what: &str,
        body: Markup,
    ) -> Markup {
        let main = html! {
            .spoiler {
                h1 { (what) " " small { (game.name) ": " (self.heading) } }
                p { a href={ (self.path) (self.query) } { "Back to the puzzle" } }
                (body)
            }
        };
        let title = format!("{what} - {} - {}", self.heading, game.name);
        let section = Some((game.slug, self.tab));
        Page { title: &title, description: game.tagline, section, main, ..Page::default() }
            .render(context)
    }
}

/// Shows step `at`, counted from 1, or with `None` the finished board.
pub fn render(
    context: &PageContext<'_>,
    about: &About<'_>,
    studied: &dyn AnyPuzzle,
    at: Option<usize>,
) -> Markup {
    let (game, steps) = (studied.game(), studied.walkthrough());
    let link = |number: usize| {
        let query = paths::query_with(about.query, format_args!("at={number}"));
        format!("{}{query}#step", paths::walkthrough(about.path))
    };
    let step = at.and_then(|at| steps.get(at.checked_sub(1)?));
    let marks = match (step, steps.last()) {
        (Some((marks, _)), _) => marks.clone(),
        (None, Some((marks, hint))) => marks.after(&hint.changes),
        (None, None) => studied.start(),
    };
    let highlight = step.map(|(_, hint)| Highlight::explaining(hint)).unwrap_or_default();
    // The steps are drawn with the settings that they were found with.
    let settings = game.teaching_settings();
    let view = BoardState::picture(&marks, &settings, &highlight);
    let number = at.filter(|_| step.is_some()).unwrap_or(steps.len() + 1);
    let body = html! {
        .example #step tabindex="-1" {
            (still(studied, &view))
            div {
                .buttons {
                    @if step.is_some() {
                        @if number > 1 { a.button href=(link(number - 1)) { "Previous step" } " " }
                        a.button.primary href=(link(number + 1)) { "Next step" }
                    } @else if !steps.is_empty() {
                        a.button.primary href=(link(1)) { "Start at step 1" }
                    }
                }
                @if let Some((_, hint)) = step {
                    h2 { "Step " (number) " of " (steps.len()) ": " (hint.technique.name) }
                    p { (hint.reason) }
                    (chain(&hint.chain))
                    (legend(&highlight))
                } @else if studied.is_solved(&marks) {
                    h2 { "Solved in " (words::count(steps.len(), "step")) }
                    @if let Some(conclusion) = studied.conclusion(&marks) { p.conclusion { (conclusion) } }
                } @else {
                    h2 { "No solution is known" }
                }
                (in_words(studied, &view))
            }
        }
        .prose { (key_steps(game, steps, link)) (step_list(game, steps, number, about.query.is_empty(), link)) }
    };
    let what = step.map_or("Answer".to_owned(), |_| format!("Answer, step {number}"));
    about.page(game, context, &what, body)
}

fn key_steps(game: &GameInfo, steps: &[(Marks, Hint)], link: impl Fn(usize) -> String) -> Markup {
    let keys = game.key_steps(steps);
    html! {
        @if !keys.is_empty() {
            section.card #key-steps {
                h2 { @if keys.len() == 1 { "The key step" } @else { "The key steps" } }
                @for at in keys {
                    @let hint = &steps[at].1;
                    p { a href=(link(at + 1)) { "Step " (at + 1) ": " (hint.technique.name) } ". " (hint.reason) }
                }
            }
        }
    }
}

/// The steps, or as many as a page takes from round step `number`. With the game in the URL,
/// `links_each` is false: a link for each step would then be most of the page.
pub fn step_list(
    game: &GameInfo,
    steps: &[(Marks, Hint)],
    number: usize,
    links_each: bool,
    link: impl Fn(usize) -> String,
) -> Markup {
    let bytes = |hint: &Hint| hint.reason.len() + hint.chain.iter().map(String::len).sum::<usize>();
    let sizes: Vec<usize> = steps.iter().map(|(_, hint)| bytes(hint)).collect();
    let listed = page_holding(number - 1, &sizes, MOST_LISTED_BYTES);
    let (first, last) = (listed.start + 1, listed.end);
    html! {
        @if listed.len() == steps.len() { h2 { "Every step" } } @else { h2 { "Steps " (first) " to " (last) } }
        ol.steps start=[(first > 1).then_some(first)] {
            @for (number, (_, hint)) in (first..).zip(&steps[listed]) {
                li {
                    a href=(paths::tip(game.slug, hint.technique.slug)) { (hint.technique.name) } ". "
                    (hint.reason) " "
                    @if links_each { a href=(link(number)) { "Show step " (number) } }
                    (chain(&hint.chain))
                }
            }
        }
        @if last < steps.len() { p { a href=(link(last + 1)) { "The steps from " (last + 1) } } }
    }
}

/// Splits items of these sizes into pages of at most `most`, and gives the page that holds item
/// `index`, or the first if there is no such item.
fn page_holding(index: usize, sizes: &[usize], most: usize) -> Range<usize> {
    let index = if index < sizes.len() { index } else { 0 };
    let (mut start, mut total) = (0, 0);
    for (at, &size) in sizes.iter().enumerate() {
        if total + size > most && at > start {
            if at > index {
                return start..at;
            }
            (start, total) = (at, 0);
        }
        total += size;
    }
    start..sizes.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_is_split_into_pages_that_leave_out_no_step() {
        let pages = [0, 1, 2, 3, 4, 5].map(|index| page_holding(index, &[4, 6, 30, 1, 9], 10));
        assert_eq!(pages, [0..2, 0..2, 2..3, 3..5, 3..5, 0..2]);
        assert_eq!(page_holding(0, &[], 10), 0..0);
    }
}
