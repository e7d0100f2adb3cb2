//! The readers of outside text, for the targets in fuzz/. Whatever one of them accepts must be
//! safe to play. An input's first byte picks the game.

mod pictures;
mod seeds;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
#[cfg(fuzzing)]
pub use pictures::read_picture;
#[cfg(fuzzing)]
pub use seeds::write_seeds;

use crate::content::levels::Levels;
use crate::play::draft_history::{Draft, DraftHistory};
use crate::play::merge::Merger;
use crate::play::outcome::Highlight;
use crate::play::{Attempt, saved};
use crate::puzzle::command::{self, Line, Typed};
use crate::puzzle::settings::Settings;
use crate::puzzle::{Fields, Marks, Rng, StudiedPuzzle, code, input, tutor};
use crate::registry::{self, ForEachGame};
use crate::templates::boards::View;
use crate::templates::editors::Editor;

fn game_count() -> u8 {
    struct Counter(u8);
    impl ForEachGame for Counter {
        fn run<G: Editor>(&mut self) {
            self.0 += 1;
        }
    }
    let mut counter = Counter(0);
    registry::each_game(&mut counter);
    counter.0
}

#[derive(Clone, Copy, Debug)]
pub enum Reader {
    Codes,
    Pastes,
    Commands,
    /// The bytes inside a saved attempt.
    Attempts,
    /// An editor's forms, one to a line.
    Drafts,
    /// A paste, which is then solved and drawn.
    Solvers,
}

/// Says whether the reader accepted the input.
pub fn read(reader: Reader, input: &[u8]) -> bool {
    let [game, bytes @ ..] = input else { return false };
    let mut reading =
        Reading { reader, games_to_skip: game % game_count(), bytes, accepted: false };
    registry::each_game(&mut reading);
    reading.accepted
}

fn levels<G: Editor>() -> impl Iterator<Item = G::Puzzle> {
    let levels = Levels::of(G::SLUG).levels.into_iter().skip(8).step_by(6);
    levels.map(|level| code::read::<G>(level.code).unwrap())
}

/// The puzzle to which commands, attempts and forms refer.
fn board<G: Editor>() -> G::Puzzle {
    levels::<G>().next().unwrap()
}

struct Reading<'a> {
    reader: Reader,
    games_to_skip: u8,
    bytes: &'a [u8],
    accepted: bool,
}

impl ForEachGame for Reading<'_> {
    fn run<G: Editor>(&mut self) {
        if self.games_to_skip == 0 {
            self.accepted = self.read::<G>().is_some();
        }
        self.games_to_skip = self.games_to_skip.wrapping_sub(1);
    }
}

impl Reading<'_> {
    fn read<G: Editor>(&self) -> Option<()> {
        let text = || input::decode_text(self.bytes).ok();
        match self.reader {
            Reader::Codes => try_puzzle::<G>(&code::read::<G>(&text()?).ok()?),
            Reader::Pastes => try_puzzle::<G>(&input::read::<G>(&text()?).ok()?),
            Reader::Commands => type_line::<G>(&text()?)?,
            Reader::Attempts => resume::<G>(self.bytes)?,
            Reader::Drafts => edit::<G>(&text()?)?,
            Reader::Solvers => solve::<G>(input::read::<G>(&text()?).ok()?),
        }
        Some(())
    }
}

fn try_position<G: Editor>(puzzle: &G::Puzzle, marks: &Marks) {
    let settings = Settings::default();
    G::is_solved(puzzle, marks);
    G::describe(puzzle, &G::start(puzzle), marks, &settings);
    G::progress(puzzle, marks, &settings);
    G::in_words(puzzle, marks, &settings);
    G::drawing(puzzle, marks);
}

/// A puzzle must come back from its JSON, and from its code if it has one.
fn try_puzzle<G: Editor>(puzzle: &G::Puzzle) {
    let json = G::to_json(puzzle);
    assert_eq!(input::read::<G>(&json.to_string()).map(|read| G::to_json(&read)), Ok(json));
    if let Some(code) = G::encode(puzzle) {
        assert_eq!(code::read::<G>(&code).map(|read| G::encode(&read)), Ok(Some(code)));
    }
    try_position::<G>(puzzle, &G::start(puzzle));
}

fn type_line<G: Editor>(line: &str) -> Option<()> {
    let (puzzle, settings) = (board::<G>(), Settings::default());
    let start = G::start(&puzzle);
    match command::read_line::<G>(&puzzle, &start, line, &settings).ok()? {
        Line::Typed(Typed::Move(changes))
        | Line::Suppose(changes)
        | Line::Correction(changes)
        | Line::MoveAndQuestion(changes, _) => {
            assert!(changes.iter().all(|change| G::allows(&puzzle, change.slot, change.to)));
            try_position::<G>(&puzzle, &start.after(&changes));
        }
        Line::Typed(Typed::Question(question))
        | Line::Remark(question)
        | Line::YesNo(_, question) => {
            assert!(G::reply(&puzzle, &start, &question, &settings).is_some(), "{question:?}");
        }
        Line::WhyNot(change) => assert!(G::allows(&puzzle, change.slot, change.to)),
        Line::Control(_)
        | Line::Steps { .. }
        | Line::Supposing(_)
        | Line::Noting(_)
        | Line::Define(_)
        | Line::Go(_)
        | Line::Enquiry(_)
        | Line::Set { .. } => {}
    }
    Some(())
}

fn resume<G: Editor>(bytes: &[u8]) -> Option<()> {
    let (&version, packed) = bytes.split_first()?;
    let text = format!("{}{}", char::from(version), URL_SAFE_NO_PAD.encode(packed));
    let (puzzle, now) = (board::<G>(), 1_800_000_000_000);
    let mut attempt = saved::from_stored::<G>(&puzzle, &text)?;
    assert_eq!(
        saved::from_stored::<G>(&puzzle, &saved::to_stored(&attempt)),
        Some(attempt.clone())
    );
    let carried =
        saved::from_carried::<G>(&puzzle, &saved::to_carried(&attempt, None)).unwrap().attempt;
    assert_eq!((carried.marks(), carried.moves()), (attempt.marks(), attempt.moves()));
    let merger = Merger::<G> { puzzle: &puzzle, start: &G::start(&puzzle) };
    if let Some(merged) = merger.take_in(&Attempt::new(G::start(&puzzle)), &carried) {
        assert_eq!(merged.marks(), attempt.marks());
    }
    merger.further(&attempt, &carried).saved(true, now, 1);
    crate::play::clock::spoken(attempt.clock.reading(now));
    attempt.clock.advance(now, Default::default());
    attempt.history.undo();
    try_position::<G>(&puzzle, &attempt.marks());
    Some(())
}

fn edit<G: Editor>(forms: &str) -> Option<()> {
    let (mut draft, mut accepted) = (G::draft_of(&board::<G>()), None);
    for form in forms.lines().take(8) {
        let form = Fields::new(serde_urlencoded::from_str(form).ok()?);
        let mut next = draft.clone();
        if crate::puzzle::edit::apply::<G>(&mut next, &form, &mut Rng::from_text("")).is_ok() {
            (draft, accepted) = (next, Some(()));
        }
    }
    let stored = DraftHistory::new(Draft::of(&draft), "").ok()?.to_stored();
    assert!(
        DraftHistory::from_stored(&stored, |it| Some(it.clone())).unwrap().draft().read()
            == Some(draft.clone())
    );
    if let Ok(puzzle) = G::finish(&draft) {
        try_puzzle::<G>(&puzzle);
        for export in G::exports(&puzzle) {
            assert_eq!(input::read::<G>(&export.text).err(), None, "{}", export.text);
        }
    }
    accepted
}

fn solve<G: Editor>(puzzle: G::Puzzle) {
    let (studied, settings) = (StudiedPuzzle::<G>::new(puzzle, String::new()), Settings::default());
    let StudiedPuzzle { puzzle, study, .. } = &studied;
    let start = G::start(puzzle);
    studied.report();
    G::board(&View::picture(&studied, &start, &settings, &Highlight::default()));
    if let Some(solution) = G::solution(puzzle, study, &start) {
        assert!(G::is_solved(puzzle, &solution));
    }
    for (marks, hint) in tutor::follow::<G>(puzzle, study, start, &settings).take(4) {
        assert_ne!(marks.after(&hint.changes), marks);
        G::review(puzzle, study, &marks);
    }
}

#[cfg(test)]
mod tests {
    use super::Reader::*;
    use super::*;

    #[test]
    fn every_reader_accepts_a_seed_of_every_game() {
        for reader in [Codes, Pastes, Commands, Attempts, Drafts, Solvers] {
            let mut accepted = seeds::seeds(reader);
            accepted.retain(|seed| read(reader, seed));
            accepted.dedup_by_key(|seed| seed[0]);
            assert_eq!(accepted.len(), usize::from(game_count()), "{reader:?}");
        }
    }
}
