//! A POST to a board: read the form as an action, apply it, save, and redirect.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::IntoResponse;

use super::action_form::ActionForm;
use super::board_page::{self, Status};
use super::onward::next_board;
use super::report::Report;
use crate::paths::BoardId;
use crate::play::Attempt;
use crate::play::action::{Action, Circumstances, Done, NeedsSolver};
use crate::play::notice::Notice;
use crate::play::outcome::{self, Outcome};
use crate::puzzle::command::{Enquiry, Misread};
use crate::puzzle::style::Style;
use crate::templates::dynamic::GameInfo;
use crate::templates::focus::Focus;
use crate::templates::play::Held;
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::Fields;
use crate::web::state::attempt_storage::{LoadedAttempt, MOST_ROUNDS, SaveReason};
use crate::web::state::board::Board;
use crate::web::state::game::GameState;
use crate::web::state::visitor::Visitor;
use crate::web::state::workers::Lane;

pub async fn act(
    State(game): State<Arc<GameState>>,
    id: BoardId,
    mut visitor: Visitor,
    form: Fields,
) -> PageResult {
    let board = Board::find(&game, &visitor, id).await?;
    let request =
        match ActionForm::read(&form, board.puzzle(), &mut visitor.prefs, visitor.is_script) {
            Ok(request) => Arc::new(request),
            Err(error) => {
                let loaded = LoadedAttempt::load(&visitor, &board, form.get("at")).await?;
                return Err(board.with_link_back(error, &loaded.query(&visitor, None)));
            }
        };
    if matches!(request.action, Action::Away | Action::Back) {
        return note_visibility(&visitor, &board, &request).await;
    }
    visitor.prefs.last_game = Some(game.slug);
    let Played { before, loaded, notice } = play(&visitor, &board, &request, &form).await?;
    if let Ok(Notice::Set { key, value }) = notice {
        visitor.prefs.set(key, value);
    }
    if loaded.player().is_some() {
        visitor.renew().await;
        visitor.or_default(visitor.store_changed_settings().await);
    }
    // To play on is an answer too. Only a cookie keeps it, since a URL would grow by it.
    let has_played_on = visitor.brought_cookie && board.task.is_none() && before.revision() > 0;
    for setting in game.settings.iter().filter(|it| has_played_on && it.is_asked_once()) {
        visitor.prefs.settings.confirm(setting);
    }
    let held = form
        .get("has")
        .filter(|_| visitor.is_script)
        .map(|hashes| Held { hashes, attempt: &before });
    let notice = match notice {
        Ok(Notice::Go(onward)) => {
            match next_board(&game, &visitor, &board, &loaded.attempt, onward) {
                Ok(path) if visitor.is_script => {
                    return Ok(visitor.with_prefs(
                        (StatusCode::NO_CONTENT, [("pawzles-go", path)]).into_response(),
                    ));
                }
                Ok(path) => return Ok(visitor.redirect(&path)),
                Err(why) => Err(Misread(why.to_owned())),
            }
        }
        notice => notice,
    };
    match notice {
        Ok(notice) => {
            let is_solved = board.puzzle().is_solved(&loaded.attempt.marks());
            let ends_a_drill =
                board.is_drill() && loaded.attempt.is_finished() && !before.is_finished();
            let focus = match request.focus(notice, is_solved) {
                focus if ends_a_drill && focus != Focus::CommandBox => Focus::NextDrill,
                focus => focus,
            };
            let notice = match request.step {
                Some(_) => said(&game, &form, &loaded.attempt).unwrap_or(Notice::Stale),
                None => repeated(&game, notice, &form, &loaded.attempt),
            };
            let report = Report {
                notice: Some(notice),
                was_typed: focus == Focus::CommandBox,
                ticked: request.ticked.clone(),
                step: request.step.unwrap_or_default(),
            };
            respond(&game, &visitor, &board, loaded, &report, &focus, held).await
        }
        Err(Misread(message)) => {
            let assurance = Style::of(&visitor.prefs.settings).pick(" Nothing changed.", "");
            let said = repeated(&game, Notice::Enquiry(Enquiry::Repeat), &form, &loaded.attempt);
            let outcome = Outcome { notice: Some(said), ..outcome::plain(message + assurance) };
            let report = &Report { was_typed: true, ..Report::default() };
            let status = Status { outcome, misread: form.get("command"), report, held };
            Ok(visitor
                .with_prefs(board_page::render(&game, &visitor, &board, &loaded, status).await))
        }
    }
}

/// The notice of the form's page, if the attempt has not changed since.
fn said(game: &GameInfo, form: &Fields, attempt: &Attempt) -> Option<Notice> {
    let is_current = |said: &&str| Notice::revision_of(said) == Some(attempt.revision());
    game.read_notice(form.get("said").filter(is_current)?)
}

/// Answers “repeat” with what the form's page said.
fn repeated(game: &GameInfo, notice: Notice, form: &Fields, attempt: &Attempt) -> Notice {
    match notice {
        Notice::Enquiry(Enquiry::Repeat) => said(game, form, attempt).unwrap_or(notice),
        _ => notice,
    }
}

struct Played {
    before: Attempt,
    loaded: LoadedAttempt,
    notice: Result<Notice, Misread>,
}

/// Takes the action and saves the attempt. The loser of a race loads again and repeats.
async fn play(
    visitor: &Visitor,
    board: &Arc<Board>,
    request: &Arc<ActionForm>,
    form: &Fields,
) -> Result<Played, PageError> {
    for _ in 0..MOST_ROUNDS {
        let mut loaded = LoadedAttempt::load(visitor, board, form.get("at")).await?;
        if loaded.kept_own_game {
            return Ok(Played {
                before: loaded.attempt.clone(),
                loaded,
                notice: Ok(Notice::OwnGame),
            });
        }
        let Done { mut attempt, notice } = take(visitor, board, request, &loaded).await?;
        if loaded.has_merged {
            attempt.merged = loaded.attempt.merged;
        }
        let before = std::mem::replace(&mut loaded.attempt, attempt);
        loaded.fill_in(board);
        if loaded.save(visitor, board, SaveReason::Play { nonce: form.get("nonce") }).await? {
            return Ok(Played { before, loaded, notice });
        }
    }
    Err(board.with_link_back(PageError::busy(), ""))
}

/// Applies the action on this thread or, if it needs a solver, on a worker. If no worker is to be
/// had, a move in an exercise is made without its verdict.
async fn take(
    visitor: &Visitor,
    board: &Arc<Board>,
    request: &Arc<ActionForm>,
    loaded: &LoadedAttempt,
) -> Result<Done, PageError> {
    let mut attempt = loaded.attempt.clone();
    attempt.tool = request.tool.unwrap_or(attempt.tool);
    attempt.viewpoint = request.viewpoint.unwrap_or(attempt.viewpoint);
    let (seen, now) = (loaded.seen(request.rev), visitor.site.now());
    let settings = board.settings(&visitor.prefs.settings);
    let forgets_reveal = board.forgets_reveal(visitor.streak_day());
    let (own_board, request) = (board.clone(), request.clone());
    let take_with = Arc::new(move |has_solver: bool, judges_moves| {
        let circumstances = Circumstances {
            start: &own_board.start,
            exercise: own_board.exercise,
            judges_moves,
            settings: &settings,
            seen,
            request: request.hash,
            viewing: request.viewing,
            now,
            forgets_reveal,
        };
        match has_solver {
            true => own_board.puzzle().take_with_solver(circumstances, &attempt, &request.action),
            false => own_board.puzzle().take(circumstances, &attempt, &request.action),
        }
    });
    if let Ok(done) = take_with(false, true) {
        return Ok(done);
    }
    let with_solver = async {
        board.study(visitor).await?;
        let take_with = take_with.clone();
        let done = visitor.site.workers.run(Lane::Playing, move || take_with(true, true));
        done.await?.map_err(|NeedsSolver| PageError::fault("an action found no study"))
    };
    let done =
        with_solver.await.or_else(|error| take_with(false, false).map_err(|NeedsSolver| error));
    done.map_err(|error| board.with_link_back(error, &loaded.query(visitor, None)))
}

/// The script says that the page has been hidden or shown. Only a saved clock can take note of it.
async fn note_visibility(
    visitor: &Visitor,
    board: &Arc<Board>,
    request: &Arc<ActionForm>,
) -> PageResult {
    for _ in 0..MOST_ROUNDS {
        let mut loaded = LoadedAttempt::load(visitor, board, None).await?;
        if loaded.player().is_none() || !loaded.is_saved() {
            break;
        }
        loaded.attempt = take(visitor, board, request, &loaded).await?.attempt;
        match loaded.save(visitor, board, SaveReason::Bookkeeping).await? {
            true if loaded.is_saved() => return Ok(StatusCode::NO_CONTENT.into_response()),
            true => break,
            false => {}
        }
    }
    // The script then keeps its count of the time out of view for the next action.
    Ok((StatusCode::NO_CONTENT, [("pawzles-clock", "unsaved")]).into_response())
}

/// A redirect to the next page or, to save the script a round trip, that page itself.
async fn respond(
    game: &GameState,
    visitor: &Visitor,
    board: &Board,
    loaded: LoadedAttempt,
    report: &Report,
    focus: &Focus,
    held: Option<Held<'_>>,
) -> PageResult {
    if visitor.is_script && !loaded.awaits_cookie() {
        let page = board_page::tell(game, visitor, board, &loaded, report, held).await?;
        return Ok(visitor
            .with_prefs(board_page::for_script(page, visitor, board, &loaded, report, focus)));
    }
    let mut notice_query = report.query(loaded.attempt.revision()).unwrap_or_default();
    if visitor.is_script {
        // The script cannot see a redirect's fragment.
        notice_query += &format!("&focus={focus}");
    }
    Ok(visitor
        .redirect(&focus.at(&(board.path.clone() + &loaded.query(visitor, Some(notice_query))))))
}
