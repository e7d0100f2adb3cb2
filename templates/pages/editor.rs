//! The pages round every game's editor.

use maud::{Markup, html};

use crate::paths::{self, Tab};
use crate::play::daily::day_of;
use crate::puzzle::draft::Export;
use crate::store::Work;
use crate::templates::components::{Field, action, token_field};
use crate::templates::editors::{Editor, EditorView};
use crate::templates::focus::{Button, Focus};
use crate::templates::layout::{Page, PageContext};
use crate::templates::play::OrderForm;

pub const TITLE_LENGTH: usize = 60;
pub const AUTHOR_LENGTH: usize = 40;

fn frame<G: Editor>(context: &PageContext<'_>, news: Option<&str>, main: Markup) -> Markup {
    let title = format!("{} - {}", news.unwrap_or("Make a puzzle"), G::NAME);
    let (description, section) =
        ("Make, check and share a puzzle of your own.", Some((G::SLUG, Tab::Make)));
    Page { title: &title, description, section, main, ..Page::default() }.render(context)
}

fn paste_box<G: Editor>(pasted: Option<&str>, error: Option<&str>) -> Markup {
    let error = error.filter(|_| pasted.is_some());
    html! {
        .field {
            label for="puzzle" { "Paste a puzzle" }
            // A browser drops the first line break in a text area.
            textarea #puzzle name="puzzle" rows="6" spellcheck="false" aria-describedby="puzzle-note"
                aria-invalid=[error.map(|_| "true")] { @if let Some(text) = pasted { "\n" (text) } }
            p #puzzle-note class=(if error.is_some() { "error" } else { "quiet" }) {
                @match error {
                    Some(error) => (error),
                    None => { "It reads JSON, a link from this site, or " (G::PASTES) "." },
                }
            }
        }
        button.button { "Check puzzle" }
    }
}

/// A player's works, each linked to its editor.
pub fn own_works(context: &PageContext<'_>, works: &[Work]) -> Markup {
    html! {
        ul {
            @for work in works {
                @let game = context.games.iter().find(|game| game.slug == work.game).map_or("", |game| game.name);
                li {
                    a href=(paths::draft(&work.game, &work.id)) {
                        @if work.title.is_empty() { "Untitled" } @else { bdi { (work.title) } }
                    }
                    span.quiet {
                        " " (game) ", "
                        @if work.is_listed { "in the gallery" } @else if work.is_published() { "shared by link" } @else { "a draft" }
                        ", " (day_of(work.updated_at).format("%-d %b %Y"))
                    }
                }
            }
        }
    }
}

pub struct StartPage<'a> {
    pub works: &'a [Work],
    /// The code of a puzzle that the visitor came to copy.
    pub copy: Option<&'a str>,
    pub pasted: Option<&'a str>,
    pub order: OrderForm,
    pub error: Option<&'a str>,
}

impl StartPage<'_> {
    pub fn render<G: Editor>(&self, context: &PageContext<'_>) -> Markup {
        let form = |inside: Markup| html! { form.card method="post" action=(paths::tab(G::SLUG, Tab::Make)) { (inside) } };
        let main = html! {
            .prose {
                h1 { "Make a puzzle " small { (G::NAME) } }
                p.lead { "The checker tells you at every step whether it works, and how hard it is. No account is needed." }
                @if let Some(error) = self.error { p.warning #status { (error) } }
                @if let Some(code) = self.copy {
                    (form(html! {
                        h2 { "From the puzzle you were looking at" }
                        button.button.primary name="copy" value=(code) { "Start from a copy" }
                    }))
                }
                (form(html! { h2 { "From nothing" } p { (G::GUIDE) } (action("blank", "Start blank", "primary")) }))
                (form(html! { h2 { "From text" } (paste_box::<G>(self.pasted, self.error)) }))
                (form(html! {
                    h2 { "From the generator" }
                    (self.order.fields::<G>())
                    (action("generate", "Start from a generated puzzle", ""))
                }))
                @if !self.works.is_empty() { h2 { "Your puzzles" } (own_works(context, self.works)) }
            }
        };
        frame::<G>(context, self.error, main)
    }
}

/// The answer to "Make it unique".
pub enum Proposal {
    NotAsked,
    Found(String),
    NoneFound,
}

pub struct EditorPage<'a, G: Editor> {
    pub desk: EditorView<'a, G>,
    pub work: &'a Work,
    /// What is malformed, if the draft is no puzzle yet.
    pub flaw: Option<&'a str>,
    /// What the last change did, or why a form was refused.
    pub said: Option<&'a str>,
    pub error: Option<&'a str>,
    pub exports: Vec<Export>,
    pub proposal: Proposal,
    /// The game's `Spoiler` of the draft, drawn.
    pub spoiler: Option<Markup>,
    pub token: &'a str,
    pub has_gallery: bool,
}

impl<G: Editor> EditorPage<'_, G> {
    pub fn render(&self, context: &PageContext<'_>) -> Markup {
        let desk = &self.desk;
        let headline = self
            .flaw
            .or(desk.studied.map(|studied| studied.report().headline()))
            .unwrap_or_default();
        let news = match (self.error, &self.proposal, self.said) {
            (Some(error), ..) => Some(error.to_owned()),
            (_, Proposal::Found(said), _) => Some(format!("Proposal: {said}")),
            (_, Proposal::NoneFound, _) => Some("No small change makes it unique.".to_owned()),
            (.., said) => said.map(|said| format!("{said} {headline}")),
        };
        let pasted = desk.refused.get("puzzle");
        let main = html! {
            .editor {
                h1 { "Editor " small { bdi { (self.work.title) } } }
                p #status class=[self.error.map(|_| "error")] { (news.as_deref().unwrap_or(G::GUIDE)) }
                .columns {
                    .stage { (G::editor(desk)) }
                    div {
                        (self.verdict(news.as_deref().unwrap_or_default()))
                        (self.publishing())
                        details.card open[pasted.is_some()] {
                            summary { h2 { "Replace with a paste" } }
                            (desk.form("", paste_box::<G>(pasted, self.error)))
                        }
                        (self.exports())
                        p.links {
                            a href=(paths::tab(G::SLUG, Tab::Make)) { "Start another" } " "
                            a href=(paths::delete_work(&self.work.id)) { "Delete this puzzle" }
                        }
                    }
                }
                @if let (Some(spoiler), Some(body)) = (G::SPOILER, &self.spoiler) { h2 { (spoiler.title) } (body) }
            }
        };
        frame::<G>(context, news.as_deref(), main)
    }

    fn verdict(&self, news: &str) -> Markup {
        let report = self.desk.studied.map(|studied| studied.report());
        let is_ambiguous = report.is_some_and(|report| report.has_several_solutions());
        let controls = html! {
            @if !matches!(self.proposal, Proposal::NotAsked) {
                .warning id=(Focus::Proposal) tabindex="-1" {
                    p { (news) }
                    @if matches!(self.proposal, Proposal::Found(_)) { (action("repair", "Make this change", "primary")) }
                }
            }
            .buttons {
                (Button::Undo.draw("Undo", ""))
                (Button::Redo.draw("Redo", ""))
                @if G::REPAIR.is_some() && is_ambiguous { (action("unique", "Make it unique", "tinted")) }
                @if report.is_some() { (action("try", "Play-test", "")) }
            }
        };
        html! {
            section.card.answer id=(Focus::Verdict) tabindex="-1" aria-labelledby="verdict-heading" {
                h2 #verdict-heading { "Verdict" }
                @if let Some(error) = self.error { p.error { (error) } }
                @if let Some(flaw) = self.flaw { p { b { "Not a puzzle yet. " } (flaw) } }
                @if let Some(report) = report {
                    p { (report.sentences.join(" ")) }
                    @if !report.warnings.is_empty() { ul { @for warning in &report.warnings { li { (warning) } } } }
                    @if report.is_solvable() { p { a href=(paths::walkthrough(self.desk.path)) { "Read the explained solution" } } }
                }
                (self.desk.form("", controls))
            }
        }
    }

    fn publishing(&self) -> Markup {
        let (desk, work) = (&self.desk, self.work);
        let field = |id, label, help| Field { id, label, help, error: None };
        let (title_help, author_help) = (
            format!("Up to {TITLE_LENGTH} characters."),
            format!("Up to {AUTHOR_LENGTH} characters."),
        );
        let places = [("link", "By link only"), ("gallery", "In the gallery")];
        let chosen = desk
            .value("where", if work.is_listed && self.has_gallery { "gallery" } else { "link" });
        html! {
            section.card {
                h2 { "Share it" }
                @if work.is_published() {
                    p {
                        a href=(paths::work(&work.id)) { "It is published" }
                        ". Changes show there when you publish again; games in progress keep their version."
                    }
                }
                @if desk.studied.is_some_and(|studied| studied.report().is_solvable()) {
                    form method="post" action=(paths::publish(desk.path)) {
                        (token_field(self.token))
                        (field("title", "Title", Some(&title_help)).text(desk.value("title", &work.title)))
                        (field("author", "Your name, if you like", Some(&author_help)).text(desk.value("author", &work.author)))
                        (field("where", "Where", None).choices(places.into_iter().take(1 + usize::from(self.has_gallery)), chosen))
                        button.button.primary { "Publish" }
                    }
                } @else {
                    p.quiet { "You can publish it once it can be solved." }
                }
            }
        }
    }

    fn exports(&self) -> Markup {
        html! {
            @if !self.exports.is_empty() {
                details.card #exports {
                    summary { h2 { "Export" } }
                    @for (nth, Export { name, text }) in self.exports.iter().enumerate() {
                        .field {
                            label for={ "export-" (nth) } { (name) }
                            textarea id={ "export-" (nth) } readonly rows="4" { (text) }
                            a href={ (paths::export(self.desk.path)) "?as=" (nth) } { "Download " (name) }
                        }
                    }
                }
            }
        }
    }
}
