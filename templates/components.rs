//! The few pieces that many pages share.

use maud::{Markup, html};

use super::assets;
use crate::puzzle::Section;
use crate::puzzle::order::Choice;

/// A decorative picture: an emoji's Twemoji art, or an SVG file of static/.
pub fn picture(name: &str) -> Markup {
    html! { img.picture src=(assets::picture(name)) alt=""; }
}

/// A submit button of the board's form. Its id is its action, so a redirect can focus it again.
pub fn action(value: &str, label: &str, class: &str) -> Markup {
    html! { button class={ "button " (class) } id=(value) name="action" value=(value) { (label) } " " }
}

/// A label, help text and error, tied to the control whose id is `id`.
pub struct Field<'a> {
    pub id: &'a str,
    pub label: &'a str,
    pub help: Option<&'a str>,
    pub error: Option<&'a str>,
}

impl Field<'_> {
    pub fn select(&self, choices: &[Choice], chosen: &str) -> Markup {
        self.around(html! {
            select id=(self.id) name=(self.id) aria-describedby=[self.described_by()]
                aria-invalid=[self.error.map(|_| "true")] {
                @for choice in choices {
                    option value=(choice.value) selected[choice.value == chosen] { (choice.label) }
                }
            }
        })
    }

    pub fn text(&self, value: &str) -> Markup {
        self.around(html! {
            input id=(self.id) name=(self.id) value=(value) autocomplete="off"
                aria-describedby=[self.described_by()] aria-invalid=[self.error.map(|_| "true")];
        })
    }

    fn described_by(&self) -> Option<String> {
        self.help.or(self.error).map(|_| format!("{}-note", self.id))
    }

    fn around(&self, control: Markup) -> Markup {
        html! {
            .field {
                label for=(self.id) { (self.label) } " "
                (control)
                @if let Some(id) = self.described_by() {
                    p id=(id) class=(if self.error.is_some() { "error" } else { "quiet" }) {
                        (self.error.or(self.help).unwrap_or_default())
                    }
                }
            }
        }
    }
}

/// A radio button drawn as one part of a switch.
pub fn segment(
    name: &str,
    value: &str,
    label: &str,
    checked: bool,
    next: Option<String>,
) -> Markup {
    html! {
        label { input type="radio" name=(name) value=(value) checked[checked] data-next=[next]; span { (label) } } " "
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
pub fn legend() -> Markup {
    html! {
        p.legend aria-hidden="true" { span { i.cause {} "because of these" } " " span { i.effect {} "this follows" } }
    }
}
