//! Where a draft begins; and where someone who is stuck on a puzzle from elsewhere pastes it.

use maud::{Markup, html};

use super::works::{WorkCard, own_works};
use crate::paths::{self, Tab};
use crate::puzzle::input::bitmap;
use crate::templates::components::action;
use crate::templates::components::{STUCK, stuck_link};
use crate::templates::dynamic::GameInfo;
use crate::templates::layout::{Page, PageContext};
use crate::templates::order_form::OrderForm;

/// For Home, where no game is chosen yet.
pub fn screenshot_link(games: &[GameInfo]) -> Markup {
    html! {
        @if let Some(game) = games.iter().find(|game| game.reads_positions) {
            p.centred { a href=(paths::stuck(game.slug)) { "Stuck on a Queens or Star Battle board? Send the screenshot" } }
        }
    }
}

/// `error` is the reason why `pasted` was refused.
pub fn paste_box(game: &GameInfo, pasted: &str, error: Option<&str>, rows: usize) -> Markup {
    html! {
        .field {
            label for="puzzle" { "Paste a puzzle" }
            // A browser drops the first line break in a text area.
            textarea #puzzle name="puzzle" rows=(rows) spellcheck="false" autocorrect="off" aria-describedby="puzzle-note"
                aria-invalid=[error.map(|_| "true")] { @if !pasted.is_empty() { "\n" (pasted) } }
            p #puzzle-note class=(if error.is_some() { "error" } else { "quiet" }) {
                @match error {
                    Some(error) => (error),
                    None => { "It reads " (game.form.pastes) "; also JSON, or a link from this site." },
                }
            }
        }
        (action("paste", "Check puzzle", ""))
    }
}

pub struct StartPage<'a> {
    pub works: &'a [WorkCard],
    /// The code of a puzzle that the visitor came to copy.
    pub copy: Option<&'a str>,
    pub pasted: Option<&'a str>,
    pub order: OrderForm,
    /// The visitor has a puzzle to solve, and none to make.
    pub is_for_play: bool,
    /// Makes one draft of a form that is sent twice.
    pub nonce: &'a str,
    pub error: Option<&'a str>,
}

impl StartPage<'_> {
    pub fn render(&self, game: &GameInfo, context: &PageContext<'_>) -> Markup {
        let make = paths::tab(game.slug, Tab::Make);
        let form = |inside: Markup| {
            html! { form.card method="post" action=(make) { input type="hidden" name="nonce" value=(self.nonce); (inside) } }
        };
        let paste = |rows| {
            paste_box(game, self.pasted.unwrap_or_default(), self.pasted.and(self.error), rows)
        };
        let heading = if self.is_for_play { STUCK } else { "Make a puzzle" };
        let description = if self.is_for_play && game.reads_positions {
            "Bring your Queens or Star Battle board, marks and all, and get a hint from where you are."
        } else if self.is_for_play {
            "Paste it, confirm it, and play it with hints. Nothing is published."
        } else {
            "The checker tells you at every step whether it works, and how hard it is. No account is needed."
        };
        let main = html! {
            .prose {
                h1 { (heading) " " small { (game.name) } }
                p.lead { (description) }
                @if let Some(error) = self.error { p.warning #status { (error) } }
                @if self.is_for_play {
                    @let stuck = html! { input type="hidden" name="stuck" value="1"; };
                    @if game.reads_positions { (self.picture_form(&make)) }
                    (form(html! { (stuck) (paste(if game.reads_positions { 4 } else { 8 })) }))
                    @if game.reads_positions {
                        (form(html! { (stuck) p { "No picture and no text? Colour the cells yourself." } (action("blank", "Paint it", "")) }))
                    }
                    p.links { a href=(make) { "Or make a puzzle of your own" } }
                } @else {
                    p.links { (stuck_link(game.slug)) }
                    @if let Some(code) = self.copy {
                        (form(html! {
                            h2 { "From the puzzle you were looking at" }
                            button.button.primary name="copy" value=(code) { "Start from a copy" }
                        }))
                    }
                    (form(html! { h2 { "From nothing" } p { (game.form.guide) } (action("blank", "Start blank", "primary")) }))
                    (form(html! { h2 { "From text" } (paste(6)) }))
                    (form(html! {
                        h2 { "From the generator" }
                        (self.order.fields(game))
                        (action("generate", "Start from a generated puzzle", ""))
                    }))
                    @if !self.works.is_empty() { h2 { "Your puzzles" } (own_works(context, self.works)) }
                }
            }
        };
        let title = format!("{} - {}", self.error.unwrap_or(heading), game.name);
        let section = Some((game.slug, Tab::Make));
        let page = Page { title: &title, description, section, main, ..Page::default() };
        match self.is_for_play && game.reads_positions {
            true => page.render_with_extras(context),
            false => page.render(context),
        }
    }

    fn picture_form(&self, make: &str) -> Markup {
        html! {
            form #upload.card method="post" action=(make) enctype="multipart/form-data" {
                input type="hidden" name="nonce" value=(self.nonce);
                .field {
                    label for="picture" { "Screenshot of the board" }
                    input #picture type="file" name="picture" accept="image/png,image/jpeg,image/webp" required
                        aria-describedby="picture-note" data-most=(bitmap::MAX_BYTES) data-too-long=(bitmap::too_long());
                    p #picture-note.quiet { "PNG, JPEG or WebP, up to 10 MB. It is not kept, and you will not be shown the answer." }
                }
                button.button.primary { "Read the picture" }
            }
        }
    }
}
