//! One game's state: its levels, its reading pages and the puzzles in memory.

use std::ops::Deref;
use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::NaiveDate;
use quick_cache::sync::Cache;

use super::cached_puzzle::{BySlots, CachedPuzzle, FEWEST_SLOTS};
use super::drill_pool::DrillPool;
use super::lessons::LessonCache;
use super::prefs::is_word;
use super::puzzle_pool::PuzzlePool;
use super::site::Site;
use super::visitor::Visitor;
use super::workers::Lane;
use crate::content::calendar::Entry;
use crate::content::levels::Levels;
use crate::paths::{self, Tab};
use crate::play::{daily, zone};
use crate::puzzle::generation::PuzzleRequest;
use crate::puzzle::{class, code};
use crate::store::{EDITION_PREFIX, Edition};
use crate::templates::dynamic::{GameInfo, Puzzle};
use crate::web::http::error::PageError;
use crate::web::http::rate_limit::RateLimit;

/// In slots: 4,000 puzzles of the usual sizes, or some 600 of the largest.
const PUZZLES_IN_MEMORY: u64 = 400_000;
const DRAFTS_IN_MEMORY: usize = 32;
const DAILIES_IN_MEMORY: usize = 64;
/// How long another server's opening of a daily may go unnoticed.
const UNOPENED_FOR: Duration = Duration::from_secs(5);

/// It dereferences to the game's `GameInfo`.
pub struct GameState {
    pub info: &'static GameInfo,
    pub site: Arc<Site>,
    pub levels: Levels,
    pub lessons: LessonCache,
    pub pool: PuzzlePool,
    pub drills: DrillPool,
    puzzles: Cache<String, Arc<CachedPuzzle>, BySlots>,
    /// By their JSON.
    drafts: Cache<String, Puzzle>,
    /// Only those that are stored, and so final.
    dailies: Cache<NaiveDate, Arc<CachedPuzzle>>,
    /// Those that the date gives, for while the database is down or nobody has opened them.
    made_dailies: Cache<NaiveDate, String>,
    /// When the database last said that nobody has opened a day.
    unopened_dailies: Cache<NaiveDate, Instant>,
}

/// In the order of `GAMES`.
pub type Games = Arc<Vec<Arc<GameState>>>;

impl Deref for GameState {
    type Target = GameInfo;

    fn deref(&self) -> &GameInfo {
        self.info
    }
}

impl GameState {
    pub fn new(game: &'static GameInfo, site: Arc<Site>) -> Self {
        Self {
            info: game,
            levels: Levels::of(game.slug),
            lessons: LessonCache::new(game),
            pool: PuzzlePool::new(game, site.clone()),
            drills: DrillPool::new(game),
            site,
            puzzles: Cache::with_weighter(
                (PUZZLES_IN_MEMORY / FEWEST_SLOTS) as usize,
                PUZZLES_IN_MEMORY,
                BySlots,
            ),
            drafts: Cache::new(DRAFTS_IN_MEMORY),
            dailies: Cache::new(DAILIES_IN_MEMORY),
            made_dailies: Cache::new(DAILIES_IN_MEMORY),
            unopened_dailies: Cache::new(DAILIES_IN_MEMORY),
        }
    }

    /// The puzzle of a code, or of a stored edition's id. Runs no solver.
    pub async fn puzzle(&self, code: &str) -> Result<Arc<CachedPuzzle>, PageError> {
        let read = async {
            let puzzle = if code.starts_with(EDITION_PREFIX) {
                let json = if is_word(&code[1..]) {
                    self.site.store.edition_puzzle(self.slug, code).await?
                } else {
                    None
                };
                self.read_edition(&json.ok_or_else(|| self.removed())?, code)
                    .map_err(PageError::fault)?
            } else {
                self.read_code(code).map_err(|cause| {
                    self.with_way_on(PageError::bad_request(format!(
                        "This link holds no puzzle. {cause}"
                    )))
                })?
            };
            Ok(CachedPuzzle::new(puzzle))
        };
        self.puzzles.get_or_insert_async(code, read).await
    }

    fn with_way_on(&self, error: PageError) -> PageError {
        error.with_link("Play another puzzle", paths::tab(self.slug, Tab::Unlimited))
    }

    fn removed(&self) -> PageError {
        self.with_way_on(PageError::no_such_puzzle())
    }

    /// The edition that an id stands for. It is looked up every time, so that a removal takes effect
    /// at once; but while the database is down, an edition in memory plays on.
    pub async fn edition(&self, code: &str) -> Result<Option<Edition>, PageError> {
        if !code.starts_with(EDITION_PREFIX) {
            return Ok(None);
        }
        match self.site.store.edition(code).await {
            Ok(None) => {
                self.puzzles.remove(code);
                Err(self.removed())
            }
            found => Ok(found.unwrap_or(None)),
        }
    }

    /// A draft's puzzle, with its report ready.
    pub async fn check(&self, visitor: &Visitor, puzzle: Puzzle) -> Result<Puzzle, PageError> {
        let json = puzzle.json();
        let check = async {
            visitor.check_limit(RateLimit::Checking)?;
            let work = || {
                puzzle.report();
                puzzle
            };
            self.site.workers.run(Lane::Studying, work).await
        };
        self.drafts.get_or_insert_async(&json, check).await
    }

    /// A puzzle that nobody has seen, which counts against the visitor's limit.
    pub async fn new_puzzle(
        &self,
        visitor: &Visitor,
        order: &PuzzleRequest,
    ) -> Result<Arc<CachedPuzzle>, PageError> {
        visitor.check_limit(RateLimit::Generating)?;
        let puzzle = CachedPuzzle::new(self.pool.take(order).await?);
        self.puzzles.insert(puzzle.code().to_owned(), puzzle.clone());
        Ok(puzzle)
    }

    /// The first request for a day stores its code's key, and that is final. The title and the
    /// colours are the calendar's.
    pub async fn daily(&self, day: NaiveDate) -> Result<Arc<CachedPuzzle>, PageError> {
        if let Some(puzzle) = self.dailies.get(&day) {
            return Ok(puzzle);
        }
        let store = &self.site.store;
        let stored = match store.daily(self.slug, day).await {
            Ok(Some(code)) => Ok(code),
            found => {
                let made = code::key(&self.make_daily(day).await?).to_owned();
                match found {
                    Ok(_) => store.publish_daily(self.slug, day, &made).await.map_err(|_| made),
                    Err(_) => Err(made),
                }
            }
        };
        let (Ok(key) | Err(key)) = &stored;
        let entry = self.calendar_entry(day, key);
        let puzzle = self.puzzle(entry.as_ref().map_or(key, |entry| &entry.code)).await?;
        if stored.is_ok() {
            self.dailies.insert(day, puzzle.clone());
        }
        Ok(puzzle)
    }

    /// The calendar's line for a day, unless the site has stored another puzzle than that one.
    fn calendar_entry(&self, day: NaiveDate, key: &str) -> Option<Entry> {
        Entry::of(self.slug, day)?.ok().filter(|entry| code::key(&entry.code) == key)
    }

    /// A day's daily for Home: its key and its class. It runs a solver only past the calendar's end.
    pub async fn preview(&self, day: NaiveDate) -> Option<(String, String)> {
        let daily = self.daily(Some(day).filter(|&day| day >= daily::FIRST_DAY)?).await.ok()?;
        let key = code::key(daily.code());
        let class = match self.calendar_entry(day, key) {
            Some(entry) => class(daily.puzzle.shape(), Some(entry.grade)),
            None => daily.studied(&self.site.workers, Lane::Content).await.ok()?.class(),
        };
        Some((key.to_owned(), class))
    }

    /// Whether this is the code of a daily that is today's anywhere, if anyone has opened that. Runs
    /// no generator.
    pub async fn is_todays_daily(&self, code: &str) -> bool {
        for day in zone::today_anywhere(self.site.now()) {
            if self.is_daily_of(day, code::key(code)).await {
                return true;
            }
        }
        false
    }

    async fn is_daily_of(&self, day: NaiveDate, key: &str) -> bool {
        if let Some(daily) = self.dailies.get(&day) {
            return code::key(daily.code()) == key;
        }
        if self.unopened_dailies.get(&day).is_none_or(|asked| asked.elapsed() > UNOPENED_FOR) {
            if let Ok(Some(_)) = self.site.store.daily(self.slug, day).await {
                return self.daily(day).await.is_ok_and(|daily| code::key(daily.code()) == key);
            }
            self.unopened_dailies.insert(day, Instant::now());
        }
        self.made_dailies.get(&day).is_some_and(|made| code::key(&made) == key)
    }

    /// Likewise, whether or not anyone has opened it. May run the generator, and publishes nothing.
    pub async fn would_be_todays_daily(&self, code: &str) -> Result<bool, PageError> {
        let days = zone::today_anywhere(self.site.now()).filter(|&day| day >= daily::FIRST_DAY);
        for day in days.filter(|day| !self.dailies.contains_key(day)) {
            self.make_daily(day).await?;
        }
        Ok(self.is_todays_daily(code).await)
    }

    async fn make_daily(&self, day: NaiveDate) -> Result<String, PageError> {
        let make = async {
            let game = self.info;
            let made = self.site.workers.run(Lane::Content, move || game.daily_code(day));
            made.await?.map_err(PageError::fault)
        };
        self.made_dailies.get_or_insert_async(&day, make).await
    }
}
