//! One game's state: its levels, its reading pages and the puzzles in memory.

use std::sync::Arc;

use chrono::NaiveDate;
use quick_cache::sync::Cache;

use super::cached_puzzle::CachedPuzzle;
use super::drill_pool::DrillPool;
use super::lessons::LessonCache;
use super::prefs::is_word;
use super::puzzle_pool::PuzzlePool;
use super::site::Site;
use super::visitor::Visitor;
use super::workers::Lane;
use crate::content::levels::Levels;
use crate::paths::{self, Tab};
use crate::play::daily;
use crate::puzzle::generation::PuzzleRequest;
use crate::puzzle::{StudiedPuzzle, code};
use crate::store::{EDITION_PREFIX, Edition};
use crate::templates::boards::Draw;
use crate::web::http::error::PageError;
use crate::web::http::rate_limit::RateLimit;

const PUZZLES_IN_MEMORY: usize = 400;
const DRAFTS_IN_MEMORY: usize = 32;
const DAILIES_IN_MEMORY: usize = 64;

pub struct GameState<G: Draw> {
    pub site: Arc<Site>,
    pub levels: Levels,
    pub lessons: LessonCache<G>,
    pub pool: PuzzlePool<G>,
    pub drills: DrillPool,
    puzzles: Cache<String, Arc<CachedPuzzle<G>>>,
    /// By their JSON.
    drafts: Cache<String, Arc<StudiedPuzzle<G>>>,
    /// Only those that are stored, and so final.
    dailies: Cache<NaiveDate, Arc<CachedPuzzle<G>>>,
    /// Those that the date gives, for as long as the database is down.
    made_dailies: Cache<NaiveDate, String>,
}

impl<G: Draw> GameState<G> {
    pub fn new(site: Arc<Site>) -> Self {
        Self {
            levels: Levels::of(G::SLUG),
            lessons: LessonCache::new(),
            pool: PuzzlePool::new(site.clone()),
            drills: DrillPool::new::<G>(),
            site,
            puzzles: Cache::new(PUZZLES_IN_MEMORY),
            drafts: Cache::new(DRAFTS_IN_MEMORY),
            dailies: Cache::new(DAILIES_IN_MEMORY),
            made_dailies: Cache::new(DAILIES_IN_MEMORY),
        }
    }

    /// The puzzle of a code, or of a stored edition's id. Runs no solver.
    pub async fn puzzle(&self, code: &str) -> Result<Arc<CachedPuzzle<G>>, PageError> {
        let read = async {
            let puzzle = if code.starts_with(EDITION_PREFIX) {
                let json = if is_word(&code[1..]) {
                    self.site.store.edition_puzzle(G::SLUG, code).await?
                } else {
                    None
                };
                G::parse(&json.ok_or_else(Self::removed)?).map_err(PageError::fault)?
            } else {
                code::read::<G>(code).map_err(|cause| {
                    Self::with_way_on(PageError::bad_request(format!(
                        "This link holds no puzzle. {cause}"
                    )))
                })?
            };
            Ok(CachedPuzzle::new(puzzle, code))
        };
        self.puzzles.get_or_insert_async(code, read).await
    }

    fn with_way_on(error: PageError) -> PageError {
        error.with_link("Play another puzzle", paths::tab(G::SLUG, Tab::Unlimited))
    }

    fn removed() -> PageError {
        Self::with_way_on(PageError::no_such_puzzle())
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
                Err(Self::removed())
            }
            found => Ok(found.unwrap_or(None)),
        }
    }

    /// A draft's puzzle, with its report ready.
    pub async fn check(
        &self,
        visitor: &Visitor,
        puzzle: G::Puzzle,
    ) -> Result<Arc<StudiedPuzzle<G>>, PageError> {
        let json = G::to_json(&puzzle).to_string();
        let check = async {
            visitor.check_limit(RateLimit::Checking)?;
            let work = || {
                let code = G::encode(&puzzle).unwrap_or_default();
                let studied = StudiedPuzzle::new(puzzle, code);
                studied.report();
                Arc::new(studied)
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
    ) -> Result<Arc<CachedPuzzle<G>>, PageError> {
        visitor.check_limit(RateLimit::Generating)?;
        let puzzle = CachedPuzzle::of(self.pool.take(order).await?);
        self.puzzles.insert(puzzle.code.clone(), puzzle.clone());
        Ok(puzzle)
    }

    /// The first request for a day stores its code, and the stored code is final.
    pub async fn daily(&self, day: NaiveDate) -> Result<Arc<CachedPuzzle<G>>, PageError> {
        if let Some(puzzle) = self.dailies.get(&day) {
            return Ok(puzzle);
        }
        let Site { store, workers, .. } = &*self.site;
        let make = async {
            let made = workers.run(Lane::Content, move || daily::make::<G>(day));
            made.await?.map_err(PageError::fault)
        };
        let stored = match store.daily(G::SLUG, day).await {
            Ok(Some(code)) => Ok(code),
            found => {
                let made = self.made_dailies.get_or_insert_async(&day, make).await?;
                match found {
                    Ok(_) => store.publish_daily(G::SLUG, day, &made).await.map_err(|_| made),
                    Err(_) => Err(made),
                }
            }
        };
        let (Ok(code) | Err(code)) = &stored;
        let puzzle = self.puzzle(code).await?;
        if stored.is_ok() {
            self.dailies.insert(day, puzzle.clone());
        }
        Ok(puzzle)
    }

    /// Whether this is the code of today's daily, if anyone has opened that. Runs no generator.
    pub async fn is_todays_daily(&self, code: &str) -> bool {
        let today = self.site.today();
        match self.dailies.get(&today) {
            Some(daily) => daily.code == code,
            None => match self.site.store.daily(G::SLUG, today).await {
                Ok(Some(_)) => self.daily(today).await.is_ok_and(|daily| daily.code == code),
                _ => self.made_dailies.get(&today).is_some_and(|made| made == code),
            },
        }
    }
}
