//! Where an attempt is kept: in the database or, failing that, in the URL. Handlers see one kind.

mod save;
mod warning;

pub use save::{MOST_ROUNDS, SaveReason};

use super::board::Board;
use super::visitor::Visitor;
use crate::paths;
use crate::play::Attempt;
use crate::play::attempt::{Help, Merged};
use crate::play::saved::{self, Carried, Origin};
use crate::store::{AttemptKey, PlayerId};
use crate::web::http::error::{PageError, StoreDown};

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
    /// The address has stored its allowance of bytes.
    TooMuchStored,
    StoreDown,
}

/// What a save is compared with, to tell what it adds.
#[derive(Clone, Copy, Default)]
struct Stored {
    bytes: usize,
    run: u32,
    help: Help,
}

impl Stored {
    fn of(attempt: &Attempt, state: &str) -> Self {
        Self { bytes: state.len(), run: attempt.run, help: attempt.help }
    }
}

pub struct LoadedAttempt {
    pub attempt: Attempt,
    storage: Storage,
    stored: Stored,
    unsaved: Option<Unsaved>,
    /// After a merge, these are the revision in the page's form and the one that has replaced it.
    renumbered: Option<(u32, u32)>,
    /// The URL held someone else's position, and the player's own game stays.
    pub kept_own_game: bool,
    /// This request has merged two games.
    pub has_merged: bool,
}

impl LoadedAttempt {
    /// The attempt in the database, or a blank one.
    pub async fn load_saved(visitor: &Visitor, board: &Board) -> Self {
        let (storage, saved) =
            find_saved(visitor, board).await.unwrap_or((Storage::Unreachable, None));
        let (saved, stored) = saved.unzip();
        let mut loaded = Self {
            stored: stored.unwrap_or_default(),
            attempt: saved.unwrap_or_else(|| board.new_attempt()),
            storage,
            unsaved: (storage == Storage::Unreachable).then_some(Unsaved::StoreDown),
            renumbered: None,
            kept_own_game: false,
            has_merged: false,
        };
        loaded.fill_in(board);
        loaded
    }

    /// The saved attempt, with whatever the URL or a form's `at` field holds that it does not.
    pub async fn load(
        visitor: &Visitor,
        board: &Board,
        in_form: Option<&str>,
    ) -> Result<Self, PageError> {
        let read = |text| board.puzzle().read_carried(text);
        let damaged = || {
            let error =
                PageError::bad_request("The position in this link is damaged or cut short.");
            board.with_link_back(error, "")
        };
        let in_url =
            visitor.query.get("s").map(|text| read(text).ok_or_else(damaged)).transpose()?;
        let mut loaded = Self::load_saved(visitor, board).await;
        if let Some(Carried { attempt, origin }) = in_url {
            let is_own = loaded.is_own(visitor, origin);
            loaded.take_in(board, &attempt, is_own);
            // Anyone may have played what was in a URL before this browser's cookie came back.
            let is_foreign =
                !is_own || visitor.browser().is_some_and(|it| origin == Origin::Browser(!it));
            let is_taken = loaded.renumbered.is_some() && attempt.marks() != board.start;
            if is_foreign && is_taken && visitor.takes_cookies() {
                loaded.attempt.help.saw_spoiler = true;
            }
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
                visitor.brought_cookie
                    && visitor.browser().is_some_and(|it| [it, !it].contains(&browser))
            }
            Origin::Revision(stamp) => {
                self.player().is_some_and(|player| player.stamp(self.attempt.revision()) == stamp)
            }
        }
    }

    fn take_in(&mut self, board: &Board, carried: &Attempt, is_own: bool) {
        self.attempt.rating = self.attempt.rating.or(carried.rating);
        let Some(merged) = board.puzzle().take_in(&board.start, &self.attempt, carried) else {
            return;
        };
        if !is_own && self.attempt.revision() > 0 {
            self.kept_own_game = carried.marks() != self.attempt.marks();
            return;
        }
        // Play that only went on from the saved game may still hold the note of an earlier merge.
        let had_diverged = merged.lineage.version != carried.lineage.version;
        self.has_merged = had_diverged && merged.merged.is_some();
        if merged.merged != Some(Merged::SavedStayed) {
            self.renumbered = Some((carried.revision(), merged.revision()));
        }
        self.attempt = merged;
        self.unsaved = self.unsaved.or(Some(if is_own { Unsaved::Pending } else { Unsaved::Link }));
    }

    /// Adds what the board knows of the attempt.
    pub fn fill_in(&mut self, board: &Board) {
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

    /// Whether the page shows the position in someone else's link.
    pub fn is_from_link(&self) -> bool {
        self.unsaved == Some(Unsaved::Link) && self.attempt.help.saw_spoiler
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
        let browser = match self.unsaved {
            Some(Unsaved::Link) => None,
            // The inverted id records that the game was in a URL before this browser had its cookie.
            Some(Unsaved::NoCookie) => visitor.browser().map(|it| !it),
            _ => visitor.browser(),
        };
        saved::to_carried(&self.attempt, browser)
    }

    /// The query that the next page needs, with `extra` as its last parameter.
    pub fn query(&self, visitor: &Visitor, extra: Option<String>) -> String {
        let state = self.is_in_url(visitor).then(|| format!("s={}", self.carried(visitor)));
        paths::query([state, visitor.prefs_parameter(), extra])
    }
}

async fn find_saved(
    visitor: &Visitor,
    board: &Board,
) -> Result<(Storage, Option<(Attempt, Stored)>), StoreDown> {
    let Some(player) = visitor.player().await? else { return Ok((Storage::NoPlayer, None)) };
    let Some(row) = visitor.site.store.attempt(key(player, board)).await? else {
        return Ok((Storage::Row { player, version: 0, is_unreadable: false }, None));
    };
    let saved = board.puzzle().read_stored(&row.state);
    let saved = saved.map(|attempt| {
        let stored = Stored::of(&attempt, &row.state);
        (attempt, stored)
    });
    Ok((Storage::Row { player, version: row.version, is_unreadable: saved.is_none() }, saved))
}

pub fn key(player: PlayerId, board: &Board) -> AttemptKey<'_> {
    AttemptKey { player, game: board.game.slug, board: &board.key }
}
