//! An example, one step at a time.

use maud::{Markup, html};

use super::reading::{anchor, in_words, still};
use crate::paths::{self, Tab};
use crate::play::outcome::Highlight;
use crate::templates::boards::BoardState;
use crate::templates::components::legend;
use crate::templates::dynamic::{ExampleBoard, GameInfo};
use crate::templates::layout::{Page, PageContext};

/// Each hint has a page, and so has each link of its chain, which is counted from 1.
fn frames(example: &ExampleBoard) -> impl Iterator<Item = (usize, usize)> {
    let hints = example.steps().enumerate();
    hints.flat_map(|(at, (_, hint))| (0..=hint.chain.len()).map(move |link| (at, link)))
}

pub fn count(example: &ExampleBoard) -> usize {
    frames(example).count()
}

pub struct StepsPage<'a> {
    pub game: &'a GameInfo,
    /// The title and the path of the example's page, and its number there.
    pub title: &'a str,
    pub tip: &'a str,
    pub example: &'a ExampleBoard,
    pub number: usize,
}

impl StepsPage<'_> {
    /// `None` if there is no such step.
    pub fn render(&self, context: &PageContext<'_>, step: usize) -> Option<Markup> {
        let (example, count) = (self.example, count(self.example));
        let (at, link) = frames(example).nth(step.checked_sub(1)?)?;
        let (marks, hint) = example.steps().nth(at)?;
        let mut highlight = Highlight::explaining(hint);
        if link > 0 {
            highlight.go_to_link(link);
        }
        let text = link.checked_sub(1).map_or(&hint.reason, |link| &hint.chain[link]);
        let view = BoardState::picture(marks, &example.settings, &highlight);
        let to = |step: usize| {
            format!("{}?step={step}#step", paths::example_steps(self.tip, self.number))
        };
        let back = format!("{}#{}", self.tip, anchor(self.tip, self.number));
        let main = html! {
            article.prose {
                h1 { (self.title) " " small { "Step " (step) " of " (count) } }
                figure.example #step tabindex="-1" {
                    (still(&*example.puzzle, &view))
                    figcaption {
                        nav.pager aria-label="Steps" {
                            @if step > 1 { a.button rel="prev" href=(to(step - 1)) { "Previous" } " " }
                            @if step < count { a.button.primary rel="next" href=(to(step + 1)) { "Next" } }
                            @else { a.button.primary href=(back) { "Read on" } }
                        }
                        p #status { b { (hint.technique.name) ". " } (text) }
                        (legend(&highlight))
                        (in_words(&*example.puzzle, &view))
                    }
                }
                p.links { a href=(back) { "Back to the text" } }
            }
        };
        let title = format!("Step {step} of {count}: {text} - {}", self.game.name);
        let section = Some((self.game.slug, Tab::Tips));
        Some(
            Page { title: &title, description: example.caption, section, main, ..Page::default() }
                .render(context),
        )
    }
}
