//! Saving an attempt, with its solve if it has a new one.

use super::{LoadedAttempt, Storage, Unsaved, key};
use crate::play::mastery::Encounter;
use crate::play::record::{Goal, NewBest, Solve};
use crate::play::{Attempt, saved};
use crate::puzzle::words;
use crate::store::{self, AttemptWrite, Listing, NewSolve, PlayerId, Written};
use crate::templates::boards::Draw;
use crate::web::http::error::{PageError, StoreDown};
use crate::web::http::rate_limit::RateLimit;
use crate::web::state::board::Board;
use crate::web::state::visitor::Visitor;

/// In each round of a race one request wins, so this many at once all count.
pub const MOST_ROUNDS: usize = 100;

/// What led to a save.
#[derive(Clone, Copy)]
pub enum SaveReason<'a> {
    /// The player acted, on a form that had this nonce if they were new.
    Play { nonce: Option<&'a str> },
    /// The game keeps its place in the player's lists.
    Bookkeeping,
}

impl LoadedAttempt {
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
            Err(why) => {
                self.unsaved = Some(why);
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
                    store.set_aside(key(player, board)).await?;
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
        if let (Some(solve), Some(finish)) = (solve, &mut attempt.finish) {
            finish.new_best = self.new_best(visitor, board, player, solve).await?;
        }
        let encounter = Encounter::of(&self.attempt, board.is_drill());
        let is_listed = matches!(reason, SaveReason::Play { .. })
            && goal != Goal::PlayTest
            && !board.is_drill();
        let moves = words::count(attempt.moves() as usize, "move");
        let write = AttemptWrite {
            player,
            game: G::SLUG,
            board: board.key.clone(),
            replaces,
            state: saved::to_stored(&attempt),
            listing: is_listed.then(|| Listing {
                path: board.path.clone(),
                title: format!("{} ({class}), {moves}", board.heading),
                played_at: now,
            }),
            in_progress: attempt.is_in_progress(),
            solve: solve.map(|solve| NewSolve { solve, class, day: visitor.streak_day() }),
            encounter: board.technique.map(|technique| technique.slug).zip(encounter),
        };
        let written = store.save_attempt(write).await?;
        if written == Written::Saved {
            if solve.is_some() && attempt.rating.is_none() {
                board.classify_later(&visitor.site, player);
            }
            self.attempt = attempt;
            self.storage = Storage::Row { player, version: replaces + 1, is_unreadable: false };
        }
        Ok(written)
    }

    /// Compares a solve with the player's record as it stands before it.
    async fn new_best<G: Draw>(
        &self,
        visitor: &Visitor,
        board: &Board<G>,
        player: PlayerId,
        solve: Solve,
    ) -> store::Result<Option<NewBest>> {
        if !solve.sets_a_best() {
            return Ok(None);
        }
        let store = &visitor.site.store;
        let here = store.best_at(key(player, board)).await?;
        let in_class = store.best_in_class(player, G::SLUG, &board.class(&self.attempt)).await?;
        let has_class = self.attempt.rating.is_some();
        Ok(solve.new_best(here, in_class).filter(|&best| best == NewBest::OnPuzzle || has_class))
    }

    /// Changes the saved attempt outside play; `change` says whether it changed anything. A visitor
    /// with no session gets one only if the reason is `Play`.
    pub async fn amend<G: Draw>(
        visitor: &Visitor,
        board: &Board<G>,
        reason: SaveReason<'_>,
        change: impl Fn(&mut Attempt) -> bool,
    ) -> Result<Self, PageError> {
        for _ in 0..MOST_ROUNDS {
            let mut loaded = Self::load_saved(visitor, board).await;
            let may_save = loaded.player().is_some() || matches!(reason, SaveReason::Play { .. });
            let has_changed = may_save && change(&mut loaded.attempt);
            if !has_changed || loaded.save(visitor, board, reason).await? {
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
}

impl From<store::Error> for Unsaved {
    fn from(error: store::Error) -> Self {
        StoreDown::from(error).into()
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
