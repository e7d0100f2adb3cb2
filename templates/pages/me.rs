//! The player's own page.

use chrono::{Datelike, NaiveDate};
use maud::{Markup, html};

use super::archive::calendar;
use super::course;
use super::home::{Unfinished, resume_list};
use super::reading::markdown;
use crate::content::lessons::Text;
use crate::paths::{self, Tab};
use crate::play::clock::{digits, spoken};
use crate::play::daily::Solved;
use crate::play::mastery::Mastery;
use crate::play::record::Timing;
use crate::puzzle::words;
use crate::templates::components::{Field, picture, token_field};
use crate::templates::editors::works::{WorkCard, own_works};
use crate::templates::focus::Focus;
use crate::templates::layout::{GameInfo, Page, PageContext};

const SOLVES_IN_THE_CHART: usize = 20;

pub struct GameRecord<'a> {
    pub game: &'a GameInfo,
    pub dailies: Solved,
    /// The first solve of each puzzle, oldest first.
    pub times: Vec<Timing>,
}

#[derive(Default)]
pub struct MePage<'a> {
    pub today: NaiveDate,
    pub status: Option<&'a str>,
    /// A recovery code that was refused, and the reason.
    pub refusal: Option<(&'a str, &'a str)>,
    pub token: String,
    /// Empty for a visitor of whom nothing is stored.
    pub games: Vec<GameRecord<'a>>,
    pub unfinished: Vec<Unfinished<'a>>,
    pub works: Vec<WorkCard>,
    pub mastery: Mastery,
    /// Tells the present recovery code from any other, if there is one.
    pub code_mark: Option<String>,
    /// What a new recovery code is made from.
    pub nonce: String,
}

impl MePage<'_> {
    pub fn render(&self, context: &PageContext<'_>) -> Markup {
        let (typed, error) = self.refusal.unzip();
        let (news, is_player) = (error.or(self.status), !self.games.is_empty());
        let help = Some(
            "What you have played here is added to it; where both have begun a puzzle, the further game stays. \
            Any other code that this browser had stops working.",
        );
        let main = html! {
            .hero {
                h1 { "Your page" }
                @if !is_player { p { "Nothing is stored for this browser. Make a move, and your record starts here." } }
            }
            @if let Some(news) = news { p.warning #status { (news) } }
            .dailies { @for record in &self.games { (self.record(record)) } }
            .prose {
                (resume_list(&self.unfinished))
                h2 id=(Focus::OwnPuzzles) { "Your puzzles" }
                (own_works(context, &self.works))
                p.links { "Make one: " @for game in context.games { a href=(paths::tab(game.slug, Tab::Make)) { (game.name) } " " } }
                h2 id=(Focus::Recovery) { "Another device" }
                p { "A recovery code brings your record, puzzles and settings to another device, or back after cookies are cleared. Anyone who has it can play as you." }
                @if is_player {
                    form method="post" action=(paths::NEW_CODE) {
                        (token_field(&self.token))
                        input type="hidden" name="nonce" value=(self.nonce);
                        input type="hidden" name="replaces" value=(self.code_mark.as_deref().unwrap_or_default());
                        @if self.code_mark.is_some() { p { "You have a code. A new one stops the old one from working." } }
                        button.button.primary { @if self.code_mark.is_some() { "Replace my recovery code" } @else { "Get a recovery code" } }
                    }
                }
                form.card method="post" action=(paths::RECOVER) {
                    (token_field(&self.token))
                    (Field { id: "code", label: "Enter a recovery code", help, error }.text(typed.unwrap_or_default()))
                    button.button { "Recover" }
                }
                @if let Some(text) = Text::load("privacy") { h2 #data { (text.title) } (markdown(text.summary)) (markdown(text.body)) }
                @if is_player {
                    .buttons { a.button href=(paths::MY_DATA) { "Download everything" } " " a.button href=(paths::DELETE_ME) { "Delete everything" } }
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

    fn record(&self, GameRecord { game, dailies, times }: &GameRecord<'_>) -> Markup {
        let best = times.iter().filter(|time| time.sets_a_best).min_by_key(|time| time.ms);
        let time =
            |timing: Option<&Timing>| timing.map_or("none".to_owned(), |timing| digits(timing.ms));
        let figures = [
            ("Solved", times.len().to_string()),
            ("Streak", dailies.streak(self.today).to_string()),
            ("Longest", dailies.longest_streak().to_string()),
            ("First", time(times.first())),
            ("Best", time(best)),
            ("Latest", time(times.last())),
        ];
        html! {
            section class={ "card record in-" (game.slug) } {
                h2 { (picture(game.picture)) " " (game.name) }
                dl.figures { @for (name, value) in figures { div { dt { (name) } dd { (value) } } } }
                @if let Some(best) = best { p.quiet { "Your best was at " (best.class) "." } }
                (chart(&times[times.len().saturating_sub(SOLVES_IN_THE_CHART)..]))
                (calendar(game.slug, self.today.with_day(1).unwrap_or(self.today), self.today, dailies))
                p { a href=(paths::archive(game.slug)) { "All " (game.name) " dailies" } }
                (course::summary(game, &self.mastery))
            }
        }
    }
}

fn chart(times: &[Timing]) -> Markup {
    const HEIGHT: u64 = 40;
    let longest = times.iter().map(|time| time.ms).max().unwrap_or(0).max(1);
    let label = format!(
        "Latest times, oldest first: {}.",
        words::list(times.iter().map(|time| spoken(time.ms)))
    );
    html! {
        @if !times.is_empty() {
            svg.chart viewBox={ "0 0 " (10 * SOLVES_IN_THE_CHART) " " (HEIGHT + 2) } role="img" aria-label=(label) {
                @for (nth, time) in times.iter().enumerate() {
                    @let height = (time.ms.saturating_mul(HEIGHT) / longest).max(2);
                    rect.assisted[!time.sets_a_best] x=(10 * nth + 1) y=(HEIGHT + 1 - height) width="7" height=(height) rx="1.5" {}
                }
            }
            p.quiet { "Your latest times, up to " (digits(longest)) ". Hollow bars had help, or were not timed." }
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
