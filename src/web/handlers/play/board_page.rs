//! Gathering what a board's page shows.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::report::Report;
use super::{daily_note, solved_panel};
use crate::content::lessons::Text;
use crate::paths::{self, BoardId};
use crate::play::exercise;
use crate::play::notice::Notice;
use crate::play::outcome::{self, Highlight, Outcome, Panel, Role, Subject};
use crate::play::record::Goal;
use crate::play::steps::Step;
use crate::puzzle::command::Enquiry;
use crate::puzzle::drill::Task;
use crate::puzzle::style;
use crate::store::random_id;
use crate::templates::focus::Focus;
use crate::templates::layout::PageContext;
use crate::templates::order_form::OrderForm;
use crate::templates::play::{ExerciseNote, Held, Link, PlayPage};
use crate::web::handlers::order_form::read_order;
use crate::web::handlers::packs::tables;
use crate::web::http::error::PageResult;
use crate::web::http::response::page_with;
use crate::web::state::attempt_storage::LoadedAttempt;
use crate::web::state::board::Board;
use crate::web::state::game::GameState;
use crate::web::state::spoilers::has_solved;
use crate::web::state::visitor::Visitor;
use crate::web::state::workers::Lane;

/// A longer refusal of a press would be cut in the line over the board, so it gets a panel.
const LONGEST_REFUSAL_IN_LINE: usize = 150;

/// What the page says of the last action.
pub struct Status<'a> {
    pub outcome: Outcome,
    /// A typed line that could not be read.
    pub misread: Option<&'a str>,
    pub report: &'a Report,
    pub held: Option<Held<'a>>,
}

/// Tells the script the page's address, and which element takes the focus.
pub fn for_script(
    page: Response,
    visitor: &Visitor,
    board: &Board,
    loaded: &LoadedAttempt,
    report: &Report,
    focus: &Focus,
) -> Response {
    // A hint stays in the address, so that it is still open after Back from its tip.
    let is_hint = matches!(report.notice, Some(Notice::Nudge | Notice::Explanation));
    let hint = report.query(loaded.attempt.revision()).filter(|_| is_hint);
    let location = focus.at(&(board.path.clone() + &loaded.query(visitor, hint)));
    ([(header::CONTENT_LOCATION, location)], page).into_response()
}

/// The board, with what a notice has to say.
pub async fn tell(
    game: &GameState,
    visitor: &Visitor,
    board: &Board,
    loaded: &LoadedAttempt,
    report: &Report,
    held: Option<Held<'_>>,
) -> PageResult {
    let notice = report.notice;
    let settings = board.settings(&visitor.prefs.settings);
    let is_judged = |notice| {
        board.technique().is_some()
            && notice != Notice::Applied
            && exercise::last_move(notice, &loaded.attempt.history).is_some()
            && !board.puzzle().is_solved(&loaded.attempt.marks())
    };
    let needs_solver =
        |&notice: &Notice| outcome::needs_solver(notice, &loaded.attempt) || is_judged(notice);
    let without_solver =
        || board.puzzle().tell(&loaded.attempt, notice, &board.settings(&visitor.prefs.settings));
    let outcome = match notice.filter(needs_solver) {
        Some(notice) => {
            let with_solver = async {
                let (studied, attempt) = (board.study(visitor).await?, loaded.attempt.clone());
                let (technique, start) =
                    (board.technique().filter(|_| is_judged(notice)), board.start.clone());
                let tell = move || {
                    let task = technique.map(|technique| Task { technique, start: &start });
                    studied.tell_with_solver(&attempt, notice, &settings, task)
                };
                visitor.site.workers.run(Lane::Playing, tell).await
            };
            match with_solver.await {
                Ok(outcome) => outcome,
                // The move has been made, and only its verdict is missing.
                Err(_) if is_judged(notice) => without_solver(),
                Err(error) => return Err(board.with_link_back(error, &loaded.query(visitor, None))),
            }
        }
        None => without_solver(),
    };
    Ok(render(game, visitor, board, loaded, Status { outcome, misread: None, report, held }).await)
}

pub async fn render(
    game: &GameState,
    visitor: &Visitor,
    board: &Board,
    loaded: &LoadedAttempt,
    Status { mut outcome, misread, report, held }: Status<'_>,
) -> Response {
    board.study_later(&visitor.site);
    let is_solved = board.puzzle().is_solved(&loaded.attempt.marks());
    match board.task {
        // A drill's clock stops when its task is done.
        Some(_) if board.is_drill() && outcome.subject == Subject::Win => {
            outcome.status = "Solved. Well done!".to_owned();
        }
        Some(task) if outcome.is_greeting && !loaded.attempt.is_task_done() => {
            (outcome.status, outcome.subject) = (task.to_owned(), Subject::Task);
        }
        _ => {}
    }
    if report.notice == Some(Notice::Enquiry(Enquiry::Pack))
        && let Some(tables) = tables::read_aloud(visitor).await
    {
        outcome.status = if is_solved { format!("Solved. {tables}") } else { tables };
    }
    let is_replay = loaded.attempt.is_replay() && board.goal(&loaded.attempt) == Goal::Record;
    if is_solved && is_replay && report.notice.is_none_or(|notice| !notice.is_answer()) {
        outcome.status += " This was a replay.";
    }
    let is_refused_press =
        matches!(report.notice, Some(Notice::Refused { .. })) && !report.was_typed;
    if is_refused_press
        && outcome.status.chars().count() > LONGEST_REFUSAL_IN_LINE
        && matches!(outcome.panel, Panel::None)
    {
        outcome.panel = Panel::Reply { heading: "Nothing moved", steps: Vec::new() };
    }
    let reworded = |text: &str| board.puzzle().reworded(&visitor.prefs.settings, text);
    outcome.reword_panel(reworded);
    let dead_end =
        misread.is_none().then(|| show_dead_end(board, loaded, &mut outcome, reworded)).flatten();
    let warning = loaded.warning(visitor);
    if let Some(headline) = warning.as_ref().and_then(|warning| warning.headline) {
        let is_only_greeting = std::mem::take(&mut outcome.is_greeting) && !is_solved;
        if is_only_greeting {
            (outcome.status, outcome.subject) = (headline.to_owned(), Subject::Other);
        } else {
            outcome.status += &format!(" {headline}");
        }
    }
    outcome.status = style::finished(&outcome.status, &visitor.prefs.settings);
    let step = Step::of(&outcome, report.step);
    if step.number > 0 {
        outcome.status = style::finished(step.text.trim_end(), &visitor.prefs.settings);
    }
    if let Some(link) = step.link {
        outcome.highlight.go_to_link(link);
    }
    let is_withheld =
        game.is_todays_daily(&board.key).await && !has_solved(visitor, board, loaded).await;
    let class = &*board.class(&loaded.attempt);
    let page = PlayPage {
        puzzle: board.puzzle(),
        game,
        class,
        goal: board.goal(&loaded.attempt),
        attempt: &loaded.attempt,
        outcome: &outcome,
        step,
        dead_end,
        now: visitor.site.now(),
        heading: &board.heading,
        tab: board.id.tab(),
        path: &board.path,
        query: &loaded.query(visitor, None),
        fallback: &loaded.carried(visitor),
        nonce: (!visitor.brought_cookie).then(random_id),
        is_warning_urgent: warning.as_ref().is_some_and(|warning| warning.headline.is_some()),
        warning: warning.map(|warning| warning.text),
        is_listening: visitor.prefs.settings.is_for_listening(),
        is_text_browser: visitor.is_text_browser,
        is_saved: loaded.is_saved(),
        offers_save: !loaded.is_saved() && loaded.player().is_some(),
        misread,
        was_typed: report.was_typed,
        ticked: &report.ticked,
        held,
        solved: match is_solved {
            true => Some(
                solved_panel::gather(game, visitor, board, loaded, report.notice.is_some()).await,
            ),
            false => None,
        },
        exercise: exercise_note(visitor, board, loaded).await,
        daily: daily_note::gather(visitor, board, is_solved.then_some(class)).await,
        lesson: lesson(game, board),
        work: board.work(),
        offers_spoilers: !is_withheld,
        order: OrderForm { error: None, ..read_order(game, &visitor.query, &visitor.prefs) },
    };
    let status = if misread.is_some() { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::OK };
    let settings = &board.settings(&visitor.prefs.settings);
    page_with(status, page.render(&PageContext { settings, warning: None, ..visitor.context() }))
}

/// If a supposition can go no further, this adds that to the outcome and gives the sentence.
fn show_dead_end(
    board: &Board,
    loaded: &LoadedAttempt,
    outcome: &mut Outcome,
    reworded: impl Fn(&str) -> String,
) -> Option<String> {
    let is_free = matches!(outcome.panel, Panel::None)
        && !loaded.attempt.paused
        && outcome.notice.is_none_or(|notice| !notice.is_answer());
    board.puzzle().supposition(&loaded.attempt).filter(|_| is_free)?;
    let dead_end = board.puzzle().dead_end(&loaded.attempt.marks())?;
    let said = reworded(&dead_end.sentence());
    outcome.status += &format!(" {said}");
    outcome.highlight = Highlight::all(&dead_end.slots, Role::DeadEnd);
    Some(said)
}

/// The tips page that a level or a practice board is about.
fn lesson(game: &GameState, board: &Board) -> Option<Link> {
    let slug = match board.id {
        BoardId::Level(number) => game.levels.chapters[game.levels.level(number)?.chapter].tip,
        BoardId::Practice(slug) | BoardId::Drill { slug, .. } => slug,
        _ => return None,
    };
    let path = paths::tip(game.slug, slug);
    Some((Text::load(&path)?.title.to_owned(), path))
}

async fn exercise_note(
    visitor: &Visitor,
    board: &Board,
    loaded: &LoadedAttempt,
) -> Option<ExerciseNote> {
    let (task, technique) = (board.task?, board.technique()?);
    let standing =
        match loaded.player().filter(|_| board.is_drill() && loaded.attempt.is_finished()) {
            Some(player) => Some(
                visitor
                    .or_default(visitor.site.store.mastery(player).await)
                    .of(board.game.slug, technique.slug),
            ),
            None => None,
        };
    let next =
        paths::drills(board.game.slug, technique.slug) + &paths::query([visitor.prefs_parameter()]);
    Some(ExerciseNote { task, is_drill: board.is_drill(), standing, next })
}
