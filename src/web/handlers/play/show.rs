//! A GET of a board.

use std::sync::Arc;

use axum::extract::State;
use axum::response::{IntoResponse, Redirect};

use super::board_page::{for_script, tell};
use super::report::Report;
use crate::paths::BoardId;
use crate::play::Attempt;
use crate::play::notice::Notice;
use crate::puzzle::settings::LAYOUT;
use crate::templates::focus::Focus;
use crate::web::http::error::{PageError, PageResult};
use crate::web::state::attempt_storage::{LoadedAttempt, MOST_ROUNDS, SaveReason};
use crate::web::state::board::Board;
use crate::web::state::game::GameState;
use crate::web::state::spoilers;
use crate::web::state::visitor::Visitor;
use crate::web::state::workers::Lane;

pub async fn show(
    State(game): State<Arc<GameState>>,
    id: BoardId,
    mut visitor: Visitor,
) -> PageResult {
    let board = Board::find(&game, &visitor, id).await?;
    let mut loaded = load(&visitor, &board).await?;
    let layout = visitor.query.get(LAYOUT.key).filter(|_| visitor.is_looking());
    if layout.is_some_and(|layout| visitor.prefs.settings.set(&LAYOUT, layout)) {
        visitor.or_default(visitor.store_changed_settings().await);
        return Ok(visitor.redirect(&(board.path.clone() + &loaded.query(&visitor, None))));
    }
    let token = visitor.query.get("n");
    // The page that follows a move never waits for a solver, and a game under way never queues for one.
    let is_under_way = loaded.attempt.revision() > 0;
    if token.is_none() && (!is_under_way || visitor.site.workers.is_free(Lane::Studying)) {
        match board.study(&visitor).await {
            Err(error) if !is_under_way => return Err(error),
            _ => loaded.fill_in(&board),
        }
    }
    let revision = loaded.seen(token.and_then(Notice::revision_of));
    let mut report = Report::read(&game, &visitor.query);
    report.notice = match report.notice {
        _ if loaded.kept_own_game => Some(Notice::OwnGame),
        // A notice of another revision, as after Back, is about another position.
        notice => notice.filter(|_| revision == loaded.attempt.revision() && !loaded.has_merged),
    };
    let drops_state = visitor.query.get("s").is_some() && !loaded.is_in_url(&visitor);
    if drops_state && visitor.follows_second_redirect && !visitor.is_script {
        // A browser keeps the fragment through this redirect.
        let notice = report.query(loaded.attempt.revision());
        return Ok(Redirect::to(&format!("{}{}", board.path, loaded.query(&visitor, notice)))
            .into_response());
    }
    if loaded.is_from_link() && visitor.is_looking() {
        spoilers::note_help(&visitor, &board).await;
    }
    note_first_showing(&game, &visitor, &board, &mut loaded).await?;
    let page = tell(&game, &visitor, &board, &loaded, &report, None).await?;
    Ok(match visitor.query.get("focus").filter(|_| visitor.is_script).and_then(Focus::element) {
        Some(focus) => for_script(page, &visitor, &board, &loaded, &report, &focus),
        None => page,
    })
}

/// The attempt, saved first if the URL holds play of this browser's that the database lacks.
async fn load(visitor: &Visitor, board: &Board) -> Result<LoadedAttempt, PageError> {
    for _ in 0..MOST_ROUNDS {
        let mut loaded = LoadedAttempt::load(visitor, board, None).await?;
        if !loaded.is_pending()
            || loaded.save(visitor, board, SaveReason::Play { nonce: None }).await?
        {
            return Ok(loaded);
        }
    }
    Err(PageError::busy())
}

/// Starts the clock of today's daily for a known player, so that a reload does not start it afresh.
async fn note_first_showing(
    game: &GameState,
    visitor: &Visitor,
    board: &Board,
    loaded: &mut LoadedAttempt,
) -> Result<(), PageError> {
    let is_waiting =
        |attempt: &Attempt| attempt.is_clock_running() && attempt.clock.since.is_none();
    let may_save = loaded.player().is_some() && loaded.is_saved() && visitor.is_looking();
    if may_save && is_waiting(&loaded.attempt) && game.is_todays_daily(&board.key).await {
        let start = |attempt: &mut Attempt| {
            is_waiting(attempt).then(|| attempt.clock.start(visitor.site.now())).is_some()
        };
        let started = LoadedAttempt::amend(visitor, board, SaveReason::Bookkeeping, start).await?;
        if started.is_saved() {
            *loaded = started;
        }
    }
    Ok(())
}
