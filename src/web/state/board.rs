//! From a URL to the board that is played there.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use chrono::{Datelike, NaiveDate};

use super::cached_puzzle::CachedPuzzle;
use super::game::GameState;
use super::lessons::{no_drills, no_such_tip};
use super::site::Site;
use super::visitor::Visitor;
use super::workers::Lane;
use crate::paths::{self, BadBoardPath, BoardId, LessonId, Tab};
use crate::play::daily::{self, FIRST_DAY};
use crate::play::exercise::Exercise;
use crate::play::record::{Goal, Rating};
use crate::play::{Attempt, zone};
use crate::puzzle::hint::Technique;
use crate::puzzle::settings::Settings;
use crate::puzzle::{Marks, class, code, short_hash, words};
use crate::store::{AttemptKey, EDITION_PREFIX, Edition, PlayerId, Work};
use crate::templates::dynamic::{AnyPuzzle, GameInfo, Puzzle};
use crate::templates::pages::gallery;
use crate::web::http::error::PageError;
use crate::web::http::rate_limit::RateLimit;

impl FromRequestParts<Arc<GameState>> for BoardId {
    type Rejection = PageError;

    async fn from_request_parts(
        parts: &mut Parts,
        game: &Arc<GameState>,
    ) -> Result<Self, PageError> {
        let Path(named) = Path::<HashMap<String, String>>::from_request_parts(parts, game)
            .await
            .map_err(|_| PageError::bad_request("The address is not valid text."))?;
        let value_of = |name: &str| named.get(name).map(String::as_str);
        Self::parse(value_of, game.tips()).map_err(|flaw| match flaw {
            BadBoardPath::NoSuchTip => no_such_tip(game),
            BadBoardPath::NotADate => {
                let text = words::quoted(value_of("day").unwrap_or_default());
                no_daily(game, format!("{text} is not a date. Dates are written like {FIRST_DAY}."))
            }
        })
    }
}

pub fn no_daily(game: &GameInfo, message: String) -> PageError {
    PageError::not_found(message).with_link("See the calendar", paths::archive(game.slug))
}

pub struct Board {
    pub game: &'static GameInfo,
    pub id: BoardId,
    pub cached: Arc<CachedPuzzle>,
    /// The position in which play starts.
    pub start: Marks,
    /// What attempts and results are saved under: the code's key, wherever the whole puzzle is played.
    pub key: String,
    pub path: String,
    pub heading: String,
    pub exercise: Option<Exercise>,
    /// What a drill or a practice board asks for, in words.
    pub task: Option<&'static str>,
    /// The settings that an exercise needs.
    needed_settings: Settings,
    edition: Option<Edition>,
}

impl Board {
    pub async fn find(
        game: &GameState,
        visitor: &Visitor,
        id: BoardId,
    ) -> Result<Arc<Self>, PageError> {
        let board = match id {
            BoardId::Level(number) => Self::level(game, number).await,
            BoardId::Daily(day) => Self::daily(game, visitor, day).await,
            BoardId::Code(code) => Self::of_code(game, visitor, code).await,
            BoardId::Practice(slug) => Self::of_lesson(game, id, LessonId::Tip(slug)).await,
            BoardId::Drill { slug, ref code, ref position } => {
                Self::drill(game, visitor, &id, (slug, code, position)).await
            }
            BoardId::Example(lesson, number) => Self::of_example(game, id, lesson, number).await,
            BoardId::Tutorial => Self::of_lesson(game, id, LessonId::Rules).await,
        };
        board.map(Arc::new)
    }

    /// A board on which the puzzle is played from its start.
    fn whole(id: BoardId, cached: Arc<CachedPuzzle>, heading: String) -> Self {
        let (start, key, path) =
            (cached.start(), code::key(cached.code()).to_owned(), id.path(cached.game().slug));
        Self {
            game: cached.game(),
            id,
            cached,
            start,
            key,
            path,
            heading,
            exercise: None,
            task: None,
            needed_settings: Settings::default(),
            edition: None,
        }
    }

    async fn level(game: &GameState, number: usize) -> Result<Self, PageError> {
        let level = game.levels.level(number).ok_or_else(|| {
            let last = game.levels.levels.len();
            PageError::not_found(format!("There is no such level. They run from 1 to {last}."))
                .with_link("See the levels", paths::tab(game.slug, Tab::Levels))
        })?;
        let heading = format!("Level {number}")
            + &level.name.map_or(String::new(), |name| format!(", {name}"));
        Ok(Self::whole(BoardId::Level(number), game.puzzle(level.code).await?, heading))
    }

    async fn daily(game: &GameState, visitor: &Visitor, day: NaiveDate) -> Result<Self, PageError> {
        let today = visitor.today();
        if day < FIRST_DAY {
            return Err(no_daily(game, format!("The first daily was on {FIRST_DAY}.")));
        } else if day > zone::latest_today(game.site.now()) {
            let midnight = visitor.prefs.zone.midnight();
            let message = format!("The daily of {day} is not out yet. Each comes at {midnight}.");
            let todays = paths::tab(game.slug, Tab::Daily);
            return Err(PageError::not_found(message).with_link("Play today’s", todays));
        }
        let date = day.format(if day.year() == today.year() { "%-d %b" } else { "%-d %b %Y" });
        let cached = game.daily(day).await?;
        let title = code::title(cached.code()).map(|title| format!(": {title}"));
        let heading = format!("Daily, {date}{}", title.unwrap_or_default());
        Ok(Self::whole(BoardId::Daily(day), cached, heading))
    }

    async fn of_code(game: &GameState, visitor: &Visitor, code: String) -> Result<Self, PageError> {
        // Guessing at codes and ids counts against the visitor's limit.
        let refusal = |error| visitor.check_limit(RateLimit::Checking).err().unwrap_or(error);
        let cached = game.puzzle(&code).await.map_err(refusal)?;
        let edition = game.edition(&code).await?;
        let title = edition.as_ref().map(|edition| gallery::title(&edition.work).to_owned());
        let heading = title.or_else(|| code::title(&code)).unwrap_or_else(|| "Puzzle".to_owned());
        Ok(Self { edition, ..Self::whole(BoardId::Code(code), cached, heading) })
    }

    async fn of_lesson(
        game: &GameState,
        id: BoardId,
        lesson_id: LessonId,
    ) -> Result<Self, PageError> {
        let lesson = game.lessons.lesson(&game.site.workers, lesson_id).await?;
        let practice = lesson.practice().ok_or_else(|| {
            PageError::not_found("That page has no board to play.")
                .with_link("Read it", lesson_id.path(game.slug))
        })?;
        let whole = Self::whole(id, CachedPuzzle::new(practice.puzzle.clone()), "Practice".into());
        // A tutorial's games are saved under the path that it was released with.
        let is_tutorial = whole.id == BoardId::Tutorial;
        let path = if is_tutorial { &lesson_id.path(game.slug) } else { &whole.path };
        let (start, key) = (practice.marks.clone(), format!("{}@{path}", whole.key));
        let technique = match lesson_id {
            LessonId::Tip(slug) => game.technique(slug),
            _ => None,
        };
        let task = Some(practice.caption).filter(|_| !is_tutorial);
        Ok(Self {
            start,
            key,
            exercise: technique.map(|technique| Exercise { technique, is_drill: false }),
            task,
            needed_settings: practice.settings.clone(),
            ..whole
        })
    }

    async fn of_example(
        game: &GameState,
        id: BoardId,
        lesson_id: LessonId,
        number: usize,
    ) -> Result<Self, PageError> {
        let lesson = game.lessons.lesson(&game.site.workers, lesson_id).await?;
        let example = lesson.example(number).ok_or_else(|| {
            PageError::not_found("That page has no such example.")
                .with_link("Read it", lesson_id.path(game.slug))
        })?;
        let whole = Self::whole(
            id,
            CachedPuzzle::new(example.puzzle.clone()),
            format!("Example: {}", lesson.text.title),
        );
        // A page may be rewritten, and a game that was saved at another position must not open here.
        let key = format!("{}@example/{:x}", whole.key, short_hash(example.marks.values()));
        Ok(Self { start: example.marks.clone(), key, ..whole })
    }

    async fn drill(
        game: &GameState,
        visitor: &Visitor,
        id: &BoardId,
        (slug, code, position): (&str, &str, &str),
    ) -> Result<Self, PageError> {
        let technique = game.technique(slug).ok_or_else(|| no_drills(game))?;
        let refusal = |cause: &str| {
            let error = PageError::bad_request(format!("This link holds no drill: {cause}."));
            let error = error.with_link("Open a new drill", paths::drills(game.slug, slug));
            visitor.check_limit(RateLimit::Checking).err().unwrap_or(error)
        };
        // Its verdicts would give the puzzle away, and would not count as help there.
        if code.starts_with(EDITION_PREFIX) || game.is_todays_daily(code).await {
            return Err(refusal("it is today’s daily, or a player’s own puzzle"));
        }
        let cached =
            game.puzzle(code).await.map_err(|_| refusal("its puzzle is damaged or cut short"))?;
        let start = cached
            .read_position(position)
            .ok_or_else(|| refusal("its position is damaged or cut short"))?;
        Ok(Self {
            start,
            key: format!("{}@{slug}/{position}", code::key(code)),
            exercise: Some(Exercise { technique, is_drill: true }),
            task: Some(game.drill_plan(technique).task),
            needed_settings: game.drill_settings(technique),
            ..Self::whole(id.clone(), cached, format!("Drill: {}", technique.name))
        })
    }

    pub fn new_attempt(&self) -> Attempt {
        let tool = self.technique().map(|it| self.game.drill_plan(it).tool).unwrap_or_default();
        Attempt { tool, ..Attempt::new(self.start.clone()) }
    }

    pub fn is_drill(&self) -> bool {
        self.exercise.is_some_and(|exercise| exercise.is_drill)
    }

    pub fn technique(&self) -> Option<&'static Technique> {
        self.exercise.map(|exercise| exercise.technique)
    }

    pub fn puzzle(&self) -> &dyn AnyPuzzle {
        &*self.cached.puzzle
    }

    /// The player's puzzle that it is an edition of.
    pub fn work(&self) -> Option<&Work> {
        self.edition.as_ref().map(|edition| &edition.work)
    }

    pub fn goal(&self, attempt: &Attempt) -> Goal {
        let is_trial = self.edition.as_ref().is_some_and(|edition| edition.is_trial);
        match self.id {
            BoardId::Practice(_)
            | BoardId::Drill { .. }
            | BoardId::Example(..)
            | BoardId::Tutorial => Goal::Practice,
            BoardId::Code(_) if is_trial || attempt.is_play_test => Goal::PlayTest,
            BoardId::Code(_) | BoardId::Level(_) | BoardId::Daily(_) => Goal::Record,
        }
    }

    /// `None` until the puzzle has been studied.
    pub fn rating(&self) -> Option<Rating> {
        self.cached.rating(&self.start)
    }

    pub fn class(&self, attempt: &Attempt) -> String {
        class(self.puzzle().shape(), attempt.rating.and_then(|rating| rating.grade))
    }

    /// Waits for the puzzle's study. A visitor's own code counts against their limit if it has none yet.
    pub async fn study(&self, visitor: &Visitor) -> Result<Puzzle, PageError> {
        let is_visitors = matches!(self.id, BoardId::Code(_) | BoardId::Drill { .. });
        if is_visitors && !self.cached.is_studied() {
            visitor.check_limit(RateLimit::Checking)?;
        }
        let lane = if is_visitors { Lane::Studying } else { Lane::Content };
        self.cached.studied(&visitor.site.workers, lane).await
    }

    /// Starts the puzzle's study for the sake of later pages, if a worker has nothing else to do.
    pub fn study_later(&self, site: &Arc<Site>) {
        if !self.cached.is_studied() && site.workers.is_free(Lane::Background) {
            let (cached, site) = (self.cached.clone(), site.clone());
            tokio::spawn(
                async move { cached.studied(&site.workers, Lane::Background).await.is_ok() },
            );
        }
    }

    /// Gives a solve its grade, where that was not known when it was recorded.
    pub fn classify_later(&self, site: &Arc<Site>, player: PlayerId) {
        let (cached, site, board) = (self.cached.clone(), site.clone(), self.key.clone());
        tokio::spawn(async move {
            let class = cached.studied(&site.workers, Lane::Background).await?.class();
            let key = AttemptKey { player, game: cached.game().slug, board: &board };
            Ok::<_, PageError>(site.store.set_class(key, &class).await?)
        });
    }

    /// The player's settings, but for those that an exercise needs otherwise.
    pub fn settings(&self, own: &Settings) -> Settings {
        let mut settings = own.overlaid(&self.needed_settings);
        for setting in self
            .game
            .settings
            .iter()
            .filter(|it| self.exercise.is_some() && it.is_fixed_in_exercises())
        {
            settings.set(setting, self.needed_settings.get(setting));
        }
        settings
    }

    /// Whether Restart may wipe out that the solution was shown: not where a streak could be at
    /// stake, and a code may be a daily's.
    pub fn forgets_reveal(&self, streak_day: NaiveDate) -> bool {
        match self.id {
            BoardId::Level(_)
            | BoardId::Practice(_)
            | BoardId::Drill { .. }
            | BoardId::Example(..)
            | BoardId::Tutorial => true,
            BoardId::Daily(day) => !daily::counts(day, streak_day),
            BoardId::Code(_) => false,
        }
    }

    /// Gives a problem the way back to this board. `query` carries the game, if anything does.
    pub fn with_link_back(&self, error: PageError, query: &str) -> PageError {
        error.with_link("Back to the board", format!("{}{query}", self.path))
    }
}
