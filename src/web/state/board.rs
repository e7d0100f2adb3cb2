//! From a URL to the board that is played there.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use chrono::{Datelike, NaiveDate};

use super::cached_puzzle::CachedPuzzle;
use super::game::GameState;
use super::lessons::{Lesson, LessonId};
use super::site::Site;
use super::visitor::Visitor;
use super::workers::Lane;
use crate::play::Attempt;
use crate::play::daily::{self, FIRST_DAY};
use crate::play::record::Rating;
use crate::puzzle::StudiedPuzzle;
use crate::puzzle::class;
use crate::puzzle::settings::Settings;
use crate::puzzle::{Marks, code, words};
use crate::store::{AttemptKey, Edition, PlayerId, Work};
use crate::templates::boards::Draw;
use crate::templates::pages::gallery;
pub use crate::templates::play::Goal;
use crate::web::http::error::PageError;
use crate::web::http::rate_limit::RateLimit;

/// The routes under a game at which a board lives.
pub const BOARD_ROUTES: [&str; 5] =
    ["/levels/{level}", "/daily/{day}", "/p/{code}", "/tips/{tip}/practice", "/rules"];

#[derive(Clone)]
pub enum BoardId {
    Level(usize),
    Daily(NaiveDate),
    Code(String),
    /// A tip's practice board, or the tutorial on the rules page.
    Exercise(LessonId),
}

impl<G: Draw> FromRequestParts<Arc<GameState<G>>> for BoardId {
    type Rejection = PageError;

    async fn from_request_parts(
        parts: &mut Parts,
        game: &Arc<GameState<G>>,
    ) -> Result<Self, PageError> {
        let Path(named) = Path::<HashMap<String, String>>::from_request_parts(parts, game)
            .await
            .map_err(|_| PageError::bad_request("The address is not valid text."))?;
        let Some((name, value)) = named.into_iter().next() else {
            return Ok(Self::Exercise(LessonId::Rules));
        };
        match name.as_str() {
            "level" => Ok(Self::Level(value.parse().unwrap_or(0))),
            "day" => daily::parse_day(&value).map(Self::Daily).ok_or_else(|| {
                let value = words::quoted(&value);
                no_daily::<G>(format!("{value} is not a date. Dates are written like {FIRST_DAY}."))
            }),
            "tip" => LessonId::of_tip::<G>(&value).map(Self::Exercise),
            _ => Ok(Self::Code(value)),
        }
    }
}

pub fn no_daily<G: Draw>(message: String) -> PageError {
    PageError::not_found(message).with_link("See the calendar", format!("/{}/archive", G::SLUG))
}

pub struct Board<G: Draw> {
    pub id: BoardId,
    pub cached: Arc<CachedPuzzle<G>>,
    /// The position in which play starts.
    pub start: Marks,
    /// What attempts and results are saved under: the code, wherever the whole puzzle is played.
    pub key: String,
    pub path: String,
    pub heading: String,
    /// The game's tab that it belongs to.
    pub tab: &'static str,
    /// The page whose exercise it is.
    pub lesson: Option<Arc<Lesson<G>>>,
    edition: Option<Edition>,
}

impl<G: Draw> Board<G> {
    pub async fn find(
        game: &GameState<G>,
        visitor: &Visitor,
        id: BoardId,
    ) -> Result<Arc<Self>, PageError> {
        let slug = G::SLUG;
        let whole = |cached: Arc<CachedPuzzle<G>>, path, heading, tab| Self {
            id: id.clone(),
            start: G::start(&cached.puzzle),
            key: cached.code.clone(),
            cached,
            path,
            heading,
            tab,
            lesson: None,
            edition: None,
        };
        let board = match id {
            BoardId::Level(number) => {
                let level = game.levels.level(number).ok_or_else(|| {
                    let last = game.levels.levels.len();
                    PageError::not_found(format!(
                        "There is no such level. They run from 1 to {last}."
                    ))
                    .with_link("See the levels", format!("/{slug}/levels"))
                })?;
                let heading = level.name.map_or_else(|| format!("Level {number}"), str::to_owned);
                whole(
                    game.puzzle(level.code).await?,
                    format!("/{slug}/levels/{number}"),
                    heading,
                    "",
                )
            }
            BoardId::Daily(day) if day < FIRST_DAY => {
                return Err(no_daily::<G>(format!("The first daily was on {FIRST_DAY}.")));
            }
            BoardId::Daily(day) if day > game.site.today() => {
                return Err(no_daily::<G>(format!("The daily of {day} is not out yet.")));
            }
            BoardId::Daily(day) => {
                let heading = format!(
                    "Daily, {}",
                    day.format(if day.year() == game.site.today().year() {
                        "%-d %b"
                    } else {
                        "%-d %b %Y"
                    })
                );
                whole(game.daily(day).await?, format!("/{slug}/daily/{day}"), heading, "/daily")
            }
            BoardId::Code(ref code) => {
                // Guessing at codes and ids counts against the visitor's limit.
                let refusal =
                    |error| visitor.check_limit(RateLimit::Checking).err().unwrap_or(error);
                let cached = game.puzzle(code).await.map_err(refusal)?;
                let edition = game.edition(code).await?;
                let heading = edition
                    .as_ref()
                    .map_or("Puzzle", |edition| gallery::title(&edition.work))
                    .to_owned();
                Self { edition, ..whole(cached, code::path(slug, code), heading, "/unlimited") }
            }
            BoardId::Exercise(lesson_id) => {
                let lesson = game.lessons.lesson(&game.site.workers, lesson_id).await?;
                let exercise = lesson.exercise.as_ref().ok_or_else(|| {
                    PageError::not_found("That page has no board to play.")
                        .with_link("Read it", lesson_id.path::<G>())
                })?;
                let (path, heading, tab) = match lesson_id {
                    LessonId::Rules => {
                        (lesson_id.path::<G>(), lesson.text.title.to_owned(), "/rules")
                    }
                    _ => (lesson_id.path::<G>() + "/practice", "Practice".to_owned(), "/tips"),
                };
                let (cached, start) =
                    (CachedPuzzle::of(exercise.studied.clone()), exercise.marks.clone());
                let key = format!("{}@{path}", cached.code);
                Self { start, key, lesson: Some(lesson), ..whole(cached, path, heading, tab) }
            }
        };
        Ok(Arc::new(board))
    }

    pub fn puzzle(&self) -> &G::Puzzle {
        &self.cached.puzzle
    }

    /// The player's puzzle that it is an edition of.
    pub fn work(&self) -> Option<&Work> {
        self.edition.as_ref().map(|edition| &edition.work)
    }

    pub fn goal(&self, attempt: &Attempt) -> Goal {
        let is_trial = self.edition.as_ref().is_some_and(|edition| edition.is_trial);
        match self.id {
            BoardId::Exercise(_) => Goal::Practice,
            BoardId::Code(_) if is_trial || attempt.is_play_test => Goal::PlayTest,
            BoardId::Code(_) | BoardId::Level(_) | BoardId::Daily(_) => Goal::Record,
        }
    }

    /// `None` until the puzzle has been studied.
    pub fn rating(&self) -> Option<Rating> {
        let studied = self.cached.studied()?;
        Some(Rating::of::<G>(&studied.puzzle, &studied.study, &self.start))
    }

    pub fn class(&self, attempt: &Attempt) -> String {
        class(G::shape(self.puzzle()), attempt.rating.and_then(|rating| rating.grade))
    }

    /// Waits for the puzzle's study. A visitor's own code counts against their limit if it has none yet.
    pub async fn study(&self, visitor: &Visitor) -> Result<Arc<StudiedPuzzle<G>>, PageError> {
        let is_visitors = matches!(self.id, BoardId::Code(_));
        if is_visitors && self.cached.studied().is_none() {
            visitor.check_limit(RateLimit::Checking)?;
        }
        let lane = if is_visitors { Lane::Studying } else { Lane::Content };
        self.cached.study(&visitor.site.workers, lane).await
    }

    /// Starts the puzzle's study for the sake of later pages, if a worker has nothing else to do.
    pub fn study_later(&self, site: &Arc<Site>) {
        if self.cached.studied().is_none() && site.workers.is_free(Lane::Background) {
            let (cached, site) = (self.cached.clone(), site.clone());
            tokio::spawn(
                async move { cached.study(&site.workers, Lane::Background).await.is_ok() },
            );
        }
    }

    /// Gives a solve its grade, where that was not known when it was recorded.
    pub fn classify_later(&self, site: &Arc<Site>, player: PlayerId) {
        let (cached, site, board) = (self.cached.clone(), site.clone(), self.key.clone());
        tokio::spawn(async move {
            let class = cached.study(&site.workers, Lane::Background).await?.class();
            let key = AttemptKey { player, game: G::SLUG, board: &board };
            Ok::<_, PageError>(site.store.set_class(key, &class).await?)
        });
    }

    /// The player's settings, but for those that an exercise needs otherwise.
    pub fn settings(&self, own: &Settings) -> Settings {
        let exercise = self.lesson.as_ref().and_then(|lesson| lesson.exercise.as_ref());
        exercise.map_or_else(|| own.clone(), |exercise| own.overlaid(&exercise.settings))
    }

    /// Whether Restart may wipe out that the solution was shown: not where a streak could be at
    /// stake, and a code may be a daily's.
    pub fn forgets_reveal(&self, today: NaiveDate) -> bool {
        match self.id {
            BoardId::Level(_) | BoardId::Exercise(_) => true,
            BoardId::Daily(day) => !daily::counts(day, today),
            BoardId::Code(_) => false,
        }
    }

    /// Gives a problem the way back to this board. `query` carries the game, if anything does.
    pub fn with_link_back(&self, error: PageError, query: &str) -> PageError {
        error.with_link("Back to the board", format!("{}{query}", self.path))
    }
}
