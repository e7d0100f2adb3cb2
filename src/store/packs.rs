//! Packs and their members. A change of members first locks the pack's row, so that limits hold.

use chrono::{Days, NaiveDate};
use sqlx::AnyConnection;

use super::row::from_row;
use super::{PlayerId, Result, Store, daily_results, players, random_id};
use crate::play::clock::Moment;
use crate::play::pack::{MOST_MEMBERS, MOST_PACKS, Member, Score, look_alike, monday_of};

pub struct Pack {
    pub id: String,
    pub name: String,
    pub invitation: String,
    time_counts: i64,
    pub created_at: Moment,
}
from_row!(Pack: id, name, invitation, time_counts, created_at);

impl Pack {
    pub fn new(id: String, name: String, time_counts: bool, created_at: Moment) -> Self {
        Self { id, name, invitation: random_id(), time_counts: time_counts.into(), created_at }
    }

    pub fn time_counts(&self) -> bool {
        self.time_counts == 1
    }
}

/// A pack, as one of its members has it.
pub struct Membership {
    pub pack: Pack,
    pub own_name: String,
    pub own_number: i64,
    founder: i64,
    /// It changes whenever `Store::members` would.
    pub revision: i64,
}
from_row!(Membership: pack, own_name, own_number, founder, revision);

impl Membership {
    pub fn is_founder(&self) -> bool {
        self.own_number == self.founder
    }
}

/// Why a player did not join a pack, or get a name in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The pack, the invitation or the player has gone meanwhile.
    Gone,
    Full,
    TooManyPacks,
    NameTaken,
}

pub type Outcome = std::result::Result<(), Refusal>;

fn new_revision() -> i64 {
    rand::random::<u32>().into()
}

/// Notes that the player's line in their packs' tables has changed.
pub(super) async fn touch(db: &mut AnyConnection, player: PlayerId) -> Result<()> {
    let update = sqlx::query("UPDATE members SET revision = $2 WHERE player = $1");
    update.bind(player.0).bind(new_revision()).execute(db).await.map(drop)
}

async fn lock(db: &mut AnyConnection, pack: &str) -> Result<Option<String>> {
    let update =
        sqlx::query_scalar("UPDATE packs SET name = name WHERE id = $1 RETURNING invitation");
    update.bind(pack).fetch_optional(db).await
}

async fn packs_of(db: &mut AnyConnection, player: PlayerId) -> Result<Vec<String>> {
    let select = sqlx::query_scalar("SELECT pack FROM members WHERE player = $1 ORDER BY pack");
    select.bind(player.0).fetch_all(db).await
}

/// Adds the player under this name, or renames them. The pack must be locked.
async fn enrol(
    db: &mut AnyConnection,
    pack: &str,
    player: PlayerId,
    name: &str,
) -> Result<Outcome> {
    let select = sqlx::query_as("SELECT player, number, name FROM members WHERE pack = $1");
    let all: Vec<(i64, i64, String)> = select.bind(pack).fetch_all(&mut *db).await?;
    let is_new = all.iter().all(|&(other, ..)| other != player.0);
    if is_new && all.len() >= MOST_MEMBERS {
        return Ok(Err(Refusal::Full));
    } else if is_new && packs_of(db, player).await?.len() >= MOST_PACKS {
        return Ok(Err(Refusal::TooManyPacks));
    } else if all.iter().any(|(other, _, taken)| *other != player.0 && look_alike(name, taken)) {
        return Ok(Err(Refusal::NameTaken));
    }
    let upsert = sqlx::query(
        "INSERT INTO members (player, pack, number, name, revision) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (player, pack) DO UPDATE SET name = $4, revision = $5",
    );
    let number = all.iter().map(|&(_, number, _)| number).max().unwrap_or(0) + 1;
    let upsert = upsert.bind(player.0).bind(pack).bind(number).bind(name).bind(new_revision());
    upsert.execute(db).await.map(|_| Ok(()))
}

/// A pack ends with its last member.
async fn end_if_empty(db: &mut AnyConnection, pack: &str) -> Result<()> {
    let delete = sqlx::query(
        "DELETE FROM packs WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM members WHERE pack = $1)",
    );
    delete.bind(pack).execute(db).await.map(drop)
}

async fn leave(db: &mut AnyConnection, pack: &str, player: PlayerId) -> Result<()> {
    lock(db, pack).await?;
    let delete = sqlx::query("DELETE FROM members WHERE player = $1 AND pack = $2");
    delete.bind(player.0).bind(pack).execute(&mut *db).await?;
    end_if_empty(db, pack).await
}

pub(super) async fn leave_all(db: &mut AnyConnection, player: PlayerId) -> Result<()> {
    for pack in packs_of(db, player).await? {
        leave(db, &pack, player).await?;
    }
    Ok(())
}

/// Where both players are in a pack, drops the one who joined later, so that a founder stays one.
pub(super) async fn merge(db: &mut AnyConnection, from: PlayerId, into: PlayerId) -> Result<()> {
    let delete = sqlx::query(
        "DELETE FROM members WHERE player IN ($1, $2) AND EXISTS (SELECT 1 FROM members other
             WHERE other.player IN ($1, $2) AND other.pack = members.pack AND other.number < members.number)",
    );
    delete.bind(from.0).bind(into.0).execute(&mut *db).await?;
    touch(db, from).await?;
    touch(db, into).await
}

struct MemberRow {
    number: i64,
    name: String,
    solves: i64,
    clean: i64,
    untimed: i64,
    ms: i64,
}
from_row!(MemberRow: number, name, solves, clean, untimed, ms);

struct ResultRow {
    number: i64,
    result: daily_results::Row,
}
from_row!(ResultRow: number, result);

impl Store {
    /// The player's packs, oldest first: all of them, or the one with this id.
    pub async fn memberships(&self, player: PlayerId, id: Option<&str>) -> Result<Vec<Membership>> {
        let select = sqlx::query_as(
            "SELECT packs.*, own.name AS own_name, own.number AS own_number,
                 (SELECT MIN(number) FROM members WHERE pack = packs.id) AS founder,
                 (SELECT CAST(SUM(revision) AS BIGINT) FROM members WHERE pack = packs.id) AS revision
             FROM members own JOIN packs ON packs.id = own.pack
             WHERE own.player = $1 AND $2 IN ('', own.pack) ORDER BY created_at, id",
        );
        select.bind(player.0).bind(id.unwrap_or_default()).fetch_all(&self.reads).await
    }

    pub async fn pack_with_invitation(&self, invitation: &str) -> Result<Option<Pack>> {
        let select = sqlx::query_as("SELECT * FROM packs WHERE invitation = $1");
        select.bind(invitation).fetch_optional(&self.reads).await
    }

    /// In order of joining, with their results at a day and in its week. The week stops at the
    /// reader's `today`, since a member further east may have solved what the reader cannot yet.
    pub async fn members(
        &self,
        pack: &str,
        day: NaiveDate,
        today: NaiveDate,
    ) -> Result<Vec<Member>> {
        let select = sqlx::query_as::<_, MemberRow>(
            "SELECT number, name, COUNT(day) AS solves, COUNT(CASE WHEN aid < 2 THEN 1 END) AS clean,
                 COUNT(CASE WHEN aid = 1 THEN 1 END) AS untimed,
                 CAST(COALESCE(SUM(CASE WHEN ms > 1000000000 THEN 1000000000 ELSE ms END), 0) AS BIGINT) AS ms
             FROM members LEFT JOIN daily_results ON daily_results.player = members.player
                 AND day >= $2 AND day <= $3 AND run > 0
             WHERE pack = $1 GROUP BY number, name ORDER BY number",
        );
        let (monday, last) = (monday_of(day), today.min(monday_of(day) + Days::new(6)));
        let rows = select
            .bind(pack)
            .bind(monday.to_string())
            .bind(last.to_string())
            .fetch_all(&self.reads)
            .await?;
        let member = |row: MemberRow| {
            let [solves, clean, untimed, ms] =
                [row.solves, row.clean, row.untimed, row.ms].map(i64::unsigned_abs);
            let week = Score { solves, clean, untimed, ms };
            Member { number: row.number, name: row.name, day: Vec::new(), week }
        };
        let mut members: Vec<Member> = rows.into_iter().map(member).collect();
        let select = sqlx::query_as::<_, ResultRow>(
            "SELECT number, daily_results.* FROM members JOIN daily_results USING (player)
             WHERE pack = $1 AND day = $2",
        );
        for row in select.bind(pack).bind(day.to_string()).fetch_all(&self.reads).await? {
            if let Some(member) = members.iter_mut().find(|member| member.number == row.number) {
                member.day.extend(row.result.read());
            }
        }
        Ok(members)
    }

    /// Starting the same pack again changes nothing.
    pub async fn start_pack(&self, pack: &Pack, founder: PlayerId, name: &str) -> Result<Outcome> {
        let start = async |db: &mut AnyConnection| {
            if !players::lock(db, founder).await? {
                return Ok(Err(Refusal::Gone));
            }
            let insert = sqlx::query(
                "INSERT INTO packs (id, name, invitation, time_counts, created_at)
                 VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
            );
            let insert = insert.bind(&pack.id).bind(&pack.name).bind(&pack.invitation);
            let done =
                insert.bind(pack.time_counts).bind(pack.created_at).execute(&mut *db).await?;
            if done.rows_affected() == 0 {
                return Ok(Ok(()));
            }
            let outcome = enrol(db, &pack.id, founder, name).await?;
            end_if_empty(db, &pack.id).await.map(|()| outcome)
        };
        self.writes.transaction(start).await
    }

    pub async fn join_pack(&self, pack: &Pack, player: PlayerId, name: &str) -> Result<Outcome> {
        let join = async |db: &mut AnyConnection| {
            if !players::lock(db, player).await?
                || lock(db, &pack.id).await?.as_ref() != Some(&pack.invitation)
            {
                return Ok(Err(Refusal::Gone));
            }
            // Someone who joined while their browser refused the cookie may try again.
            let delete = sqlx::query(
                "DELETE FROM members WHERE pack = $1 AND name = $2 AND number > 1 AND EXISTS (
                     SELECT 1 FROM players WHERE id = members.player AND has_returned = 0)",
            );
            delete.bind(&pack.id).bind(name).execute(&mut *db).await?;
            enrol(db, &pack.id, player, name).await
        };
        self.writes.transaction(join).await
    }

    pub async fn rename_member(&self, pack: &str, player: PlayerId, name: &str) -> Result<Outcome> {
        let rename = async |db: &mut AnyConnection| {
            lock(db, pack).await?;
            match packs_of(db, player).await?.iter().any(|own| own == pack) {
                true => enrol(db, pack, player, name).await,
                false => Ok(Err(Refusal::Gone)),
            }
        };
        self.writes.transaction(rename).await
    }

    pub async fn leave_pack(&self, pack: &str, player: PlayerId) -> Result<()> {
        self.writes.transaction(async |db| leave(db, pack, player).await).await
    }

    /// Says whether there was such a member. The name must match too, since the last number is
    /// given out again.
    pub async fn remove_member(&self, pack: &str, number: i64, name: &str) -> Result<bool> {
        let delete =
            sqlx::query("DELETE FROM members WHERE pack = $1 AND number = $2 AND name = $3");
        Ok(delete.bind(pack).bind(number).bind(name).execute(&self.writes).await?.rows_affected()
            == 1)
    }

    pub async fn change_pack(&self, pack: &str, name: &str, time_counts: bool) -> Result<()> {
        let update = sqlx::query("UPDATE packs SET name = $2, time_counts = $3 WHERE id = $1");
        let update = update.bind(pack).bind(name).bind(i64::from(time_counts));
        update.execute(&self.writes).await.map(drop)
    }

    pub async fn renew_invitation(&self, pack: &str) -> Result<()> {
        let update = sqlx::query("UPDATE packs SET invitation = $2 WHERE id = $1");
        update.bind(pack).bind(random_id()).execute(&self.writes).await.map(drop)
    }

    /// Ends the pack with this id or invitation, and returns its name.
    pub async fn end_pack(&self, key: &str) -> Result<Option<String>> {
        let end = async |db: &mut AnyConnection| {
            let delete = sqlx::query_as::<_, (String, String)>(
                "DELETE FROM packs WHERE id = $1 OR invitation = $1 RETURNING id, name",
            );
            let (id, name) = delete.bind(key).fetch_optional(&mut *db).await?.unzip();
            let delete = sqlx::query("DELETE FROM members WHERE pack = $1");
            delete.bind(id.unwrap_or_default()).execute(db).await.map(|_| name)
        };
        self.writes.transaction(end).await
    }
}
