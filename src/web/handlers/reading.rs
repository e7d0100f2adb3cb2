//! The reading pages: rules, tips and help; and the way from a tip to its drills.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::{IntoResponse, Redirect, Response};
use maud::{Markup, html};

use crate::content::lessons::Text;
use crate::paths::{self, BoardId, LessonId, Tab};
use crate::play::mastery::Mastery;
use crate::puzzle::drill::Drill;
use crate::templates::layout::PageContext;
use crate::templates::pages::steps::StepsPage;
use crate::templates::pages::{course, help, reading};
use crate::web::handlers::play::show::show;
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form;
use crate::web::http::rate_limit::RateLimit;
use crate::web::http::response::page;
use crate::web::state::game::GameState;
use crate::web::state::lessons::{no_drills, no_such_tip};
use crate::web::state::visitor::{Reader, Visitor};

pub async fn rules(Reader(visitor): Reader) -> Response {
    visitor.reading_page(paths::RULES, |context| reading::contents(context, None))
}

pub async fn tips(Reader(visitor): Reader) -> Response {
    let draw =
        |context: &PageContext<'_>, mastery: &Mastery| reading::contents(context, Some(mastery));
    with_standings(&visitor, paths::TIPS, draw).await
}

async fn with_standings(
    visitor: &Visitor,
    path: &str,
    draw: impl FnOnce(&PageContext<'_>, &Mastery) -> Markup,
) -> Response {
    let Some(player) = visitor.known_player().await else {
        return visitor.reading_page(path, |context| draw(context, &Mastery::default()));
    };
    let mastery = visitor.or_default(visitor.site.store.mastery(player).await);
    page(draw(&visitor.context(), &mastery))
}

pub async fn help(Reader(visitor): Reader) -> PageResult {
    let text = Text::load("help").ok_or_else(|| PageError::fault("help.md is missing"))?;
    Ok(visitor.reading_page(paths::HELP, |context| help::render(context, text)))
}

async fn read(game: Arc<GameState>, visitor: Visitor, lesson_id: LessonId) -> PageResult {
    let lesson = game.lessons.lesson(&game.site.workers, lesson_id).await?;
    let is_in_play = ["n", "s"].iter().any(|key| visitor.query.get(key).is_some());
    let tab = match lesson_id {
        LessonId::Rules if lesson.practice().is_some() && (is_in_play || visitor.is_script) => {
            return show(State(game), BoardId::Tutorial, visitor).await;
        }
        LessonId::Rules => Tab::Rules,
        _ => Tab::Tips,
    };
    let game = game.info;
    let path = &lesson_id.path(game.slug);
    let draw = |context: &PageContext<'_>, article: &Markup| {
        reading::render(context, game, tab, lesson.text, article)
    };
    if lesson_id != LessonId::Tips {
        return Ok(visitor.reading_page(path, |context| draw(context, &lesson.article)));
    }
    let with_course = |context: &PageContext<'_>, mastery: &Mastery| {
        draw(
            context,
            &html! { (lesson.article) h2 { "The course" } (course::list(game, mastery)) (course::print_link(game)) },
        )
    };
    Ok(with_standings(&visitor, path, with_course).await)
}

pub async fn game_rules(State(game): State<Arc<GameState>>, Reader(visitor): Reader) -> PageResult {
    read(game, visitor, LessonId::Rules).await
}

pub async fn game_tips(State(game): State<Arc<GameState>>, Reader(visitor): Reader) -> PageResult {
    read(game, visitor, LessonId::Tips).await
}

pub async fn tip(
    State(game): State<Arc<GameState>>,
    Path(slug): Path<String>,
    Reader(visitor): Reader,
) -> PageResult {
    let known = game.tips().find(|&known| known == slug);
    let slug = known.ok_or_else(|| no_such_tip(&game))?;
    read(game, visitor, LessonId::Tip(slug)).await
}

/// One step of an example that has several. Its links carry the number, and nothing is kept.
pub async fn steps(
    State(game): State<Arc<GameState>>,
    Path((slug, number)): Path<(String, String)>,
    Reader(visitor): Reader,
) -> PageResult {
    let slug = game.tips().find(|&known| known == slug).ok_or_else(|| no_such_tip(&game))?;
    let lesson = game.lessons.lesson(&game.site.workers, LessonId::Tip(slug)).await?;
    let (tip, number) = (paths::tip(game.slug, slug), number.parse().unwrap_or(0));
    let step = form::number(&visitor.query, "step")?.unwrap_or(1) as usize;
    let drawn = lesson.example(number).and_then(|example| {
        StepsPage { game: game.info, title: lesson.text.title, tip: &tip, example, number }
            .render(&visitor.context(), step)
    });
    drawn.map(page).ok_or_else(|| {
        PageError::not_found("That example has no such step.").with_link("Read its page", &tip)
    })
}

/// The rules and every tip of a game on one page, to be printed.
pub async fn whole_course(
    State(game): State<Arc<GameState>>,
    Reader(visitor): Reader,
) -> PageResult {
    let mut lessons = Vec::new();
    for id in [LessonId::Rules, LessonId::Tips].into_iter().chain(game.tips().map(LessonId::Tip)) {
        lessons.push(game.lessons.lesson(&game.site.workers, id).await?);
    }
    let chapters = lessons.iter().map(|lesson| (lesson.text, lesson.body()));
    Ok(visitor.reading_page(&paths::course(game.slug), |context| {
        course::whole(context, game.info, chapters)
    }))
}

/// Leads to the lasting address of a fresh drill.
pub async fn drill(
    State(game): State<Arc<GameState>>,
    Path(slug): Path<String>,
    Reader(visitor): Reader,
) -> PageResult {
    let slug = game.technique(&slug).ok_or_else(|| no_drills(&game))?.slug;
    visitor.check_limit(RateLimit::Generating)?;
    let Drill { code, position } =
        game.drills.take(&game.site, slug).ok_or_else(PageError::busy)?;
    let path = BoardId::Drill { slug, code, position }.path(game.slug);
    Ok(Redirect::to(&(path + &paths::query([visitor.prefs_parameter()]))).into_response())
}
