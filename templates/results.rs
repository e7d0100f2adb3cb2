//! A daily's result in words, and the texts that are shared.

use chrono::NaiveDate;
use maud::{Markup, html};

use super::components::long_date;
use super::dynamic::GameInfo;
use crate::paths;
use crate::play::clock::{digits, spoken};
use crate::play::daily;
use crate::play::progress::Kind;
use crate::play::record::Aid;
use crate::play::round::{DailyResult, Results, Round};
use crate::puzzle::words::count;

/// "no help", "2 hints", "help".
pub fn help(aid: Aid, hints: usize) -> String {
    match (aid, hints) {
        (Aid::Unaided | Aid::Untimed, _) => "no help".to_owned(),
        (Aid::Revealed, _) => "the solution shown".to_owned(),
        (Aid::Helped, 0) => "help".to_owned(),
        (Aid::Helped, hints) => count(hints, "hint"),
    }
}

/// "in 1 minute 5 seconds with no help".
pub fn manner(result: &DailyResult) -> String {
    format!("in {} with {}", spoken(result.ms), help(result.aid, result.hints))
}

/// "yesterday", "Friday": a day within a few of today.
pub fn day_name(day: NaiveDate, today: NaiveDate) -> String {
    if day.succ_opt() == Some(today) {
        "yesterday".to_owned()
    } else {
        day.format("%A").to_string()
    }
}

/// Tells of a streak that an earlier daily can still save, with the link. `puzzle` is what to call it.
pub fn streak_to_save(round: &Round, slug: &str, puzzle: &str) -> Markup {
    html! {
        @if let Some((day, days)) = round.streak_to_save(slug) {
            p.save-streak {
                "Solve " a href=(paths::daily(slug, day)) { (day_name(day, round.today)) "’s " (puzzle) }
                " today to keep your streak of " (count(days, "day")) "."
            }
        }
    }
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
    let mode = mode.map(|mode| format!(", {mode}")).unwrap_or_default();
    format!("{grade} {game}{}", class_name(&mode))
}

/// A class as players read it. Results are stored under the keys of Network's modes, so the modes
/// get their names only here.
pub fn class_name(class: &str) -> String {
    const NAMES: [(&str, &str); 5] = [
        (", bounded", ""),
        (" bounded", ""),
        ("classic torus", "wrap-around with loops"),
        ("torus", "wrap-around"),
        ("classic", "loops allowed"),
    ];
    NAMES.iter().fold(class.to_owned(), |class, (key, name)| class.replace(key, name))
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
pub fn day_to_share(
    games: &[GameInfo],
    day: NaiveDate,
    results: &Results,
    origin: &str,
) -> [String; 2] {
    let number = daily::number(day);
    let mut short = format!("Pawzles #{number}\n");
    let mut plain = format!("Pawzles number {number}, {}.\n", long_date(day));
    for &GameInfo { slug, name, .. } in games {
        let (line, sentence) = match results.solve(slug, day) {
            None => (format!("⬜ {name}"), "not solved".to_owned()),
            Some(result) => {
                let mark = if result.aid.is_none() { "🐾" } else { "💡" };
                let line = format!(
                    "{mark} {name} {}, {}",
                    digits(result.ms),
                    help(result.aid, result.hints)
                );
                (line, format!("solved {}", manner(result)))
            }
        };
        short += &format!("{line}\n");
        plain += &format!("{name}: {sentence}.\n");
    }
    [short, plain].map(|text| format!("{text}{origin}/"))
}
