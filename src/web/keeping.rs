//! Where an attempt is kept: in the database or, failing that, in the URL. Handlers see one kind.

use super::board::Board;
use super::problem::{Problem, StoreDown};
use super::visit::{Visit, query_of};
use crate::play::Attempt;
use crate::play::record::Solve;
use crate::play::saved::{self, Carried};
use crate::store::{AttemptKey, AttemptWrite, PlayerId};
use crate::templates::boards::Draw;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    /// The visitor has no session, and may yet take a cookie.
    Newcomer,
    /// `version` is 0 while there is no row.
    Row {
        player: PlayerId,
        version: i64,
        is_unreadable: bool,
    },
    CookiesRefused,
    StoreDown,
}

pub struct Kept {
    pub attempt: Attempt,
    pub home: Home,
    /// The stamp of what the database holds, as far as is known.
    origin: u32,
    /// Whether the next page needs the attempt in its URL.
    pub is_in_url: bool,
}

impl Kept {
    /// `fallback` is the position that a form carried; it is used only where nothing else is found.
    pub async fn load<G: Draw>(
        visit: &Visit,
        board: &Board<G>,
        fallback: Option<&str>,
    ) -> Result<Self, Problem> {
        let puzzle = &board.prepared.puzzle;
        let in_url = visit.query.get("s").map(|text| saved::from_carried::<G>(puzzle, text));
        let damaged = || {
            let problem =
                Problem::bad_request("The position in this link is damaged or cut short.");
            board.back_from(problem, "")
        };
        let in_url = in_url.map(|carried| carried.ok_or_else(damaged)).transpose()?;
        let found = async {
            let Some(player) = visit.player().await? else { return Ok(None) };
            Ok::<_, StoreDown>(Some((player, visit.site.store.attempt(key(player, board)).await?)))
        };
        let (home, stored) = match found.await {
            Err(StoreDown) => (Home::StoreDown, None),
            Ok(None) if in_url.is_some() => (Home::CookiesRefused, None),
            Ok(None) => (Home::Newcomer, None),
            Ok(Some((player, row))) => {
                let stored =
                    row.as_ref().and_then(|(_, text)| saved::from_stored::<G>(puzzle, text));
                let is_unreadable = row.is_some() && stored.is_none();
                (Home::Row { player, version: row.map_or(0, |row| row.0), is_unreadable }, stored)
            }
        };
        if let (Some(mut attempt), Home::Row { player, .. }) = (stored, home) {
            let origin = player.stamp(attempt.revision);
            // The saved attempt wins, unless play went on from it while the database was down.
            let ahead = in_url
                .filter(|url| url.origin == origin && url.attempt.revision > attempt.revision);
            if let Some(ahead) = &ahead {
                attempt.catch_up::<G>(puzzle, &ahead.attempt);
            }
            return Ok(Self { attempt, home, origin, is_in_url: ahead.is_some() });
        }
        let is_in_url = in_url.is_some() || home == Home::StoreDown;
        let from_form =
            || saved::from_carried::<G>(puzzle, fallback?).filter(|c| c.attempt.revision > 0);
        let Carried { mut attempt, origin } = (in_url.or_else(from_form))
            .unwrap_or_else(|| Carried { attempt: Attempt::new(board.start.clone()), origin: 0 });
        // A solve made in a URL has yet to be recorded.
        attempt.finished &= matches!(home, Home::CookiesRefused | Home::StoreDown);
        Ok(Self { attempt, home, origin, is_in_url })
    }

    /// False if another request changed the attempt first. Where it cannot be stored, it goes on
    /// in the URL.
    pub async fn save<G: Draw>(
        &mut self,
        visit: &Visit,
        board: &Board<G>,
        solve: Option<Solve>,
    ) -> bool {
        let is_newcomer = self.home == Home::Newcomer;
        match self.store(visit, board, solve).await {
            Ok(None) => return false,
            Ok(Some(player)) => {
                self.origin = player.stamp(self.attempt.revision);
                // Whether a newcomer takes the cookie shows only at their next request.
                self.is_in_url = is_newcomer;
            }
            Err(StoreDown) if self.home == Home::CookiesRefused => {}
            Err(StoreDown) => (self.home, self.is_in_url) = (Home::StoreDown, true),
        }
        true
    }

    /// The player that it was stored for; `None` if another request got there first.
    async fn store<G: Draw>(
        &self,
        visit: &Visit,
        board: &Board<G>,
        solve: Option<Solve>,
    ) -> Result<Option<PlayerId>, StoreDown> {
        let (store, attempt) = (&visit.site.store, &self.attempt);
        let (player, replaces) = match self.home {
            Home::Newcomer => (visit.new_player().await?, 0),
            Home::Row { player, version, is_unreadable } => {
                if is_unreadable {
                    tracing::warn!(path = board.path, "an unreadable attempt is set aside");
                    store.set_aside(key(player, board), version).await?;
                }
                (player, version)
            }
            Home::CookiesRefused | Home::StoreDown => return Err(StoreDown),
        };
        let class = board.prepared.class();
        let write = AttemptWrite {
            player,
            game: G::SLUG,
            board: board.key.clone(),
            replaces,
            state: saved::to_stored(attempt),
            path: board.path.clone(),
            title: format!("{} ({class})", board.heading),
            in_progress: !attempt.finished && attempt.can_undo(),
            now: visit.site.now(),
            solve: solve.map(|solve| (solve, class)),
        };
        Ok(store.save_attempt(write).await?.then_some(player))
    }

    pub fn carried<G: Draw>(&self, board: &Board<G>) -> String {
        saved::to_carried::<G>(&board.prepared.puzzle, &self.attempt, self.origin)
    }

    /// The query that the next page needs, with `extra` as its last parameter.
    pub fn query<G: Draw>(&self, visit: &Visit, board: &Board<G>, extra: Option<String>) -> String {
        let state = self.is_in_url.then(|| format!("s={}", self.carried(board)));
        query_of([state, visit.prefs_parameter(), extra])
    }

    pub fn player(&self) -> Option<PlayerId> {
        if let Home::Row { player, .. } = self.home { Some(player) } else { None }
    }

    pub fn warning(&self) -> Option<&'static str> {
        Some(match self.home {
            Home::CookiesRefused => {
                "Nothing is saved, because your browser sent no cookie. \
                 The game is in this page’s address: bookmark it to come back."
            }
            Home::StoreDown => {
                "Saved games are out of reach just now, so nothing is saved. \
                 Play on: the game is in this page’s address."
            }
            Home::Row { is_unreadable: true, .. } => {
                "Your saved game on this board could not be read, so it starts afresh. \
                 The site keeps a copy of the old one."
            }
            Home::Row { .. } if self.is_in_url => {
                "This position is not saved yet. It is in this page’s address, \
                 and will be saved with your next move if it can be."
            }
            Home::Row { .. } | Home::Newcomer => return None,
        })
    }
}

pub fn key<G: Draw>(player: PlayerId, board: &Board<G>) -> AttemptKey<'_> {
    AttemptKey { player, game: G::SLUG, board: &board.key }
}
