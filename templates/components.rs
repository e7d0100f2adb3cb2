//! The few pieces that many pages share.

use chrono::NaiveDate;
use maud::{Markup, Render, html};

use super::assets;
use crate::paths;
use crate::play::outcome::Highlight;
use crate::puzzle::Section;
use crate::store::Work;

/// A decorative picture: an emoji's Twemoji art, or an SVG file of static/.
pub fn picture(name: &str) -> Markup {
    // For an empty `alt`, w3m prints the file's name.
    html! { img.picture src=(assets::picture(name)) alt=" " width="20" height="20" aria-hidden="true"; }
}

/// The small picture of the board at a path. It is decorative, like the one above.
pub fn board_picture(path: &str) -> Markup {
    html! { img.miniature src=(paths::miniature(path)) alt=" " width="48" height="48" loading="lazy" aria-hidden="true"; }
}

/// A submit button of the board's form. Its id is its action, so a redirect can focus it again.
pub fn action(value: &str, label: impl Render, class: &str) -> Markup {
    html! { button class={ "button " (class) } id=(value) name="action" value=(value) { (label) } " " }
}

/// Presses a button that stands elsewhere, for those who cannot see it there. A screen reader and a
/// text browser have the button itself, so the stylesheet writes the words.
pub fn stand_in(id: &str, icon: impl Render, words: &str, class: &str) -> Markup {
    html! { label class={ "button stand-in " (class) } for=(id) data-t=(words) aria-hidden="true" { (icon) } }
}

/// Proves that a form which destroys or publishes something was drawn by this site.
pub fn token_field(token: &str) -> Markup {
    html! { input type="hidden" name="token" value=(token); }
}

/// A label, help text and error, tied to the control whose id is `id`.
pub struct Field<'a> {
    pub id: &'a str,
    pub label: &'a str,
    pub help: Option<&'a str>,
    pub error: Option<&'a str>,
}

impl Field<'_> {
    /// Radio buttons, because with a `<select>` on the page Orca reads that in place of the title.
    pub fn choices<'a>(
        &self,
        choices: impl IntoIterator<Item = (&'a str, &'a str)>,
        chosen: &str,
    ) -> Markup {
        html! {
            .field {
                fieldset.switch.chips aria-describedby=[self.described_by()] {
                    legend { (self.label) }
                    @for (value, label) in choices { (segment(self.id, value, label, value == chosen)) }
                }
                (self.note())
            }
        }
    }

    pub fn text(&self, value: &str) -> Markup {
        self.around(html! {
            input id=(self.id) name=(self.id) value=(value) autocomplete="off" autocorrect="off"
                aria-describedby=[self.described_by()] aria-invalid=[self.error.map(|_| "true")];
        })
    }

    fn described_by(&self) -> Option<String> {
        self.help.or(self.error).map(|_| format!("{}-note", self.id))
    }

    fn note(&self) -> Markup {
        html! {
            @if let Some(id) = self.described_by() {
                p id=(id) class=(if self.error.is_some() { "error" } else { "quiet" }) {
                    (self.error.or(self.help).unwrap_or_default())
                }
            }
        }
    }

    fn around(&self, control: Markup) -> Markup {
        html! { .field { label for=(self.id) { (self.label) } " " (control) (self.note()) } }
    }
}

/// A radio button drawn as one part of a switch.
pub fn segment(name: &str, value: &str, label: &str, checked: bool) -> Markup {
    html! {
        label { input type="radio" id={ (name) "-" (value) } name=(name) value=(value) checked[checked]; span { (label) } } " "
    }
}

/// A position in words, under headings of the third level.
pub fn sections(sections: &[Section]) -> Markup {
    html! {
        @for section in sections.iter().filter(|section| !section.lines.is_empty()) {
            h3 { (section.heading) }
            ul { @for line in &section.lines { li { (line) } } }
        }
    }
}

/// The numbered steps of a trial.
pub fn chain(links: &[String]) -> Markup {
    html! { @if !links.is_empty() { ol.chain { @for link in links { li { (link) } } } } }
}

/// What the marks of a hint mean. The words are in the hint, so a screen reader needs no key.
pub fn legend(highlight: &Highlight) -> Markup {
    html! {
        // The stylesheet writes the words, since a text browser shows nothing for them to explain.
        p.legend aria-hidden="true" {
            span data-words="because of these" { i.cause {} }
            @if !highlight.outlines.is_empty() { span data-words="one group" { i.outlined {} } }
            span data-words="this follows" { i.effect {} }
        }
    }
}

pub const STUCK: &str = "Stuck on a puzzle from elsewhere?";

pub fn stuck_link(game: &str) -> Markup {
    html! { a href=(paths::stuck(game)) { (STUCK) } }
}

/// Who made it, and what a player of this edition should know first.
pub fn byline(work: &Work, edition: &str) -> Markup {
    html! {
        @if work.author.is_empty() { "Made by a player. " } @else { "By " bdi { (work.author) } ". " }
        @if edition != work.edition { "This is not its latest published version. " }
        @else if work.has_several_solutions { b { "It has several solutions." } " " }
    }
}

pub fn long_date(day: NaiveDate) -> String {
    day.format("%A %-d %B %Y").to_string()
}
