//! A game's levels: a path through its chapters.

use std::collections::HashMap;

use maud::{Markup, html};

use crate::content::lessons::Text;
use crate::content::levels::{Chapter, Level, Levels};
use crate::paths::{self, Tab};
use crate::play::clock;
use crate::play::record::Record;
use crate::templates::components::{board_picture, picture};
use crate::templates::dynamic::GameInfo;
use crate::templates::layout::{Page, PageContext};

/// `current` is the number of the level that the player is at.
pub fn render(
    game: &GameInfo,
    context: &PageContext<'_>,
    levels: &Levels,
    records: &HashMap<String, Record>,
    current: usize,
) -> Markup {
    let standing = Standing { levels, records, current };
    let (done, total) = (standing.count_solved(levels.levels.iter()), levels.levels.len());
    let main = html! {
        .prose.levels {
            h1 { (game.name) " levels" }
            p {
                "You have solved " (done) " of " (total) ". Each chapter brings in one idea, and a "
                span role="img" aria-label="star" { "★" } " marks a solve without help."
            }
            .buttons {
                @if done < total {
                    a.button.primary #continue href=(paths::level(game.slug, current)) {
                        @if done == 0 && current == 1 { "Start with level 1" } @else { "Continue with level " (current) }
                    } " "
                }
                @if done == 0 { a.button href=(paths::learn(game.slug)) { "Learn in a minute" } }
                @if done == total { a.button.primary href=(paths::tab(game.slug, Tab::Unlimited)) { "Play a new puzzle" } }
            }
            @for (index, chapter) in levels.chapters.iter().enumerate() { (standing.chapter(game, index, chapter)) }
        }
    };
    let title = format!("Levels - {}", game.name);
    let description = "A path of puzzles that brings in one idea at a time.";
    let section = Some((game.slug, Tab::Levels));
    Page { title: &title, description, section, main, ..Page::default() }.render(context)
}

struct Standing<'a> {
    levels: &'a Levels,
    records: &'a HashMap<String, Record>,
    current: usize,
}

impl Standing<'_> {
    fn solve(&self, level: &Level) -> Option<&Record> {
        self.records.get(level.key()).filter(|record| record.earned_at.is_some())
    }

    fn count_solved<'a>(&self, levels: impl Iterator<Item = &'a Level>) -> usize {
        levels.filter_map(|level| self.solve(level)).count()
    }

    fn chapter(&self, game: &GameInfo, index: usize, chapter: &Chapter) -> Markup {
        let levels = || self.levels.levels.iter().filter(|level| level.chapter == index);
        let tip = paths::tip(game.slug, chapter.tip);
        html! {
            section.chapter {
                header {
                    p.quiet { "Chapter " (index + 1) " · " (self.count_solved(levels())) " of " (levels().count()) " solved" }
                    h2 { (chapter.title) }
                    @if let Some(text) = Text::load(&tip) { p.quiet { "Read first: " a href=(tip) { (text.title) } } }
                }
                ul.tiles { @for level in levels() { (self.stop(game, level)) } }
            }
        }
    }

    fn stop(&self, game: &GameInfo, level: &Level) -> Markup {
        let solve = self.solve(level);
        // Only a solve without help sets a best.
        let best = solve.and_then(|record| record.best.ms);
        let is_current = level.number == self.current;
        let label = html! {
            "Level " (level.number)
            @if let Some(name) = level.name { ", " (name) }
            @if solve.is_some() { ", solved" }
            @if let Some(ms) = best { " without help, best " (clock::spoken(ms)) }
        };
        html! {
            li.reached[solve.is_some() || is_current] {
                a href=(paths::level(game.slug, level.number)) class=[solve.map(|_| "done")]
                    aria-current=[is_current.then_some("step")] aria-label=(label) {
                    (board_picture(&paths::level(game.slug, level.number))) span { (level.number) } " "
                    @if best.is_some() { b.star { "★" } } @else if solve.is_some() { b { "✓" } }
                    @if is_current && solve.is_none() { (picture(game.picture)) }
                } " "
                small aria-hidden="true" {
                    @if let Some(name) = level.name { (name) " " }
                    @if let Some(ms) = best { b { (clock::digits(ms)) } }
                }
            }
        }
    }
}
