//! `pawzles generate`.

use std::io::Write;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::Failure;
use crate::puzzle::drill::{self, Drill};
use crate::puzzle::generation::{self, Look, PuzzleRequest};
use crate::puzzle::{Difficulty, Game, words};

/// A run that is over sooner shows no progress bar.
const QUIET_START: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Options {
    /// The game, as in its URL: cats, for example
    pub game: String,
    /// 9 for cats, 7 or 13x11 for network, 4x5 for logic, the number of places for dogbunny
    #[arg(long)]
    size: Option<String>,
    /// easy, medium, hard or expert; any if left out
    #[arg(long)]
    difficulty: Option<Difficulty>,
    /// For cats: one or two in each row. For network: classic, bounded or torus
    #[arg(long)]
    mode: Option<String>,
    /// For cats of sizes 7 to 11: designed makes patterns and pictures
    #[arg(long, value_parser = ["plain", "designed"], default_value = "plain")]
    look: String,
    /// Any text; one seed always gives the same output
    #[arg(long)]
    seed: Option<String>,
    /// How many puzzles to print
    #[arg(long, default_value_t = 1)]
    count: u64,
    /// Print drills of the technique with this slug, as lines for content/GAME/drills.txt
    #[arg(long, value_name = "SLUG", conflicts_with_all = ["size", "difficulty", "mode", "look"])]
    drill: Option<String>,
}

/// How many puzzles may be tried for each drill that is asked for.
const TRIES_FOR_A_DRILL: u64 = 2000;

fn drills<G: Game>(
    slug: &str,
    seed: &str,
    count: u64,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let technique = drill::technique::<G>(slug).ok_or_else(|| {
        let slugs = words::join(G::TECHNIQUES.iter().map(|technique| technique.slug), "or");
        Failure::Usage(format!(
            "{} is no technique of {}. Use {slugs}.",
            words::quoted(slug),
            G::NAME
        ))
    })?;
    for number in 0..count {
        let find = |nth| drill::find::<G>(technique, &format!("{seed}/{slug}/{number}/{nth}"));
        let Drill { code, position } = (0..TRIES_FOR_A_DRILL).find_map(find).ok_or_else(|| {
            Failure::Failed(format!("None of {TRIES_FOR_A_DRILL} puzzles needs {slug}."))
        })?;
        writeln!(out, "{slug} {code} {position}")?;
    }
    Ok(())
}

pub fn run<G: Game>(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let (size, mode) = (options.size.clone(), options.mode.clone());
    let look = if options.look == "designed" { Look::Designed } else { Look::Plain };
    let request = PuzzleRequest { size, difficulty: options.difficulty, mode, look };
    let recipe =
        generation::recipe::<G>(&request).map_err(|error| Failure::Usage(error.message))?;
    let seed = options.seed.clone().unwrap_or_else(|| rand::random::<u128>().to_string());
    if let Some(slug) = &options.drill {
        return drills::<G>(slug, &seed, options.count, out);
    }
    let started = Instant::now();
    // It draws on standard error, and only when that is a terminal.
    let progress = ProgressBar::new(options.count);
    for number in 0..options.count {
        let puzzle = generation::generate::<G>(&recipe, &format!("{seed}/{number}"));
        let json = G::to_json(&puzzle.map_err(Failure::Failed)?);
        if started.elapsed() < QUIET_START {
            writeln!(out, "{json}")?;
        } else {
            progress.suspend(|| writeln!(out, "{json}"))?;
            progress.set_position(number + 1);
        }
    }
    progress.finish_and_clear();
    Ok(())
}
