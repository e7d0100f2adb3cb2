//! `pawzles explain`.

use std::io::Write;

use serde_json::{Value, json};

use super::Failure;
use super::check::write_error;
use super::source::Source;
use crate::puzzle::draft::Drafts;
use crate::puzzle::{Game, hint, tutor, words};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub source: Source,
    /// Print the steps as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run<G: Game + Drafts>(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let (start, puzzle) = match options.source.read::<G>()? {
        Ok(board) => {
            board.warnings.iter().for_each(|warning| eprintln!("Warning: {warning}"));
            (board.position(), board.puzzle)
        }
        Err(error) => {
            write_error(&error, options.json, out)?;
            return Err(Failure::Invalid);
        }
    };
    let study = G::study(&puzzle);
    let steps: Vec<_> =
        tutor::follow::<G>(&puzzle, &study, start.clone(), &G::teaching_settings()).collect();
    let end = steps.last().map_or(start.clone(), |(marks, hint)| marks.after(&hint.changes));
    let solved = G::is_solved(&puzzle, &end);
    if options.json {
        let steps: Vec<Value> = (steps.iter())
            .map(|(_, hint)| {
                let hint::Technique { slug, name } = hint.technique;
                json!({ "technique": slug, "name": name, "text": hint.reason, "chain": hint.chain })
            })
            .collect();
        writeln!(out, "{}", json!({ "valid": true, "solved": solved, "steps": steps }))?;
        return Ok(());
    }
    writeln!(out, "{}\n", G::drawing(&puzzle, &start).trim_end())?;
    for (number, (_, hint)) in (1..).zip(&steps) {
        writeln!(out, "{number}. {}. {}", hint.technique.name, hint.reason)?;
        for (number, link) in (1..).zip(&hint.chain) {
            writeln!(out, "    {number}) {link}")?;
        }
    }
    let keys = tutor::key_steps::<G>(&steps);
    if !keys.is_empty() {
        let label = if keys.len() == 1 { "Key step" } else { "Key steps" };
        writeln!(out, "\n{label}: {}.", words::list(keys.iter().map(|at| at + 1)))?;
    }
    if solved {
        writeln!(out, "\n{}\n\nSolved.", G::drawing(&puzzle, &end).trim_end())?;
    } else {
        writeln!(out, "Not solved. {}", G::analyse(&puzzle, &study).sentences.join(" "))?;
    }
    Ok(())
}
