//! The reading pages: rules, tips and help.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;

use crate::content::lessons::Text;
use crate::templates::boards::Draw;
use crate::templates::pages::{help, reading};
use crate::web::handlers::play::show::show;
use crate::web::http::error::{Answer, Problem};
use crate::web::http::response::reading_page;
use crate::web::state::board::Place;
use crate::web::state::game::Hall;
use crate::web::state::lessons::Shelfmark;
use crate::web::state::site::listing;
use crate::web::state::visitor::Visit;

pub async fn rules(visit: Visit) -> Response {
    reading_page(reading::contents(&visit.chrome(), false))
}

pub async fn tips(visit: Visit) -> Response {
    reading_page(reading::contents(&visit.chrome(), true))
}

pub async fn help(visit: Visit) -> Answer {
    let text = Text::load("help").ok_or_else(|| Problem::fault("help.md is missing"))?;
    Ok(reading_page(help::render(&visit.chrome(), text)))
}

async fn read<G: Draw>(hall: Arc<Hall<G>>, visit: Visit, mark: Shelfmark) -> Answer {
    let lesson = hall.library.lesson(&hall.site.workers, mark).await?;
    let tab = match mark {
        Shelfmark::Rules if lesson.exercise.is_some() => {
            return show(State(hall), Place::Exercise(mark), visit).await;
        }
        Shelfmark::Rules => "/rules",
        _ => "/tips",
    };
    let game = listing(G::SLUG).ok_or_else(|| Problem::fault("the game is not registered"))?;
    Ok(reading_page(reading::render(&visit.chrome(), game, tab, lesson.text, &lesson.article)))
}

pub async fn game_rules<G: Draw>(State(hall): State<Arc<Hall<G>>>, visit: Visit) -> Answer {
    read(hall, visit, Shelfmark::Rules).await
}

pub async fn game_tips<G: Draw>(State(hall): State<Arc<Hall<G>>>, visit: Visit) -> Answer {
    read(hall, visit, Shelfmark::Tips).await
}

pub async fn tip<G: Draw>(
    State(hall): State<Arc<Hall<G>>>,
    Path(slug): Path<String>,
    visit: Visit,
) -> Answer {
    read(hall, visit, Shelfmark::of_tip::<G>(&slug)?).await
}
