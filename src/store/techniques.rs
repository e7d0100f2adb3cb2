//! The techniques that players have met, and their runs of drills.

use sqlx::AnyConnection;

use super::row::from_row;
use super::{PlayerId, Result, Store, players};
use crate::play::mastery::{Encounter, Mastery, RUN_TO_MASTER, Standing};

pub(super) async fn note(
    db: &mut AnyConnection,
    (player, game): (PlayerId, &str),
    slug: &str,
    encounter: Encounter,
) -> Result<()> {
    let (kept, added): (i64, i64) = match encounter {
        Encounter::Met => (1, 0),
        Encounter::CleanDrill => (1, 1),
        Encounter::FlawedDrill => (0, 0),
    };
    let upsert = sqlx::query(
        "INSERT INTO techniques (player, game, technique, run, longest_run) VALUES ($1, $2, $3, $5, $5)
         ON CONFLICT (player, game, technique) DO UPDATE SET run = techniques.run * $4 + $5,
             longest_run = CASE WHEN techniques.run + $5 > techniques.longest_run
                                THEN techniques.run + $5 ELSE techniques.longest_run END",
    );
    upsert.bind(player.0).bind(game).bind(slug).bind(kept).bind(added).execute(db).await.map(drop)
}

/// Gives `into` the longer runs at each technique that both have met.
pub(super) async fn merge(db: &mut AnyConnection, from: PlayerId, into: PlayerId) -> Result<()> {
    let update = sqlx::query(
        "UPDATE techniques SET
             run = CASE WHEN other.run > techniques.run THEN other.run ELSE techniques.run END,
             longest_run = CASE WHEN other.longest_run > techniques.longest_run
                                THEN other.longest_run ELSE techniques.longest_run END
         FROM techniques other WHERE techniques.player = $2 AND other.player = $1
             AND other.game = techniques.game AND other.technique = techniques.technique",
    );
    update.bind(from.0).bind(into.0).execute(db).await.map(drop)
}

struct Row {
    game: String,
    technique: String,
    run: i64,
    longest_run: i64,
}
from_row!(Row: game, technique, run, longest_run);

impl Store {
    pub async fn mastery(&self, player: PlayerId) -> Result<Mastery> {
        let select = sqlx::query_as::<_, Row>(
            "SELECT game, technique, run, longest_run FROM techniques WHERE player = $1",
        );
        let mut mastery = Mastery::default();
        for row in select.bind(player.0).fetch_all(&self.reads).await? {
            let standing = match row.longest_run >= RUN_TO_MASTER.into() {
                true => Standing::Mastered,
                false => Standing::Met(row.run as u32),
            };
            mastery.0.entry(row.game).or_default().insert(row.technique, standing);
        }
        Ok(mastery)
    }

    pub async fn meet(&self, player: PlayerId, game: &str, slugs: Vec<String>) -> Result<()> {
        let meet = async |db: &mut AnyConnection| {
            if players::lock(db, player).await? {
                for slug in slugs {
                    note(db, (player, game), &slug, Encounter::Met).await?;
                }
            }
            Ok(())
        };
        self.writes.transaction(meet).await
    }
}
