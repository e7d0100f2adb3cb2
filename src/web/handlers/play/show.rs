//! A GET of a board.

use std::sync::Arc;

use axum::extract::State;
use axum::response::{IntoResponse, Redirect};

use super::board_page::{for_script, tell, was_typed};
use crate::play::Attempt;
use crate::play::notice::Notice;
use crate::templates::boards::Draw;
use crate::web::http::error::{Answer, Problem};
use crate::web::state::attempt_storage::{Kept, MOST_ROUNDS, Occasion};
use crate::web::state::board::{Board, Place};
use crate::web::state::game::Hall;
use crate::web::state::prefs::is_word;
use crate::web::state::visitor::Visit;

/// The part of a redirect's query that says what happened. The server is not sent the fragment,
/// so this also says whether that is the command box.
pub fn news(notice: Notice, kept: &Kept, was_typed: bool) -> String {
    format!("n={}{}", notice.token(kept.attempt.revision()), if was_typed { "&typed" } else { "" })
}

pub async fn show<G: Draw>(State(hall): State<Arc<Hall<G>>>, place: Place, visit: Visit) -> Answer {
    let board = Board::find(&hall, &visit, place).await?;
    let mut kept = load(&visit, &board).await?;
    let token = visit.query.get("n");
    // The page that follows a move never waits for a solver, and a game under way opens without one.
    if token.is_none() {
        match board.study(&visit).await {
            Err(problem) if kept.attempt.revision() == 0 => return Err(problem),
            _ => kept.fill_in(&board),
        }
    }
    let revision = kept.seen(token.and_then(Notice::revision_of));
    let notice = match token.and_then(Notice::read::<G>) {
        _ if kept.link_gave_way => Some(Notice::OwnGame),
        // After Back, it is about another position.
        notice => notice.filter(|_| revision == kept.attempt.revision() && !kept.has_merged),
    };
    let drops_state = visit.query.get("s").is_some() && !kept.is_in_url(&visit);
    if drops_state && visit.bears_second_redirect && !visit.is_script {
        // A browser keeps the fragment through this redirect.
        let notice = notice.map(|notice| news(notice, &kept, was_typed(&visit)));
        return Ok(
            Redirect::to(&format!("{}{}", board.path, kept.query(&visit, notice))).into_response()
        );
    }
    note_first_showing(&hall, &visit, &board, &mut kept).await?;
    let page = tell(&hall, &visit, &board, &kept, notice).await?;
    Ok(match visit.query.get("focus").filter(|&id| visit.is_script && is_word(id)) {
        Some(focus) => for_script(page, &visit, &board, &kept, focus),
        None => page,
    })
}

/// The attempt, saved first if the URL holds play of this browser's that the database lacks.
async fn load<G: Draw>(visit: &Visit, board: &Board<G>) -> Result<Kept, Problem> {
    for _ in 0..MOST_ROUNDS {
        let mut kept = Kept::load(visit, board, None).await?;
        if !kept.is_pending() || kept.save(visit, board, Occasion::Play { nonce: None }).await? {
            return Ok(kept);
        }
    }
    Err(Problem::busy())
}

/// Starts the clock of today's daily for a known player, so that a reload does not start it afresh.
async fn note_first_showing<G: Draw>(
    hall: &Hall<G>,
    visit: &Visit,
    board: &Board<G>,
    kept: &mut Kept,
) -> Result<(), Problem> {
    let is_waiting =
        |attempt: &Attempt| attempt.is_clock_running() && attempt.clock.since.is_none();
    let may_save = kept.player().is_some() && kept.is_saved() && !visit.is_prefetch;
    if may_save && is_waiting(&kept.attempt) && hall.is_todays_daily(&board.key).await {
        let start = |attempt: &mut Attempt| {
            is_waiting(attempt).then(|| attempt.clock.start(visit.site.now())).is_some()
        };
        let started = Kept::amend(visit, board, Occasion::Bookkeeping, start).await?;
        if started.is_saved() {
            *kept = started;
        }
    }
    Ok(())
}
