//! Where an attempt is kept: in the database or, failing that, in the URL. Handlers see one kind.

use super::board::Board;
use super::visitor::Visitor;
use crate::paths;
use crate::play::attempt::Merged;
use crate::play::merge::Merger;
use crate::play::record::{Goal, NewBest};
use crate::play::saved::{self, Carried, Origin};
use crate::play::{Attempt, outcome};
use crate::store::{AttemptKey, AttemptWrite, Listing, PlayerId, Written};
use crate::templates::boards::Draw;
use crate::web::http::error::{PageError, StoreDown};
use crate::web::http::rate_limit::RateLimit;

/// In each round of a race one request wins, so this many at once all count.
pub const MOST_ROUNDS: usize = 100;

/// What the database has for this visitor at this board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Storage {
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
pub enum SaveReason<'a> {
    /// The player acted, on a form that had this nonce if they were new.
    Play { nonce: Option<&'a str> },
    /// The game keeps its place in the player's lists.
    Bookkeeping,
}

pub struct LoadedAttempt {
    pub attempt: Attempt,
    storage: Storage,
    unsaved: Option<Unsaved>,
    /// A page's revision, and the one that stands for it since its game was merged.
    renumbered: Option<(u32, u32)>,
    /// The URL held someone else's position, and the player's own game stays.
    pub link_gave_way: bool,
    /// This request has merged two games.
    pub has_merged: bool,
}

impl LoadedAttempt {
    /// The attempt in the database, or a blank one.
    pub async fn load_saved<G: Draw>(visitor: &Visitor, board: &Board<G>) -> Self {
        let find = async {
            let Some(player) = visitor.player().await? else { return Ok(None) };
            Ok::<_, StoreDown>(Some((
                player,
                visitor.site.store.attempt(key(player, board)).await?,
            )))
        };
        let (storage, saved) = match find.await {
            Err(StoreDown) => (Storage::Unreachable, None),
            Ok(None) => (Storage::NoPlayer, None),
            Ok(Some((player, row))) => {
                let saved = row
                    .as_ref()
                    .and_then(|row| saved::from_stored::<G>(board.puzzle(), &row.state));
                let is_unreadable = row.is_some() && saved.is_none();
                (
                    Storage::Row {
                        player,
                        version: row.map_or(0, |row| row.version),
                        is_unreadable,
                    },
                    saved,
                )
            }
        };
        let mut loaded = Self {
            attempt: saved.unwrap_or_else(|| Attempt::new(board.start.clone())),
            storage,
            unsaved: (storage == Storage::Unreachable).then_some(Unsaved::StoreDown),
            renumbered: None,
            link_gave_way: false,
            has_merged: false,
        };
        loaded.fill_in(board);
        loaded
    }

    /// The saved attempt, with whatever the URL or a form's `at` field holds that it does not.
    pub async fn load<G: Draw>(
        visitor: &Visitor,
        board: &Board<G>,
        in_form: Option<&str>,
    ) -> Result<Self, PageError> {
        let read = |text| saved::from_carried::<G>(board.puzzle(), text);
        let damaged = || {
            let error =
                PageError::bad_request("The position in this link is damaged or cut short.");
            board.with_link_back(error, "")
        };
        let in_url =
            visitor.query.get("s").map(|text| read(text).ok_or_else(damaged)).transpose()?;
        let mut loaded = Self::load_saved(visitor, board).await;
        if let Some(Carried { attempt, origin }) = in_url {
            loaded.take_in(board, &attempt, loaded.is_own(visitor, origin));
        } else if let Some(Carried { attempt, .. }) = in_form.and_then(read) {
            loaded.take_in(board, &attempt, true);
        }
        loaded.fill_in(board);
        Ok(loaded)
    }

    fn is_own(&self, visitor: &Visitor, origin: Origin) -> bool {
        match origin {
            Origin::Unknown => false,
            Origin::Browser(browser) => {
                visitor.brought_cookie && visitor.browser() == Some(browser)
            }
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
        visitor: &Visitor,
        board: &Board<G>,
        reason: SaveReason<'_>,
    ) -> Result<bool, PageError> {
        match self.store(visitor, board, reason).await {
            Ok(Written::Saved) => self.unsaved = None,
            Ok(Written::Overtaken) => return Ok(false),
            Ok(Written::PlayerGone) => {
                visitor.forget_player();
                return Ok(false);
            }
            Ok(Written::PuzzleGone) => return Err(PageError::no_such_puzzle()),
            Err(reason) => {
                self.unsaved = Some(reason);
                self.attempt = self.attempt.saved(false, visitor.site.now(), rand::random());
                // If the cookie comes back, the next request can tell that the URL is its own.
                visitor.offer_cookie().await;
            }
        }
        Ok(true)
    }

    async fn store<G: Draw>(
        &mut self,
        visitor: &Visitor,
        board: &Board<G>,
        reason: SaveReason<'_>,
    ) -> Result<Written, Unsaved> {
        let (store, now) = (&visitor.site.store, visitor.site.now());
        let (player, replaces) = match self.storage {
            Storage::Row { player, version, is_unreadable } => {
                if is_unreadable {
                    tracing::warn!(game = G::SLUG, "an unreadable attempt is set aside");
                    store.set_aside(key(player, board)).await.map_err(StoreDown::from)?;
                }
                (player, version)
            }
            Storage::NoPlayer => (new_player(visitor, reason).await?, 0),
            Storage::Unreachable => return Err(Unsaved::StoreDown),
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
        let is_listed = matches!(reason, SaveReason::Play { .. }) && goal != Goal::PlayTest;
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
                board.classify_later(&visitor.site, player);
            }
            self.attempt = attempt;
            self.storage = Storage::Row { player, version: replaces + 1, is_unreadable: false };
        }
        Ok(written)
    }

    /// Changes the saved attempt outside play, if `change` says that there is anything to change.
    /// A visitor with no session stays one unless the occasion is `Play`.
    pub async fn amend<G: Draw>(
        visitor: &Visitor,
        board: &Board<G>,
        reason: SaveReason<'_>,
        change: impl Fn(&mut Attempt) -> bool,
    ) -> Result<Self, PageError> {
        for _ in 0..MOST_ROUNDS {
            let mut loaded = Self::load_saved(visitor, board).await;
            let may_save = loaded.player().is_some() || matches!(reason, SaveReason::Play { .. });
            if !(may_save && change(&mut loaded.attempt))
                || loaded.save(visitor, board, reason).await?
            {
                return Ok(loaded);
            }
        }
        Err(PageError::busy())
    }

    /// Changes the attempt in the URL alone.
    pub fn amend_url(&mut self, visitor: &Visitor, change: impl Fn(&mut Attempt) -> bool) {
        if change(&mut self.attempt) {
            self.attempt = self.attempt.saved(false, visitor.site.now(), rand::random());
            self.unsaved = self.unsaved.or(Some(Unsaved::Link));
        }
    }

    pub fn player(&self) -> Option<PlayerId> {
        if let Storage::Row { player, .. } = self.storage { Some(player) } else { None }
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
    pub fn is_in_url(&self, visitor: &Visitor) -> bool {
        !self.is_saved() || (self.player().is_some() && !visitor.brought_cookie)
    }

    pub fn carried(&self, visitor: &Visitor) -> String {
        let is_own = self.unsaved != Some(Unsaved::Link);
        saved::to_carried(&self.attempt, visitor.browser().filter(|_| is_own))
    }

    /// The query that the next page needs, with `extra` as its last parameter.
    pub fn query(&self, visitor: &Visitor, extra: Option<String>) -> String {
        let state = self.is_in_url(visitor).then(|| format!("s={}", self.carried(visitor)));
        paths::query([state, visitor.prefs_parameter(), extra])
    }

    pub fn warning(&self, visitor: &Visitor) -> Option<&'static str> {
        let lineage = &self.attempt.lineage;
        let began_blank = !lineage.is_stored && lineage.ancestors.is_empty();
        Some(match (self.unsaved, self.storage) {
            (Some(Unsaved::StoreDown), Storage::Unreachable) if began_blank => {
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
            (Some(_), Storage::NoPlayer) => {
                "Nothing is saved yet: the game is in this page’s address. If your browser takes \
                 cookies, your next move saves it. If not, bookmark the page to come back."
            }
            (Some(_), _) => {
                "This position is not saved yet. It is in this page’s address, \
                 and will be saved with your next move."
            }
            (None, Storage::Row { is_unreadable: true, .. }) => {
                "Your saved game on this board could not be read, so it starts afresh. \
                 The site keeps a copy of the old one."
            }
            (None, Storage::NoPlayer) => return visitor.warning(),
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
async fn new_player(visitor: &Visitor, reason: SaveReason<'_>) -> Result<PlayerId, Unsaved> {
    let takes_cookies = visitor.brought_cookie || visitor.cookie_prefs.is_some();
    if visitor.query.get("s").is_some() && !takes_cookies {
        return Err(Unsaved::NoCookie);
    }
    visitor.check_limit(RateLimit::Joining).map_err(|_| Unsaved::TooManyNewPlayers)?;
    let nonce = if let SaveReason::Play { nonce } = reason { nonce } else { None };
    Ok(visitor.new_player(nonce).await?)
}

pub fn key<G: Draw>(player: PlayerId, board: &Board<G>) -> AttemptKey<'_> {
    AttemptKey { player, game: G::SLUG, board: &board.key }
}
