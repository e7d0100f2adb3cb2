//! `pawzles prune`.

use std::collections::HashMap;

use chrono::{TimeDelta, Utc};
use clap::{ArgGroup, value_parser};

use super::Failure;
use super::serve::Database;
use crate::play::pruning::{self, Cutoffs, Pruning, Stored};
use crate::puzzle::words::count;
use crate::registry::{self, ForEachGame};
use crate::store::Access;
use crate::templates::editors::Editor;

/// A daily counts for a few days, and its attempt knows whether help was had.
const FEWEST_DAYS: i64 = 7;

#[derive(clap::Args)]
#[command(group(ArgGroup::new("ages").required(true).multiple(true)))]
pub struct Options {
    /// Drop the undo history of games that were solved more than DAYS ago
    #[arg(long, value_name = "DAYS", group = "ages", value_parser = value_parser!(u16).range(FEWEST_DAYS..))]
    solved: Option<u16>,
    /// Delete unfinished games that nobody has touched for DAYS
    #[arg(long, value_name = "DAYS", group = "ages", value_parser = value_parser!(u16).range(FEWEST_DAYS..))]
    abandoned: Option<u16>,
    /// Only say what would go
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    database: Database,
}

type Judges = HashMap<&'static str, fn(&Stored<'_>, Cutoffs) -> Option<Pruning>>;

impl ForEachGame for Judges {
    fn run<G: Editor>(&mut self) {
        self.insert(G::SLUG, pruning::prune::<G>);
    }
}

pub async fn run(options: &Options) -> Result<String, Failure> {
    let ago = |days: u16| (Utc::now() - TimeDelta::days(days.into())).timestamp_millis();
    let cutoffs =
        Cutoffs { solved: options.solved.map(ago), abandoned: options.abandoned.map(ago) };
    let mut judges = Judges::new();
    registry::each_game(&mut judges);
    let store =
        options.database.open(if options.dry_run { Access::Read } else { Access::Change }).await?;
    let judge = |game: &str, stored: &Stored<'_>| judges.get(game)?(stored, cutoffs);
    let pruned = store.prune(judge, options.dry_run).await?;
    store.close().await;
    Ok(format!(
        "{} the undo history of {}, and {}: {} KB.",
        if options.dry_run { "Would drop" } else { "Dropped" },
        count(pruned.shortened, "solved game"),
        count(pruned.deleted, "abandoned game"),
        pruned.bytes.div_ceil(1024),
    ))
}
