//! The home page, and the list of games to resume.

use axum::extract::State;

use super::settings::board_path;
use crate::paths;
use crate::play::daily::FIRST_DAY;
use crate::play::zone;
use crate::store::{AttemptKey, Listed};
use crate::templates::focus::Focus;
use crate::templates::pages::home;
use crate::templates::pages::resume::ResumeList;
use crate::templates::pages::today::{Daily, TodayPage};
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::Fields;
use crate::web::http::response::page;
use crate::web::state::game::Games;
use crate::web::state::site::{GAMES, game_info};
use crate::web::state::visitor::Visitor;

const MOST_TO_RESUME: usize = 6;

pub async fn home(State(games): State<Games>, visitor: Visitor) -> PageResult {
    let (today, player) = (visitor.today(), visitor.known_player().await);
    let is_out = |day: &_| (FIRST_DAY..=zone::latest_today(visitor.site.now())).contains(day);
    let day = match visitor.query.get("day").filter(|_| player.is_some()) {
        None => today,
        Some(text) => paths::parse_day(text).filter(is_out).ok_or_else(|| {
            PageError::not_found(format!(
                "That day has no round. They run from {FIRST_DAY} to {today}."
            ))
            .with_link("Today’s puzzles", paths::HOME)
        })?,
    };
    let mut previews = Vec::new();
    for game in games.iter() {
        previews.push(game.preview(day).await);
    }
    let midnight = || format!("Your day now ends at {}.", visitor.prefs.zone.midnight());
    let status = visitor.query.get("saved").map(|_| midnight());
    let Some(player) = player else {
        let classes: Vec<_> = previews.into_iter().map(|preview| Some(preview?.1)).collect();
        return Ok(page(home::render(
            &visitor.context(),
            today,
            &classes,
            visitor.prefs.zone,
            status,
        )));
    };
    let begun = visitor.site.store.in_progress(player, MOST_TO_RESUME + GAMES.len()).await;
    let mut begun = visitor.or_default(begun);
    let mut dailies = Vec::new();
    for (game, (code, class)) in GAMES.iter().zip(previews.into_iter().map(Option::unzip)) {
        let listed = begun.len();
        begun.retain(|row| row.game != game.slug || Some(&row.board) != code.as_ref());
        dailies.push(Daily { class, is_begun: begun.len() < listed });
    }
    begun.truncate(MOST_TO_RESUME);
    let round = &visitor.round().await;
    let of_another_day =
        if day == today { None } else { Some(visitor.daily_results(day..=day).await) };
    let shown = TodayPage {
        round,
        day,
        results: of_another_day.as_ref().unwrap_or(&round.results),
        dailies: &dailies,
        resume: resume_list(&visitor, begun, paths::HOME),
        status,
    };
    Ok(page(shown.render(&visitor.context())))
}

pub fn resume_list<'a>(visitor: &'a Visitor, games: Vec<Listed>, path: &'a str) -> ResumeList<'a> {
    let dismissed = visitor.query.get("dismissed").and_then(board_path);
    ResumeList { games, dismissed, path, zone: visitor.prefs.zone, now: visitor.site.now() }
}

/// Nothing is deleted, so it needs no token and no second thought.
pub async fn dismiss(visitor: Visitor, form: Fields) -> PageResult {
    let named = form.get("game").and_then(|value| value.split_once('/'));
    let named = named.filter(|(game, board)| game_info(game).is_some() && !board.contains('\0'));
    let mut dismissed = None;
    if let (Some(player), Some((game, board))) = (visitor.player().await?, named) {
        dismissed = visitor.site.store.dismiss(AttemptKey { player, game, board }).await?;
    }
    let back = if form.get("back") == Some(paths::ME) { paths::ME } else { paths::HOME };
    let query = paths::query([dismissed.map(|path| format!("dismissed={path}"))]);
    Ok(visitor.redirect(&Focus::Resume.at(&format!("{back}{query}"))))
}
