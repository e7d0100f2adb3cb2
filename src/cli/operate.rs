//! The operator's commands. They work on the database, whether or not the site is running.

use std::io::{self, Write};
use std::path::Path;

use chrono::DateTime;
use clap::Subcommand;

use super::serve::{Database, database_address};
use super::{Failure, prune};
use crate::paths;
use crate::puzzle::words::quoted;
use crate::store::{self, Access, Address, EDITION_PREFIX, OpenError, Store, Work};

#[derive(Subcommand)]
pub enum Command {
    /// List the puzzles that visitors have reported
    Reports(Database),
    /// Delete a published puzzle, or a pack, for good
    Remove(WorkOptions),
    /// Drop the reports of a puzzle that may stay
    Dismiss(WorkOptions),
    /// Drop old undo history and abandoned games, to bound storage; results always stay
    Prune(prune::Options),
    /// Write a consistent copy of a SQLite site, even a live one, to a new file
    Backup {
        file: String,
        #[command(flatten)]
        database: Database,
    },
    /// Copy a SQLite site into an empty database, such as postgres://…
    Transfer {
        to: String,
        #[command(flatten)]
        database: Database,
    },
}

#[derive(clap::Args)]
pub struct WorkOptions {
    /// The puzzle's id, or its address in the gallery or in play; for `remove`, also a pack's address or invitation
    puzzle: String,
    #[command(flatten)]
    database: Database,
}

impl From<store::Error> for Failure {
    fn from(error: store::Error) -> Self {
        Self::Failed(format!("The database refused: {error}."))
    }
}

impl From<OpenError> for Failure {
    fn from(error: OpenError) -> Self {
        match error {
            OpenError::Missing(_) => Self::Usage(error.to_string()),
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl Database {
    pub async fn open(&self, access: Access) -> Result<Store, Failure> {
        Ok(Store::open(&database_address(&self.database)?, access).await?)
    }

    async fn open_sqlite(&self, access: Access) -> Result<Store, Failure> {
        if let Ok(Address::Postgres(_)) = Address::parse(&self.database) {
            let refusal = "This copies a SQLite site. For PostgreSQL, use pg_dump.";
            return Err(Failure::Usage(refusal.to_owned()));
        }
        self.open(access).await
    }
}

impl WorkOptions {
    async fn find(&self) -> Result<(Store, Work), Failure> {
        let store = self.database.open(Access::Change).await?;
        let work = match paths::work_id(&self.puzzle) {
            id if id.starts_with(EDITION_PREFIX) => {
                store.edition(id).await?.map(|found| found.work)
            }
            id => store.work(id).await?,
        };
        let missing = || Failure::Failed(format!("There is no puzzle {}.", quoted(&self.puzzle)));
        Ok((store, work.ok_or_else(missing)?))
    }
}

/// A temporary folder that only this user can read.
fn private_folder() -> io::Result<tempfile::TempDir> {
    let mut folder = tempfile::Builder::new();
    #[cfg(unix)]
    folder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    folder.tempdir()
}

pub fn run(command: &Command) -> Result<(), Failure> {
    let said = tokio::runtime::Runtime::new()?.block_on(carry_out(command))?;
    Ok(writeln!(io::stdout(), "{said}")?)
}

async fn carry_out(command: &Command) -> Result<String, Failure> {
    Ok(match command {
        Command::Reports(database) => {
            let reports = database.open(Access::Read).await?.reports().await?;
            // Visitors' words are written as Rust literals, which no terminal takes for commands.
            let lines = reports.iter().map(|report| {
                let Work { id, game, title, author, .. } = &report.work;
                let at =
                    DateTime::from_timestamp_millis(report.at).unwrap_or_default().format("%F %R");
                let path = paths::work(id);
                let now = (title.clone(), author.clone());
                let then = report.reported_as.as_ref().unwrap_or(&now);
                let mut line = format!(
                    "{at}  {path}  {game}  {:?} by {:?}: {:?}",
                    then.0, then.1, report.reason
                );
                if *then != now {
                    line += &format!("  Now {title:?} by {author:?}.");
                }
                for edition in &report.earlier_editions {
                    line += &format!("  Earlier version: {}", paths::puzzle(game, edition));
                }
                line
            });
            if reports.is_empty() {
                "No reports.".to_owned()
            } else {
                lines.collect::<Vec<_>>().join("\n")
            }
        }
        Command::Remove(options) => {
            let key = paths::pack_key(&options.puzzle).unwrap_or(&options.puzzle);
            let store = options.database.open(Access::Change).await?;
            let ended = store.end_pack(key).await?;
            store.close().await;
            if let Some(name) = ended {
                return Ok(format!("Removed the pack {name:?}."));
            }
            let (store, work) = options.find().await?;
            store.delete_work(&work).await?;
            store.close().await;
            format!("Removed {:?}.", work.title)
        }
        Command::Dismiss(options) => {
            let (store, work) = options.find().await?;
            store.dismiss_reports(&work).await?;
            store.close().await;
            format!("Dismissed the reports of {:?}.", work.title)
        }
        Command::Prune(options) => prune::run(options).await?,
        Command::Backup { file, .. } if Path::new(file).exists() => {
            return Err(Failure::Usage(format!("{file} exists already. Name a new file.")));
        }
        Command::Backup { file, database } => {
            database.open_sqlite(Access::Read).await?.back_up(Path::new(file)).await?;
            format!("Wrote {file}.")
        }
        Command::Transfer { to, database } => {
            let to = database_address(to)?;
            let scratch = private_folder()?;
            let from = database.open_sqlite(Access::Read).await?.up_to_date(scratch.path()).await?;
            let into = Store::open(&to, Access::Create).await?;
            if !into.is_empty().await? {
                return Err(Failure::Usage(
                    "The other database holds a site already: it has players.".to_owned(),
                ));
            }
            let rows = from.copy_into(&into).await?;
            into.close().await;
            format!("Copied {rows} rows.")
        }
    })
}
