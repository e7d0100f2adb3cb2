//! All that is stored of a player, but for keys and their hashes. It is read a few rows at a time,
//! since it may be far larger than the server's memory for one visitor.

use serde_json::{Map, Value};

use super::copies::{bound, places, to_json};
use super::schema::{Owner, TABLES, Table};
use super::{BULK_TIME_LIMIT, PlayerId, Result, Store};

type Rows = Vec<Map<String, Value>>;

/// A player's data as the members of a JSON object, with a list of rows for each table.
pub struct Export {
    store: Store,
    player: PlayerId,
    /// It finds the notes in a stored attempt, which are added to its row as plain text.
    notes_in: fn(&str) -> Vec<String>,
    /// Those still to be written, the next one last.
    tables: Vec<&'static Table>,
    /// The key of the last row written, within a table.
    last_key: Vec<Value>,
}

impl Store {
    /// Also gives the members that come first, so that a database that is down is known at once.
    pub async fn export(
        &self,
        player: PlayerId,
        notes_in: fn(&str) -> Vec<String>,
    ) -> Result<(String, Export)> {
        let tables = TABLES.iter().rev().filter(|table| table.is_exported).collect();
        let export = Export { store: self.clone(), player, notes_in, tables, last_key: Vec::new() };
        let own_row =
            "SELECT created_at, publishing_day, published_that_day FROM players WHERE id = ?";
        let own_packs = "SELECT id, name, time_counts, created_at FROM packs
             WHERE id IN (SELECT pack FROM members WHERE player = ?)";
        let (row, packs) = (export.rows(own_row).await?, export.rows(own_packs).await?);
        Ok((format!("\"player\": [{}\n],\n\"packs\": [{}\n]", lines(row), lines(packs)), export))
    }
}

impl Export {
    /// The next piece of text, which goes on from the last.
    pub async fn next_piece(&mut self) -> Result<Option<String>> {
        let Some(&&Table { name, key: columns, owner, .. }) = self.tables.last() else {
            return Ok(None);
        };
        // A draft or an edition may be half a megabyte, and a game some tens of kilobytes.
        let most = if ["works", "editions"].contains(&name) { 2 } else { 50 };
        let whose = match owner {
            Owner::Work => "work IN (SELECT id FROM works WHERE player = ?)",
            _ => "player = ?",
        };
        let (key, is_first) = (columns.join(", "), self.last_key.is_empty());
        let after = if is_first {
            String::new()
        } else {
            format!("AND ({key}) > {}", places(columns.len()))
        };
        let mut rows = self
            .rows(&format!(
                "SELECT * FROM {name} WHERE {whose} {after} ORDER BY {key} LIMIT {most}"
            ))
            .await?;
        for row in rows.iter_mut().filter(|_| name == "attempts") {
            let notes = row["state"].as_str().map(self.notes_in).unwrap_or_default();
            row.extend((!notes.is_empty()).then(|| ("notes".to_owned(), notes.into())));
        }
        let start = match (is_first, rows.is_empty()) {
            (true, _) => format!(",\n\"{name}\": ["),
            (false, false) => ",".to_owned(),
            (false, true) => String::new(),
        };
        let last = rows.get(most - 1);
        self.last_key =
            last.into_iter().flat_map(|row| columns.iter().map(|&it| row[it].clone())).collect();
        let end = if last.is_none() { self.tables.pop().map(|_| "\n]") } else { None };
        Ok(Some(start + &lines(rows) + end.unwrap_or_default()))
    }

    /// `sql` takes the player, and then the last key.
    async fn rows(&self, sql: &str) -> Result<Rows> {
        let values = [&[self.player.0.into()], &self.last_key[..]].concat();
        let reads = self.store.reads.with_time_limit(BULK_TIME_LIMIT);
        Ok(bound(sql, &values).fetch_all(&reads).await?.iter().map(to_json).collect())
    }
}

fn lines(rows: Rows) -> String {
    let line = |mut row: Map<String, Value>| {
        row.shift_remove("player");
        format!("\n  {}", Value::Object(row))
    };
    rows.into_iter().map(line).collect::<Vec<_>>().join(",")
}
