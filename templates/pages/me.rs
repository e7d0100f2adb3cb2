//! The player's own page.

use maud::{Markup, html};

use super::archive::Month;
use super::reading::markdown;
use super::record::{GameRecord, paws};
use super::resume::ResumeList;
use crate::content::lessons::Text;
use crate::paths::{self, Tab};
use crate::play::mastery::Mastery;
use crate::templates::components::{Field, token_field};
use crate::templates::editors::works::{WorkCard, own_works};
use crate::templates::focus::Focus;
use crate::templates::layout::{Page, PageContext};

#[derive(Default)]
pub struct MePage<'a> {
    pub month: Month,
    pub status: Option<&'a str>,
    /// A recovery code that was refused, and the reason.
    pub refusal: Option<(&'a str, &'a str)>,
    /// The invitation that it was entered on.
    pub invitation: Option<&'a str>,
    pub token: String,
    /// Empty for a visitor of whom nothing is stored.
    pub games: Vec<GameRecord<'a>>,
    pub resume: ResumeList<'a>,
    pub works: Vec<WorkCard>,
    pub mastery: Mastery,
    /// Tells the present recovery code from any other, if there is one.
    pub code_mark: Option<String>,
    /// What a new recovery code is made from.
    pub nonce: String,
}

impl MePage<'_> {
    pub fn render(&self, context: &PageContext<'_>) -> Markup {
        let error = self.refusal.map(|(_, error)| error);
        let (news, is_player) = (error.or(self.status), !self.games.is_empty());
        let main = html! {
            .hero {
                h1 { "Your page" }
                @if !is_player { p { "Nothing is stored for this browser. Make a move, and your record starts here." } }
            }
            @if let Some(news) = news { p.warning #status { (news) } }
            @if is_player { (paws(context.games, &self.month)) }
            .dailies { @for record in &self.games { (record.render(&self.mastery, self.resume.zone)) } }
            .prose {
                (self.resume.render(context.games))
                h2 { "Your friends" }
                p { "A pack is a private table of your friends’ dailies. " a href=(paths::PACKS) { "Your packs" } }
                h2 id=(Focus::OwnPuzzles) { "Your puzzles" }
                (own_works(context, &self.works))
                p.links { "Make one: " @for game in context.games { a href=(paths::tab(game.slug, Tab::Make)) { (game.name) } " " } }
                h2 id=(Focus::Recovery) { "Another device" }
                p { "A recovery code brings your record, puzzles, packs and settings to another device, or back after cookies are cleared. Anyone who has it can play as you." }
                @if is_player {
                    form method="post" action=(paths::NEW_CODE) {
                        (token_field(&self.token))
                        input type="hidden" name="nonce" value=(self.nonce);
                        input type="hidden" name="replaces" value=(self.code_mark.as_deref().unwrap_or_default());
                        @if self.code_mark.is_some() { p { "You have a code. A new one stops the old one from working." } }
                        button.button.primary { @if self.code_mark.is_some() { "Replace my recovery code" } @else { "Get a recovery code" } }
                    }
                }
                (recovery_form(&self.token, self.refusal, self.invitation))
                @if let Some(text) = Text::load("privacy") { h2 #data { (text.title) } (markdown(text.summary)) (markdown(text.body)) }
                @if is_player {
                    .buttons { a.button href=(paths::MY_DATA) target="_blank" { "Download everything" } " " a.button href=(paths::DELETE_ME) { "Delete everything" } }
                }
            }
        };
        let title = format!("{} - Pawzles", news.unwrap_or("Your page"));
        Page {
            title: &title,
            description: "Your streaks, times and puzzles.",
            main,
            ..Page::default()
        }
        .render(context)
    }
}

/// `refusal` is a code that was typed, and why it was refused. Recovering leads on to `invitation`.
pub fn recovery_form(
    token: &str,
    refusal: Option<(&str, &str)>,
    invitation: Option<&str>,
) -> Markup {
    let (typed, error) = refusal.unzip();
    let help = Some(
        "What you have played here is added to it; where both have begun a puzzle, the further game stays. \
        Any other code that this browser had stops working.",
    );
    html! {
        form.card method="post" action=(paths::RECOVER) {
            (token_field(token))
            @if let Some(invitation) = invitation { input type="hidden" name="invitation" value=(invitation); }
            (Field { id: "code", label: "Enter a recovery code", help, error }.text(typed.unwrap_or_default()))
            button.button { "Recover" }
        }
    }
}

pub fn recovery_code(context: &PageContext<'_>, code: &str) -> Markup {
    let advice = "Write it down or put it in a password manager now. It cannot be shown again.";
    let main = html! {
        .problem {
            h1 { "Your recovery code" }
            p.lead { code #recovery-code { (code) } }
            p #status { (advice) }
            a.button.primary href=(paths::ME) { "I have saved it" }
        }
    };
    Page { title: "Your recovery code - Pawzles", description: advice, main, ..Page::default() }
        .render(context)
}
