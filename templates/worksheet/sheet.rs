//! A worksheet's page. On a screen it also has the choices that printing leaves out.

use maud::{Markup, html};

use super::layout::Layout;
use super::{Answer, Entry, Options, Worksheet, instructions};
use crate::paths::{self, Tab};
use crate::puzzle::words::count;
use crate::templates::layout::{Page, PageContext};

/// The width of an answer in the key, in millimetres: three to a row, or two in large print.
const ANSWER_WIDTHS: [f64; 2] = [48.0, 84.0];

impl Worksheet<'_> {
    pub fn render(&self, context: &PageContext<'_>) -> Markup {
        let layout = Layout::of(&self.entries, self.options.is_large);
        let on_a_page = layout.cols * layout.rows;
        let heading = format!("{} worksheet", self.name);
        let main = html! {
            .prose.unprinted {
                h1 { (heading) }
                p {
                    (count(self.entries.len(), "puzzle")) ", for A4 or Letter. Use your browser’s Print, or save it as a PDF. "
                    "This address prints the same sheet for ever."
                }
                (self.choices())
            }
            .worksheet.large[self.options.is_large] {
                @for (page, entries) in self.entries.chunks(on_a_page).enumerate() {
                    section.paper {
                        header {
                            h2 { "Pawzles: " (self.name) } " " span.blank { "Name" } " " span.blank.short { "Date" }
                            p { (instructions(entries)) }
                        }
                        .puzzles.two-across[layout.cols == 2] {
                            @for (nth, entry) in entries.iter().enumerate() { (puzzle(page * on_a_page + nth + 1, entry, layout)) }
                        }
                    }
                }
                @if self.options.has_key { (self.key()) }
            }
            @if self.options.has_key { (self.key_in_words()) }
        };
        let description = "Puzzles to print, with their answers.";
        let section = Some((self.slug, Tab::Print));
        Page { title: &heading, description, section, main, ..Page::default() }
            .render_worksheet(context)
    }

    /// Forms and not links, or a crawler would fetch every board's sheet in all its forms.
    fn choices(&self) -> Markup {
        let Options { has_key, is_large } = self.options;
        let button = |path: &str, options: Options, text: &str| {
            html! {
                form method="get" action=(path) {
                    @for (name, value) in options.fields() { input type="hidden" name=(name) value=(value); }
                    button.button { (text) }
                }
            }
        };
        let own = &paths::worksheet(self.slug, self.codes);
        html! {
            .buttons {
                button.button.primary #print hidden { "Print" }
                (button(own, Options { has_key: !has_key, is_large }, if has_key { "Leave the key off" } else { "Add the key" }))
                (button(own, Options { has_key, is_large: !is_large }, if is_large { "Ordinary print" } else { "Large print" }))
                (button(&paths::worksheet_text(self.slug, self.codes), self.options, "Plain text"))
                a.button href=(paths::print(self.slug)) { "Another sheet" }
            }
            p.quiet { "Plain text is for an embosser, and fits lines of 40 cells. Seeing the key counts as help." }
        }
    }

    /// What a screen reader gets in place of the key. Each answer stays shut until it is asked for.
    fn key_in_words(&self) -> Markup {
        html! {
            .prose.unprinted #key-in-words {
                h2 { "The key in words" }
                @for (number, entry) in (1..).zip(&self.entries) {
                    details {
                        summary { "Answer " (number) }
                        p { (entry.answer.as_ref().map_or_else(|reason| reason.to_string(), |answer| answer.lines.join(" "))) }
                    }
                }
            }
        }
    }

    fn key(&self) -> Markup {
        let width = ANSWER_WIDTHS[usize::from(self.options.is_large)];
        html! {
            section.paper #key aria-hidden="true" {
                header { h2 { "The key" } }
                .answers {
                    @for (nth, entry) in self.entries.iter().enumerate() {
                        article {
                            h3 { (nth + 1) ". " small { (entry.class) } }
                            @match &entry.answer {
                                Ok(Answer { figure: Some(figure), .. }) => (figure.scaled(width / figure.width.max(figure.height))),
                                Ok(Answer { lines, .. }) => @for line in lines { p { (line) } },
                                Err(reason) => p { (reason) },
                            }
                        }
                    }
                }
            }
        }
    }
}

fn puzzle(number: usize, entry: &Entry, layout: Layout) -> Markup {
    let fit = layout.fit(entry);
    let caption = html! {
        footer {
            (entry.qr.drawing)
            div {
                h3 { (number) ". " @if let Some(title) = &entry.title { (title) " " } small { (entry.class) ". Stuck? Get a hint:" } }
                a href=(entry.url) { (entry.url) }
            }
        }
    };
    // Notes may run on to the next page, and the caption must not be left alone there.
    let is_caption_first = layout.rows == 1 && !entry.notes.is_empty();
    html! {
        article.notes-beside[fit.has_notes_beside] {
            .visually-hidden.unprinted { h3 { "Puzzle " (number) } @for line in &entry.spoken { p { (line) } } }
            @if is_caption_first { (caption) }
            .task {
                (entry.figure.scaled(fit.scale))
                @if !entry.notes.is_empty() { .notes { @for note in &entry.notes { p { (note) } } } }
            }
            @if !is_caption_first { (caption) }
        }
    }
}
