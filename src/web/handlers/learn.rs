//! A game's first lesson. Its forms are sent by GET, since the address holds all that there is to keep.

use std::sync::Arc;

use axum::extract::State;

use crate::paths;
use crate::play::learning::{Reply, Try};
use crate::puzzle::settings::LAYOUT;
use crate::puzzle::{Fields, ToolIndex, words};
use crate::templates::dynamic::AnyPuzzle;
use crate::templates::pages::learn::LessonPage;
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::number;
use crate::web::http::response::reading_page;
use crate::web::state::game::GameState;
use crate::web::state::visitor::Reader;

pub async fn learn(State(game): State<Arc<GameState>>, Reader(mut visitor): Reader) -> PageResult {
    let (puzzle, lesson) = game.lessons.first_lesson(&game.site.workers).await?;
    let with_way_back =
        |error: PageError| error.with_link("Start the lesson", paths::learn(game.slug));
    let query = &visitor.query;
    let asked = number(query, "step").map_err(with_way_back)?.unwrap_or(1) as usize;
    let at = (asked.checked_sub(1).filter(|&at| at < lesson.steps.len()))
        .ok_or_else(|| with_way_back(PageError::not_found("The lesson has no such step.")))?;
    let layout = query.get(LAYOUT.key).filter(|_| visitor.is_looking());
    if layout.is_some_and(|layout| visitor.prefs.settings.set(&LAYOUT, layout)) {
        return Ok(visitor.redirect(&format!("{}?step={asked}", paths::learn(game.slug))));
    }
    let tried = read_try(query, &**puzzle).map_err(with_way_back)?;
    let reply = tried.and_then(|tried| puzzle.lesson_reply(lesson, at, tried));
    let at = at + usize::from(matches!(reply, Some(Reply::Right(_))));
    let page = LessonPage {
        game: &game,
        puzzle: &**puzzle,
        lesson,
        at,
        reply,
        was_typed: query.get("command").is_some(),
    };
    Ok(reading_page(page.render(&visitor.context())))
}

fn read_try<'a>(query: &'a Fields, puzzle: &dyn AnyPuzzle) -> Result<Option<Try<'a>>, PageError> {
    let Some(cell) = query.get("cell") else { return Ok(query.get("command").map(Try::Line)) };
    let refusal =
        |text, what| PageError::unreadable(format!("{} is not {what}.", words::quoted(text)));
    let target = puzzle.target(cell).ok_or_else(|| refusal(cell, "a cell of this board"))?;
    let tool = query.get("tool").map_or(Ok(0), |key| {
        puzzle
            .game()
            .tools
            .iter()
            .position(|tool| tool.key == key)
            .ok_or_else(|| refusal(key, "a tool"))
    })?;
    Ok(Some(Try::Press(target, ToolIndex(tool))))
}
