//! A daily's result in words, and the texts that are shared.

use maud::{Markup, html};

use super::layout::GameInfo;
use super::pages::archive::long_date;
use crate::play::clock::{digits, spoken};
use crate::play::daily;
use crate::play::progress::Kind;
use crate::play::round::{Aid, DailyResult, Round};
use crate::puzzle::words::count;

/// "no help", "2 hints", "help".
pub fn help(result: &DailyResult) -> String {
    match (result.aid, result.hints) {
        (Aid::Unaided | Aid::Untimed, _) => "no help".to_owned(),
        (Aid::Revealed, _) => "the solution shown".to_owned(),
        (Aid::Helped, 0) => "help".to_owned(),
        (Aid::Helped, hints) => count(hints, "hint"),
    }
}

/// "in 1 minute 5 seconds with no help".
pub fn manner(result: &DailyResult) -> String {
    format!("in {} with {}", spoken(result.ms), help(result))
}

/// One text for the eye, and another for the ear. Not a label, which must repeat the words that are seen.
pub fn seen_and_heard(seen: &str, heard: &str) -> Markup {
    html! { span aria-hidden="true" { (seen) } " " span.visually-hidden { (heard) } }
}

pub fn time_cell(ms: u64) -> Markup {
    html! { td aria-label=(spoken(ms)) { (digits(ms)) } }
}

/// "hard Cats", "hard Cats, two per row".
pub fn kind_name(game: &str, Kind { mode, grade }: Kind<'_>) -> String {
    format!("{grade} {game}{}", mode.map(|mode| format!(", {mode}")).unwrap_or_default())
}

/// The script shares the text at once. Without it, the button unfolds the text.
pub fn share_box([button_id, box_id]: [&str; 2], button: &str, class: &str, text: &str) -> Markup {
    html! {
        details.share {
            summary class={ "button " (class) } id=(button_id) { (button) }
            label for=(box_id) { "Copy this. It has no spoilers." }
            textarea id=(box_id) readonly rows=(text.lines().count().max(3)) { (text) }
        }
    }
}

/// The whole day in a line for each game, and the same in plain words.
pub fn day_to_share(games: &[GameInfo], round: &Round, origin: &str) -> [String; 2] {
    let number = daily::number(round.today);
    let mut short = format!("Pawzles #{number}\n");
    let mut plain = format!("Pawzles number {number}, {}.\n", long_date(round.today));
    for &GameInfo { slug, name, .. } in games {
        let (line, sentence) = match round.results.solve(slug, round.today) {
            None => (format!("⬜ {name}"), "not solved".to_owned()),
            Some(result) => {
                let mark = if result.aid.is_none() { "🐾" } else { "💡" };
                let line = format!("{mark} {name} {}, {}", digits(result.ms), help(result));
                (line, format!("solved {}", manner(result)))
            }
        };
        short += &format!("{line}\n");
        plain += &format!("{name}: {sentence}.\n");
    }
    [short, plain].map(|text| format!("{text}{origin}/"))
}
