//! The gallery, and each published puzzle's own page.

use maud::{Markup, html};

use crate::paths::{self, Tab};
use crate::puzzle::draft::is_blank;
use crate::puzzle::{Difficulty, words};
use crate::store::{Browse, Work};
use crate::templates::components::byline;
use crate::templates::components::{Field, token_field};
use crate::templates::layout::{Page, PageContext};
use crate::templates::results::class_name;

pub const REASON_LENGTH: usize = 300;

pub fn title(work: &Work) -> &str {
    if is_blank(&work.title) { "A shared puzzle" } else { &work.title }
}

fn card(context: &PageContext<'_>, work: &Work, thumbnail: &Markup, heading: Markup) -> Markup {
    let game =
        context.games.iter().find(|game| game.slug == work.game).map_or("", |game| game.name);
    html! {
        section class={ "daily in-" (work.game) } {
            .thumbnail aria-hidden="true" { (thumbnail) }
            .about {
                (heading)
                p { (byline(work, &work.edition)) }
                p.quiet { (game) ", " (class_name(&work.class)) ". Solved by " (words::count(work.solves, "player")) "." }
                a.button.primary href=(paths::puzzle(&work.game, &work.edition)) aria-label={ "Play " (title(work)) } { "Play" }
            }
        }
    }
}

pub fn list(
    context: &PageContext<'_>,
    browse: &Browse<'_>,
    cards: &[(&Work, Markup)],
    page: usize,
    has_more: bool,
) -> Markup {
    let field = |id, label| Field { id, label, help: None, error: None };
    let games =
        [("", "Any")].into_iter().chain(context.games.iter().map(|game| (game.slug, game.name)));
    let grades =
        [("", "Any")].into_iter().chain(Difficulty::ALL.map(|grade| (grade.name(), grade.name())));
    let sort = if browse.by_solves { "solved" } else { "new" };
    let link = |page: usize| {
        format!(
            "{}?game={}&grade={}&sort={sort}&page={page}",
            paths::GALLERY,
            browse.game,
            browse.grade
        )
    };
    let description = "Puzzles that players have made.";
    let main = html! {
        .hero { h1 { "Gallery" } p { (description) } }
        details.card open[!browse.game.is_empty() || !browse.grade.is_empty() || browse.by_solves] {
            summary { "Filter and sort" }
            form action=(paths::GALLERY) {
                (field("game", "Game").choices(games, browse.game))
                (field("grade", "Grade").choices(grades, browse.grade))
                (field("sort", "Order").choices([("new", "Newest"), ("solved", "Most solved")], sort))
                button.button { "Show" }
            }
        }
        @if cards.is_empty() {
            p.hero #status {
                @if browse.game.is_empty() && browse.grade.is_empty() && page == 1 {
                    "Nothing here yet. Yours could be the first."
                } @else {
                    "No puzzle matches. " a href=(paths::GALLERY) { "See them all" }
                }
            }
        }
        .dailies.works {
            @for (work, thumbnail) in cards {
                (card(context, work, thumbnail, html! { h2 { a href=(paths::work(&work.id)) { bdi { (title(work)) } } } }))
            }
        }
        p.pager {
            @if page > 1 { a.button rel="prev" href=(link(page - 1)) { "Previous page" } " " }
            @if has_more { a.button rel="next" href=(link(page + 1)) { "Next page" } }
        }
        p.links { "Make your own: " @for game in context.games { a href=(paths::tab(game.slug, Tab::Make)) { (game.name) } " " } }
    };
    Page { title: &format!("Gallery, page {page} - Pawzles"), description, main, ..Page::default() }
        .render(context)
}

pub struct WorkPage<'a> {
    pub work: &'a Work,
    pub thumbnail: Markup,
    pub status: Option<&'a str>,
    /// The form token, if the visitor is its owner.
    pub token: Option<String>,
    /// Makes one report of a form that is sent twice.
    pub nonce: String,
    /// A report that was refused, and the reason.
    pub refusal: Option<(&'a str, &'a str)>,
}

impl WorkPage<'_> {
    pub fn render(&self, context: &PageContext<'_>) -> Markup {
        let work = self.work;
        let (typed, error) = self.refusal.unzip();
        let help = format!("Up to {REASON_LENGTH} characters. Only the site’s operator sees it.");
        let news = error.or(self.status);
        let main = html! {
            .prose {
                @if let Some(news) = news { p.card #status { (news) } }
                .dailies { (card(context, work, &self.thumbnail, html! { h1 { bdi { (title(work)) } } })) }
                .field {
                    label for="link" { "Its link, to share" }
                    input #link readonly value={ (context.origin) (paths::work(&work.id)) };
                }
                .buttons {
                    a.button href=(paths::copy_into_editor(&work.game, &work.edition)) { "Make a copy" } " "
                    @if let Some(token) = &self.token {
                        a.button href=(paths::draft(&work.game, &work.id)) { "Edit" } " "
                        @if work.is_listed {
                            form method="post" action=(paths::unlist_work(&work.id)) { (token_field(token)) button.button { "Unlist" } }
                        }
                        a.button href=(paths::delete_work(&work.id)) { "Delete" }
                    }
                }
                details.card open[error.is_some()] {
                    summary { "Report this puzzle" }
                    form method="post" action=(paths::report_work(&work.id)) {
                        input type="hidden" name="nonce" value=(self.nonce);
                        (Field { id: "reason", label: "What is wrong with it?", help: Some(&help), error }.text(typed.unwrap_or_default()))
                        button.button { "Send report" }
                    }
                }
            }
        };
        let title = format!("{} - Pawzles", news.unwrap_or(title(work)));
        Page { title: &title, description: "A puzzle made by a player.", main, ..Page::default() }
            .render(context)
    }
}
