//! A game's levels, by chapter.

use std::collections::HashMap;

use maud::{Markup, html};

use crate::content::lessons::Text;
use crate::content::levels::{Level, Levels};
use crate::paths::{self, Tab};
use crate::play::clock;
use crate::play::record::Record;
use crate::templates::boards::Draw;
use crate::templates::layout::{Page, PageContext};

pub fn render<G: Draw>(
    context: &PageContext<'_>,
    levels: &Levels,
    records: &HashMap<String, Record>,
    current: usize,
) -> Markup {
    let solved =
        |level: &Level| records.get(level.code).filter(|record| record.earned_at.is_some());
    let done = levels.levels.iter().filter_map(solved).count();
    let tile = |level: &Level| {
        let best = solved(level).and_then(|record| record.best.ms);
        let label = [
            Some(format!("Level {}", level.number)),
            level.name.map(str::to_owned),
            solved(level).map(|_| "solved".to_owned()),
            best.map(|ms| format!("best {}", clock::spoken(ms))),
        ];
        html! {
            li {
                a href=(paths::level(G::SLUG, level.number)) class=[solved(level).map(|_| "done")]
                    aria-current=[(level.number == current).then_some("step")]
                    aria-label=(label.into_iter().flatten().collect::<Vec<_>>().join(", ")) {
                    (level.number) " "
                    @if solved(level).is_some() { small { "✓ " (best.map(clock::digits).unwrap_or_default()) } }
                }
                @if let Some(name) = level.name { " " span aria-hidden="true" { (name) } }
            }
        }
    };
    let main = html! {
        .prose {
            h1 { (G::NAME) " levels" }
            p.lead { "Each chapter brings in one idea. You have solved " (done) " of " (levels.levels.len()) "." }
            @for (index, chapter) in levels.chapters.iter().enumerate() {
                section.card {
                    h2 { (chapter.title) }
                    @if let Some(tip) = Text::load(&paths::tip(G::SLUG, chapter.tip)) {
                        p { "Read first: " a href=(paths::tip(G::SLUG, chapter.tip)) { (tip.title) } }
                    }
                    ul.tiles { @for level in levels.levels.iter().filter(|level| level.chapter == index) { (tile(level)) } }
                }
            }
        }
    };
    let title = format!("Levels - {}", G::NAME);
    let description = "A ladder of puzzles that brings in one idea at a time.";
    let section = Some((G::SLUG, Tab::Levels));
    Page { title: &title, description, section, main, ..Page::default() }.render(context)
}
