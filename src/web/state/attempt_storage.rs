//! Where an attempt is kept: in the database or, failing that, in the URL. Handlers see one kind.

use super::board::{Board, Goal};
use super::visitor::Visit;
use crate::play::attempt::Merged;
use crate::play::merge::Merger;
use crate::play::record::NewBest;
use crate::play::saved::{self, Carried, Origin};
use crate::play::{Attempt, outcome};
use crate::store::{AttemptKey, AttemptWrite, Listing, PlayerId, Written};
use crate::templates::boards::Draw;
use crate::web::http::error::{Problem, StoreDown};
use crate::web::http::rate_limit::Costly;
use crate::web::http::response::query_of;

/// In each round of a race one request wins, so this many at once all count.
pub const MOST_ROUNDS: usize = 100;

/// What the database has for this visitor at this board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    NoPlayer,
    /// `version` is 0 while there is no row.
    Row {
        player: PlayerId,
        version: i64,
        is_unreadable: bool,
    },
    Unreachable,
}

/// Why an attempt holds play that the database does not.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unsaved {
    /// It came in a link of someone else's, and waits for a move to be saved.
    Link,
    /// It is this browser's own, and has not been written yet.
    Pending,
    NoCookie,
    TooManyNewPlayers,
    StoreDown,
}

/// What led to a save.
#[derive(Clone, Copy)]
pub enum Occasion<'a> {
    /// The player acted, on a form that had this nonce if they were new.
    Play { nonce: Option<&'a str> },
    /// The game keeps its place in the player's lists.
    Bookkeeping,
}

pub struct Kept {
    pub attempt: Attempt,
    home: Home,
    unsaved: Option<Unsaved>,
    /// A page's revision, and the one that stands for it since its game was merged.
    renumbered: Option<(u32, u32)>,
    /// The URL held someone else's position, and the player's own game stays.
    pub link_gave_way: bool,
    /// This request has merged two games.
    pub has_merged: bool,
}

impl Kept {
    /// The attempt in the database, or a blank one.
    pub async fn load_saved<G: Draw>(visit: &Visit, board: &Board<G>) -> Self {
        let find = async {
            let Some(player) = visit.player().await? else { return Ok(None) };
            Ok::<_, StoreDown>(Some((player, visit.site.store.attempt(key(player, board)).await?)))
        };
        let (home, saved) = match find.await {
            Err(StoreDown) => (Home::Unreachable, None),
            Ok(None) => (Home::NoPlayer, None),
            Ok(Some((player, row))) => {
                let saved = row
                    .as_ref()
                    .and_then(|row| saved::from_stored::<G>(board.puzzle(), &row.state));
                let is_unreadable = row.is_some() && saved.is_none();
                (
                    Home::Row { player, version: row.map_or(0, |row| row.version), is_unreadable },
                    saved,
                )
            }
        };
        let mut kept = Self {
            attempt: saved.unwrap_or_else(|| Attempt::new(board.start.clone())),
            home,
            unsaved: (home == Home::Unreachable).then_some(Unsaved::StoreDown),
            renumbered: None,
            link_gave_way: false,
            has_merged: false,
        };
        kept.fill_in(board);
        kept
    }

    /// The saved attempt, with whatever the URL or a form's `at` field holds that it does not.
    pub async fn load<G: Draw>(
        visit: &Visit,
        board: &Board<G>,
        in_form: Option<&str>,
    ) -> Result<Self, Problem> {
        let read = |text| saved::from_carried::<G>(board.puzzle(), text);
        let damaged = || {
            let problem =
                Problem::bad_request("The position in this link is damaged or cut short.");
            board.back_from(problem, "")
        };
        let in_url = visit.query.get("s").map(|text| read(text).ok_or_else(damaged)).transpose()?;
        let mut kept = Self::load_saved(visit, board).await;
        if let Some(Carried { attempt, origin }) = in_url {
            kept.take_in(board, &attempt, kept.is_own(visit, origin));
        } else if let Some(Carried { attempt, .. }) = in_form.and_then(read) {
            kept.take_in(board, &attempt, true);
        }
        kept.fill_in(board);
        Ok(kept)
    }

    fn is_own(&self, visit: &Visit, origin: Origin) -> bool {
        match origin {
            Origin::Unknown => false,
            Origin::Browser(browser) => visit.brought_cookie && visit.browser() == Some(browser),
            Origin::Revision(stamp) => {
                self.player().is_some_and(|player| player.stamp(self.attempt.revision()) == stamp)
            }
        }
    }

    fn take_in<G: Draw>(&mut self, board: &Board<G>, carried: &Attempt, is_own: bool) {
        self.attempt.rating = self.attempt.rating.or(carried.rating);
        let merger = Merger::<G> { puzzle: board.puzzle(), start: &board.start };
        let Some(merged) = merger.take_in(&self.attempt, carried) else { return };
        if !is_own && self.attempt.revision() > 0 {
            self.link_gave_way = carried.marks() != self.attempt.marks();
            return;
        }
        self.has_merged = merged.merged.is_some();
        if merged.merged != Some(Merged::SavedStayed) {
            self.renumbered = Some((carried.revision(), merged.revision()));
        }
        self.attempt = merged;
        self.unsaved = self.unsaved.or(Some(if is_own { Unsaved::Pending } else { Unsaved::Link }));
    }

    /// Adds what the board knows of the attempt.
    pub fn fill_in<G: Draw>(&mut self, board: &Board<G>) {
        self.attempt.rating = board.rating().or(self.attempt.rating);
        let is_author = self
            .player()
            .is_some_and(|player| board.work().is_some_and(|work| work.owner == player));
        self.attempt.help.saw_spoiler |= is_author && !self.attempt.is_finished();
    }

    /// The revision that a form's `rev` stands for. A form with none is taken to be up to date.
    pub fn seen(&self, rev: Option<u32>) -> u32 {
        match (rev, self.renumbered) {
            (None, _) => self.attempt.revision(),
            (Some(rev), Some((old, new))) if rev == old => new,
            (Some(rev), _) => rev,
        }
    }

    /// False if another request changed the attempt first, so that it must be loaded again. Where
    /// it cannot be stored, it goes on in the URL.
    pub async fn save<G: Draw>(
        &mut self,
        visit: &Visit,
        board: &Board<G>,
        occasion: Occasion<'_>,
    ) -> Result<bool, Problem> {
        match self.store(visit, board, occasion).await {
            Ok(Written::Saved) => self.unsaved = None,
            Ok(Written::Overtaken) => return Ok(false),
            Ok(Written::PlayerGone) => {
                visit.forget_player();
                return Ok(false);
            }
            Ok(Written::PuzzleGone) => return Err(Problem::no_such_puzzle()),
            Err(reason) => {
                self.unsaved = Some(reason);
                self.attempt = self.attempt.saved(false, visit.site.now(), rand::random());
                // If the cookie comes back, the next request can tell that the URL is its own.
                visit.offer_cookie().await;
            }
        }
        Ok(true)
    }

    async fn store<G: Draw>(
        &mut self,
        visit: &Visit,
        board: &Board<G>,
        occasion: Occasion<'_>,
    ) -> Result<Written, Unsaved> {
        let (store, now) = (&visit.site.store, visit.site.now());
        let (player, replaces) = match self.home {
            Home::Row { player, version, is_unreadable } => {
                if is_unreadable {
                    tracing::warn!(game = G::SLUG, "an unreadable attempt is set aside");
                    store.set_aside(key(player, board)).await.map_err(StoreDown::from)?;
                }
                (player, version)
            }
            Home::NoPlayer => (new_player(visit, occasion).await?, 0),
            Home::Unreachable => return Err(Unsaved::StoreDown),
        };
        let (goal, class) = (board.goal(&self.attempt), board.class(&self.attempt));
        let is_new_solve = self.attempt.finish.is_some_and(|finish| !finish.is_recorded);
        let solve = self.attempt.solve(now).filter(|_| is_new_solve && goal == Goal::Record);
        let mut attempt = self.attempt.saved(true, now, rand::random());
        if let (Some(solve), Some(finish)) =
            (solve.filter(|solve| solve.sets_a_best()), &mut attempt.finish)
        {
            let here = store.best_at(key(player, board)).await.map_err(StoreDown::from)?;
            let in_class =
                store.best_in_class(player, G::SLUG, &class).await.map_err(StoreDown::from)?;
            let is_known = |best: &NewBest| *best == NewBest::OnPuzzle || attempt.rating.is_some();
            finish.new_best = solve.new_best(here, in_class).filter(is_known);
        }
        let is_listed = matches!(occasion, Occasion::Play { .. }) && goal != Goal::PlayTest;
        let write = AttemptWrite {
            player,
            game: G::SLUG,
            board: board.key.clone(),
            replaces,
            state: saved::to_stored(&attempt),
            listing: is_listed.then(|| Listing {
                path: board.path.clone(),
                title: format!("{} ({class})", board.heading),
                played_at: now,
            }),
            in_progress: !attempt.is_finished() && attempt.history.can_undo(),
            solve: solve.map(|solve| (solve, class)),
        };
        let written = store.save_attempt(write).await.map_err(StoreDown::from)?;
        if written == Written::Saved {
            if solve.is_some() && attempt.rating.is_none() {
                board.classify_later(&visit.site, player);
            }
            self.attempt = attempt;
            self.home = Home::Row { player, version: replaces + 1, is_unreadable: false };
        }
        Ok(written)
    }

    /// Changes the saved attempt outside play, if `change` says that there is anything to change.
    /// A visitor with no session stays one unless the occasion is `Play`.
    pub async fn amend<G: Draw>(
        visit: &Visit,
        board: &Board<G>,
        occasion: Occasion<'_>,
        change: impl Fn(&mut Attempt) -> bool,
    ) -> Result<Self, Problem> {
        for _ in 0..MOST_ROUNDS {
            let mut kept = Self::load_saved(visit, board).await;
            let may_save = kept.player().is_some() || matches!(occasion, Occasion::Play { .. });
            if !(may_save && change(&mut kept.attempt)) || kept.save(visit, board, occasion).await?
            {
                return Ok(kept);
            }
        }
        Err(Problem::busy())
    }

    /// Changes the attempt in the URL alone.
    pub fn amend_url(&mut self, visit: &Visit, change: impl Fn(&mut Attempt) -> bool) {
        if change(&mut self.attempt) {
            self.attempt = self.attempt.saved(false, visit.site.now(), rand::random());
            self.unsaved = self.unsaved.or(Some(Unsaved::Link));
        }
    }

    pub fn player(&self) -> Option<PlayerId> {
        if let Home::Row { player, .. } = self.home { Some(player) } else { None }
    }

    pub fn is_saved(&self) -> bool {
        self.unsaved.is_none()
    }

    /// Whether it is this browser's own play, which only waits to be written.
    pub fn is_pending(&self) -> bool {
        self.unsaved == Some(Unsaved::Pending)
    }

    /// Whether it will be saved if the cookie that is being sent comes back.
    pub fn awaits_cookie(&self) -> bool {
        self.unsaved == Some(Unsaved::NoCookie)
    }

    /// Whether the next page needs the attempt in its URL. It does while a new player's browser
    /// may yet refuse the cookie.
    pub fn is_in_url(&self, visit: &Visit) -> bool {
        !self.is_saved() || (self.player().is_some() && !visit.brought_cookie)
    }

    pub fn carried(&self, visit: &Visit) -> String {
        let is_own = self.unsaved != Some(Unsaved::Link);
        saved::to_carried(&self.attempt, visit.browser().filter(|_| is_own))
    }

    /// The query that the next page needs, with `extra` as its last parameter.
    pub fn query(&self, visit: &Visit, extra: Option<String>) -> String {
        let state = self.is_in_url(visit).then(|| format!("s={}", self.carried(visit)));
        query_of([state, visit.prefs_parameter(), extra])
    }

    pub fn warning(&self, visit: &Visit) -> Option<&'static str> {
        let lineage = &self.attempt.lineage;
        let began_blank = !lineage.is_stored && lineage.ancestors.is_empty();
        Some(match (self.unsaved, self.home) {
            (Some(Unsaved::StoreDown), Home::Unreachable) if began_blank => {
                "Any saved game on this board is out of reach just now, so this one starts afresh. \
                 Play on: it is in this page’s address, and joins the saved one when that is back."
            }
            (Some(Unsaved::StoreDown), _) => {
                "Games cannot be saved just now. Play on: this one is in the page’s address, \
                 and will be saved with your first move after the fault."
            }
            (Some(Unsaved::TooManyNewPlayers), _) => {
                "Many new players have come from your network, so this game is not saved yet. \
                 Play on: it is in this page’s address, and a later move will save it."
            }
            (Some(_), Home::NoPlayer) => {
                "Nothing is saved yet: the game is in this page’s address. If your browser takes \
                 cookies, your next move saves it. If not, bookmark the page to come back."
            }
            (Some(_), _) => {
                "This position is not saved yet. It is in this page’s address, \
                 and will be saved with your next move."
            }
            (None, Home::Row { is_unreadable: true, .. }) => {
                "Your saved game on this board could not be read, so it starts afresh. \
                 The site keeps a copy of the old one."
            }
            (None, Home::NoPlayer) => return visit.warning(),
            (None, _) => return self.attempt.merged.map(outcome::of_merge),
        })
    }
}

impl From<StoreDown> for Unsaved {
    fn from(_: StoreDown) -> Self {
        Self::StoreDown
    }
}

/// A game that is in the URL already may be that of a browser that refuses cookies. It gets a
/// player only once a cookie has come back, or each of its moves would make one.
async fn new_player(visit: &Visit, occasion: Occasion<'_>) -> Result<PlayerId, Unsaved> {
    let takes_cookies = visit.brought_cookie || visit.cookie_prefs.is_some();
    if visit.query.get("s").is_some() && !takes_cookies {
        return Err(Unsaved::NoCookie);
    }
    visit.admit(Costly::Joining).map_err(|_| Unsaved::TooManyNewPlayers)?;
    let nonce = if let Occasion::Play { nonce } = occasion { nonce } else { None };
    Ok(visit.new_player(nonce).await?)
}

pub fn key<G: Draw>(player: PlayerId, board: &Board<G>) -> AttemptKey<'_> {
    AttemptKey { player, game: G::SLUG, board: &board.key }
}
