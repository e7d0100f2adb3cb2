//! A pack's table as sentences.

use crate::play::clock::spoken;
use crate::play::pack::{Member, Ranked, Score, rank};
use crate::play::record::Aid;
use crate::puzzle::words::{self, count};
use crate::store::Membership;
use crate::templates::dynamic::GameInfo;

/// A typed `pack` reads so many of the leaders, and the player wherever they stand.
const MOST_READ: usize = 8;

fn ranked<'a>(
    own: &Membership,
    members: &'a [Member],
    score: impl Fn(&Member) -> Score,
) -> Vec<Ranked<'a>> {
    rank(members, own.pack.time_counts(), score)
}

/// "2nd of 5"; `None` if the player has nothing that `score` counts.
pub fn place(
    own: &Membership,
    members: &[Member],
    score: impl Fn(&Member) -> Score,
) -> Option<String> {
    let all = ranked(own, members, score);
    let ordinal = all.iter().find(|it| it.member.number == own.own_number)?.ordinal()?;
    Some(format!("{ordinal} of {}", members.len()))
}

/// How the player stands, for a list of their packs.
pub fn summary(own: &Membership, members: &[Member]) -> String {
    let today = place(own, members, |member| Score::of(&member.day)).map(|it| it + " today");
    let week = place(own, members, |member| member.week).map(|it| it + " this week");
    let places = words::list(today.into_iter().chain(week));
    if places.is_empty() { count(members.len(), "member") } else { words::capitalised(&places) }
}

/// `is_brief` leaves out each game's result.
pub fn table(own: &Membership, members: &[Member], games: &[GameInfo], is_brief: bool) -> String {
    let all = ranked(own, members, |member| Score::of(&member.day));
    let is_own = |it: &Ranked<'_>| it.member.number == own.own_number;
    let name = |it: &Ranked<'_>| if is_own(it) { "you".to_owned() } else { it.member.name.clone() };
    let mut text = format!("{}, today.", own.pack.name);
    for (nth, it) in all.iter().enumerate() {
        let Some(ordinal) = it.ordinal().filter(|_| nth < MOST_READ || is_own(it)) else {
            continue;
        };
        let solves = games.iter().filter_map(|game| {
            let result = it.member.result(game.slug).filter(|result| result.is_solve())?;
            let is_timed = own.pack.time_counts() && result.aid != Aid::Untimed;
            let time = if is_timed { format!(" in {}", spoken(result.ms)) } else { String::new() };
            Some(format!(
                "{}{time}{}",
                game.name,
                if result.aid.is_none() { "" } else { " with help" }
            ))
        });
        let points = count(it.score.points() as usize, "point");
        text += &format!(" {}, {}, {points}", words::capitalised(&ordinal), name(it));
        text += &if is_brief { ".".to_owned() } else { format!(": {}.", words::list(solves)) };
    }
    let waiting: Vec<String> = all.iter().filter(|it| it.place.is_none()).map(name).collect();
    if !waiting.is_empty() {
        text += &format!(" Not yet: {}.", words::short_list(waiting, 4));
    }
    let week = place(own, members, |member| member.week);
    text + &week.map(|place| format!(" This week you are {place}.")).unwrap_or_default()
}
