//! A game's reading pages, each replayed through the engine and drawn once.

use std::sync::Arc;

use maud::{Markup, html};
use quick_cache::sync::Cache;
use tokio::sync::OnceCell;

use super::site::game_info;
use super::workers::{Lane, Workers};
use crate::content::first_lesson::FirstLesson;
use crate::content::lessons::{self, Block, Example, Purpose, Text};
use crate::paths::{self, LessonId, Tab};
use crate::templates::boards::Draw;
use crate::templates::pages::{course, help, reading};
use crate::web::http::error::PageError;

pub struct Lesson<G: Draw> {
    pub text: Text,
    pub article: Markup,
    /// Its tutorial or practice board.
    pub exercise: Option<Example<G>>,
}

pub struct LessonCache<G: Draw> {
    pages: Cache<LessonId, Arc<Lesson<G>>>,
    first: OnceCell<FirstLesson<G>>,
}

pub fn no_such_tip<G: Draw>() -> PageError {
    PageError::not_found(format!("{} has no tip of that name.", G::NAME))
        .with_link("See all its tips", paths::tab(G::SLUG, Tab::Tips))
}

pub fn no_drills<G: Draw>() -> PageError {
    PageError::not_found(format!("{} has no technique of that name to drill.", G::NAME))
        .with_link("See its techniques", paths::tab(G::SLUG, Tab::Tips))
}

impl<G: Draw> LessonCache<G> {
    pub fn new() -> Self {
        Self { pages: Cache::new(256), first: OnceCell::new() }
    }

    pub async fn first_lesson(&self, workers: &Workers) -> Result<&FirstLesson<G>, PageError> {
        let load = || async {
            let lesson = workers.run(Lane::Content, FirstLesson::load).await?;
            lesson.map_err(|error| PageError::fault(format!("{}: {error}", paths::learn(G::SLUG))))
        };
        self.first.get_or_try_init(load).await
    }

    pub async fn lesson(
        &self,
        workers: &Workers,
        lesson_id: LessonId,
    ) -> Result<Arc<Lesson<G>>, PageError> {
        let write = async {
            let lesson = workers.run(Lane::Content, move || write::<G>(lesson_id)).await?;
            lesson
                .map(Arc::new)
                .map_err(|error| PageError::fault(format!("{}: {error}", lesson_id.path(G::SLUG))))
        };
        self.pages.get_or_insert_async(&lesson_id, write).await
    }
}

fn write<G: Draw>(lesson_id: LessonId) -> Result<Lesson<G>, String> {
    let (path, game) =
        (lesson_id.path(G::SLUG), game_info(G::SLUG).ok_or("The game is not registered.")?);
    let text = Text::load(&path).ok_or("The page is missing, or has no title.")?;
    let blocks = lessons::blocks::<G>(text.body)?;
    let article = html! {
        @if lesson_id == LessonId::Rules { (reading::rules_opening(game, text)) } @else { .lead { (reading::markdown(text.summary)) } }
        (reading::article(&blocks, &path))
        @match lesson_id {
            LessonId::Rules => {
                @let shared = Text::load("controls").ok_or("controls.md is missing.")?;
                h2 { (shared.title) }
                (reading::markdown(shared.summary))
                (reading::markdown(shared.body))
                (help::commands(game))
                (reading::onward(game))
            },
            // The course follows, with the visitor's own standings.
            LessonId::Tips => {},
            LessonId::Tip(slug) => { (course::drill_card(game, slug)) (course::pager(game, slug)) },
        }
    };
    let exercise = blocks.into_iter().find_map(|block| match block {
        Block::Example(example) if example.purpose != Purpose::Board => Some(*example),
        _ => None,
    });
    Ok(Lesson { text, article, exercise })
}
