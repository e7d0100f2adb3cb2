//! The readers of outside text, for `cargo fuzz run --sanitizer none readers`. Whatever one of them
//! accepts must be safe to play.

use crate::play::saved;
use crate::puzzle::settings::Settings;
use crate::puzzle::{Marks, code, command, input};
use crate::registry::{self, Visitor};
use crate::templates::editors::Editor;

/// The first byte picks the game and the reader; the rest is the text.
pub fn read(bytes: &[u8]) {
    if let [choice, text @ ..] = bytes
        && let Ok(text) = input::decode_text(text)
    {
        registry::each_game(&mut Reading { game: choice / 4 % 4, reader: choice % 4, text });
    }
}

struct Reading {
    game: u8,
    reader: u8,
    text: String,
}

impl Visitor for Reading {
    fn visit<G: Editor>(&mut self) {
        self.game = self.game.wrapping_sub(1);
        if self.game == u8::MAX {
            self.read::<G>();
        }
    }
}

impl Reading {
    fn read<G: Editor>(&self) -> Option<()> {
        let (settings, text) = (Settings::default(), self.text.as_str());
        let level =
            || code::read::<G>(crate::play::ladder::Ladder::of(G::SLUG).level(9)?.code).ok();
        let puzzle = match self.reader {
            0 => code::read::<G>(text).ok()?,
            1 => input::read::<G>(text).ok()?,
            _ => level()?,
        };
        let start = G::start(&puzzle);
        let marks: Marks = match self.reader {
            2 => match command::read_line::<G>(&puzzle, &start, text, &settings).ok()? {
                command::Line::Typed(command::Typed::Move(changes)) => start.after(&changes),
                command::Line::Typed(command::Typed::Question(question)) => {
                    return G::answer(&puzzle, &start, question, &settings).map(drop);
                }
                command::Line::Control(_) => return None,
            },
            3 => {
                let mut attempt = saved::from_carried::<G>(&puzzle, text)?.attempt;
                attempt.moves::<G>(&puzzle);
                saved::to_carried::<G>(&puzzle, &attempt, 0);
                attempt.undo();
                attempt.marks()
            }
            _ => {
                let json = G::to_json(&puzzle);
                assert_eq!(
                    input::read::<G>(&json.to_string()).map(|read| G::to_json(&read)),
                    Ok(json)
                );
                start.clone()
            }
        };
        G::describe(&puzzle, &start, &marks, &settings);
        G::in_words(&puzzle, &marks, &settings);
        G::drawing(&puzzle, &marks);
        Some(())
    }
}
