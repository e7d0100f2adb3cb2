//! The list of a player's own puzzles.

use maud::{Markup, html};

use crate::paths;
use crate::play::daily::day_of;
use crate::puzzle::draft::is_blank;
use crate::store::Work;
use crate::templates::layout::PageContext;

pub struct WorkCard {
    pub work: Work,
    pub picture: Option<Markup>,
}

/// Each is linked to its editor.
pub fn own_works(context: &PageContext<'_>, cards: &[WorkCard]) -> Markup {
    html! {
        .dailies.works.own-works {
            @for WorkCard { work, picture } in cards {
                @let game = context.games.iter().find(|game| game.slug == work.game).map_or("", |game| game.name);
                div class={ "daily in-" (work.game) } {
                    @if let Some(picture) = picture { .thumbnail aria-hidden="true" { (picture) } }
                    .about {
                        h3 {
                            a href=(paths::draft(&work.game, &work.id)) {
                                @if is_blank(&work.title) { "Untitled" } @else { bdi { (work.title) } }
                            }
                        }
                        p.quiet {
                            (game) ", "
                            @if work.is_listed { "in the gallery" } @else if work.is_published() { "shared by link" } @else { "a draft" }
                            ", " (day_of(work.updated_at).format("%-d %b %Y"))
                        }
                    }
                }
            }
        }
    }
}
