//! A game's reading pages, each replayed through the engine and drawn once.

use std::ops::Range;
use std::sync::Arc;

use maud::{Markup, PreEscaped, html};
use quick_cache::sync::Cache;
use tokio::sync::OnceCell;

use super::workers::{Lane, Workers};
use crate::content::first_lesson::FirstLesson;
use crate::content::lessons::{Purpose, Text};
use crate::paths::{self, LessonId, Tab};
use crate::templates::dynamic::{ExampleBoard, GameInfo, Puzzle};
use crate::templates::pages::{course, help, reading};
use crate::web::http::error::PageError;

pub struct Lesson {
    pub text: Text,
    pub article: Markup,
    /// Where the text's body lies in the article.
    body: Range<usize>,
    /// Its boards, in the order of the text.
    pub examples: Vec<ExampleBoard>,
}

impl Lesson {
    /// The article without its opening and what leads on from it, for the course on one page.
    pub fn body(&self) -> PreEscaped<&str> {
        PreEscaped(&self.article.0[self.body.clone()])
    }

    /// Its tutorial or practice board.
    pub fn practice(&self) -> Option<&ExampleBoard> {
        self.examples.iter().find(|example| example.purpose != Purpose::Board)
    }

    /// They are numbered from 1.
    pub fn example(&self, number: usize) -> Option<&ExampleBoard> {
        self.examples
            .get(number.checked_sub(1)?)
            .filter(|example| example.purpose == Purpose::Board)
    }
}

pub struct LessonCache {
    game: &'static GameInfo,
    pages: Cache<LessonId, Arc<Lesson>>,
    first: OnceCell<(Puzzle, FirstLesson)>,
}

pub fn no_such_tip(game: &GameInfo) -> PageError {
    PageError::not_found(format!("{} has no tip of that name.", game.name))
        .with_link("See all its tips", paths::tab(game.slug, Tab::Tips))
}

pub fn no_drills(game: &GameInfo) -> PageError {
    PageError::not_found(format!("{} has no technique of that name to drill.", game.name))
        .with_link("See its techniques", paths::tab(game.slug, Tab::Tips))
}

impl LessonCache {
    pub fn new(game: &'static GameInfo) -> Self {
        Self { game, pages: Cache::new(256), first: OnceCell::new() }
    }

    pub async fn first_lesson(
        &self,
        workers: &Workers,
    ) -> Result<&(Puzzle, FirstLesson), PageError> {
        let game = self.game;
        let load = || async {
            let lesson = workers.run(Lane::Content, || game.first_lesson()).await?;
            lesson.map_err(|error| {
                PageError::fault(format!("{}: {error}", paths::learn(self.game.slug)))
            })
        };
        self.first.get_or_try_init(load).await
    }

    pub async fn lesson(
        &self,
        workers: &Workers,
        lesson_id: LessonId,
    ) -> Result<Arc<Lesson>, PageError> {
        let game = self.game;
        let write = async {
            let lesson = workers.run(Lane::Content, move || write(game, lesson_id)).await?;
            lesson.map(Arc::new).map_err(|error| {
                PageError::fault(format!("{}: {error}", lesson_id.path(self.game.slug)))
            })
        };
        self.pages.get_or_insert_async(&lesson_id, write).await
    }
}

fn write(game: &'static GameInfo, lesson_id: LessonId) -> Result<Lesson, String> {
    let path = lesson_id.path(game.slug);
    let text = Text::load(&path).ok_or("The page is missing, or has no title.")?;
    let (body, examples) = game.article(text.body, &path)?;
    let opening = html! {
        @if lesson_id == LessonId::Rules { (reading::rules_opening(game, text)) } @else { .lead { (reading::markdown(text.summary)) } }
    };
    let article = html! {
        (opening)
        (body)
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
    let body = opening.0.len()..opening.0.len() + body.0.len();
    Ok(Lesson { text, article, body, examples })
}
