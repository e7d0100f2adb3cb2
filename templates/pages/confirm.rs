//! The page that asks before something is destroyed.

use maud::{Markup, html};

use crate::templates::components::token_field;
use crate::templates::layout::{Page, PageContext};

pub struct Confirm<'a> {
    pub question: &'a str,
    pub consequence: &'a str,
    pub action: &'a str,
    pub yes: &'a str,
    pub way_back: &'a str,
}

impl Confirm<'_> {
    pub fn render(&self, context: &PageContext<'_>, token: &str) -> Markup {
        let main = html! {
            form.problem method="post" action=(self.action) {
                (token_field(token))
                h1 { (self.question) }
                p #status { (self.consequence) }
                .buttons { a.button.primary href=(self.way_back) { "No, keep it" } " " button.button { (self.yes) } }
            }
        };
        let title = format!("{} - Pawzles", self.question);
        Page { title: &title, description: self.consequence, main, ..Page::default() }
            .render(context)
    }
}
