//! One game's state: its levels, its reading pages and the puzzles in memory.

use std::sync::Arc;

use chrono::NaiveDate;
use quick_cache::sync::Cache;

use super::cached_puzzle::CachedPuzzle;
use super::lessons::Library;
use super::prefs::is_word;
use super::puzzle_pool::Shelves;
use super::site::Site;
use super::visitor::Visit;
use super::workers::Lane;
use crate::content::levels::Ladder;
use crate::play::daily;
use crate::puzzle::Prepared;
use crate::puzzle::code;
use crate::puzzle::order::Order;
use crate::store::{EDITION_PREFIX, Edition};
use crate::templates::boards::Draw;
use crate::web::http::error::Problem;
use crate::web::http::rate_limit::Costly;

const PUZZLES_IN_MEMORY: usize = 400;
const DRAFTS_IN_MEMORY: usize = 32;
const DAILIES_IN_MEMORY: usize = 64;

pub struct Hall<G: Draw> {
    pub site: Arc<Site>,
    pub ladder: Ladder,
    pub library: Library<G>,
    pub shelves: Shelves<G>,
    puzzles: Cache<String, Arc<CachedPuzzle<G>>>,
    /// By their JSON.
    drafts: Cache<String, Arc<Prepared<G>>>,
    /// Only those that are stored, and so final.
    dailies: Cache<NaiveDate, Arc<CachedPuzzle<G>>>,
    /// Those that the date gives, for as long as the database is down.
    made_dailies: Cache<NaiveDate, String>,
}

impl<G: Draw> Hall<G> {
    pub fn new(site: Arc<Site>) -> Self {
        Self {
            ladder: Ladder::of(G::SLUG),
            library: Library::new(),
            shelves: Shelves::new(site.clone()),
            site,
            puzzles: Cache::new(PUZZLES_IN_MEMORY),
            drafts: Cache::new(DRAFTS_IN_MEMORY),
            dailies: Cache::new(DAILIES_IN_MEMORY),
            made_dailies: Cache::new(DAILIES_IN_MEMORY),
        }
    }

    /// The puzzle of a code, or of a stored edition's id. Runs no solver.
    pub async fn puzzle(&self, code: &str) -> Result<Arc<CachedPuzzle<G>>, Problem> {
        let read = async {
            let puzzle = if code.starts_with(EDITION_PREFIX) {
                let json = if is_word(&code[1..]) {
                    self.site.store.edition_puzzle(G::SLUG, code).await?
                } else {
                    None
                };
                G::parse(&json.ok_or_else(Self::removed)?).map_err(Problem::fault)?
            } else {
                code::read::<G>(code).map_err(|cause| {
                    Self::with_way_on(Problem::bad_request(format!(
                        "This link holds no puzzle. {cause}"
                    )))
                })?
            };
            Ok(CachedPuzzle::new(puzzle, code))
        };
        self.puzzles.get_or_insert_async(code, read).await
    }

    fn with_way_on(problem: Problem) -> Problem {
        problem.then("Play another puzzle", format!("/{}/unlimited", G::SLUG))
    }

    fn removed() -> Problem {
        Self::with_way_on(Problem::no_such_puzzle())
    }

    /// The edition that an id stands for. It is looked up every time, so that a removal takes effect
    /// at once; but while the database is down, an edition in memory plays on.
    pub async fn edition(&self, code: &str) -> Result<Option<Edition>, Problem> {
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
        visit: &Visit,
        puzzle: G::Puzzle,
    ) -> Result<Arc<Prepared<G>>, Problem> {
        let json = G::to_json(&puzzle).to_string();
        let check = async {
            visit.admit(Costly::Checking)?;
            let work = || {
                let code = G::encode(&puzzle).unwrap_or_default();
                let prepared = Prepared::new(puzzle, code);
                prepared.report();
                Arc::new(prepared)
            };
            self.site.workers.run(Lane::Studying, work).await
        };
        self.drafts.get_or_insert_async(&json, check).await
    }

    /// A puzzle that nobody has seen, which counts against the visitor's limit.
    pub async fn new_puzzle(
        &self,
        visit: &Visit,
        order: &Order,
    ) -> Result<Arc<CachedPuzzle<G>>, Problem> {
        visit.admit(Costly::Generating)?;
        let puzzle = CachedPuzzle::of(self.shelves.take(order).await?);
        self.puzzles.insert(puzzle.code.clone(), puzzle.clone());
        Ok(puzzle)
    }

    /// The first request for a day stores its code, and the stored code is final.
    pub async fn daily(&self, day: NaiveDate) -> Result<Arc<CachedPuzzle<G>>, Problem> {
        if let Some(puzzle) = self.dailies.get(&day) {
            return Ok(puzzle);
        }
        let Site { store, workers, .. } = &*self.site;
        let make = async {
            let made = workers.run(Lane::Content, move || daily::make::<G>(day));
            made.await?.map_err(Problem::fault)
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
