//! A POST to a board: read the form as an action, apply it, save, and redirect.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;

use super::action_form::Request;
use super::board_page::{self, Showing};
use super::show;
use crate::play::action::{Action, Done, NeedsSolver, Turn};
use crate::play::notice::Notice;
use crate::play::{daily, outcome};
use crate::puzzle::command::Misread;
use crate::templates::boards::Draw;
use crate::web::http::error::{Answer, Problem};
use crate::web::http::form::Fields;
use crate::web::state::attempt_storage::{Kept, MOST_ROUNDS, Occasion};
use crate::web::state::board::{Board, Place};
use crate::web::state::game::Hall;
use crate::web::state::visitor::Visit;
use crate::web::state::workers::Lane;

pub async fn act<G: Draw>(
    State(hall): State<Arc<Hall<G>>>,
    place: Place,
    mut visit: Visit,
    form: Fields,
) -> Answer {
    let board = Board::find(&hall, &visit, place).await?;
    let request = match Request::read::<G>(&form, board.puzzle(), &mut visit.prefs, visit.is_script)
    {
        Ok(request) => Arc::new(request),
        Err(problem) => {
            let kept = Kept::load(&visit, &board, form.get("at")).await?;
            return Err(board.back_from(problem, &kept.query(&visit, None)));
        }
    };
    if matches!(request.action, Action::Away | Action::Back) {
        return note_visibility(&visit, &board, &request).await;
    }
    visit.prefs.last_game = Some(G::SLUG);
    let (kept, notice) = play(&visit, &board, &request, &form).await?;
    if kept.player().is_some() {
        visit.renew().await;
        visit.store_changed_settings().await;
    }
    match notice {
        Ok(notice) => {
            let focus = request.focus(notice, G::is_solved(board.puzzle(), &kept.attempt.marks()));
            answer(&hall, &visit, &board, kept, notice, focus).await
        }
        Err(Misread(message)) => {
            let outcome = outcome::plain(format!("{message} Nothing changed."));
            let showing = Showing { outcome, misread: form.get("command") };
            Ok(visit.with_prefs(board_page::render(&hall, &visit, &board, &kept, showing).await))
        }
    }
}

/// Takes the action and saves the attempt. The loser of a race loads again and repeats.
async fn play<G: Draw>(
    visit: &Visit,
    board: &Arc<Board<G>>,
    request: &Arc<Request>,
    form: &Fields,
) -> Result<(Kept, Result<Notice, Misread>), Problem> {
    for _ in 0..MOST_ROUNDS {
        let mut kept = Kept::load(visit, board, form.get("at")).await?;
        if kept.link_gave_way {
            return Ok((kept, Ok(Notice::OwnGame)));
        }
        let Done { mut attempt, notice } = take(visit, board, request, &kept).await?;
        if kept.has_merged {
            attempt.merged = kept.attempt.merged;
        }
        kept.attempt = attempt;
        kept.fill_in(board);
        if kept.save(visit, board, Occasion::Play { nonce: form.get("nonce") }).await? {
            return Ok((kept, notice));
        }
    }
    Err(board.back_from(Problem::busy(), ""))
}

/// On the spot, unless the action turns out to need a solver.
async fn take<G: Draw>(
    visit: &Visit,
    board: &Arc<Board<G>>,
    request: &Arc<Request>,
    kept: &Kept,
) -> Result<Done, Problem> {
    let mut attempt = kept.attempt.clone();
    attempt.tool = request.tool.unwrap_or(attempt.tool);
    let (seen, now) = (kept.seen(request.rev), visit.site.now());
    let settings = board.settings(&visit.prefs.settings);
    let (own_board, request) = (board.clone(), request.clone());
    let take_with = move |study: Option<&G::Study>| {
        let turn = Turn::<G> {
            puzzle: own_board.puzzle(),
            study,
            start: &own_board.start,
            settings: &settings,
            seen,
            request: request.hash,
            viewing: request.viewing,
            now,
            forgets_reveal: own_board.forgets_reveal(daily::day_of(now)),
        };
        turn.take(&attempt, &request.action)
    };
    if let Ok(done) = take_with(None) {
        return Ok(done);
    }
    let with_solver = async {
        let prepared = board.study(visit).await?;
        let done = visit.site.workers.run(Lane::Playing, move || take_with(Some(&prepared.study)));
        done.await?.map_err(|NeedsSolver| Problem::fault("an action found no study"))
    };
    with_solver.await.map_err(|problem| board.back_from(problem, &kept.query(visit, None)))
}

/// The script says that the page has been hidden or shown. Only a saved clock can take note of it.
async fn note_visibility<G: Draw>(
    visit: &Visit,
    board: &Arc<Board<G>>,
    request: &Arc<Request>,
) -> Answer {
    for _ in 0..MOST_ROUNDS {
        let mut kept = Kept::load_saved(visit, board).await;
        // The tutorial is on a page that is open for reading.
        let is_reading = board.lesson.is_some() && kept.attempt.revision() == 0;
        if kept.player().is_none() || visit.query.get("s").is_some() || is_reading {
            break;
        }
        kept.attempt = take(visit, board, request, &kept).await?.attempt;
        match kept.save(visit, board, Occasion::Bookkeeping).await? {
            true if kept.is_saved() => return Ok(StatusCode::NO_CONTENT.into_response()),
            true => break,
            false => {}
        }
    }
    // The script then keeps its count of the time out of view for the next action.
    Ok((StatusCode::NO_CONTENT, [("pawzles-clock", "unsaved")]).into_response())
}

/// A redirect to the next page or, to save the script a round trip, that page itself.
async fn answer<G: Draw>(
    hall: &Hall<G>,
    visit: &Visit,
    board: &Board<G>,
    kept: Kept,
    notice: Notice,
    focus: &str,
) -> Answer {
    if visit.is_script && !kept.awaits_cookie() {
        let page = board_page::tell(hall, visit, board, &kept, Some(notice)).await?;
        return Ok(visit.with_prefs(board_page::for_script(page, visit, board, &kept, focus)));
    }
    let mut news = show::news(notice, &kept, focus == "command");
    if visit.is_script {
        // The script cannot see a redirect's fragment.
        news += &format!("&focus={focus}");
    }
    Ok(visit.redirect(&format!("{}{}#{focus}", board.path, kept.query(visit, Some(news)))))
}
