//! Valid inputs for each game, which the fuzzer starts from.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::{Reader, board, levels};
use crate::play::{Attempt, Cause, saved};
use crate::puzzle::tutor;
use crate::registry::{self, ForEachGame};
use crate::templates::editors::Editor;

pub fn seeds(reader: Reader) -> Vec<Vec<u8>> {
    let mut seeding = Seeding { reader, game: 0, seeds: Vec::new() };
    registry::each_game(&mut seeding);
    seeding.seeds
}

/// Adds the seeds to the folder that cargo-fuzz reads for a target.
#[cfg(fuzzing)]
pub fn write_seeds(reader: Reader, folder: &str) {
    std::fs::create_dir_all(folder).unwrap();
    for (number, seed) in seeds(reader).iter().enumerate() {
        std::fs::write(format!("{folder}/seed-{number}"), seed).unwrap();
    }
}

struct Seeding {
    reader: Reader,
    game: u8,
    seeds: Vec<Vec<u8>>,
}

/// The fields of every game's editor.
const FORMS: [&str; 16] = [
    "command=blue a1-b2, starter c3\ndrag=A1 A2 B2",
    "command=join a1-c1; wall b1 b2\ncommand=row 2",
    "command=place a1 c1; path a1 c1; nobody at a1",
    "correct=1\ncommand=Neither 1 nor 2 is last\nalso=at_end&a=B1",
    "size=6&mode=torus&do=reshape",
    "brush=starter&cell=A1\nbrush=red&cells=a1-b2",
    "do=scramble\ndo=fill\ndo=clear",
    "tool=wall&cell=A1\ncell=B1",
    "tool=place&cell=A1\nrename=0&own=Den&pictured=bone",
    "tool=path&cell=A1\ncell=C1\nopen=0",
    "tool=dog&cell=A1\ntool=bunny-goal&cell=A1",
    "save=0&way=back&nobody=2&somebody=1",
    "drop=1",
    "kind=either\nadd=either&a=B2&b=C1&c=C2",
    "add=offset&a=B1&b=C2&n=1",
    "name-1=day&items-1=1%0A2%0A3&name-2=pet&items-2=cat%0Adog%0Afish&remove=3",
];

/// Forms that no export has.
const PASTES: [&str; 6] = [
    include_str!("prose/lighthouse.txt"),
    include_str!("prose/street.txt"),
    include_str!("prose/unlisted.txt"),
    "Try [this](https://example.org/net.html#3x3%3A15c956354&utm_source=chat).",
    "board = [\n (0, 0, 1, 1), # top\n (0, 2, 2, 1), (3, 3, 2, 1), (3, 3, 3, 3)]",
    "  A B C\n1 ╶ ─ ┐\n2 ┌ ─ ┘\n3 └ ─ ╴",
];

impl ForEachGame for Seeding {
    fn run<G: Editor>(&mut self) {
        let texts = |texts: Vec<String>| texts.into_iter().map(String::into_bytes).collect();
        let forms_of = |puzzle: G::Puzzle| {
            let exports = G::exports(&puzzle).into_iter().map(|export| export.text);
            exports.chain([G::to_json(&puzzle).to_string()])
        };
        let inputs: Vec<Vec<u8>> = match self.reader {
            Reader::Codes => texts(levels::<G>().filter_map(|level| G::encode(&level)).collect()),
            Reader::Pastes => {
                texts(levels::<G>().flat_map(forms_of).chain(PASTES.map(str::to_owned)).collect())
            }
            Reader::Solvers => texts(levels::<G>().take(2).flat_map(forms_of).collect()),
            Reader::Commands => texts(G::EXAMPLES.iter().map(|line| line.command.into()).collect()),
            Reader::Drafts => texts(FORMS.map(str::to_owned).into()),
            Reader::Attempts => {
                let stored = played::<G>();
                let (version, packed) = stored.split_at(1);
                vec![[version.as_bytes(), &URL_SAFE_NO_PAD.decode(packed).unwrap()].concat()]
            }
        };
        self.seeds.extend(inputs.iter().map(|input| [&[self.game], &input[..]].concat()));
        self.game += 1;
    }
}

/// A stored attempt with a few moves.
fn played<G: Editor>() -> String {
    let puzzle = board::<G>();
    let mut attempt = Attempt::new(G::start(&puzzle));
    for (_, hint) in tutor::walkthrough::<G>(&puzzle, &G::study(&puzzle)).into_iter().take(3) {
        attempt.history.push::<G>(&puzzle, Cause::Hint, &hint.changes);
    }
    saved::to_stored(&attempt)
}
