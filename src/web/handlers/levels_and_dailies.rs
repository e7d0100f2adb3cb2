//! A game's levels and its calendar of dailies.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::State;
use chrono::Datelike;

use crate::play::daily::{self, FIRST_DAY, Solved};
use crate::play::record::Record;
use crate::templates::boards::Draw;
use crate::templates::pages::{archive, levels};
use crate::web::handlers::play::show::show;
use crate::web::http::error::Answer;
use crate::web::http::response::page;
use crate::web::state::board::{Place, no_daily};
use crate::web::state::game::Hall;
use crate::web::state::visitor::Visit;

/// The player's records, and the number of the level that they are at.
async fn standing<G: Draw>(hall: &Hall<G>, visit: &Visit) -> (HashMap<String, Record>, usize) {
    let Some(player) = visit.known_player().await else { return (HashMap::new(), 1) };
    let store = &hall.site.store;
    let records = visit.or_default(store.records(player, G::SLUG).await);
    let last = visit
        .or_default(store.last_played(player, G::SLUG, &format!("/{}/levels/", G::SLUG)).await);
    let last = last.as_deref();
    let current = hall.ladder.current(last, |code| records.contains_key(code));
    (records, current)
}

pub async fn current_level<G: Draw>(hall: State<Arc<Hall<G>>>, visit: Visit) -> Answer {
    let (_, current) = standing(&hall, &visit).await;
    show(hall, Place::Level(current), visit).await
}

pub async fn todays_daily<G: Draw>(hall: State<Arc<Hall<G>>>, visit: Visit) -> Answer {
    show(hall, Place::Daily(visit.site.today()), visit).await
}

pub async fn levels<G: Draw>(State(hall): State<Arc<Hall<G>>>, visit: Visit) -> Answer {
    let (records, current) = standing(&hall, &visit).await;
    Ok(page(levels::render::<G>(&visit.chrome(), &hall.ladder, &records, current)))
}

pub async fn archive<G: Draw>(visit: Visit) -> Answer {
    let today = visit.site.today();
    let month = match visit.query.get("month") {
        Some(month) => daily::parse_day(&format!("{month}-01")),
        None => today.with_day(1),
    };
    let month = month.filter(|month| (FIRST_DAY..=today).contains(month)).ok_or_else(|| {
        let (first, last) = (FIRST_DAY.format("%Y-%m"), today.format("%Y-%m"));
        no_daily::<G>(format!("That month has no dailies. They run from {first} to {last}."))
    })?;
    let solved = match visit.known_player().await {
        Some(player) => visit.or_default(visit.site.store.solved_dailies(player, G::SLUG).await),
        None => Solved::default(),
    };
    Ok(page(archive::render::<G>(&visit.chrome(), month, today, &solved)))
}
