//! From a URL to the board that is played there.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use chrono::{Datelike, NaiveDate};

use super::hall::Hall;
use super::library::{Lesson, Shelfmark};
use super::problem::Problem;
use super::visit::Visit;
use super::workers::Lane;
use crate::play::Prepared;
use crate::play::daily::{self, FIRST_DAY};
use crate::puzzle::settings::Settings;
use crate::puzzle::{Marks, code, words};
use crate::store::Work;
use crate::templates::boards::Draw;
use crate::templates::gallery;

/// The routes under a game at which a board lives.
pub const BOARD_ROUTES: [&str; 5] =
    ["/levels/{level}", "/daily/{day}", "/p/{code}", "/tips/{tip}/practice", "/rules"];

#[derive(Clone)]
pub enum Place {
    Level(usize),
    Daily(NaiveDate),
    Code(String),
    /// A tip's practice board, or the tutorial on the rules page.
    Exercise(Shelfmark),
}

impl<G: Draw> FromRequestParts<Arc<Hall<G>>> for Place {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, hall: &Arc<Hall<G>>) -> Result<Self, Problem> {
        let Path(named) = Path::<HashMap<String, String>>::from_request_parts(parts, hall)
            .await
            .map_err(|_| Problem::bad_request("The address is not valid text."))?;
        let Some((name, value)) = named.into_iter().next() else {
            return Ok(Self::Exercise(Shelfmark::Rules));
        };
        match name.as_str() {
            "level" => Ok(Self::Level(value.parse().unwrap_or(0))),
            "day" => daily::parse_day(&value).map(Self::Daily).ok_or_else(|| {
                let value = words::quoted(&value);
                no_daily::<G>(format!("{value} is not a date. Dates are written like {FIRST_DAY}."))
            }),
            "tip" => Shelfmark::of_tip::<G>(&value).map(Self::Exercise),
            _ => Ok(Self::Code(value)),
        }
    }
}

pub fn no_daily<G: Draw>(message: String) -> Problem {
    Problem::not_found(message).then("See the calendar", format!("/{}/archive", G::SLUG))
}

pub struct Board<G: Draw> {
    pub place: Place,
    pub prepared: Arc<Prepared<G>>,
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
    /// The player's puzzle that it is an edition of.
    pub work: Option<Work>,
}

impl<G: Draw> Board<G> {
    pub async fn find(hall: &Hall<G>, visit: &Visit, place: Place) -> Result<Arc<Self>, Problem> {
        let slug = G::SLUG;
        let whole = |prepared: Arc<Prepared<G>>, path, heading, tab| Self {
            place: place.clone(),
            start: G::start(&prepared.puzzle),
            key: prepared.code.clone(),
            prepared,
            path,
            heading,
            tab,
            lesson: None,
            work: None,
        };
        let board = match place {
            Place::Level(number) => {
                let level = hall.ladder.level(number).ok_or_else(|| {
                    let last = hall.ladder.levels.len();
                    Problem::not_found(format!(
                        "There is no such level. They run from 1 to {last}."
                    ))
                    .then("See the levels", format!("/{slug}/levels"))
                })?;
                let heading = level.name.map_or_else(|| format!("Level {number}"), str::to_owned);
                let prepared = hall.puzzle(level.code, Lane::Playing).await?;
                whole(prepared, format!("/{slug}/levels/{number}"), heading, "")
            }
            Place::Daily(day) if day < FIRST_DAY => {
                return Err(no_daily::<G>(format!("The first daily was on {FIRST_DAY}.")));
            }
            Place::Daily(day) if day > hall.site.today() => {
                return Err(no_daily::<G>(format!("The daily of {day} is not out yet.")));
            }
            Place::Daily(day) => {
                let heading = format!(
                    "Daily, {}",
                    day.format(if day.year() == hall.site.today().year() {
                        "%-d %b"
                    } else {
                        "%-d %b %Y"
                    })
                );
                whole(hall.daily(day).await?, format!("/{slug}/daily/{day}"), heading, "/daily")
            }
            Place::Code(ref code) => {
                let (prepared, work) = (hall.open(visit, code).await?, hall.work_of(code).await?);
                let heading = work.as_ref().map_or("Puzzle", gallery::title).to_owned();
                Self { work, ..whole(prepared, code::path(slug, code), heading, "/unlimited") }
            }
            Place::Exercise(mark) => {
                let lesson = hall.library.lesson(&hall.site.workers, mark).await?;
                let exercise = lesson.exercise.as_ref().ok_or_else(|| {
                    Problem::not_found("That page has no board to play.")
                        .then("Read it", mark.path::<G>())
                })?;
                let (path, heading, tab) = match mark {
                    Shelfmark::Rules => (mark.path::<G>(), lesson.text.title.to_owned(), "/rules"),
                    _ => (mark.path::<G>() + "/practice", "Practice".to_owned(), "/tips"),
                };
                let (prepared, start) = (exercise.prepared.clone(), exercise.marks.clone());
                let key = format!("{}@{path}", prepared.code);
                Self { start, key, lesson: Some(lesson), ..whole(prepared, path, heading, tab) }
            }
        };
        Ok(Arc::new(board))
    }

    /// The player's settings, but for those that an exercise needs otherwise.
    pub fn settings(&self, own: &Settings) -> Settings {
        let exercise = self.lesson.as_ref().and_then(|lesson| lesson.exercise.as_ref());
        exercise.map_or_else(|| own.clone(), |exercise| own.overlaid(&exercise.settings))
    }

    /// Whether Restart may wipe out that the solution was shown: not where a streak could be at
    /// stake, and a code may be a daily's.
    pub fn forgets_reveal(&self, today: NaiveDate) -> bool {
        match self.place {
            Place::Level(_) | Place::Exercise(_) => true,
            Place::Daily(day) => !daily::counts(day, today),
            Place::Code(_) => false,
        }
    }

    /// Gives a problem the way back to this board. `query` carries the game, if anything does.
    pub fn back_from(&self, problem: Problem, query: &str) -> Problem {
        problem.then("Back to the board", format!("{}{query}", self.path))
    }
}
