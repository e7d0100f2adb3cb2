//! Where `check` and `explain` read their puzzles from.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use super::Failure;
use crate::content::levels::Levels;
use crate::paths::{self, BoardId};
use crate::play::daily;
use crate::puzzle::draft::{Drafts, Reading};
use crate::puzzle::input::bitmap::{self, Bitmap};
use crate::puzzle::input::{self, SiteLink};
use crate::puzzle::{Game, Marks, code};

/// With `--lines` the input is many puzzles, and may be this long.
const MAX_LINES_BYTES: usize = 256 * 1024 * 1024;

#[derive(clap::Args)]
pub struct Source {
    /// The game, as in its URL: cats, for example
    pub game: String,
    /// The puzzle's file, which for Cats may be a screenshot; standard input if left out or "-"
    file: Option<PathBuf>,
}

/// A puzzle, and what was ignored or assumed in reading it.
pub struct Board<G: Game> {
    pub puzzle: G::Puzzle,
    pub warnings: Vec<String>,
    /// The player's marks, if the input can hold any, and the same as JSON.
    pub marks: Option<(Marks, serde_json::Value)>,
}

impl<G: Game + Drafts> Board<G> {
    fn of_reading(
        Reading { draft, warnings, is_in_doubt }: Reading<G::Draft>,
    ) -> Result<Self, String> {
        if is_in_doubt {
            let cause = warnings.into_iter().next().unwrap_or_default();
            return Err(format!(
                "{cause} Send a sharper one, or put it right at {}.",
                paths::stuck(G::SLUG)
            ));
        }
        let marks = G::POSITIONS.map(|of| ((of.marks)(&draft), (of.marks_json)(&draft)));
        Ok(Self { puzzle: G::finish(&draft)?, warnings, marks })
    }

    fn of_picture(bytes: &[u8]) -> Result<Self, String> {
        let positions =
            G::POSITIONS.ok_or(format!("{} reads text, and this is a picture.", G::NAME))?;
        Self::of_reading((positions.of_picture)(&Bitmap::decode(bytes)?)?)
    }

    pub fn of_text(text: &str) -> Result<Self, String> {
        if let Some(reading) = G::POSITIONS.and_then(|positions| (positions.of_text)(text)) {
            return Self::of_reading(reading);
        }
        read_text::<G>(text).map(|input::Read { puzzle, warnings }| Self {
            puzzle,
            warnings,
            marks: None,
        })
    }

    /// The position in which it was brought.
    pub fn position(&self) -> Marks {
        self.marks.as_ref().map_or_else(|| G::start(&self.puzzle), |marks| marks.0.clone())
    }
}

/// Also follows the link of a level or of a dated daily, which need no database.
fn read_text<G: Game>(text: &str) -> Result<input::Read<G::Puzzle>, String> {
    let code = match input::site_link::<G>(text) {
        Some(SiteLink::Board(BoardId::Level(number))) => {
            let levels = Levels::of(G::SLUG);
            let level =
                levels.level(number).ok_or("The link is to a level that does not exist.")?;
            level.code.to_owned()
        }
        Some(SiteLink::Board(BoardId::Daily(day))) if day >= daily::FIRST_DAY => {
            daily::make::<G>(day)?
        }
        _ => return input::read_with_warnings::<G>(text),
    };
    Ok(input::Read { puzzle: code::read::<G>(&code)?, warnings: Vec::new() })
}

impl Source {
    /// The input's one puzzle, or the sentence that says why it is none.
    pub fn read<G: Game + Drafts>(&self) -> Result<Result<Board<G>, String>, Failure> {
        let bytes = self.bytes(bitmap::MAX_BYTES)?;
        if bitmap::is_picture(&bytes) {
            return Ok(Board::of_picture(&bytes));
        } else if bytes.len() > input::MAX_INPUT_BYTES {
            return Ok(Err(input::too_long()));
        }
        let read = |text: String| {
            Board::of_text(&text).map_err(|error| {
                let is_puzzle = |line: &&str| input::read::<G>(line).is_ok();
                match text.lines().take(2).filter(is_puzzle).count() {
                    2 => "The input has a puzzle on each line, which only “check --lines” reads."
                        .into(),
                    _ => error,
                }
            })
        };
        Ok(input::decode_text(&bytes).and_then(read))
    }

    /// The input's lines. One that is not text spoils only itself.
    pub fn lines(&self) -> Result<Vec<Result<String, String>>, Failure> {
        let bytes = self.bytes(MAX_LINES_BYTES)?;
        if bytes.len() > MAX_LINES_BYTES {
            return Err(Failure::Failed(format!(
                "The input is longer than {} MB.",
                MAX_LINES_BYTES >> 20
            )));
        }
        Ok(match input::decode_text(&bytes) {
            Ok(text) => text.lines().map(|line| Ok(line.to_owned())).collect(),
            Err(_) => (bytes.split_inclusive(|&byte| byte == b'\n'))
                .map(|line| String::from_utf8(line.to_vec()))
                .map(|line| line.map_err(|_| "The line is not UTF-8 text.".to_owned()))
                .collect(),
        })
    }

    /// One byte more than `limit` at most, which shows that the input is too long.
    fn bytes(&self, limit: usize) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        let most = limit as u64 + 1;
        let (name, read) = match self.file.as_deref().filter(|path| path.as_os_str() != "-") {
            Some(path) => (
                path.display().to_string(),
                File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
            ),
            None => ("Standard input".to_owned(), io::stdin().take(most).read_to_end(&mut bytes)),
        };
        read.map_err(|error| Failure::Usage(format!("{name} cannot be read: {error}.")))?;
        Ok(bytes)
    }
}
