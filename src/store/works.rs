//! Players' own puzzles: drafts, editions, the gallery and reports.

use sqlx::AnyConnection;

use super::erase::{erase_editions, erase_work};
use super::row::from_row;
use super::{PlayerId, Result, Store, players, random_id};
use crate::play::clock::Moment;

/// An edition's id begins with this, which no puzzle's code does.
pub const EDITION_PREFIX: char = '_';

/// How many of a work's play-tests stay playable.
const KEPT_TRIALS: i64 = 20;

/// What is known of a work without opening its draft.
#[derive(Clone)]
pub struct Work {
    pub id: String,
    pub owner: PlayerId,
    pub game: String,
    /// The latest published edition; empty for a draft.
    pub edition: String,
    pub title: String,
    pub author: String,
    pub class: String,
    pub has_several_solutions: bool,
    pub is_listed: bool,
    pub solves: usize,
    pub updated_at: Moment,
}
from_row!(
    Work: id, owner = "player", game, edition, title, author, class, has_several_solutions,
    is_listed = "listed", solves, updated_at
);

/// What is known of an edition without opening its puzzle.
#[derive(Clone)]
pub struct Edition {
    pub work: Work,
    /// It was made only for its author to try.
    pub is_trial: bool,
}
from_row!(Edition: work, is_trial);

macro_rules! work_columns {
    () => {
        "works.id, player, game, edition, title, author, class, has_several_solutions, listed, \
         solves, updated_at"
    };
}

macro_rules! select_works {
    ($rest:expr) => {
        sqlx::query_as(concat!("SELECT ", work_columns!(), " FROM works ", $rest))
    };
}

impl Work {
    pub fn is_published(&self) -> bool {
        !self.edition.is_empty()
    }
}

/// One page of the gallery. An empty game or grade means any.
pub struct Browse<'a> {
    pub game: &'a str,
    pub grade: &'a str,
    pub by_solves: bool,
    pub skip: usize,
    pub take: usize,
}

pub struct AbuseReport {
    pub work: Work,
    pub reason: String,
    /// The title and the author when it was reported, if those were recorded.
    pub reported_as: Option<(String, String)>,
    /// Earlier editions, which can still be played.
    pub earlier_editions: Vec<String>,
    pub at: Moment,
}

impl Store {
    /// False if its owner has just been deleted. A work that has this id already stays as it is.
    pub async fn new_work(
        &self,
        id: &str,
        owner: PlayerId,
        game: &str,
        name: &str,
        draft: &str,
        now: Moment,
    ) -> Result<bool> {
        let insert = sqlx::query(
            "INSERT INTO works (id, player, game, version, title, draft, updated_at)
             VALUES ($1, $2, $3, 1, $4, $5, $6) ON CONFLICT (id) DO NOTHING",
        );
        let insert = insert.bind(id).bind(owner.0).bind(game).bind(name).bind(draft).bind(now);
        let create = async |db: &mut AnyConnection| {
            Ok(players::lock(db, owner).await? && insert.execute(db).await.map(|_| true)?)
        };
        self.writes.transaction(create).await
    }

    pub async fn work(&self, id: &str) -> Result<Option<Work>> {
        select_works!("WHERE id = $1").bind(id).fetch_optional(&self.reads).await
    }

    pub async fn works_of(&self, owner: PlayerId) -> Result<Vec<Work>> {
        let select = select_works!("WHERE player = $1 ORDER BY updated_at DESC");
        select.bind(owner.0).fetch_all(&self.reads).await
    }

    pub async fn gallery(&self, browse: &Browse<'_>) -> Result<Vec<Work>> {
        // Each filter and order has a query of its own, which an index of its own can serve.
        macro_rules! ordered {
            ($filter:literal) => {
                match browse.by_solves {
                    true => ordered!($filter, "solves DESC, "),
                    false => ordered!($filter, ""),
                }
            };
            ($filter:literal, $order:literal) => {
                select_works!(concat!(
                    "WHERE listed = 1 AND ",
                    $filter,
                    " ORDER BY ",
                    $order,
                    "published_at DESC, id LIMIT $3 OFFSET $4",
                ))
            };
        }
        let select = match (browse.game, browse.grade) {
            ("", "") => ordered!("$1 = '' AND $2 = ''"),
            (_, "") => ordered!("game = $1 AND $2 = ''"),
            ("", _) => ordered!("$1 = '' AND grade = $2"),
            _ => ordered!("game = $1 AND grade = $2"),
        };
        let select = select
            .bind(browse.game)
            .bind(browse.grade)
            .bind(browse.take as i64)
            .bind(browse.skip as i64);
        select.fetch_all(&self.reads).await
    }

    /// The draft's version and text.
    pub async fn draft(&self, work: &Work) -> Result<(i64, String)> {
        let select = sqlx::query_as("SELECT version, draft FROM works WHERE id = $1");
        select.bind(&work.id).fetch_one(&self.reads).await
    }

    /// Goes from the first of `versions` to the second; false if the draft is no longer at the first.
    /// `name` is the work's title for as long as it is unpublished.
    pub async fn save_draft(
        &self,
        work: &Work,
        versions: [i64; 2],
        name: &str,
        draft: &str,
        now: Moment,
    ) -> Result<bool> {
        let update = sqlx::query(
            "UPDATE works SET version = $4, draft = $5, updated_at = $6,
                 title = CASE WHEN edition = '' THEN $7 ELSE title END
             WHERE id = $1 AND player = $2 AND version = $3",
        );
        let update = update.bind(&work.id).bind(work.owner.0).bind(versions[0]).bind(versions[1]);
        let update = update.bind(draft).bind(now).bind(name);
        Ok(update.execute(&self.writes).await?.rows_affected() == 1)
    }

    /// The id of the work's edition with this puzzle, made now if there is none. A work keeps its
    /// latest trials, since their links may have been shared.
    pub async fn edition_for(&self, work: &Work, puzzle: &str, is_trial: bool) -> Result<String> {
        let select = sqlx::query_scalar(
            "SELECT id FROM editions WHERE work = $1 AND puzzle = $2 AND is_trial = $3",
        );
        let select = select.bind(&work.id).bind(puzzle).bind(i64::from(is_trial));
        if let Some(id) = select.fetch_optional(&self.reads).await? {
            return Ok(id);
        }
        let id = format!("{EDITION_PREFIX}{}", random_id());
        let insert = sqlx::query_scalar(
            "INSERT INTO editions (id, work, puzzle, is_trial, trial_number)
             SELECT $1, id, $3, $4, $4 + (SELECT COALESCE(MAX(trial_number), 0) FROM editions WHERE work = $2)
             FROM works WHERE id = $2 RETURNING trial_number",
        );
        let insert = insert.bind(&id).bind(&work.id).bind(puzzle).bind(i64::from(is_trial));
        let add = async |db: &mut AnyConnection| {
            let number: Option<i64> = insert.fetch_optional(&mut *db).await?;
            erase_editions(db, &work.id, Some(number.unwrap_or(0) - KEPT_TRIALS)).await
        };
        self.writes.transaction(add).await?;
        Ok(id)
    }

    pub async fn edition(&self, id: &str) -> Result<Option<Edition>> {
        let select = sqlx::query_as(concat!(
            "SELECT is_trial, ",
            work_columns!(),
            " FROM works JOIN editions ON editions.work = works.id WHERE editions.id = $1",
        ));
        select.bind(id).fetch_optional(&self.reads).await
    }

    /// An edition's puzzle, as JSON.
    pub async fn edition_puzzle(&self, game: &str, edition: &str) -> Result<Option<String>> {
        let select = sqlx::query_scalar(
            "SELECT puzzle FROM editions JOIN works ON works.id = work WHERE editions.id = $1 AND game = $2",
        );
        select.bind(edition).bind(game).fetch_optional(&self.reads).await
    }

    /// Publishing again does not lift a work to the top of the newest.
    pub async fn publish(&self, work: &Work, grade: &str, now: Moment) -> Result<()> {
        let update = sqlx::query(
            "UPDATE works SET edition = $3, title = $4, author = $5, class = $6, grade = $7,
                 has_several_solutions = $8, listed = $9, updated_at = $10,
                 published_at = CASE WHEN published_at = 0 THEN $10 ELSE published_at END
             WHERE id = $1 AND player = $2",
        );
        (update.bind(&work.id).bind(work.owner.0).bind(&work.edition).bind(&work.title))
            .bind(&work.author)
            .bind(&work.class)
            .bind(grade)
            .bind(i64::from(work.has_several_solutions))
            .bind(i64::from(work.is_listed))
            .bind(now)
            .execute(&self.writes)
            .await
            .map(drop)
    }

    pub async fn unlist(&self, work: &Work) -> Result<()> {
        let update = sqlx::query("UPDATE works SET listed = 0 WHERE id = $1 AND player = $2");
        update.bind(&work.id).bind(work.owner.0).execute(&self.writes).await.map(drop)
    }

    pub async fn delete_work(&self, work: &Work) -> Result<()> {
        self.bulk_writes().transaction(async |db| erase_work(db, &work.id).await).await
    }

    /// One that comes again under the same id is kept once. The reason is stored with the title and
    /// the author, a line each, since publishing again may change those; none can hold a line break.
    pub async fn report(&self, id: &str, work: &Work, reason: &str, now: Moment) -> Result<()> {
        let insert = sqlx::query(
            "INSERT INTO reports (id, work, reason, reported_at) VALUES ($1, $2, $3, $4)
             ON CONFLICT (id) DO NOTHING",
        );
        let lines = [reason, &work.title, &work.author].join("\n");
        insert.bind(id).bind(&work.id).bind(lines).bind(now).execute(&self.writes).await.map(drop)
    }

    pub async fn reports(&self) -> Result<Vec<AbuseReport>> {
        let select =
            sqlx::query_as("SELECT work, reason, reported_at FROM reports ORDER BY reported_at");
        let rows: Vec<(String, String, i64)> = select.fetch_all(&self.reads).await?;
        let mut reports = Vec::new();
        for (id, lines, at) in rows {
            let Some(work) = self.work(&id).await? else { continue };
            let select = sqlx::query_scalar(
                "SELECT id FROM editions WHERE work = $1 AND id <> $2 AND is_trial = 0 ORDER BY id",
            );
            let earlier_editions =
                select.bind(&id).bind(&work.edition).fetch_all(&self.reads).await?;
            let mut lines = lines.split('\n').map(str::to_owned);
            let (reason, reported_as) =
                (lines.next().unwrap_or_default(), lines.next().zip(lines.next()));
            reports.push(AbuseReport { work, reason, reported_as, earlier_editions, at });
        }
        Ok(reports)
    }

    pub async fn dismiss_reports(&self, work: &Work) -> Result<()> {
        sqlx::query("DELETE FROM reports WHERE work = $1")
            .bind(&work.id)
            .execute(&self.writes)
            .await
            .map(drop)
    }
}

/// Keeps an edition from being deleted until the transaction ends. False if it is gone already.
pub(super) async fn lock_edition(db: &mut AnyConnection, id: &str) -> Result<bool> {
    let update = sqlx::query("UPDATE editions SET is_trial = is_trial WHERE id = $1");
    Ok(update.bind(id).execute(db).await?.rows_affected() == 1)
}
