//! The home page, and the list of games to resume.

use axum::extract::State;
use axum::response::Response;

use super::dyn_game::Games;
use super::settings::board_path;
use crate::paths;
use crate::store::{AttemptKey, Listed};
use crate::templates::focus::Focus;
use crate::templates::pages::home;
use crate::templates::pages::resume::ResumeList;
use crate::templates::pages::today::{Daily, TodayPage};
use crate::web::http::error::PageResult;
use crate::web::http::form::Fields;
use crate::web::http::response::page;
use crate::web::state::site::{GAMES, game_info};
use crate::web::state::visitor::Visitor;

const MOST_TO_RESUME: usize = 6;

pub async fn home(State(games): State<Games>, visitor: Visitor) -> Response {
    let mut previews = Vec::new();
    for game in games.iter() {
        previews.push(game.preview(visitor.today()).await);
    }
    let Some(player) = visitor.known_player().await else {
        let classes: Vec<_> = previews.into_iter().map(|preview| Some(preview?.1)).collect();
        return page(home::render(&visitor.context(), visitor.today(), &classes));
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
    let midnight = || format!("Your day now ends at {}.", visitor.prefs.zone.midnight());
    let shown = TodayPage {
        round: &visitor.round().await,
        dailies: &dailies,
        resume: resume_list(&visitor, begun, paths::HOME),
        status: visitor.query.get("saved").map(|_| midnight()),
    };
    page(shown.render(&visitor.context()))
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
