//! A GET of a board.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};

use super::answers::withholds_spoiler;
use super::board::{Board, Place};
use super::hall::Hall;
use super::keeping::{self, Kept};
use super::library::Shelfmark;
use super::problem::Answer;
use super::site::or_default;
use super::unlimited::remembered_order;
use super::visit::{Visit, page_with};
use super::workers::Lane;
use crate::play::course::Text;
use crate::play::daily;
use crate::play::notice::Notice;
use crate::play::outcome::{self, Outcome};
use crate::templates::boards::Draw;
use crate::templates::layout::Chrome;
use crate::templates::play::{Celebration, DailyNote, Link, OrderForm, PlayPage};

pub struct Showing<'a> {
    pub outcome: Outcome,
    /// A typed line that could not be read.
    pub misread: Option<&'a str>,
}

/// The part of a redirect's query that says what happened. The server is not sent the fragment,
/// so this also says whether that is the command box.
pub fn news(notice: Notice, kept: &Kept, was_typed: bool) -> String {
    format!("n={}{}", notice.token(kept.attempt.revision), if was_typed { "&typed" } else { "" })
}

fn was_typed(visit: &Visit) -> bool {
    visit.query.get("typed").is_some()
}

pub async fn show<G: Draw>(State(hall): State<Arc<Hall<G>>>, place: Place, visit: Visit) -> Answer {
    let board = Board::find(&hall, &visit, place).await?;
    let kept = Kept::load(&visit, &board, None).await?;
    let notice =
        visit.query.get("n").and_then(|token| Notice::read::<G>(token, kept.attempt.revision));
    if visit.query.get("s").is_some() && !kept.is_in_url && visit.bears_second_redirect {
        // The cookie came back. A browser keeps the fragment through this redirect.
        let notice = notice.map(|notice| news(notice, &kept, was_typed(&visit)));
        let query = kept.query(&visit, &board, notice);
        return Ok(Redirect::to(&format!("{}{query}", board.path)).into_response());
    }
    tell(&hall, &visit, &board, &kept, notice).await
}

/// The board, with what a notice has to say.
pub async fn tell<G: Draw>(
    hall: &Hall<G>,
    visit: &Visit,
    board: &Board<G>,
    kept: &Kept,
    notice: Option<Notice>,
) -> Answer {
    let settings = board.settings(&visit.prefs.settings);
    let outcome = if notice.is_some_and(|notice| outcome::is_heavy(notice, &kept.attempt)) {
        let (prepared, attempt) = (board.prepared.clone(), kept.attempt.clone());
        let tell = move || outcome::tell(&prepared, &attempt, notice, &settings);
        visit.site.workers.run(Lane::Playing, tell).await?
    } else {
        outcome::tell(&board.prepared, &kept.attempt, notice, &settings)
    };
    render(hall, visit, board, kept, Showing { outcome, misread: None }).await
}

pub async fn render<G: Draw>(
    hall: &Hall<G>,
    visit: &Visit,
    board: &Board<G>,
    kept: &Kept,
    Showing { outcome, misread }: Showing<'_>,
) -> Answer {
    let is_solved = G::is_solved(&board.prepared.puzzle, &kept.attempt.marks());
    let is_tutorial = matches!(board.place, Place::Exercise(Shelfmark::Rules));
    let page = PlayPage {
        prepared: &board.prepared,
        attempt: &kept.attempt,
        outcome: &outcome,
        now: visit.site.now(),
        heading: &board.heading,
        tab: board.tab,
        path: &board.path,
        query: &kept.query(visit, board, None),
        fallback: &kept.carried(board),
        warning: kept.warning(),
        offers_save: kept.is_in_url && kept.player().is_some(),
        misread,
        was_typed: misread.is_some() || was_typed(visit),
        celebration: if is_solved {
            Some(celebration(hall, visit, board, kept).await)
        } else {
            None
        },
        daily: daily_note(visit, board, kept).await,
        lesson: lesson(hall, board),
        work: board.work.as_ref(),
        offers_spoiler: G::SPOILER.is_some() && !withholds_spoiler(hall, board, kept).await?,
        order: OrderForm { order: remembered_order::<G>(&visit.prefs), error: None },
        article: board.lesson.as_ref().filter(|_| is_tutorial).map(|lesson| &lesson.article),
    };
    let status = if misread.is_some() { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::OK };
    let settings = &board.settings(&visit.prefs.settings);
    Ok(page_with(status, page.render(&Chrome { settings, ..visit.chrome() })))
}

async fn daily_note<G: Draw>(visit: &Visit, board: &Board<G>, kept: &Kept) -> Option<DailyNote> {
    let Place::Daily(day) = board.place else { return None };
    let (site, today) = (&visit.site, visit.site.today());
    let solved = match kept.player() {
        Some(player) => or_default(site.store.solved_dailies(player, G::SLUG).await),
        None => daily::Solved::default(),
    };
    Some(DailyNote {
        minutes_to_next: daily::minutes_to_midnight(site.now()),
        streak: solved.streak(today),
        open_yesterday: solved.open_yesterday(today).filter(|&yesterday| yesterday != day),
        has_public_answer: daily::answer_is_public(day, today),
    })
}

/// The tips page that a level or a practice board is about.
fn lesson<G: Draw>(hall: &Hall<G>, board: &Board<G>) -> Option<Link> {
    let slug = match board.place {
        Place::Level(number) => hall.ladder.chapters[hall.ladder.level(number)?.chapter].tip,
        Place::Exercise(Shelfmark::Tip(slug)) => slug,
        _ => return None,
    };
    let path = Shelfmark::Tip(slug).path::<G>();
    Some((Text::load(&path[1..])?.title.to_owned(), path))
}

async fn celebration<G: Draw>(
    hall: &Hall<G>,
    visit: &Visit,
    board: &Board<G>,
    kept: &Kept,
) -> Celebration {
    let (store, slug) = (&visit.site.store, G::SLUG);
    let (best_here, best_in_class) = match kept.player() {
        Some(player) => (
            or_default(store.best_at(keeping::key(player, board)).await).unwrap_or_default(),
            or_default(store.best_in_class(player, slug, &board.prepared.class()).await),
        ),
        None => Default::default(),
    };
    let (text, path) = match board.place {
        Place::Level(number) if hall.ladder.level(number + 1).is_some() => {
            ("Next level", format!("/{slug}/levels/{}", number + 1))
        }
        Place::Daily(_) => ("Today’s other puzzles", "/".to_owned()),
        Place::Exercise(Shelfmark::Rules) => ("Play the levels", format!("/{slug}")),
        Place::Exercise(mark) => ("Back to the tip", mark.path::<G>()),
        _ => ("Next puzzle", format!("/{slug}/unlimited?fresh")),
    };
    let url = format!("{}{}", visit.origin, board.path);
    Celebration { best_here, best_in_class, url, next: (text.to_owned(), path) }
}
