//! From a typed line to its meaning.

use super::coaching::{self, Supposing};
use super::controls::{self, Control, Enquiry};
use super::conversation::Conversation;
use super::normalise::{Clause, Normaliser, QUESTION_MARKS, Token, as_typed};
use super::{
    Last, MAX_LINE_CHARS, Misread, Noting, Onward, Phrase, Recent, Speech, Typed, Verdict, grid,
};
use crate::puzzle::settings::Settings;
use crate::puzzle::{Change, Marks, Slot, Tutor, words};

/// Ranges make a short line a long job. This is the largest board about thirty times over.
const MAX_LINE_CHANGES: usize = 20_000;

/// What a whole line means.
#[derive(Debug, PartialEq, Eq)]
pub enum Line<Q> {
    Control(Control),
    /// Several of Undo, or of Redo.
    Steps {
        back: bool,
        count: u16,
    },
    Enquiry(Enquiry),
    /// Changes a setting.
    Set {
        key: &'static str,
        value: &'static str,
    },
    Supposing(Supposing),
    Noting(Noting),
    /// Begins a supposition, and makes a move.
    Suppose(Vec<Change>),
    /// Asks what is wrong with a move, made or not.
    WhyNot(Change),
    /// Takes back the last move, and makes this one in its place.
    Correction(Vec<Change>),
    /// A question, from a line that may have been meant as a move.
    Remark(Q),
    /// A question whose answer opens with a yes or a no.
    YesNo(Verdict, Q),
    /// The question is answered after the move.
    MoveAndQuestion(Vec<Change>, Q),
    /// Asks for the meaning of the term at this place in the glossary.
    Define(usize),
    Go(Onward),
    Typed(Typed<Q>),
}

/// What the words after a comma are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A phrase of their own.
    Whole,
    /// No move by themselves, so more of the phrase before: “tick 1, 2”.
    Fragment,
    /// Only cells: a move of their own, unless they are in a list that ends with “and”.
    Cells,
}

impl<Q> Line<Q> {
    /// Whether it does more than tell.
    pub(super) fn acts(&self) -> bool {
        use Control::*;
        matches!(
            self,
            Self::Control(Undo | Redo | Apply | Restart | Pause)
                | Self::Steps { .. }
                | Self::Set { .. }
                | Self::Go(_)
                | Self::Supposing(_)
                | Self::Typed(Typed::Move(_))
        )
    }

    pub(super) fn changes(&self) -> Option<&[Change]> {
        match self {
            Self::Typed(Typed::Move(made))
            | Self::MoveAndQuestion(made, _)
            | Self::Correction(made) => Some(made),
            _ => None,
        }
    }

    pub(super) fn into_correction(self) -> Self {
        if let Self::Typed(Typed::Move(changes)) = self { Self::Correction(changes) } else { self }
    }

    pub(super) fn into_remark(self) -> Self {
        if let Self::Typed(Typed::Question(question)) = self {
            Self::Remark(question)
        } else {
            self
        }
    }

    pub(super) fn is_help(&self) -> bool {
        use Control::*;
        matches!(self, Self::Control(Hint | Explain | Check | Locate))
    }
}

/// Reads a line where the player has not looked about.
pub fn read_line<G: Speech + Tutor>(
    puzzle: &G::Puzzle,
    marks: &Marks,
    line: &str,
    settings: &Settings,
) -> Result<Line<G::Question>, Misread> {
    read_line_from::<G>(&Recent::default(), puzzle, marks, line, settings)
}

/// Reads a line. Its moves become one, so a line with a mistake changes nothing. A line with a
/// question in it never gives a move.
pub fn read_line_from<G: Speech + Tutor>(
    recent: &Recent,
    puzzle: &G::Puzzle,
    marks: &Marks,
    line: &str,
    settings: &Settings,
) -> Result<Line<G::Question>, Misread> {
    if line.chars().nth(MAX_LINE_CHARS).is_some() {
        return Err(Misread(format!("The line is longer than {MAX_LINE_CHARS} characters.")));
    }
    let names = G::names(puzzle);
    match Noting::of(line, &names) {
        Some(noting) => noting.map(Line::Noting),
        None => Conversation::<G>::new(puzzle, marks, settings, recent, &names).read(line),
    }
}

/// Whether a move that could be made again was typed as an end to reach, such as “b1 north”. Such a line
/// has nothing more to do once it has been carried out.
pub fn only_points<G: Speech + Tutor>(
    puzzle: &G::Puzzle,
    before: &Marks,
    after: &Marks,
    line: &str,
    settings: &Settings,
) -> bool {
    let recent = Recent { before_last_move: Some(before.clone()), ..Recent::default() };
    let can_repeat =
        G::antecedent(puzzle, after, Last::Move { before, was_pointed: false }, settings)
            .is_by_degrees;
    let read = || read_line_from::<G>(&recent, puzzle, after, line, settings);
    can_repeat
        && matches!(read(), Ok(Line::Typed(Typed::Move(changes))) if after.after(&changes) == *after)
}

/// Reads a line that may open with “suppose” or “why not”.
pub(super) fn read_coaching<G: Speech + Tutor>(
    viewpoint: usize,
    puzzle: &G::Puzzle,
    marks: &Marks,
    line: &str,
    settings: &Settings,
) -> Result<Line<G::Question>, Misread> {
    let read = |marks: &Marks, line: &str| {
        read_phrases::<G>(viewpoint, puzzle, marks, line, settings, false)
    };
    if let Some(supposed) = coaching::supposed(line, &G::names(puzzle)) {
        return match read(marks, &supposed)? {
            _ if line.contains(QUESTION_MARKS) => {
                Err(Misread("A question never acts. Type it without the question mark.".to_owned()))
            }
            Line::Control(Control::Status) => Ok(Line::Supposing(Supposing::Begin)),
            Line::Typed(Typed::Move(changes)) => Ok(Line::Suppose(changes)),
            _ => Err(Misread("“Suppose” takes a move, or nothing.".to_owned())),
        };
    }
    let Some(doubted) = coaching::doubted(line) else { return read(marks, line) };
    // On a cleared board the words make their move even if it has been made already.
    let slots = (0..marks.values().len()).map(Slot);
    let cleared = marks.after(&slots.map(|slot| G::retraction(marks, slot)).collect::<Vec<_>>());
    let doubt = |line: &str| read_phrases::<G>(viewpoint, puzzle, &cleared, line, settings, true);
    let as_move = doubt(&format!("{} {doubted}", G::CLAIMING_VERB)).or_else(|_| doubt(&doubted));
    match as_move {
        Ok(Line::Typed(Typed::Move(changes))) => {
            match cleared.changes_to(&cleared.after(&changes))[..] {
                [change] if marks.owner(change.slot) == change.slot => Ok(Line::WhyNot(change)),
                [_] => Err(Misread(
                    "“Why not” takes a move on a cell. Check finds a wrong mark of this kind."
                        .to_owned(),
                )),
                _ => Err(Misread("“Why not” takes one move at a time.".to_owned())),
            }
        }
        _ if ["", "this", "that", "it"].contains(&doubted.to_lowercase().as_str()) => {
            Ok(Line::Control(Control::Explain))
        }
        // The game may have an answer of its own, such as that a gate is shut.
        Ok(_) => read(marks, line),
        Err(misread) => read(marks, line).or(Err(misread)),
    }
}

fn read_phrases<G: Speech>(
    viewpoint: usize,
    puzzle: &G::Puzzle,
    marks: &Marks,
    line: &str,
    settings: &Settings,
    is_doubted: bool,
) -> Result<Line<G::Question>, Misread> {
    let has_question_mark = line.contains(QUESTION_MARKS);
    let clauses = Normaliser::new(&G::names(puzzle), G::coordinates(puzzle)).clauses(line);
    if clauses.is_empty() {
        return Ok(Line::Control(if has_question_mark { Control::Help } else { Control::Status }));
    }
    let is_question = has_question_mark || clauses.iter().any(|clause| clause.asks);
    let vocabulary = G::vocabulary(puzzle);
    let reader = Reader::<G> { puzzle, vocabulary, settings, viewpoint, is_question, is_doubted };
    let phrases = reader.phrases(marks, &clauses)?;
    let (mut marks, mut changes) = (marks.clone(), Vec::new());
    for (at, phrase) in phrases.iter().enumerate() {
        reader.refuse_unclear_list(&marks, phrase, &phrases[at + 1..])?;
        match reader.meaning(&marks, phrase)? {
            acting if is_question && acting.acts() => return Err(not_done(phrase)),
            Line::Typed(Typed::Move(made)) => {
                marks.apply(&made);
                changes.extend(made);
                if changes.len() > MAX_LINE_CHANGES {
                    return Err(Misread(format!(
                        "The line makes more than {MAX_LINE_CHANGES} changes."
                    )));
                }
            }
            Line::Typed(Typed::Question(question)) if phrases.len() == 1 => {
                let (may_move, phrase) =
                    (clauses.iter().any(|it| it.may_expect_a_move), reader.phrase(phrase));
                let verdict =
                    || G::verdict(puzzle, &reader.vocabulary, &marks, phrase, &question, settings);
                return Ok(match phrase.auxiliary().and_then(|_| verdict()) {
                    Some(verdict) => Line::YesNo(verdict, question),
                    None if may_move => Line::Remark(question),
                    None => Line::Typed(Typed::Question(question)),
                });
            }
            alone if phrases.len() == 1 => return Ok(alone),
            _ => {
                let text = words::quoted(&as_typed(&phrase.tokens));
                return Err(Misread(format!("{text} needs a line of its own.")));
            }
        }
    }
    Ok(Line::Typed(Typed::Move(changes)))
}

fn not_done(phrase: &Words<'_>) -> Misread {
    let order: Vec<&str> = phrase.words.iter().copied().skip_while(|&word| word == "is").collect();
    let order = words::quoted(&order.join(" "));
    Misread(format!("A question never acts. To do it, type {order}."))
}

/// One or more clauses that make a phrase.
#[derive(Clone)]
struct Words<'a> {
    /// The reserved command that it is, if any.
    control: Option<Control>,
    words: Vec<&'a str>,
    tokens: Vec<Token>,
    comma: Option<Token>,
    /// The kind of piece that its first clause is.
    piece: Piece,
    /// It is only cells, and follows a comma.
    is_listed: bool,
}

impl Words<'_> {
    fn absorb(&mut self, later: Self) {
        self.control = None;
        self.tokens.extend(later.comma.into_iter().chain(later.tokens));
        self.words.extend(later.words);
    }
}

struct Reader<'a, G: Speech> {
    puzzle: &'a G::Puzzle,
    vocabulary: G::Vocabulary,
    settings: &'a Settings,
    viewpoint: usize,
    is_question: bool,
    is_doubted: bool,
}

impl<G: Speech> Reader<'_, G> {
    fn phrase<'w>(&self, Words { words, tokens, comma, .. }: &'w Words<'_>) -> Phrase<'w> {
        // After a comma “and” only joins two moves. At the start it goes on from a question.
        let is_joined = comma.is_some() && tokens.len() > 1 && tokens[0].plain() == "and";
        let tokens = &tokens[usize::from(is_joined)..];
        let Self { is_question, is_doubted, viewpoint, .. } = *self;
        Phrase { words, tokens, is_question, is_doubted, viewpoint }
    }

    fn command(&self, marks: &Marks, words: &Words<'_>) -> Result<Typed<G::Question>, Misread> {
        G::command(self.puzzle, &self.vocabulary, marks, self.phrase(words), self.settings)
    }

    /// A comma parts two phrases, or two entries of a list. The rest of the punctuation always parts.
    fn phrases<'a>(&self, marks: &Marks, clauses: &'a [Clause]) -> Result<Vec<Words<'a>>, Misread> {
        let mut phrases: Vec<Words<'a>> = Vec::new();
        // How many phrases at the end are only cells, and follow a comma.
        let mut listed = 0;
        for clause in clauses {
            let words: Vec<&str> = clause.words.iter().map(String::as_str).collect();
            let before = phrases.last().filter(|_| clause.comma.is_some());
            let control = Control::named(&clause.text);
            let piece = match control {
                Some(_) => Piece::Whole,
                None if self.is_question => Piece::Fragment,
                None => G::piece(&self.vocabulary, before.map_or(&[], |it| &it.words), &words)?,
            };
            let is_unfinished = |before: &Words<'_>| {
                before.piece == Piece::Fragment && self.command(marks, before).is_err()
            };
            let ends_list = words.contains(&"and") && piece == Piece::Cells;
            let opens_with_list = matches!(words[..], [cell, "and", ..] if grid::names_cells(cell));
            let joined = match before {
                None => 0,
                Some(_) if ends_list => listed + 1,
                Some(before) if piece == Piece::Fragment || is_unfinished(before) => 1,
                // As in “a1, b1 and c1 left”.
                Some(_)
                    if opens_with_list
                        && phrases[phrases.len() - listed - 1].piece == Piece::Cells =>
                {
                    listed + 1
                }
                Some(_) => 0,
            };
            let is_listed = joined == 0 && before.is_some() && piece == Piece::Cells;
            listed = if is_listed { listed + 1 } else { 0 };
            let (tokens, comma) = (clause.tokens.clone(), clause.comma.clone());
            phrases.push(Words { control, words, tokens, comma, piece, is_listed });
            let later = phrases.split_off(phrases.len() - joined);
            if let Some(first) = phrases.last_mut().filter(|_| joined > 0) {
                later.into_iter().for_each(|each| first.absorb(each));
                first.piece = Piece::Whole;
            }
        }
        Ok(phrases)
    }

    /// In “cross a1, b2” the second cell is a press of its own. The player may have meant to cross
    /// them all where such presses would break a rule, or follow a sentence: “no cat at a1, b2”.
    fn refuse_unclear_list<'a>(
        &self,
        marks: &Marks,
        head: &Words<'a>,
        later: &[Words<'a>],
    ) -> Result<(), Misread> {
        let ends_in_cell = head.words.last().is_some_and(|word| grid::names_cells(word));
        let is_open = ends_in_cell && head.piece != Piece::Cells;
        let mut listed = later.iter().take_while(|each| is_open && each.is_listed).cloned();
        let Some(mut cells) = listed.next() else { return Ok(()) };
        listed.for_each(|each| cells.absorb(each));
        let mut whole = head.clone();
        whole.absorb(cells.clone());
        let after = |marks: &Marks, words: &Words<'_>| match self.command(marks, words) {
            Ok(Typed::Move(changes)) => Some(marks.after(&changes)),
            _ => None,
        };
        let apart = after(marks, head).and_then(|marks| after(&marks, &cells));
        let Some((apart, together)) = apart.zip(after(marks, &whole)) else { return Ok(()) };
        let mistakes = |after: &Marks| G::mistakes(self.puzzle, marks, after);
        let is_sentence = head.words.iter().filter(|word| !grid::names_cells(word)).count() > 1;
        if apart == together || (!is_sentence && mistakes(&apart) <= mistakes(&together)) {
            return Ok(());
        }
        let (head, cells) = (head.words.join(" "), cells.words.join(" "));
        Err(Misread::two_readings([format!("{head} {cells}"), format!("{head}; {cells}")]))
    }

    fn meaning(&self, marks: &Marks, phrase: &Words<'_>) -> Result<Line<G::Question>, Misread> {
        if let Some(control) = phrase.control {
            return Ok(Line::Control(control));
        }
        if phrase.words.iter().all(|word| *word == "is") {
            // “What?” and “say that” ask for the last answer, where “sorry” asks nothing.
            return Ok(if self.is_question {
                Line::Enquiry(Enquiry::Repeat)
            } else {
                Line::Control(Control::Status)
            });
        }
        let own = self.command(marks, phrase).map(Line::Typed);
        own.or_else(|misread| controls::loosely(self.phrase(phrase)).ok_or(misread)?)
    }
}
