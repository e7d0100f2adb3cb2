//! A POST to a board: read the form as an action, apply it, save, and redirect.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;

use super::board::{Board, Place};
use super::form::{Fields, number};
use super::hall::Hall;
use super::keeping::{Home, Kept};
use super::limits::Costly;
use super::prefs::{Prefs, is_word};
use super::problem::{Answer, Problem};
use super::show::{Showing, news, render, tell};
use super::visit::Visit;
use crate::play::action::{Action, Turn};
use crate::play::notice::Notice;
use crate::play::{daily, outcome};
use crate::puzzle::command::{Control, Misread};
use crate::puzzle::words::quoted;
use crate::templates::boards::Draw;

/// In each round of a race one request wins, so this many at once all count.
const MOST_ROUNDS: usize = 100;

/// Each button's value, what it does, and the id that takes the focus afterwards.
const BUTTONS: &[(&str, Action, &str)] = &[
    ("undo", Action::Control(Control::Undo), "undo"),
    ("redo", Action::Control(Control::Redo), "redo"),
    ("hint", Action::Control(Control::Hint), "answer"),
    ("explain", Action::Control(Control::Explain), "answer"),
    ("apply", Action::Control(Control::Apply), "apply"),
    ("check", Action::Control(Control::Check), "answer"),
    ("locate", Action::Control(Control::Locate), "answer"),
    ("restart", Action::Control(Control::Restart), "board"),
    ("pause", Action::Control(Control::Pause), "resume"),
    ("resume", Action::Control(Control::Resume), "board"),
    ("keep", Action::Control(Control::Status), "board"),
    ("save", Action::Control(Control::Status), "board"),
    ("solution", Action::AskToReveal, "answer"),
    ("reveal", Action::Reveal, "answer"),
    ("rewind", Action::Rewind, "undo"),
    ("tool", Action::ChooseTool, "board"),
    ("away", Action::Away, ""),
    ("back", Action::Back, ""),
];

struct Request {
    action: Action,
    focus: String,
    /// The tool that the form's radio group shows.
    tool: Option<usize>,
    /// A form with no revision is taken to be up to date.
    seen: Option<u32>,
}

impl Request {
    fn read<G: Draw>(
        form: &Fields,
        puzzle: &G::Puzzle,
        prefs: &mut Prefs,
    ) -> Result<Self, Problem> {
        let refuse = |value: &str, what: &str| {
            Problem::unreadable(format!("{} is not {what}. The board is unchanged.", quoted(value)))
        };
        let tool = |field| {
            let index = |key| G::TOOLS.iter().position(|tool| tool.key == key);
            form.get(field).map(|key| index(key).ok_or_else(|| refuse(key, "a tool"))).transpose()
        };
        let target =
            |value| G::target(puzzle, value).ok_or_else(|| refuse(value, "a cell of this board"));
        let (action, focus) = if let Some(value) = form.get("cell") {
            let target = target(value)?;
            (Action::Press { target, tool: tool("with")? }, G::anchor(puzzle, target))
        } else if let Some(line) = form.get("command") {
            (Action::Line(line.to_owned()), "command".to_owned())
        } else if let Some(value) = form.get("set") {
            match value.split('.').collect::<Vec<_>>()[..] {
                [key, value, id] if is_word(id) && prefs.set(key, value) => {
                    (Action::Look(None), id.to_owned())
                }
                _ => return Err(refuse(value, "a setting")),
            }
        } else if let Some(value) = form.get("view") {
            let parts = value.split_once('.').filter(|(_, id)| is_word(id));
            let parts = parts.and_then(|(number, id)| Some((number.parse::<u16>().ok()?, id)));
            let (viewpoint, id) = parts.ok_or_else(|| refuse(value, "a view"))?;
            (Action::Look(Some(viewpoint.into())), id.to_owned())
        } else if let Some(value @ ("cross" | "uncross")) = form.get("action") {
            let mut targets = form.all("mark").map(target).collect::<Result<Vec<_>, _>>()?;
            targets.sort_unstable();
            targets.dedup();
            (Action::Sweep { targets, on: value == "cross" }, value.to_owned())
        } else if let Some(value) = form.get("action") {
            let button = BUTTONS.iter().find(|button| button.0 == value);
            let (_, action, focus) = button.ok_or_else(|| refuse(value, "an action"))?;
            (action.clone(), (*focus).to_owned())
        } else {
            return Err(Problem::unreadable(
                "The form names no cell or action. The board is unchanged.",
            ));
        };
        Ok(Self { action, focus, tool: tool("tool")?, seen: number(form, "rev")? })
    }

    fn focus(&self, notice: Notice, is_solved: bool) -> &str {
        match (self.focus.as_str(), notice) {
            ("command", Notice::Answer(_) | Notice::Help) => "command",
            _ if is_solved => "solved",
            // The button was in a panel that the next page does not have.
            ("apply" | "answer", Notice::Stale) => "hint",
            ("apply", Notice::NoSolution) => "answer",
            (focus, _) => focus,
        }
    }
}

pub async fn act<G: Draw>(
    State(hall): State<Arc<Hall<G>>>,
    place: Place,
    mut visit: Visit,
    form: Fields,
) -> Answer {
    let board = Board::find(&hall, &visit, place).await?;
    let load = async |visit: &Visit| Kept::load(visit, &board, form.get("at")).await;
    let request = match Request::read::<G>(&form, &board.prepared.puzzle, &mut visit.prefs) {
        Ok(request) => Arc::new(request),
        Err(problem) => {
            let query = load(&visit).await?.query(&visit, &board, None);
            return Err(board.back_from(problem, &query));
        }
    };
    visit.prefs.last_game = Some(G::SLUG);
    let is_silent = matches!(request.action, Action::Away | Action::Back);
    for _ in 0..MOST_ROUNDS {
        let mut kept = load(&visit).await?;
        if is_silent && (kept.is_in_url || kept.home == Home::Newcomer) {
            return Ok(StatusCode::NO_CONTENT.into_response());
        }
        if kept.home == Home::Newcomer {
            visit.admit(Costly::Joining).map_err(|problem| board.back_from(problem, ""))?;
        }
        let work = {
            let (board, request, mut attempt) =
                (board.clone(), request.clone(), kept.attempt.clone());
            let (settings, now) = (board.settings(&visit.prefs.settings), visit.site.now());
            move || {
                let seen = request.seen.unwrap_or(attempt.revision);
                let (prepared, start) = (&*board.prepared, &board.start);
                attempt.tool = request.tool.unwrap_or(attempt.tool);
                let forgets_reveal = board.forgets_reveal(daily::day_of(now));
                let turn = Turn { prepared, start, settings: &settings, seen, now, forgets_reveal };
                turn.take(&mut attempt, &request.action).map(|done| (attempt, done))
            }
        };
        let done = match visit.site.workers.run_if(request.action.is_heavy(), work).await? {
            Ok((attempt, done)) => {
                kept.attempt = attempt;
                done
            }
            Err(Misread(message)) => {
                let outcome = outcome::plain(format!("{message} Nothing changed."));
                let showing = Showing { outcome, misread: form.get("command") };
                return render(&hall, &visit, &board, &kept, showing).await;
            }
        };
        if !kept.save(&visit, &board, done.solve).await {
            continue;
        }
        if is_silent {
            return Ok(StatusCode::NO_CONTENT.into_response());
        }
        if kept.player().is_some() && visit.renew().await {
            // The other cookie is renewed with it.
            visit.cookie_prefs = visit.cookie_prefs.take().map(|_| Prefs::default());
        }
        let is_solved = G::is_solved(&board.prepared.puzzle, &kept.attempt.marks());
        return answer(
            &hall,
            &visit,
            &board,
            &kept,
            done.notice,
            request.focus(done.notice, is_solved),
        )
        .await;
    }
    Err(board.back_from(Problem::busy(), ""))
}

/// A redirect to the next page or, to save the script a round trip, that page itself.
async fn answer<G: Draw>(
    hall: &Hall<G>,
    visit: &Visit,
    board: &Board<G>,
    kept: &Kept,
    notice: Notice,
    focus: &str,
) -> Answer {
    let location = |extra| format!("{}{}#{focus}", board.path, kept.query(visit, board, extra));
    if !visit.is_script {
        let news = news(notice, kept, focus == "command");
        return Ok(visit.redirect(&location(Some(news))));
    }
    let page = tell(hall, visit, board, kept, Some(notice)).await?;
    Ok(visit.with_prefs(([(header::CONTENT_LOCATION, location(None))], page).into_response()))
}
