//! The grammar of typed lines. Commas and semicolons part phrases; each game reads its own.

use super::cell::Cell;
use super::settings::Settings;
use super::{Change, Marks, Rules, words};

pub const MAX_LINE_CHARS: usize = 2000;
/// Ranges make a short line a long job. This is the largest board about thirty times over.
const MAX_LINE_CHANGES: usize = 20_000;
/// A word that needs more edits than this is no misspelling, however long it is.
const MOST_SLIPS: usize = 20;

/// The game in words, spoken and typed.
pub trait Speech: Rules {
    /// What can be asked: the `topic` of a `Question`, in lower-case letters.
    const TOPICS: &'static [&'static str];
    const EXAMPLES: &'static [Example];
    const SHORTCUTS: &'static [Shortcut];

    /// The puzzle's own words, indexed once for a whole typed line.
    type Vocabulary;

    fn vocabulary(puzzle: &Self::Puzzle) -> Self::Vocabulary;

    /// What a move did, most important part first. It also describes Undo and typed lines, so
    /// any number of slots may differ.
    fn describe(
        puzzle: &Self::Puzzle,
        before: &Marks,
        after: &Marks,
        settings: &Settings,
    ) -> String;

    /// How far the player has come, in one short sentence.
    fn progress(puzzle: &Self::Puzzle, marks: &Marks, settings: &Settings) -> String;

    /// Reads one phrase of a typed line: one or more lower-case words.
    fn command(
        puzzle: &Self::Puzzle,
        vocabulary: &Self::Vocabulary,
        marks: &Marks,
        words: &[&str],
        settings: &Settings,
    ) -> Result<Typed, Misread>;

    /// `None` if the question's subject does not exist.
    fn reply(
        puzzle: &Self::Puzzle,
        marks: &Marks,
        question: Question,
        settings: &Settings,
    ) -> Option<String>;

    fn in_words(puzzle: &Self::Puzzle, marks: &Marks, settings: &Settings) -> Vec<Section>;

    /// The board in fixed-width text, for text browsers and the terminal.
    fn drawing(puzzle: &Self::Puzzle, marks: &Marks) -> String;
}

/// A headed list in "Board in words".
#[derive(Debug)]
pub struct Section {
    pub heading: String,
    pub lines: Vec<String>,
}

impl Section {
    pub fn new(heading: impl Into<String>, lines: Vec<String>) -> Self {
        Self { heading: heading.into(), lines }
    }
}

/// A question that changes nothing. It travels in a URL, so it holds no text of the player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    /// One of the game's `TOPICS`.
    pub topic: &'static str,
    pub subject: usize,
}

/// What one phrase means.
#[derive(Debug, PartialEq, Eq)]
pub enum Typed {
    /// Applied in order. Empty if the board is like that already.
    Move(Vec<Change>),
    Question(Question),
}

impl Typed {
    pub fn ask(topic: &'static str, subject: usize) -> Self {
        Self::Question(Question { topic, subject })
    }
}

/// A game's own words: each meaning with all its spellings.
pub struct Lexicon<T: 'static>(pub &'static [(&'static [&'static str], T)]);

impl<T: Copy> Lexicon<T> {
    pub fn entries(&self) -> impl Iterator<Item = (&'static str, T)> {
        self.0.iter().flat_map(|&(words, meaning)| words.iter().map(move |&word| (word, meaning)))
    }

    pub fn meaning(&self, word: &str) -> Option<T> {
        self.entries().find_map(|(known, meaning)| (known == word).then_some(meaning))
    }

    /// The spellings worth suggesting for a slip: too much is near a very short one.
    pub fn suggestions<'a>(&self) -> impl Iterator<Item = &'a str> {
        self.entries().map(|(word, _)| word).filter(|word| word.len() > 2)
    }
}

/// Why a phrase cannot be carried out: a sentence that names the word and suggests the right one.
#[derive(Debug, PartialEq, Eq)]
pub struct Misread(pub String);

/// A line of the help.
pub struct Example {
    pub command: &'static str,
    pub meaning: &'static str,
}

/// A key that types a command; `{cell}` stands for the value of the focused cell.
pub struct Shortcut {
    pub key: char,
    pub command: &'static str,
    pub meaning: &'static str,
}

/// The words that mean the same in every game. Each stands alone on its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Undo,
    Redo,
    Hint,
    Explain,
    Apply,
    Check,
    Locate,
    Restart,
    Pause,
    Resume,
    Status,
    Help,
}

const CONTROLS: &[(&str, Control)] = &[
    ("undo", Control::Undo),
    ("redo", Control::Redo),
    ("hint", Control::Hint),
    ("explain", Control::Explain),
    ("apply", Control::Apply),
    ("apply hint", Control::Apply),
    ("check", Control::Check),
    ("show where", Control::Locate),
    ("check where", Control::Locate),
    ("restart", Control::Restart),
    ("pause", Control::Pause),
    ("resume", Control::Resume),
    ("status", Control::Status),
    ("help", Control::Help),
    ("?", Control::Help),
];

/// One asks first and the other has a form to fill in, so neither fits on a line.
const BUTTONS_ONLY: [&str; 2] = ["show solution", "new puzzle"];

impl Control {
    pub fn named(name: &str) -> Option<Self> {
        CONTROLS.iter().find(|(word, _)| *word == name).map(|&(_, control)| control)
    }
}

/// What a whole line means.
#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    Control(Control),
    Typed(Typed),
}

impl Misread {
    /// `word` is none of `known`; the nearest of them, or of the shared words, is suggested.
    pub fn unknown<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let shared = CONTROLS.iter().map(|&(word, _)| word).filter(|word| word.len() > 1);
        let length = word.chars().count();
        let slip_from = |known: &str| {
            let (most, lower) = (known.len().div_ceil(3).min(MOST_SLIPS), known.to_lowercase());
            // The distance is slow to find, and is never less than the difference in length.
            let is_near = length.abs_diff(lower.chars().count()) <= most;
            let distance = is_near.then(|| strsim::damerau_levenshtein(word, &lower))?;
            (1..=most).contains(&distance).then_some(distance)
        };
        let nearest = (known.into_iter().chain(shared))
            .filter_map(|known| Some((slip_from(known)?, known)))
            .min_by_key(|&(distance, _)| distance);
        let word = words::quoted(word);
        Self(match nearest {
            Some((_, known)) => format!("{word} is not a word here. Did you mean “{known}”?"),
            None => format!("{word} is not a word here. Type “help” for the commands."),
        })
    }
}

/// Reads a line. Its moves become one, so a line with a mistake changes nothing.
pub fn read_line<G: Speech>(
    puzzle: &G::Puzzle,
    marks: &Marks,
    line: &str,
    settings: &Settings,
) -> Result<Line, Misread> {
    if line.chars().nth(MAX_LINE_CHARS).is_some() {
        return Err(Misread(format!("The line is longer than {MAX_LINE_CHARS} characters.")));
    }
    let line = tidied(line);
    let phrases: Vec<Vec<&str>> = (line.split([';', '\n']))
        .map(|phrase| phrase.split_whitespace().collect::<Vec<_>>())
        .filter(|words| !words.is_empty())
        .collect();
    if phrases.is_empty() {
        return Ok(Line::Control(Control::Status));
    }
    let (vocabulary, mut marks) = (G::vocabulary(puzzle), marks.clone());
    let mut changes = Vec::new();
    for phrase in &phrases {
        let text = phrase.join(" ");
        let meaning = match Control::named(&text) {
            Some(control) => Line::Control(control),
            None if BUTTONS_ONLY.contains(&text.as_str()) => {
                let text = words::quoted(&text);
                return Err(Misread(format!("{text} cannot be typed. Press its button.")));
            }
            None => Line::Typed(G::command(puzzle, &vocabulary, &marks, phrase, settings)?),
        };
        match meaning {
            Line::Typed(Typed::Move(made)) => {
                marks.apply(&made);
                changes.extend(made);
                if changes.len() > MAX_LINE_CHANGES {
                    return Err(Misread(format!(
                        "The line makes more than {MAX_LINE_CHANGES} changes."
                    )));
                }
            }
            alone if phrases.len() == 1 => return Ok(alone),
            _ => {
                let text = words::quoted(&text);
                return Err(Misread(format!("{text} needs a line of its own.")));
            }
        }
    }
    Ok(Line::Typed(Typed::Move(changes)))
}

/// Lower case, with `;` between phrases, no spaces round a dash and no closing punctuation.
fn tidied(line: &str) -> String {
    let line = line.trim().to_lowercase().replace(['–', '—'], "-").replace('’', "'");
    let line = line.split('-').map(str::trim).collect::<Vec<_>>().join("-");
    let letters: Vec<char> = match line.trim_end_matches(['.', '?', '!']) {
        "" => line.chars().collect(),
        bare => bare.chars().collect(),
    };
    let is_digit = |at: usize| letters.get(at).is_some_and(char::is_ascii_digit);
    // The comma of a label such as "1,000" is part of the word.
    let in_number = |at: usize| at > 0 && is_digit(at - 1) && (1..=3).all(|n| is_digit(at + n));
    (letters.iter().enumerate())
        .map(|(at, &letter)| if letter == ',' && !in_number(at) { ';' } else { letter })
        .collect()
}

/// Reads `b2`, or the rectangle `a1-a5`. `Ok(None)` if the word does not look like either.
pub fn cells(word: &str, rows: usize, cols: usize) -> Result<Option<Vec<Cell>>, Misread> {
    let (first, last) = word.split_once(['-', ':']).unwrap_or((word, word));
    let (Some(first), Some(last)) = (Cell::parse(first), Cell::parse(last)) else {
        return Ok(None);
    };
    if let Some(outside) = [first, last].into_iter().find(|cell| !cell.is_within(rows, cols)) {
        let corner = Cell { row: rows - 1, col: cols - 1 };
        return Err(Misread(format!(
            "{outside} is off the board, which runs from A1 to {corner}."
        )));
    }
    let across = first.col.min(last.col)..=first.col.max(last.col);
    let down = first.row.min(last.row)..=first.row.max(last.row);
    Ok(Some(down.flat_map(|row| across.clone().map(move |col| Cell { row, col })).collect()))
}

/// Reads a row as its number, or as any cell in it.
pub fn row(word: &str, rows: usize) -> Result<usize, Misread> {
    let row = Cell::parse(word).map(|cell| cell.row);
    (row.or_else(|| word.parse::<usize>().ok()?.checked_sub(1)).filter(|&row| row < rows))
        .ok_or_else(|| Misread(format!("{} is not a row. Use 1 to {rows}.", words::quoted(word))))
}

/// Reads a column as its letter, or as any cell in it.
pub fn column(word: &str, cols: usize) -> Result<usize, Misread> {
    let cell = Cell::parse(word).or_else(|| Cell::parse(&format!("{word}1")));
    cell.map(|cell| cell.col).filter(|&col| col < cols).ok_or_else(|| {
        let last = super::cell::column_letter(cols - 1);
        Misread(format!("{} is not a column. Use A to {last}.", words::quoted(word)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_forgiving_about_case_spaces_and_punctuation() {
        assert_eq!(tidied("  X A1 – A5,b2. "), "x a1-a5;b2");
        assert_eq!(tidied("$1,000 is dog, a1,b2?"), "$1,000 is dog; a1;b2");
        assert_eq!(tidied("?"), "?");
    }

    #[test]
    fn a_range_is_a_rectangle_in_either_direction() {
        let named = |word| words::list(cells(word, 5, 5).unwrap().unwrap());
        assert_eq!(named("b2-a1"), "A1, B1, A2 and B2");
        assert_eq!(cells("cross", 5, 5), Ok(None));
        assert!(cells("a1-a6", 5, 5).unwrap_err().0.starts_with("A6 is off the board"));
    }

    #[test]
    fn a_slip_gets_a_suggestion_and_nonsense_does_not() {
        assert!(Misread::unknown("corss", ["cross"]).0.contains("Did you mean “cross”"));
        assert!(Misread::unknown("udno", []).0.contains("Did you mean “undo”"));
        assert!(Misread::unknown("zzzzz", ["cross"]).0.contains("help"));
    }
}
