//! The page round every game's editor.

use maud::{Markup, html};

use crate::paths::{self, Tab};
use crate::play::draft_history::Draft;
use crate::puzzle::draft::Export;
use crate::store::Work;
use crate::templates::components::{Field, action, token_field};
use crate::templates::dynamic::{AnyPuzzle, GameInfo};
use crate::templates::editors::EditorState;
use crate::templates::editors::start::paste_box;
use crate::templates::focus::{Button, Focus};
use crate::templates::layout::{Page, PageContext};

pub const TITLE_LENGTH: usize = 60;
pub const AUTHOR_LENGTH: usize = 40;

const READING_GUIDE: &str = "See that this is your puzzle, and then play it with hints.";

/// The fields of "Name it and share it", each with its value as the work was last published.
pub fn sharing_fields(work: &Work) -> [(&'static str, &str); 3] {
    // Until it is published, a work's title is only the name that it is listed under.
    let title = if work.is_published() { &work.title } else { "" };
    let place = if work.is_listed { "gallery" } else { "link" };
    [("title", title), ("author", &work.author), ("where", place)]
}

/// The answer to "Make it unique".
pub enum Proposal {
    NotAsked,
    Found(String),
    NoneFound,
}

pub struct EditorPage<'a> {
    pub game: &'a GameInfo,
    pub draft: &'a Draft,
    /// The draft as a puzzle, if it is well formed.
    pub puzzle: Option<&'a dyn AnyPuzzle>,
    pub state: EditorState<'a>,
    pub work: &'a Work,
    /// What is malformed, if the draft is no puzzle yet.
    pub flaw: Option<&'a str>,
    /// What the last change did.
    pub said: Option<&'a str>,
    pub exports: Vec<Export>,
    pub proposal: Proposal,
    /// The game's `Spoiler` of the draft, drawn.
    pub spoiler: Option<Markup>,
    pub token: &'a str,
    pub has_gallery: bool,
}

impl EditorPage<'_> {
    pub fn render(&self, context: &PageContext<'_>) -> Markup {
        let state = &self.state;
        let left_out = self.game.left_out(self.draft);
        let headline = (self.flaw.or(left_out.as_deref()))
            .or(self.puzzle.map(|studied| studied.report().headline()))
            .unwrap_or_default();
        let news = match (self.state.error, &self.proposal, self.said) {
            (Some(error), ..) => Some(error.to_owned()),
            (_, Proposal::Found(said), _) => Some(format!("Proposal: {said}")),
            (_, Proposal::NoneFound, _) => Some("No small change makes it unique.".to_owned()),
            (.., said) => said.map(|said| format!("{said} {headline}").trim().to_owned()),
        };
        let is_for_play = state.notes.is_for_play;
        let (heading, guide) = if is_for_play {
            ("Is this it?", READING_GUIDE)
        } else {
            ("Editor", self.game.form.guide)
        };
        let verdict = self.verdict(news.as_deref().unwrap_or_default(), left_out.as_deref());
        let controls = self.controls(left_out.is_none());
        let own_part = self.game.editor(self.draft, self.puzzle, state);
        let columns = html! {
            @if is_for_play {
                #side { (verdict) }
                #stage.stage { (own_part) (self.replacing()) (controls) }
            } @else {
                #stage.stage { (own_part) (controls) }
                #side { (verdict) (self.publishing()) (self.replacing()) (self.exports()) }
            }
        };
        let displaced = state.fields.displaced(|name| self.game.form.is_word_box(name));
        let main = html! {
            .editor.for-play[is_for_play] {
                h1 { (heading) " " small { bdi { (self.work.title) } } }
                p #status class=[self.state.error.map(|_| "error")] { (news.as_deref().unwrap_or(guide)) }
                @if !displaced.is_empty() {
                    .field #displaced-words {
                        label for="displaced" { "You typed this on the older page. The newer words are below, so copy what you need." }
                        textarea #displaced readonly rows="5" { (displaced.join("\n\n")) }
                    }
                }
                form #draft.columns method="post" action=(state.path) autocomplete="off" {
                    // Enter in a box or on a choice presses the form's first button.
                    button hidden name="action" value="enter" { "Save" }
                    input type="hidden" name="rev" value=(state.revision);
                    (token_field(self.token))
                    (state.fields.hidden_field())
                    (columns)
                }
                p.links {
                    a href=(paths::tab(self.game.slug, Tab::Make)) { "Start another" } " "
                    a href=(paths::delete_work(&self.work.id)) { "Delete this puzzle" }
                }
                @if let (Some((_, title)), Some(body)) = (self.game.spoiler, &self.spoiler) { h2 { (title) } (body) }
            }
        };
        let title = format!("{} - {}", news.as_deref().unwrap_or(heading), self.game.name);
        let (description, section) =
            ("Make, check and share a puzzle of your own.", Some((self.game.slug, Tab::Make)));
        Page { title: &title, description, section, main, ..Page::default() }.render_editor(context)
    }

    fn verdict(&self, news: &str, left_out: Option<&str>) -> Markup {
        let (notes, report) = (self.state.notes, self.puzzle.map(|studied| studied.report()));
        let is_ambiguous = report.is_some_and(|report| report.has_several_solutions());
        let is_sound = report.is_some_and(|report| report.is_solvable()) && !is_ambiguous;
        // What is found of a part of the puzzle would mislead.
        let verdict = report.filter(|_| left_out.is_none());
        // Someone who came to solve the puzzle needs only to hear what is wrong with it.
        let findings =
            verdict.filter(|_| !(notes.is_for_play && is_sound)).map(|report| &report.warnings);
        let warnings: Vec<&String> =
            notes.warnings.iter().chain(findings.into_iter().flatten()).collect();
        html! {
            section.card.answer id=(Focus::Verdict) tabindex="-1" aria-labelledby="verdict-heading" {
                h2 #verdict-heading { "Verdict" }
                @if let Some(error) = self.state.error { p.error { (error) } }
                @if let Some(flaw) = self.flaw { p { b { "Not a puzzle yet. " } (flaw) } }
                @if let Some(left_out) = left_out { p { b { (left_out) } } }
                @if let Some(report) = verdict {
                    p { @if notes.is_for_play { (report.headline()) } @else { (report.sentences.join(" ")) } }
                }
                @if !warnings.is_empty() { ul { @for warning in warnings { li { (warning) } } } }
                @if !notes.is_for_play && verdict.is_some_and(|report| report.is_solvable()) {
                    p { a href=(paths::walkthrough(self.state.path)) { "Read the explained solution" } }
                }
                @if notes.is_for_play && verdict.is_some_and(|report| !report.is_solvable()) {
                    p { "Hints need a solution, so first compare this with your puzzle." }
                }
                @if notes.is_for_play { (action("edit", "Edit it, and see the answer", "")) }
                @if !matches!(self.proposal, Proposal::NotAsked) {
                    .warning id=(Focus::Proposal) tabindex="-1" {
                        p { (news) }
                        @if matches!(self.proposal, Proposal::Found(_)) { (action("repair", "Make this change", "primary")) }
                    }
                }
            }
        }
    }

    fn controls(&self, is_complete: bool) -> Markup {
        let report = self.puzzle.map(|studied| studied.report());
        let can_repair = self.game.can_repair
            && is_complete
            && report.is_some_and(|report| report.has_several_solutions());
        html! {
            .buttons #controls {
                @if self.state.notes.is_for_play {
                    @if is_complete && report.is_some_and(|report| report.is_solvable()) { (action("try", "Play with hints", "primary")) }
                    (Button::Undo.draw("Undo", ""))
                } @else {
                    (Button::Undo.draw("Undo", ""))
                    (Button::Redo.draw("Redo", ""))
                    @if can_repair { (action("unique", "Make it unique", "tinted")) }
                    @if report.is_some() { (action("try", "Play-test", "")) }
                }
            }
        }
    }

    fn replacing(&self) -> Markup {
        let (pasted, refused) = (self.state.value("puzzle", ""), self.state.refused);
        let was_sent = refused.get("action") == Some("paste");
        html! {
            details.card #replace open[!pasted.is_empty()] {
                summary { h2 { "Replace with a paste" } }
                (paste_box(self.game, pasted, self.state.error.filter(|_| was_sent && refused.get("puzzle").is_some()), 6))
            }
        }
    }

    fn publishing(&self) -> Markup {
        let (state, work) = (&self.state, self.work);
        let field = |id, label, help| Field { id, label, help, error: None };
        let (title_help, author_help) = (
            format!("Up to {TITLE_LENGTH} characters."),
            format!("Up to {AUTHOR_LENGTH} characters."),
        );
        let [title, author, place] =
            sharing_fields(work).map(|(name, saved)| state.value(name, saved));
        let places = [("link", "By link only"), ("gallery", "In the gallery")];
        let chosen = if self.has_gallery { place } else { "link" };
        html! {
            section.card #share {
                h2 { "Name it and share it" }
                @if work.is_published() {
                    p {
                        a href=(paths::work(&work.id)) { "It is published" }
                        ". Changes show there when you publish again; games in progress keep their version."
                    }
                }
                (field("title", "Title", Some(&title_help)).text(title))
                (field("author", "Your name, if you like", Some(&author_help)).text(author))
                (state.error_of("action", Some("publish")))
                @if self.puzzle.is_some_and(|studied| studied.report().is_solvable()) {
                    (field("where", "Where", None).choices(places.into_iter().take(1 + usize::from(self.has_gallery)), chosen))
                    (action("publish", "Publish", "primary"))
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
                            a href={ (paths::export(self.state.path)) "?as=" (nth) } target="_blank" { "Download " (name) }
                        }
                    }
                }
            }
        }
    }
}
