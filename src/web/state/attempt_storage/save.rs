//! Saving an attempt, with its solve if it has a new one.

use super::{LoadedAttempt, Storage, Stored, Unsaved, key};
use crate::play::attempt::Help;
use crate::play::mastery::Encounter;
use crate::play::record::{Goal, HelpGiven};
use crate::play::{Attempt, saved};
use crate::puzzle::{code, words};
use crate::store::{self, AttemptWrite, Listing, NewSolve, PlayerId, Written};
use crate::web::http::error::{PageError, StoreDown};
use crate::web::http::rate_limit::RateLimit;
use crate::web::state::board::Board;
use crate::web::state::visitor::Visitor;

/// In each round of a race one request wins, so this many at once all count.
pub const MOST_ROUNDS: usize = 100;
/// What a new game and its result take beside their text, and how many rows and indexes hold its key.
const ROW_BYTES: usize = 600;
const COPIES_OF_A_KEY: usize = 8;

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
    pub async fn save(
        &mut self,
        visitor: &Visitor,
        board: &Board,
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

    async fn store(
        &mut self,
        visitor: &Visitor,
        board: &Board,
        reason: SaveReason<'_>,
    ) -> Result<Written, Unsaved> {
        let (store, now) = (&visitor.site.store, visitor.site.now());
        let (player, replaces) = match self.storage {
            Storage::Row { player, version, is_unreadable } => {
                if is_unreadable {
                    tracing::warn!(game = board.game.slug, "an unreadable attempt is set aside");
                    store.set_aside(key(player, board)).await?;
                }
                (player, version)
            }
            Storage::NoPlayer => (new_player(visitor, reason).await?, 0),
            Storage::Unreachable => return Err(Unsaved::StoreDown),
        };
        let (goal, class) = (board.goal(&self.attempt), board.class(&self.attempt));
        let is_new_solve =
            goal == Goal::Record && self.attempt.finish.is_some_and(|it| !it.is_recorded);
        let mut attempt = self.attempt.saved(true, now, rand::random());
        if is_new_solve {
            set_beside_record(&mut attempt, visitor, board, player).await?;
        }
        let (solve, state) =
            (attempt.solve(now).filter(|_| is_new_solve), saved::to_stored(&attempt));
        let room = match replaces {
            0 => visitor.check_room(
                RateLimit::Storing,
                ROW_BYTES + COPIES_OF_A_KEY * board.key.len() + state.len(),
            ),
            _ => visitor
                .check_room(RateLimit::StoringMoves, state.len().saturating_sub(self.stored.bytes)),
        };
        room.map_err(|_| Unsaved::TooMuchStored)?;
        let (stored, help) = (Stored::of(&attempt, &state), self.new_help(board, replaces, now));
        let encounter = Encounter::of(&self.attempt, board.is_drill());
        let is_listed = matches!(reason, SaveReason::Play { .. })
            && goal != Goal::PlayTest
            && !board.is_drill();
        let moves = words::count(attempt.moves() as usize, "move");
        let write = AttemptWrite {
            player,
            game: board.game.slug,
            board: board.key.clone(),
            replaces,
            state,
            help: help.map(|help| (code::key(board.cached.code()).to_owned(), help)),
            listing: is_listed.then(|| Listing {
                path: board.path.clone(),
                title: format!("{} ({class}), {moves}", board.heading),
                played_at: now,
            }),
            in_progress: attempt.is_in_progress(),
            solve: solve.map(|solve| NewSolve { solve, class, day: visitor.streak_day() }),
            encounter: board.technique().map(|technique| technique.slug).zip(encounter),
        };
        let written = store.save_attempt(write).await?;
        if written == Written::Saved {
            if solve.is_some() && attempt.rating.is_none() {
                board.classify_later(&visitor.site, player);
            }
            (self.attempt, self.stored) = (attempt, stored);
            self.storage = Storage::Row { player, version: replaces + 1, is_unreadable: false };
        }
        Ok(written)
    }

    /// The help that this save adds. An exercise judges every move, so to begin one is help too.
    fn new_help(&self, board: &Board, replaces: i64, now: i64) -> Option<HelpGiven> {
        let (attempt, stored) = (&self.attempt, self.stored);
        let before = if stored.run == attempt.run { stored.help } else { Help::default() };
        let begins_exercise = replaces == 0 && board.technique().is_some();
        (begins_exercise || attempt.help.has_grown_from(&before, attempt.is_finished()))
            .then_some(HelpGiven { at: now, revealed: attempt.help.revealed })
    }

    /// Changes the saved attempt outside play; `change` says whether it changed anything. A visitor
    /// with no session gets one only if the reason is `Play`.
    pub async fn amend(
        visitor: &Visitor,
        board: &Board,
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

/// Gives a run that has just been finished what the player's record says of it: earlier help,
/// whether it is a replay, and whether it is a new best.
async fn set_beside_record(
    attempt: &mut Attempt,
    visitor: &Visitor,
    board: &Board,
    player: PlayerId,
) -> store::Result<()> {
    let (store, today) = (&visitor.site.store, visitor.today());
    let past = store.past(key(player, board)).await?;
    let is_today = |moment| visitor.prefs.zone.today(moment) >= today;
    attempt.count_past(&past, is_today, board.forgets_reveal(visitor.streak_day()));
    let Some(solve) = attempt.solve(visitor.site.now()).filter(|solve| solve.sets_a_best()) else {
        return Ok(());
    };
    let in_class = store.best_in_class(player, board.game.slug, &board.class(attempt)).await?;
    let here = past.result.map(|result| result.best);
    let has_rivals = here.is_some() || attempt.rating.is_some();
    if let Some(finish) = &mut attempt.finish {
        finish.new_best = solve.new_best(here, in_class).filter(|_| has_rivals);
    }
    Ok(())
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
    if visitor.query.get("s").is_some() && !visitor.takes_cookies() {
        return Err(Unsaved::NoCookie);
    }
    visitor.check_limit(RateLimit::Joining).map_err(|_| Unsaved::TooManyNewPlayers)?;
    let nonce = if let SaveReason::Play { nonce } = reason { nonce } else { None };
    Ok(visitor.new_player(nonce).await?)
}
