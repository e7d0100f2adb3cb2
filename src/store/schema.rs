//! The migrations, and the one list of tables that erasing, merging, exporting and copying go by.

/// Only ever added to.
pub const MIGRATIONS: &[&str] = &[
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
    include_str!("migrations/4.sql"),
    include_str!("migrations/5.sql"),
];

/// Whose a table's rows are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    /// Nobody's, or the player's own row.
    Site,
    /// The player's in the column `player`.
    Player,
    /// The work's in the column `work`.
    Work,
}

pub struct Table {
    pub name: &'static str,
    /// The columns of its primary key.
    pub key: &'static [&'static str],
    pub owner: Owner,
    /// Whether "Download everything" holds it: not keys, nor other people's words.
    pub is_exported: bool,
}

const fn table(
    name: &'static str,
    key: &'static [&'static str],
    owner: Owner,
    is_exported: bool,
) -> Table {
    Table { name, key, owner, is_exported }
}

/// Every table but `migrations`.
pub const TABLES: [Table; 16] = [
    table("players", &["id"], Owner::Site, false),
    table("sessions", &["id"], Owner::Player, false),
    table("attempts", &["player", "game", "board"], Owner::Player, true),
    table("unreadable_attempts", &["player", "game", "board", "version"], Owner::Player, true),
    table("results", &["player", "game", "board"], Owner::Player, true),
    table("dailies", &["game", "day"], Owner::Site, false),
    table("works", &["id"], Owner::Player, true),
    table("editions", &["id"], Owner::Work, true),
    table("reports", &["id"], Owner::Work, false),
    table("techniques", &["player", "game", "technique"], Owner::Player, true),
    table("daily_results", &["player", "day", "game"], Owner::Player, true),
    table("daily_times", &["game", "day", "unit", "bucket"], Owner::Site, false),
    table("packs", &["id"], Owner::Site, false),
    table("members", &["player", "pack"], Owner::Player, true),
    table("latest_attempts", &["player", "game", "board"], Owner::Player, true),
    table("help_given", &["player", "game", "board"], Owner::Player, true),
];

pub fn owned_by(owner: Owner) -> impl Iterator<Item = &'static Table> {
    TABLES.iter().filter(move |table| table.owner == owner)
}

impl Table {
    /// Whether each row is about one board.
    pub fn is_by_board(&self) -> bool {
        self.key.contains(&"board")
    }
}

#[cfg(test)]
mod tests {
    use sqlx::{AnyConnection, Connection, Executor};

    use super::*;

    #[tokio::test]
    async fn the_list_agrees_with_the_schema() {
        sqlx::any::install_default_drivers();
        let mut db = AnyConnection::connect("sqlite::memory:").await.unwrap();
        for &migration in MIGRATIONS {
            db.execute(migration).await.unwrap();
        }
        let mut names = async |sql, table: &str| -> Vec<String> {
            sqlx::query_scalar(sql).bind(table).fetch_all(&mut db).await.unwrap()
        };
        let tables = names("SELECT name FROM sqlite_schema WHERE type = $1", "table").await;
        assert_eq!(tables, TABLES.map(|table| table.name));
        for table in TABLES {
            let key =
                names("SELECT name FROM pragma_table_info($1) WHERE pk ORDER BY pk", table.name);
            assert_eq!(key.await, table.key);
            let columns = names("SELECT name FROM pragma_table_info($1)", table.name).await;
            let has = |column: &str| columns.iter().any(|name| name == column);
            assert_eq!(
                [has("player"), has("work"), has("board")],
                [table.owner == Owner::Player, table.owner == Owner::Work, table.is_by_board()],
                "{}",
                table.name
            );
        }
    }
}
