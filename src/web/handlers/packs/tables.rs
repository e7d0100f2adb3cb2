//! A pack's table: on its page, on a solved board, and for a typed `pack`.

use std::sync::Arc;

use axum::extract::Path;
use axum::http::StatusCode;
use chrono::NaiveDate;

use super::membership;
use crate::paths;
use crate::play::pack::{Member, Score, monday_of};
use crate::puzzle::style::Style;
use crate::puzzle::words::capitalised;
use crate::store::{Membership, PlayerId};
use crate::templates::pages::packs::in_words;
use crate::templates::pages::packs::tables::PackPage;
use crate::templates::play::Link;
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::response::page;
use crate::web::state::site::GAMES;
use crate::web::state::visitor::Visitor;

pub async fn show(Path(id): Path<String>, visitor: Visitor) -> PageResult {
    let status = match visitor.query.get("done") {
        Some("started") => Some("Your pack is started. Send your friends its invitation."),
        Some("joined") => Some("You have joined."),
        _ => None,
    };
    if status.is_some() && !visitor.brought_cookie {
        if let Some(player) = visitor.query.get("new").and_then(PlayerId::parse) {
            visitor.site.store.delete_unreturned(player).await?;
        }
        let message = "A pack knows its members by a cookie, and your browser refused it, so you are \
            not in the pack. Allow cookies for this site, and try again.";
        return Err(PageError::new(StatusCode::FORBIDDEN, message).with_link("Packs", paths::PACKS));
    }
    let (_, own) = membership(&visitor, &id).await?;
    let today = visitor.today();
    let first_week = monday_of(visitor.prefs.zone.today(own.pack.created_at).min(today));
    let asked_day = visitor.query.get("day");
    let day = match asked_day.or(visitor.query.get("week")).map(paths::parse_day) {
        None => today,
        Some(Some(day)) if asked_day.is_some() && (first_week..=today).contains(&day) => day,
        Some(Some(day)) if (monday_of(today)..=today).contains(&day) => today,
        Some(Some(day)) if (first_week..=today).contains(&day) => monday_of(day),
        Some(_) => {
            let message = format!(
                "The pack has no such day or week. Its tables run from {first_week} to {today}."
            );
            return Err(
                PageError::not_found(message).with_link("Back to the pack", paths::pack(&id))
            );
        }
    };
    let members = &visitor.pack_table(&own, day).await?;
    let shows_day = asked_day.is_some() || day == today;
    let shown = PackPage { own: &own, members, day, shows_day, today, first_week, status };
    Ok(page(shown.render(&visitor.context())))
}

/// Each of the visitor's packs, with its members' results at a day.
async fn own_tables(visitor: &Visitor, day: NaiveDate) -> Vec<(Membership, Arc<[Member]>)> {
    let Some(player) = visitor.known_player().await else { return Vec::new() };
    let mut tables = Vec::new();
    for own in visitor.or_default(visitor.site.store.memberships(player, None).await) {
        let members = visitor.or_default(visitor.pack_table(&own, day).await);
        tables.push((own, members));
    }
    tables
}

/// "2nd of 5 in Family" at one daily, for each pack that has someone else in it.
pub async fn places(visitor: &Visitor, game: &str, day: NaiveDate) -> Vec<Link> {
    let place = |(own, members): &(Membership, Arc<[Member]>)| {
        let place = in_words::place(own, members, |member| Score::of(member.result(game)))?;
        Some((format!("{} in {}", capitalised(&place), own.pack.name), paths::pack(&own.pack.id)))
    };
    let tables = own_tables(visitor, day).await;
    tables.iter().filter(|(_, members)| members.len() > 1).filter_map(place).collect()
}

/// `None` for a visitor who is in no pack.
pub async fn read_aloud(visitor: &Visitor) -> Option<String> {
    let is_brief = Style::of(&visitor.prefs.settings).pick(false, true);
    let tables = own_tables(visitor, visitor.today()).await;
    let read = tables.iter().map(|(own, members)| in_words::table(own, members, &GAMES, is_brief));
    read.reduce(|all, next| format!("{all} {next}"))
}
