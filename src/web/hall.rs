//! One game's part of the site: its ladder, its reading pages and the puzzles in memory.

use std::sync::Arc;

use chrono::NaiveDate;
use quick_cache::sync::Cache;

use super::library::Library;
use super::limits::Costly;
use super::owner::no_such_work;
use super::prefs::is_word;
use super::problem::Problem;
use super::site::Site;
use super::unlimited::Shelves;
use super::visit::Visit;
use super::workers::Lane;
use crate::play::ladder::Ladder;
use crate::play::{Prepared, daily};
use crate::puzzle::code;
use crate::store::{EDITION_PREFIX, Work};
use crate::templates::boards::Draw;

const PUZZLES_IN_MEMORY: usize = 400;
const DRAFTS_IN_MEMORY: usize = 32;
const DAILIES_IN_MEMORY: usize = 64;

pub struct Hall<G: Draw> {
    pub site: Arc<Site>,
    pub ladder: Ladder,
    pub library: Library<G>,
    pub shelves: Shelves<G>,
    puzzles: Cache<String, Arc<Prepared<G>>>,
    /// By their JSON.
    drafts: Cache<String, Arc<Prepared<G>>>,
    /// Only those that are stored, and so final.
    dailies: Cache<NaiveDate, Arc<Prepared<G>>>,
    /// Those that the date gives, for as long as the database is down.
    made_dailies: Cache<NaiveDate, String>,
}

impl<G: Draw> Hall<G> {
    pub fn new(site: Arc<Site>) -> Self {
        Self {
            site,
            ladder: Ladder::of(G::SLUG),
            library: Library::new(),
            shelves: Shelves::new(),
            puzzles: Cache::new(PUZZLES_IN_MEMORY),
            drafts: Cache::new(DRAFTS_IN_MEMORY),
            dailies: Cache::new(DAILIES_IN_MEMORY),
            made_dailies: Cache::new(DAILIES_IN_MEMORY),
        }
    }

    /// The puzzle of a code, or of a stored edition's id.
    pub async fn puzzle(&self, code: &str, lane: Lane) -> Result<Arc<Prepared<G>>, Problem> {
        let prepare = async {
            let puzzle = if code.starts_with(EDITION_PREFIX) {
                let json = if is_word(&code[1..]) {
                    self.site.store.edition(G::SLUG, code).await?
                } else {
                    None
                };
                G::parse(&json.ok_or_else(no_such_work)?).map_err(Problem::fault)?
            } else {
                code::read::<G>(code).map_err(|cause| {
                    Problem::bad_request(format!("This link holds no puzzle. {cause}"))
                        .then("Play another puzzle", format!("/{}/unlimited", G::SLUG))
                })?
            };
            let code = code.to_owned();
            self.site.workers.run(lane, || Arc::new(Prepared::new(puzzle, code))).await
        };
        self.puzzles.get_or_insert_async(code, prepare).await
    }

    /// The same for a code that a visitor sent, which counts against their limit if it is new.
    pub async fn open(&self, visit: &Visit, code: &str) -> Result<Arc<Prepared<G>>, Problem> {
        if !self.puzzles.contains_key(code) {
            visit.admit(Costly::Checking)?;
        }
        self.puzzle(code, Lane::Studying).await
    }

    /// The work behind an edition's id. It is looked up every time, so that a removal takes effect
    /// at once; but while the database is down, an edition in memory plays on.
    pub async fn work_of(&self, code: &str) -> Result<Option<Work>, Problem> {
        if !code.starts_with(EDITION_PREFIX) {
            return Ok(None);
        }
        let found = self.site.store.work_of_edition(code).await;
        found.map_or(Ok(None), |work| work.ok_or_else(no_such_work).map(Some))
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

    pub fn remember(&self, prepared: &Arc<Prepared<G>>) {
        self.puzzles.insert(prepared.code.clone(), prepared.clone());
    }

    /// The first request for a day stores its code, and the stored code is final.
    pub async fn daily(&self, day: NaiveDate) -> Result<Arc<Prepared<G>>, Problem> {
        if let Some(prepared) = self.dailies.get(&day) {
            return Ok(prepared);
        }
        let Site { store, workers, .. } = &*self.site;
        let make = async {
            let made = workers.run(Lane::Playing, move || daily::make::<G>(day));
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
        let prepared = self.puzzle(code, Lane::Playing).await?;
        if stored.is_ok() {
            self.dailies.insert(day, prepared.clone());
        }
        Ok(prepared)
    }
}
