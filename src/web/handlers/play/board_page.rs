//! Gathering what a board's page shows.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::content::lessons::Text;
use crate::play::notice::Notice;
use crate::play::outcome::{self, Outcome};
use crate::play::{Attempt, daily};
use crate::store::random_id;
use crate::templates::boards::Draw;
use crate::templates::layout::Chrome;
use crate::templates::play::{Celebration, DailyNote, Link, OrderForm, PlayPage};
use crate::web::handlers::order_form::read_order;
use crate::web::http::error::Answer;
use crate::web::http::response::page_with;
use crate::web::state::attempt_storage::{self, Kept, Occasion};
use crate::web::state::board::{Board, Goal, Place};
use crate::web::state::game::Hall;
use crate::web::state::lessons::Shelfmark;
use crate::web::state::spoilers::has_solved;
use crate::web::state::visitor::Visit;
use crate::web::state::workers::Lane;

pub struct Showing<'a> {
    pub outcome: Outcome,
    /// A typed line that could not be read.
    pub misread: Option<&'a str>,
}

pub fn was_typed(visit: &Visit) -> bool {
    visit.query.get("typed").is_some()
}

/// Tells the script the page's address, and which element takes the focus.
pub fn for_script<G: Draw>(
    page: Response,
    visit: &Visit,
    board: &Board<G>,
    kept: &Kept,
    focus: &str,
) -> Response {
    let location = format!("{}{}#{focus}", board.path, kept.query(visit, None));
    ([(header::CONTENT_LOCATION, location)], page).into_response()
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
    let outcome = match notice.filter(|&notice| outcome::needs_solver(notice, &kept.attempt)) {
        Some(notice) => {
            let with_solver = async {
                let (prepared, attempt) = (board.study(visit).await?, kept.attempt.clone());
                let tell =
                    move || outcome::tell_with_solver(&prepared, &attempt, notice, &settings);
                visit.site.workers.run(Lane::Playing, tell).await
            };
            with_solver
                .await
                .map_err(|problem| board.back_from(problem, &kept.query(visit, None)))?
        }
        None => {
            let study = board.cached.studied().map(|prepared| &prepared.study);
            outcome::tell::<G>(board.puzzle(), study, &kept.attempt, notice, &settings)
        }
    };
    Ok(render(hall, visit, board, kept, Showing { outcome, misread: None }).await)
}

pub async fn render<G: Draw>(
    hall: &Hall<G>,
    visit: &Visit,
    board: &Board<G>,
    kept: &Kept,
    Showing { outcome, misread }: Showing<'_>,
) -> Response {
    board.study_later(&visit.site);
    let is_solved = G::is_solved(board.puzzle(), &kept.attempt.marks());
    let is_tutorial = matches!(board.place, Place::Exercise(Shelfmark::Rules));
    let is_withheld =
        hall.is_todays_daily(&board.key).await && !has_solved(visit, board, kept).await;
    let page = PlayPage::<G> {
        puzzle: board.puzzle(),
        study: board.cached.studied().map(|prepared| &prepared.study),
        code: &board.cached.code,
        class: &board.class(&kept.attempt),
        goal: board.goal(&kept.attempt),
        attempt: &kept.attempt,
        outcome: &outcome,
        now: visit.site.now(),
        heading: &board.heading,
        tab: board.tab,
        path: &board.path,
        query: &kept.query(visit, None),
        fallback: &kept.carried(visit),
        nonce: (!visit.brought_cookie).then(random_id),
        warning: kept.warning(visit),
        is_saved: kept.is_saved(),
        offers_save: !kept.is_saved() && kept.player().is_some(),
        misread,
        was_typed: misread.is_some() || was_typed(visit),
        celebration: if is_solved {
            Some(celebration(hall, visit, board, kept).await)
        } else {
            None
        },
        daily: daily_note(visit, board, kept).await,
        lesson: lesson(hall, board),
        work: board.work(),
        offers_spoilers: !is_withheld,
        order: OrderForm { error: None, ..read_order::<G>(&visit.query, &visit.prefs) },
        article: board.lesson.as_ref().filter(|_| is_tutorial).map(|lesson| &lesson.article),
    };
    let status = if misread.is_some() { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::OK };
    let settings = &board.settings(&visit.prefs.settings);
    page_with(status, page.render(&Chrome { settings, warning: None, ..visit.chrome() }))
}

async fn daily_note<G: Draw>(visit: &Visit, board: &Board<G>, kept: &Kept) -> Option<DailyNote> {
    let Place::Daily(day) = board.place else { return None };
    let (site, today) = (&visit.site, visit.site.today());
    let solved = match kept.player() {
        Some(player) => visit.or_default(site.store.solved_dailies(player, G::SLUG).await),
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
        Some(player) if board.goal(&kept.attempt) == Goal::Record => (
            visit
                .or_default(store.best_at(attempt_storage::key(player, board)).await)
                .unwrap_or_default(),
            visit.or_default(store.best_in_class(player, slug, &board.class(&kept.attempt)).await),
        ),
        _ => Default::default(),
    };
    if kept.attempt.finish.is_some_and(|finish| finish.new_best.is_some()) && !visit.is_prefetch {
        let announce = |attempt: &mut Attempt| {
            attempt.finish.as_mut().and_then(|finish| finish.new_best.take()).is_some()
        };
        // If this fails, the news is only told twice.
        let _ = Kept::amend(visit, board, Occasion::Bookkeeping, announce).await;
    }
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
