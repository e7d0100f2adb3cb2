//! `pawzles check`.

use std::io::{self, BufWriter, Write};

use serde_json::{Map, Value, json};

use super::Failure;
use super::source::{Board, Source};
use crate::paths;
use crate::puzzle::Game;
use crate::puzzle::draft::Drafts;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub source: Source,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    /// Take every line as a puzzle, and print one line for each
    #[arg(long)]
    lines: bool,
}

pub fn run<G: Game + Drafts>(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let (out, mut all_valid) = (&mut BufWriter::new(out), true);
    let mut check = |read: Result<Board<G>, String>| {
        all_valid &= read.is_ok();
        match read {
            Ok(read) => write_report::<G>(read, options.json, options.lines, out),
            Err(error) => write_error(&error, options.json, out),
        }
    };
    if options.lines {
        for line in options.source.lines()? {
            check(line.and_then(|line| read_line::<G>(&line)))?;
        }
    } else {
        check(options.source.read::<G>()?)?;
    }
    out.flush()?;
    if all_valid { Ok(()) } else { Err(Failure::Invalid) }
}

/// A line is a puzzle as it stands, or a JSON string that holds one.
fn read_line<G: Game + Drafts>(line: &str) -> Result<Board<G>, String> {
    let quoted = serde_json::from_str::<String>(line.trim_start_matches('\u{feff}'));
    Board::of_text(quoted.as_deref().unwrap_or(line))
}

pub fn write_error(error: &str, as_json: bool, out: &mut impl Write) -> io::Result<()> {
    if as_json {
        writeln!(out, "{}", json!({ "valid": false, "error": error }))
    } else {
        writeln!(out, "Not valid. {error}")
    }
}

fn write_report<G: Game + Drafts>(
    board: Board<G>,
    as_json: bool,
    on_one_line: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let position = board.position();
    let Board { ref puzzle, warnings, marks } = board;
    let study = G::study(puzzle);
    let mut analysis = G::analyse(puzzle, &study);
    analysis.warnings.splice(..0, warnings);
    let path = G::encode(puzzle).map(|code| paths::puzzle(G::SLUG, &code));
    if as_json {
        let mut object = Map::new();
        object.insert("valid".to_owned(), true.into());
        object.insert("puzzle".to_owned(), G::to_json(puzzle));
        object.extend(marks.map(|(_, json)| ("marks".to_owned(), json)));
        object.extend(path.map(|path| ("path".to_owned(), path.into())));
        if let Value::Object(findings) = serde_json::to_value(analysis.findings)? {
            object.extend(findings);
        }
        object.insert("warnings".to_owned(), analysis.warnings.into());
        serde_json::to_writer(&mut *out, &object)?;
        return writeln!(out);
    }
    let mut lines = vec![format!("Valid. {}, {}.", G::NAME, G::shape(puzzle))];
    lines.extend(analysis.sentences);
    lines.extend(analysis.warnings.iter().map(|warning| format!("Warning: {warning}")));
    lines.extend(path.map(|path| format!("Play it at {path}")));
    if on_one_line {
        return writeln!(out, "{}", lines.join(" "));
    }
    let drawing = G::drawing(puzzle, &position);
    writeln!(out, "{}\n\n{}", drawing.trim_end(), lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::testing;
    use crate::registry::{self, ForEachGame};
    use crate::templates::editors::Editor;

    #[test]
    fn the_json_is_as_in_the_snapshots() {
        struct Test;
        impl ForEachGame for Test {
            fn run<G: Editor>(&mut self) {
                let mut out = Vec::new();
                for puzzle in testing::samples::<G>() {
                    write_report::<G>(
                        Board { puzzle, warnings: Vec::new(), marks: None },
                        true,
                        true,
                        &mut out,
                    )
                    .unwrap();
                }
                let name = format!("{}-check.jsonl", G::SLUG);
                testing::assert_snapshot(&name, str::from_utf8(&out).unwrap());
            }
        }
        registry::each_game(&mut Test);
    }
}
