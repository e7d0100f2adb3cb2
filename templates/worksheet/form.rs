//! The form that asks for a worksheet.

use maud::{Markup, html};

use super::{MOST_PUZZLES, Options};
use crate::paths::{self, Tab};
use crate::puzzle::Choice;
use crate::templates::components::Field;
use crate::templates::dynamic::GameInfo;
use crate::templates::layout::{Page, PageContext};
use crate::templates::order_form::OrderForm;

pub const RISING: Choice = Choice::new("rising", "Rising");

pub struct PrintForm {
    /// As it was typed.
    pub count: String,
    pub count_error: Option<String>,
    pub is_rising: bool,
    pub order: OrderForm,
    pub options: Options,
}

impl PrintForm {
    pub fn error(&self) -> Option<&str> {
        self.count_error.as_deref().or(self
            .order
            .error
            .as_ref()
            .map(|error| error.message.as_str()))
    }

    pub fn render(
        &self,
        game: &GameInfo,
        context: &PageContext<'_>,
        status: Option<&str>,
    ) -> Markup {
        let (heading, help) =
            (format!("Print {} puzzles", game.name), format!("From 1 to {MOST_PUZZLES}."));
        let switch = |id, label, [on, off]: [&'static str; 2], is_on: bool| {
            Field { id, label, help: None, error: None }
                .choices([("on", on), ("off", off)], if is_on { "on" } else { "off" })
        };
        let main = html! {
            .prose {
                h1 { (heading) }
                p.lead { "A worksheet of new puzzles, for a class or a journey. Under each is a link to its hints." }
                @if let Some(status) = status { p.warning #status { (status) } }
                form.card method="post" action=(paths::print(game.slug)) {
                    (Field { id: "count", label: "How many", help: Some(&help), error: self.count_error.as_deref() }.text(&self.count))
                    (self.order.fields_with(game, Some((&RISING, self.is_rising))))
                    (switch("key", "Answers", ["On a page of their own", "None"], self.options.has_key))
                    (switch("large", "Print", ["Large", "Ordinary"], self.options.is_large))
                    button.button.primary { "Make the sheet" }
                    p.quiet { "Many hard puzzles can take a few seconds." }
                }
            }
        };
        let description = "Free worksheets of logic puzzles, with answers, in large print too.";
        let (title, section) = (status.unwrap_or(&heading), Some((game.slug, Tab::Print)));
        Page { title, description, section, main, ..Page::default() }.render(context)
    }
}
