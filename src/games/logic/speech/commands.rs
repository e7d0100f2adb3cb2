//! Typed phrases. One may be as short as `chef dog`, or a whole sentence copied from a clue.

use super::questions::Question;
use super::vocabulary::{Token, Vocabulary, about_order, items};
use super::{marking, shape};
use crate::games::logic::Logic;
use crate::games::logic::model::Puzzle;
use crate::games::logic::model::item::Item;
use crate::games::logic::model::position::{Mark, Tick};
use crate::games::logic::rules::NO_TOOL;
use crate::puzzle::command::{
    Example, Lexicon, Misread, Phrase, Piece, Shortcut, Typed, is_small_word,
};
use crate::puzzle::settings::Settings;
use crate::puzzle::words::quoted;
use crate::puzzle::{Change, Marks, Rules, Target};

pub const EXAMPLES: &[Example] = &[
    Example { command: "astronaut is dog", meaning: "Mark a yes. Use the items of your puzzle." },
    Example { command: "astronaut not cat tea 3", meaning: "Cross out one item against several." },
    Example { command: "astronaut is 1 or 3", meaning: "Cross out the rest of that line." },
    Example { command: "clear astronaut dog", meaning: "Clear a mark." },
    Example {
        command: "yes b1 a3",
        meaning: "Items also have short names: category letter, item number.",
    },
    Example { command: "tick 2 5", meaning: "Tick off clues; “untick” brings them back." },
    Example {
        command: "astronaut",
        meaning: "What is marked for an item, and which clues mention it.",
    },
    Example {
        command: "astronaut pet",
        meaning: "One line: the pets still open to the astronaut.",
    },
    Example { command: "job pet", meaning: "One whole grid, line by line." },
    Example { command: "read astronaut dog", meaning: "One cell." },
    Example { command: "clue 3", meaning: "One clue; “clues” reads them all." },
    Example {
        command: "next clue", meaning: "The next one not ticked off; “tick” then ticks it."
    },
    Example { command: "clues left", meaning: "The clues that are not ticked off." },
    Example { command: "clues dog", meaning: "The clues that mention an item." },
    Example { command: "categories", meaning: "The story and every item." },
    Example { command: "summary", meaning: "The matches so far." },
    Example { command: "fewest", meaning: "The lines with the fewest blank cells." },
    Example { command: "conflicts", meaning: "Marks that clash with each other or with a clue." },
];

pub const SHORTCUTS: &[Shortcut] = &[
    Shortcut { key: 'o', command: "yes {cell}", meaning: "Mark a yes" },
    Shortcut { key: 'n', command: "no {cell}", meaning: "Mark a cross" },
    Shortcut { key: 'r', command: "row {cell}", meaning: "Read this row of the grid" },
    Shortcut { key: 'c', command: "column {cell}", meaning: "Read this column of the grid" },
    Shortcut {
        key: 'm',
        command: "clues {cell}",
        meaning: "Read the clues that mention either item",
    },
    Shortcut { key: 'w', command: "summary", meaning: "Read the matches so far" },
    Shortcut { key: 'f', command: "fewest", meaning: "Read the lines with the fewest blank cells" },
];

/// The most of each that one answer reads out.
const MOST_CLUES: usize = 9;
const MOST_CELLS: usize = 5;
const MOST_ITEMS: usize = 10;

/// The questions that take no subject.
const WHOLE_PHRASES: Lexicon<&Question> = Lexicon(&[
    (&["clues", "all clues", "many clues"], &Question::AllClues),
    (
        &["clues left", "left", "remaining clues", "unticked clues", "many clues left"],
        &Question::CluesLeft,
    ),
    (
        &["summary", "matches", "know", "known", "know far", "answer far", "many matches"],
        &Question::Summary,
    ),
    (&["categories", "items", "story", "names"], &Question::Categories),
    (&["order", "direction", "way order"], &Question::Order),
    (&["unsolved"], &Question::Unsolved),
    (&["fewest"], &Question::Fewest),
    (&["conflicts", "conflict"], &Question::Conflicts),
]);

#[derive(Clone, Copy, PartialEq)]
enum ClueWord {
    Clue,
    Tick(Tick),
    /// Ticks only a clue that is named as one.
    Done,
    Next,
    Previous,
    Last,
    All,
    Filler,
}

const CLUE_WORDS: Lexicon<ClueWord> = Lexicon(&[
    (&["clue", "clues"], ClueWord::Clue),
    (&["tick", "ticked"], ClueWord::Tick(Tick::Ticked)),
    (&["untick", "unticked"], ClueWord::Tick(Tick::Unticked)),
    (&["done", "finished", "cross", "strike", "used"], ClueWord::Done),
    (&["next", "another"], ClueWord::Next),
    (&["previous"], ClueWord::Previous),
    (&["last"], ClueWord::Last),
    (&["all", "everything", "every"], ClueWord::All),
    (&["off", "out", "mark", "current", "again", "repeat", "give", "go"], ClueWord::Filler),
]);

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix("clue").unwrap_or(word);
    !digits.is_empty() && digits.chars().all(|letter| letter.is_ascii_digit() || letter == '-')
}

/// A list goes on past a comma, as in “chef is not 1, 2 or zebra”.
pub fn piece(vocabulary: &Vocabulary, before: &[&str], words: &[&str]) -> Result<Piece, Misread> {
    let ticks = |words: &[&str]| {
        words.iter().any(|word| matches!(CLUE_WORDS.meaning(word), Some(ClueWord::Tick(_))))
    };
    if ticks(before) && words.iter().all(|word| is_number(word) || ["and", "clue"].contains(word)) {
        return Ok(Piece::Fragment);
    }
    let Ok(tokens) = vocabulary.tokens(words) else { return Ok(Piece::Whole) };
    let named = items(&tokens);
    let is_no = |tokens: &[Token]| tokens.contains(&Token::Mark(Mark::No));
    let has_subject = tokens.iter().skip_while(|token| token.item().is_none()).any(Token::is_verb);
    let (earlier, this) = (before.join(" "), words.join(" "));
    if before == ["no"] && !vocabulary.is_name("no") && has_subject && !is_no(&tokens) {
        return Err(Misread::two_readings([this.clone(), format!("cross {this}")]));
    }
    let is_list_of = |category| {
        let is_one = |token: &Token| token.item().is_some_and(|item| item.category() == category);
        vocabulary
            .tokens(before)
            .is_ok_and(|tokens| !tokens.is_empty() && tokens.iter().all(is_one))
    };
    Ok(match tokens[..] {
        _ if tokens.iter().any(|token| matches!(token, Token::Cell(..))) => Piece::Whole,
        _ if named.len() < 2 => Piece::Fragment,
        [Token::And | Token::Or, Token::Is, ..] | [Token::Is, ..] => Piece::Fragment,
        _ if words.starts_with(&["but", "not"]) || words.starts_with(&["and", "not"]) => {
            Piece::Fragment
        }
        // As in “artist, chef and pilot are not cat”.
        [Token::Item(first), ..] if is_list_of(first.category()) => Piece::Fragment,
        _ if has_subject => Piece::Whole,
        _ if tokens.contains(&Token::Or) => Piece::Fragment,
        _ if named.iter().all(|item| item.category() == named[0].category()) => Piece::Fragment,
        [Token::Item(_), Token::And, ..]
            if vocabulary.tokens(before).is_ok_and(|tokens| is_no(&tokens)) =>
        {
            let as_list = format!("{earlier}, {}", this.replace(" and ", " or "));
            return Err(Misread::two_readings([as_list, format!("{earlier}, yes {this}")]));
        }
        _ => Piece::Whole,
    })
}

pub fn read(
    puzzle: &Puzzle,
    vocabulary: &Vocabulary,
    marks: &Marks,
    phrase: Phrase<'_>,
    settings: &Settings,
) -> Result<Typed<Question>, Misread> {
    let gist: Vec<&str> =
        phrase.words.iter().copied().filter(|word| !is_small_word(word)).collect();
    let has_name = phrase.words.iter().any(|word| vocabulary.is_name(word) && !is_number(word));
    if let Some(question) = WHOLE_PHRASES.meaning(&gist.join(" ")).filter(|_| !has_name) {
        return Ok(Typed::Question(question.clone()));
    }
    if !has_name && let Some(typed) = about_clues(puzzle, marks, &gist, phrase)? {
        return Ok(typed);
    }
    let tokens =
        vocabulary.tokens(phrase.words).map_err(|word| vocabulary.refusal(puzzle, phrase, word))?;
    let cells: Vec<(Item, Item)> = (tokens.iter())
        .filter_map(|token| if let Token::Cell(a, b) = *token { Some((a, b)) } else { None })
        .collect();
    let asks =
        |token: &Token| matches!(token, Token::Read | Token::Row | Token::Column | Token::Clues);
    let has_mark = tokens.iter().any(|token| matches!(token, Token::Mark(_)));
    let has_pair = items(&tokens).len() > 1 || !cells.is_empty();
    if phrase.is_question || !(has_mark || has_pair) || (!has_mark && tokens.iter().any(asks)) {
        return question(puzzle, &tokens, &cells).map(Typed::Question).ok_or_else(|| {
            Misread(format!("{} is not a command. Type “help” for the commands.", phrase.quoted()))
        });
    }
    // “Chef is not left of dog” is about the order, which no mark can say.
    if phrase.words.contains(&"left") && !vocabulary.is_name("left") {
        return Err(about_order());
    }
    if tokens.iter().all(|token| matches!(token, Token::Cell(..) | Token::And)) {
        shape::check_marks(puzzle, vocabulary, phrase)?;
        let slots = cells.iter().filter_map(|&(row, column)| puzzle.size().slot(row, column));
        let presses =
            slots.map(|slot| Logic::press(puzzle, marks, Target(slot), NO_TOOL, settings));
        return Ok(Typed::Move(presses.collect::<Result<Vec<_>, _>>().map_err(Misread)?.concat()));
    }
    let tokens = with_contrast(vocabulary, phrase)?.unwrap_or(tokens);
    let changes = marking::changes(puzzle, &tokens)?;
    shape::check_marks(puzzle, vocabulary, phrase)?;
    Ok(changed(marks, changes))
}

/// A cross stops at “but”: “chef is not cat but dog” says that the chef is dog.
fn with_contrast(
    vocabulary: &Vocabulary,
    phrase: Phrase<'_>,
) -> Result<Option<Vec<Token>>, Misread> {
    let but = phrase.words.iter().position(|&word| word == "but" && !vocabulary.is_name(word));
    let Some((before, after)) = but.map(|at| phrase.words.split_at(at)) else { return Ok(None) };
    let (Ok(before), Ok(after)) = (vocabulary.tokens(before), vocabulary.tokens(&after[1..]))
    else {
        return Ok(None);
    };
    let no = Token::Mark(Mark::No);
    if before.first() == Some(&no) {
        return Err(Misread("Say each mark by itself, with a comma in place of “but”.".into()));
    }
    let is_contrast = before.contains(&no) && !after.iter().any(Token::is_verb);
    Ok(is_contrast.then(|| [before, vec![Token::And, Token::Is], after].concat()))
}

fn changed(marks: &Marks, changes: Vec<Change>) -> Typed<Question> {
    Typed::Move(marks.changes_to(&marks.after(&changes)))
}

fn clue_index(puzzle: &Puzzle, word: &str) -> Result<usize, Misread> {
    let count = puzzle.clues().len();
    let number = word.strip_prefix("clue").unwrap_or(word).parse::<usize>().ok();
    (number.and_then(|number| number.checked_sub(1)).filter(|&index| index < count))
        .ok_or_else(|| Misread(format!("{} is not a clue. Use 1 to {count}.", quoted(word))))
}

/// Reads or ticks clues by number: “tick 2 5”, “clue 1-3”, “next clue”. `None` for any other phrase.
fn about_clues(
    puzzle: &Puzzle,
    marks: &Marks,
    gist: &[&str],
    phrase: Phrase<'_>,
) -> Result<Option<Typed<Question>>, Misread> {
    let total = puzzle.clues().len();
    // A key sends the id of whatever has the focus, which may be a clue's tick.
    if let [_, last] = gist
        && last.starts_with("clue")
        && is_number(last)
        && !gist[0].ends_with("tick")
    {
        return Ok(Some(Typed::Question(Question::Clues(vec![clue_index(puzzle, last)?]))));
    }
    let (numbers, rest): (Vec<&str>, Vec<&str>) = gist.iter().partition(|word| is_number(word));
    let Some(words) = rest.iter().map(|word| CLUE_WORDS.meaning(word)).collect::<Option<Vec<_>>>()
    else {
        return Ok(None);
    };
    let has = |word| words.contains(&word);
    let names_clue = has(ClueWord::Clue) || numbers.iter().any(|word| word.starts_with("clue"));
    let to = match [Tick::Unticked, Tick::Ticked].into_iter().find(|&to| has(ClueWord::Tick(to))) {
        None if has(ClueWord::Done) && names_clue => Some(Tick::Ticked),
        to => to,
    };
    // “Clues 2” are those that mention rank 2.
    let is_of_rank = rest == ["clues"] && numbers.iter().all(|word| !word.contains('-'));
    if is_of_rank || !(names_clue || to.is_some() || has(ClueWord::Next) || has(ClueWord::Previous))
    {
        return Ok(None);
    }
    if total == 0 {
        return Ok(Some(Typed::Question(Question::AllClues)));
    }
    let mut clues = Vec::new();
    for word in numbers {
        let (first, last) = word.split_once('-').unwrap_or((word, word));
        let (first, last) = (clue_index(puzzle, first)?, clue_index(puzzle, last)?);
        clues.extend(first.min(last)..=first.max(last));
    }
    let current = phrase.viewpoint.checked_sub(1).filter(|&clue| clue < total);
    let is_unticked =
        |&clue: &usize| Tick::of(marks[puzzle.size().clue_slot(clue)]) == Tick::Unticked;
    match () {
        _ if has(ClueWord::All) => clues.extend(0..total),
        _ if has(ClueWord::Last) => clues.push(total - 1),
        _ if has(ClueWord::Previous) => clues.push((current.unwrap_or(0) + total - 1) % total),
        _ if has(ClueWord::Next) && to.is_none() => {
            let after = clues.pop().or(current).map_or(0, |clue| clue + 1);
            let next = (after..after + total).map(|clue| clue % total).find(is_unticked);
            let question = next.map_or(Question::CluesLeft, |clue| Question::Clues(vec![clue]));
            return Ok(Some(Typed::Question(question)));
        }
        _ if clues.is_empty() && !has(ClueWord::Next) => {
            clues.extend(current.or(to.is_none().then_some(0)))
        }
        _ => {}
    }
    Ok(Some(match (to.filter(|_| !phrase.is_question), &clues[..]) {
        (Some(_), []) => return Err(Misread("Say which clue, as in “tick 1”.".to_owned())),
        (Some(to), _) => {
            shape::check_ticks(phrase, is_number)?;
            changed(marks, clues.iter().map(|&clue| to.at(puzzle.size().clue_slot(clue))).collect())
        }
        (None, []) => Typed::Question(Question::CluesLeft),
        (None, _) if clues.len() > MOST_CLUES => Typed::Question(Question::AllClues),
        (None, _) => Typed::Question(Question::Clues(clues)),
    }))
}

fn question(puzzle: &Puzzle, tokens: &[Token], cells: &[(Item, Item)]) -> Option<Question> {
    let (size, mut named) = (puzzle.size(), items(tokens));
    named.extend(cells.iter().flat_map(|&(row, column)| [row, column]));
    let is_new = |&category: &usize| named.iter().all(|item| item.category() != category);
    let category = |token: &Token| if let Token::Category(at) = *token { Some(at) } else { None };
    let categories: Vec<usize> = tokens.iter().filter_map(category).filter(is_new).collect();
    let has = |token| tokens.contains(&token);
    Some(match (named.as_slice(), categories.as_slice()) {
        (&[a, ref rest @ ..], _) if has(Token::Clues) && rest.len() < 2 => {
            Question::Mentions(a, *rest.first().unwrap_or(&a))
        }
        (&[a, b], _) if !a.is_rival_of(b) && (has(Token::Row) || has(Token::Column)) => {
            let (row, column) = size.cell(size.slot(a, b)?)?;
            let (item, other) = if has(Token::Row) { (row, column) } else { (column, row) };
            Question::Line(item, other.category())
        }
        (&[item], &[other]) => Question::Line(item, other),
        ([], &[only]) => Question::Category(only),
        ([], &[rows, columns]) if rows != columns => Question::Grid(rows, columns),
        ([first, rest @ ..], _) => {
            let pairs = if cells.is_empty() {
                rest.iter().map(|&b| (*first, b)).collect()
            } else {
                cells.to_vec()
            };
            match pairs.iter().map(|&(a, b)| size.slot(a, b)).collect::<Option<Vec<usize>>>() {
                Some(slots) if slots.len() > MOST_CELLS => return None,
                Some(slots) if !slots.is_empty() => Question::Cells(slots),
                _ => (named.len() <= MOST_ITEMS).then_some(Question::Items(named))?,
            }
        }
        _ => return None,
    })
}
