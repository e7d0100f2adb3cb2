//! Saved attempts. Each is changed by one compare-and-swap statement.

use chrono::NaiveDate;
use sqlx::AnyConnection;

use super::row::from_row;
use super::{
    AnyQuery, AttemptKey, EDITION_PREFIX, PlayerId, Result, Store, daily_results, help, players,
    results, techniques, works,
};
use crate::paths;
use crate::play::clock::Moment;
use crate::play::mastery::Encounter;
use crate::play::record::{HelpGiven, Solve};

pub struct AttemptRow {
    pub version: i64,
    pub state: String,
}
from_row!(AttemptRow: version, state);

pub struct AttemptWrite {
    pub player: PlayerId,
    pub game: &'static str,
    pub board: String,
    /// The version that was read; 0 if there was no row.
    pub replaces: i64,
    pub state: String,
    /// `None` leaves the game's place in the player's lists as it is.
    pub listing: Option<Listing>,
    pub in_progress: bool,
    /// A solve to record in the same transaction.
    pub solve: Option<NewSolve>,
    /// Likewise, new help with the puzzle of this code.
    pub help: Option<(String, HelpGiven)>,
    /// Likewise, what an exercise means for the technique with this slug.
    pub encounter: Option<(&'static str, Encounter)>,
}

pub struct NewSolve {
    pub solve: Solve,
    pub class: String,
    /// The day that the player's streak goes by.
    pub day: NaiveDate,
}

/// How a game appears in the player's lists.
pub struct Listing {
    pub path: String,
    pub title: String,
    pub played_at: Moment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    Saved,
    /// Another request changed or deleted the row first.
    Overtaken,
    PlayerGone,
    PuzzleGone,
}

/// A line in a list of games.
pub struct Listed {
    pub game: String,
    pub board: String,
    pub path: String,
    pub title: String,
    pub updated_at: Moment,
}
from_row!(Listed: game, board, path, title, updated_at);

impl Store {
    pub async fn attempt(&self, key: AttemptKey<'_>) -> Result<Option<AttemptRow>> {
        let select = sqlx::query_as(
            "SELECT version, state FROM attempts WHERE player = $1 AND game = $2 AND board = $3",
        );
        select.bind(key.player.0).bind(key.game).bind(key.board).fetch_optional(&self.reads).await
    }

    pub async fn save_attempt(&self, write: AttemptWrite) -> Result<Written> {
        match &self.writer {
            Some(writer) => self.writes.in_time(writer.write(write)).await,
            None if write.is_only_a_move() => self.writes.run(async |db| write.run(db).await).await,
            None => self.writes.transaction(async |db| write.run(db).await).await,
        }
    }

    /// Keeps a copy of an attempt that cannot be read, before it is replaced.
    pub async fn set_aside(&self, key: AttemptKey<'_>) -> Result<()> {
        let copy = sqlx::query(
            "INSERT INTO unreadable_attempts (player, game, board, version, state)
             SELECT player, game, board, version, state FROM attempts
             WHERE player = $1 AND game = $2 AND board = $3
             ON CONFLICT DO NOTHING",
        );
        copy.bind(key.player.0).bind(key.game).bind(key.board).execute(&self.writes).await.map(drop)
    }

    /// The player's unfinished games, latest first.
    pub async fn in_progress(&self, player: PlayerId, most: usize) -> Result<Vec<Listed>> {
        let select = sqlx::query_as(
            "SELECT game, board, path, title, updated_at FROM attempts
             WHERE player = $1 AND in_progress = 1 ORDER BY updated_at DESC LIMIT $2",
        );
        select.bind(player.0).bind(most as i64).fetch_all(&self.reads).await
    }

    /// Takes a game off that list until it is played again. Returns its path.
    pub async fn dismiss(&self, key: AttemptKey<'_>) -> Result<Option<String>> {
        let update = sqlx::query_scalar(
            "UPDATE attempts SET in_progress = 0 WHERE player = $1 AND game = $2 AND board = $3
             RETURNING path",
        );
        update.bind(key.player.0).bind(key.game).bind(key.board).fetch_optional(&self.writes).await
    }

    /// The code in the permanent link at which a board was last played.
    pub async fn last_played(&self, player: PlayerId, game: &str) -> Result<Option<String>> {
        // `game || ''` keeps SQLite to the index of games in progress.
        let select = sqlx::query_scalar(
            "SELECT path FROM (
                 SELECT path, updated_at FROM attempts
                 WHERE player = $1 AND in_progress = 1 AND game || '' = $2
                 UNION ALL SELECT path, updated_at FROM attempts
                 WHERE player = $1 AND game = $2
                 AND board IN (SELECT board FROM latest_attempts WHERE player = $1 AND game = $2)) candidates
             WHERE path LIKE $3 ORDER BY updated_at DESC LIMIT 1",
        );
        let select = select.bind(player.0).bind(game).bind(paths::puzzle(game, "%"));
        let path: Option<String> = select.fetch_optional(&self.reads).await?;
        Ok(path.and_then(|path| Some(paths::code_in_link(game, &path)?.to_owned())))
    }
}

impl AttemptWrite {
    /// Whether it only changes a row that is there.
    fn is_only_a_move(&self) -> bool {
        self.replaces > 0 && self.solve.is_none() && self.help.is_none() && self.encounter.is_none()
    }

    pub(super) async fn run(&self, db: &mut AnyConnection) -> Result<Written> {
        // A new row must not outlive a player or a puzzle that is being deleted. The lock also puts a
        // player's solves in order, since each works out their streak from the others.
        if !self.is_only_a_move() {
            if !players::lock(db, self.player).await? {
                return Ok(Written::PlayerGone);
            }
            if self.board.starts_with(EDITION_PREFIX)
                && !works::lock_edition(db, &self.board).await?
            {
                return Ok(Written::PuzzleGone);
            }
        }
        if !self.update(db).await? {
            if !self.upsert(db).await? {
                return Ok(Written::Overtaken);
            }
            self.note_as_latest(db).await?;
        }
        let key = AttemptKey { player: self.player, game: self.game, board: &self.board };
        if let Some((code, help)) = &self.help {
            help::note(db, AttemptKey { board: code, ..key }, *help).await?;
        }
        if let Some(NewSolve { solve, class, day }) = &self.solve {
            daily_results::record(db, key, *solve, *day).await?;
            results::record(db, key, class, *solve).await?;
        }
        if let Some((slug, encounter)) = self.encounter {
            techniques::note(db, (self.player, self.game), slug, encounter).await?;
        }
        Ok(Written::Saved)
    }

    /// The usual move. It names no indexed column, so it writes to one page of the database.
    async fn update(&self, db: &mut AnyConnection) -> Result<bool> {
        let Some(listing) = self.listing.as_ref().filter(|_| self.replaces > 0) else {
            return Ok(false);
        };
        let update = sqlx::query(
            "UPDATE attempts SET version = $4 + 1, state = $5, path = $6, title = $7, updated_at = $9
             WHERE player = $1 AND game = $2 AND board = $3 AND version = $4 AND in_progress = $8",
        );
        Ok(self.bind(update, Some(listing)).execute(db).await?.rows_affected() == 1)
    }

    async fn upsert(&self, db: &mut AnyConnection) -> Result<bool> {
        macro_rules! upsert {
            ($lock:literal) => {
                concat!(
                    "INSERT INTO attempts (player, game, board, version, state, path, title, in_progress, updated_at)
                     SELECT $1, $2, $3, $4 + 1, $5, $6, $7, CASE WHEN $6 = '' THEN 0 ELSE $8 END, $9
                     WHERE $4 = 0 OR EXISTS (SELECT 1 FROM attempts WHERE player = $1 AND game = $2 AND board = $3",
                    $lock,
                    ") ON CONFLICT (player, game, board) DO UPDATE SET version = $4 + 1, state = $5,
                         path = CASE WHEN $6 = '' THEN attempts.path ELSE $6 END,
                         title = CASE WHEN $6 = '' THEN attempts.title ELSE $7 END,
                         in_progress = CASE WHEN $6 = '' AND attempts.path = '' THEN 0 ELSE $8 END,
                         updated_at = CASE WHEN $6 = '' THEN attempts.updated_at ELSE $9 END
                     WHERE attempts.version = $4",
                )
            };
        }
        // Without the lock, PostgreSQL would put back a row that is being deleted.
        let sql =
            if db.backend_name() == "PostgreSQL" { upsert!(" FOR UPDATE") } else { upsert!("") };
        let upsert = self.bind(sqlx::query(sql), self.listing.as_ref());
        Ok(upsert.execute(db).await?.rows_affected() == 1)
    }

    async fn note_as_latest(&self, db: &mut AnyConnection) -> Result<()> {
        let prefix = paths::puzzle(self.game, "");
        if self.listing.as_ref().is_some_and(|listing| listing.path.starts_with(&prefix)) {
            let forget =
                "DELETE FROM latest_attempts WHERE player = $1 AND game = $2 AND board <> $3";
            // Selected from the attempt, so that it cannot outlive a player who is being deleted.
            let note = "INSERT INTO latest_attempts SELECT player, game, board FROM attempts
                 WHERE player = $1 AND game = $2 AND board = $3 ON CONFLICT DO NOTHING";
            for sql in [forget, note] {
                let query = sqlx::query(sql).bind(self.player.0).bind(self.game).bind(&*self.board);
                query.execute(&mut *db).await?;
            }
        }
        Ok(())
    }

    /// An empty path stands for no listing.
    fn bind<'q>(&self, query: AnyQuery<'q>, listing: Option<&Listing>) -> AnyQuery<'q> {
        (query.bind(self.player.0).bind(self.game).bind(&self.board))
            .bind(self.replaces)
            .bind(&self.state)
            .bind(listing.map_or("", |listing| &listing.path))
            .bind(listing.map_or("", |listing| &listing.title))
            .bind(i64::from(self.in_progress))
            .bind(listing.map_or(0, |listing| listing.played_at))
    }
}
