//! Gathering what a daily's page says of the round.

use chrono::NaiveDate;

use crate::paths::{self, BoardId, Tab};
use crate::play::progress::{self, Kind};
use crate::play::record::Aid;
use crate::play::round::{DailyResult, Round};
use crate::puzzle::words::capitalised;
use crate::templates::pages::archive::next_daily;
use crate::templates::paw::paw;
use crate::templates::play::{Comparison, DailyNote, Link, Standing};
use crate::templates::results::{day_name, streak_to_save};
use crate::web::handlers::packs::tables;
use crate::web::state::board::Board;
use crate::web::state::site::GAMES;
use crate::web::state::visitor::Visitor;

/// `class` is that of a board which is solved.
pub async fn gather(visitor: &Visitor, board: &Board, class: Option<&str>) -> Option<DailyNote> {
    let BoardId::Daily(day) = board.id else { return None };
    let round = visitor.round().await;
    let mut standing = None;
    if let Some(class) = class {
        let results = visitor.daily_results(day..=day).await;
        let solved = GAMES.iter().filter_map(|game| results.solve(game.slug, day)).count();
        standing = Some(Standing {
            paw: paw(&GAMES, &results, day),
            toes: (solved, GAMES.len()),
            comparison: comparison(board, visitor, results.of(board.game.slug, day), class).await,
            places: tables::places(visitor, board.game.slug, day).await,
            next: next(&round, board.game.slug, day),
        });
    }
    let open_day = round.open_day(board.game.slug).filter(|&open| open != day).map(|open| {
        let name = capitalised(&day_name(open, round.today));
        (format!("{name}’s puzzle"), paths::daily(board.game.slug, open))
    });
    Some(DailyNote {
        next_daily: next_daily(visitor.prefs.zone, visitor.site.now()),
        streak: round.streak(board.game.slug),
        streak_to_save: match open_day {
            Some(_) => streak_to_save(&round, board.game.slug, "puzzle"),
            None => Default::default(),
        },
        open_day,
        has_public_answer: visitor.is_answer_public(day),
        standing,
    })
}

/// The first of today's that is unfinished, going round from the game after this one. The last of
/// another day's round leads to that round, where it can be shared.
fn next(round: &Round, slug: &str, day: NaiveDate) -> Link {
    if day != round.today && GAMES.iter().all(|game| round.results.of(game.slug, day).is_some()) {
        return (
            format!("{}’s results", capitalised(&day_name(day, round.today))),
            paths::round(day),
        );
    }
    let after = GAMES.iter().position(|game| game.slug == slug).map_or(0, |at| at + 1);
    let mut others = (GAMES.iter().cycle().skip(after).take(GAMES.len()))
        .filter(|game| game.slug != slug || day != round.today);
    match others.find(|game| round.todays(game.slug).is_none()) {
        Some(game) => (format!("Next: {}", game.name), paths::tab(game.slug, Tab::Daily)),
        None => ("Today’s results".to_owned(), paths::HOME.to_owned()),
    }
}

/// Only a first solve with no help is compared. Also returns its time.
async fn comparison(
    board: &Board,
    visitor: &Visitor,
    result: Option<&DailyResult>,
    class: &str,
) -> Option<(u64, Comparison)> {
    let (store, player) = (&visitor.site.store, visitor.known_player().await?);
    let own = result.filter(|own| own.aid == Aid::Unaided)?;
    let crowd = visitor.or_default(store.crowd(own).await);
    if let Some(percent) = crowd.percent_slower() {
        return Some((own.ms, Comparison::Crowd { percent, others: crowd.others }));
    }
    let (kind, times) =
        (Kind::of(class)?, visitor.or_default(store.times(player, board.game.slug).await));
    let alike = times.iter().filter(|time| time.sets_a_best && Kind::of(&time.class) == Some(kind));
    Some((
        own.ms,
        Comparison::OwnMedian(progress::median(alike.filter(|time| time.board != board.key))?),
    ))
}
