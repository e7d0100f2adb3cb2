//! The reading pages: rules, tips and help.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;

use crate::content::lessons::{Text, tip_slugs};
use crate::paths::{BoardId, LessonId, Tab};
use crate::templates::boards::Draw;
use crate::templates::pages::{help, reading};
use crate::web::handlers::play::show::show;
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::response::reading_page;
use crate::web::state::game::GameState;
use crate::web::state::lessons::no_such_tip;
use crate::web::state::site::game_info;
use crate::web::state::visitor::Visitor;

pub async fn rules(visitor: Visitor) -> Response {
    reading_page(reading::contents(&visitor.context(), false))
}

pub async fn tips(visitor: Visitor) -> Response {
    reading_page(reading::contents(&visitor.context(), true))
}

pub async fn help(visitor: Visitor) -> PageResult {
    let text = Text::load("help").ok_or_else(|| PageError::fault("help.md is missing"))?;
    Ok(reading_page(help::render(&visitor.context(), text)))
}

async fn read<G: Draw>(
    game: Arc<GameState<G>>,
    visitor: Visitor,
    lesson_id: LessonId,
) -> PageResult {
    let lesson = game.lessons.lesson(&game.site.workers, lesson_id).await?;
    let is_in_play = ["n", "s"].iter().any(|key| visitor.query.get(key).is_some());
    let tab = match lesson_id {
        LessonId::Rules if lesson.exercise.is_some() && (is_in_play || visitor.is_script) => {
            return show(State(game), BoardId::Tutorial, visitor).await;
        }
        LessonId::Rules => Tab::Rules,
        _ => Tab::Tips,
    };
    let game = game_info(G::SLUG).ok_or_else(|| PageError::fault("the game is not registered"))?;
    Ok(reading_page(reading::render(&visitor.context(), game, tab, lesson.text, &lesson.article)))
}

pub async fn game_rules<G: Draw>(
    State(game): State<Arc<GameState<G>>>,
    visitor: Visitor,
) -> PageResult {
    read(game, visitor, LessonId::Rules).await
}

pub async fn game_tips<G: Draw>(
    State(game): State<Arc<GameState<G>>>,
    visitor: Visitor,
) -> PageResult {
    read(game, visitor, LessonId::Tips).await
}

pub async fn tip<G: Draw>(
    State(game): State<Arc<GameState<G>>>,
    Path(slug): Path<String>,
    visitor: Visitor,
) -> PageResult {
    let known = tip_slugs::<G>().find(|&known| known == slug);
    read(game, visitor, LessonId::Tip(known.ok_or_else(no_such_tip::<G>)?)).await
}
