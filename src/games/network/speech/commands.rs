//! Reads one phrase of a typed line in Network, as a move or a question. Its words may come in any order.

use super::questions::{Overview, Question};
use super::request::Request;
use super::vocabulary::{JOINING, TURNING, Topic, WORDS, Word, listing, meaning};
use super::{bounds, edge_marks};
use crate::games::network::model::Puzzle;
use crate::games::network::model::tile::{Shape, Side, Sides};
use crate::puzzle::Marks;
use crate::puzzle::cell::Cell;
use crate::puzzle::command::grid::{self, Area, Lexeme};
use crate::puzzle::command::{Grammar, Misread, Phrase, Piece, Typed, is_small_word};

static GRAMMAR: Grammar = Grammar::new(include_str!("moves.grammar"));

/// The shapes that a phrase names.
pub fn shapes_in(phrase: Phrase<'_>) -> impl Iterator<Item = Shape> {
    phrase
        .words
        .iter()
        .filter_map(|word| if let Word::Shape(it) = meaning(word)? { Some(it) } else { None })
}

/// The sides that a question names. “Right” may mean “correct”, unless the tile is said to face it.
pub fn sides_in(phrase: Phrase<'_>) -> Sides {
    let words = phrase.words.iter().filter_map(|word| meaning(word));
    let faces = words.clone().any(|word| word == Word::Facing);
    let mask = |word| match word {
        Word::Point(mask) | Word::Upright(mask) => mask,
        Word::Hand(_, mask) if faces => mask,
        _ => 0,
    };
    Sides::from_mask(words.fold(0, |all, word| all | mask(word)))
}

/// More than the largest board has, and than a line can name one by one.
const MOST_TILES_IN_A_PHRASE: usize = 700;

/// Some tiles, or a word about them.
enum Part {
    Area(Area),
    Word(Word),
}

impl Part {
    fn word(&self) -> Option<Word> {
        if let Self::Word(word) = *self { Some(word) } else { None }
    }

    fn names_tiles(&self) -> bool {
        matches!(self, Self::Area(_) | Self::Word(Word::All))
    }

    fn tiles(&self, puzzle: &Puzzle) -> Vec<usize> {
        let cols = puzzle.grid().cols;
        match self {
            Self::Area(area) => {
                bounds(puzzle).cells_in(area).iter().map(|cell| cell.index(cols)).collect()
            }
            Self::Word(Word::All) => (0..puzzle.area()).collect(),
            Self::Word(_) => Vec::new(),
        }
    }
}

pub fn piece(words: &[&str]) -> Piece {
    let names_many = |word: &&str| grid::names_lines(word) || meaning(word) == Some(Word::All);
    // “All” alone turns every tile, and a row alone may be half of a cell's name.
    let acts = |word: &&str| meaning(word).is_some_and(|word| word.acts() || word == Word::All);
    grid::piece(words, words.iter().any(names_many) && words.iter().any(acts))
}

fn parts(puzzle: &Puzzle, phrase: Phrase<'_>) -> Result<Vec<Part>, Misread> {
    let (mut parts, says_turn) =
        (Vec::new(), phrase.words.iter().any(|word| TURNING.contains(word)));
    for lexeme in bounds(puzzle).lex(phrase.words) {
        let Lexeme { word, area, next } = lexeme?;
        if let Some(area) = area {
            parts.push(Part::Area(area));
            continue;
        }
        match meaning(word) {
            Some(Word::Ask(Topic::Around)) if says_turn => parts.push(Part::Word(Word::Angle(2))),
            _ if word == "but" && next != Some("not") => parts.push(Part::Word(Word::Not)),
            Some(Word::Filler) => {}
            Some(meaning) => parts.push(Part::Word(meaning)),
            None if is_small_word(word) => {}
            None if word.parse::<u32>().is_ok() && next == Some("degrees") => {
                return Err(phrase.not_a_move("A tile turns by 90, 180 or 270 degrees."));
            }
            None => {
                return Err(Misread::unknown(
                    phrase,
                    word,
                    WORDS.suggestions().chain(["row", "column"]),
                ));
            }
        }
    }
    // “All of row 1” is that row.
    if parts.iter().any(|part| matches!(part, Part::Area(Area::Rows(_) | Area::Columns(_)))) {
        parts.retain(|part| part.word() != Some(Word::All));
    }
    Ok(parts)
}

pub fn read(
    puzzle: &Puzzle,
    marks: &Marks,
    phrase: Phrase<'_>,
) -> Result<Typed<Question>, Misread> {
    if let Some((tile, _)) = wall_asked(puzzle, phrase) {
        return Ok(Typed::Question(Question::Tiles(vec![tile])));
    }
    if let Some(tile) = bounds(puzzle).ask_beside(phrase, puzzle.grid().wrap)? {
        return Ok(Typed::Question(Question::Tiles(vec![tile])));
    }
    if let Some(change) = edge_marks::read(&GRAMMAR, puzzle, phrase).filter(|_| !phrase.is_question)
    {
        return Ok(Typed::Move(vec![change?]));
    }
    if phrase.words == ["unsolved"] {
        return Ok(Typed::Question(Question::Unsolved));
    } else if let Some([one, other]) = bounds(puzzle).two_cells(phrase.words)
        && phrase.is_question
        && phrase.has(JOINING)
    {
        return Ok(Typed::Question(Question::Joined(one, other)));
    }
    let mut parts = parts(puzzle, phrase)?;
    let named = parts.iter().find(|part| matches!(part, Part::Area(_)));
    let tile = named.and_then(|part| part.tiles(puzzle).first().copied());
    let tile = tile.map_or("B2".into(), |tile| puzzle.cell(tile).name());
    let not_a_move = || {
        phrase.not_a_move(&format!(
            "Type “{tile} right”, “{tile} north east”, “lock {tile}” or “read {tile}”."
        ))
    };
    let needs_names =
        || Misread(format!("{} needs tiles by name, such as “lock a1-b2”.", phrase.quoted()));
    let says_turn = phrase.words.iter().any(|word| TURNING.contains(word));
    let has = |wanted: fn(Word) -> bool| parts.iter().filter_map(Part::word).any(wanted);
    let has_cells =
        parts.iter().any(|part| matches!(part, Part::Area(Area::Cells(_) | Area::Crossing(_))));
    let acts = has(Word::acts) || (has_cells && has(|word| matches!(word, Word::Held(_))));
    let is_press = parts.iter().all(|part| match part {
        Part::Area(area) => matches!(area, Area::Cells(_) | Area::Crossing(_)),
        Part::Word(word) => *word == Word::All,
    });
    let has_topic = has(|word| matches!(word, Word::Ask(topic) if topic != Topic::Cell));
    if has_topic && has(|word| matches!(word, Word::Lock(_))) && !phrase.is_question {
        return Err(needs_names());
    }
    let is_move = !has_topic && (acts || is_press || says_turn || has(|word| word == Word::Not));
    // “Point b1 at c1” asks nothing, and is no move either.
    if !phrase.is_question && !is_move && (says_turn || has(|word| word == Word::Facing)) {
        return Err(not_a_move());
    }
    if phrase.is_question || !is_move {
        return question(puzzle, &parts, phrase).map(Typed::Question);
    }
    // With a shape, “all” and a row would mean only the tiles of that shape.
    let has_many = parts.iter().any(|part| {
        matches!(part, Part::Area(Area::Rows(_) | Area::Columns(_)) | Part::Word(Word::All))
    });
    if has_many && has(|word| matches!(word, Word::Shape(_) | Word::Held(_))) {
        return Err(needs_names());
    }
    parts.retain(|part| !matches!(part, Part::Word(Word::Shape(_) | Word::Ask(_))));
    if parts.iter().map(|part| part.tiles(puzzle).len()).sum::<usize>() > MOST_TILES_IN_A_PHRASE {
        let text = phrase.quoted();
        return Err(Misread(format!("{text} names more than {MOST_TILES_IN_A_PHRASE} tiles.")));
    }
    let requests = orders(&parts, phrase)?.into_iter().map(|order| request(puzzle, order, phrase));
    let requests: Vec<Request> = requests.collect::<Result<_, _>>()?;
    if !is_wholly_a_move(puzzle, phrase) {
        return Err(not_a_move());
    }
    let mut after = marks.clone();
    for request in requests {
        request.carry_out(puzzle, &mut after)?;
    }
    Ok(Typed::Move(marks.changes_to(&after)))
}

fn symbols<'a>(puzzle: &Puzzle, phrase: Phrase<'a>) -> Vec<&'a str> {
    bounds(puzzle).symbols(phrase.tokens, |token| match (token.plain(), meaning(token.plain())) {
        (word @ ("towards" | "dead"), _) => word,
        (_, Some(Word::Point(_))) => "COMPASS",
        (_, Some(Word::Facing)) => "FACING",
        (_, Some(Word::Shape(_))) => "SHAPE",
        (word, _) => word,
    })
}

/// Whether every word of a question is accounted for, so that a yes or a no cannot be to another.
pub fn is_yes_no(puzzle: &Puzzle, phrase: Phrase<'_>) -> bool {
    GRAMMAR.fits("<yes-no>", &symbols(puzzle, phrase))
}

/// The tile and the side that a question about one wall names.
pub fn wall_asked(puzzle: &Puzzle, phrase: Phrase<'_>) -> Option<(usize, Side)> {
    let (grid, mut cells) =
        (puzzle.grid(), phrase.words.iter().filter_map(|word| Cell::parse(word)));
    let is_wall = phrase.is_question && GRAMMAR.fits("<wall>", &symbols(puzzle, phrase));
    let cell = cells.next().filter(|it| is_wall && it.row < grid.rows && it.col < grid.cols)?;
    let side = match cells.next() {
        Some(other) => Side::ALL.into_iter().find(|&it| grid.neighbour(cell, it) == Some(other))?,
        None => Side::ALL.into_iter().find(|&it| sides_in(phrase) == Sides::NONE.with(it))?,
    };
    Some((cell.index(grid.cols), side))
}

fn is_wholly_a_move(puzzle: &Puzzle, phrase: Phrase<'_>) -> bool {
    let symbols = symbols(puzzle, phrase);
    // In “d1 not right” and “lock d1, right” it may mean “correct”.
    let is_verdict = matches!(
        symbols[..],
        [_, "not", "right"]
            | ["lock" | "locked", _, "right"]
            | ["lock" | "locked", _, ",", "right"]
    );
    !is_verdict && phrase.fits(&GRAMMAR, "<move>", &symbols)
}

/// Dictation leaves out commas, so “a1 north b1 south” is two orders.
fn orders<'a>(parts: &'a [Part], phrase: Phrase<'_>) -> Result<Vec<&'a [Part]>, Misread> {
    let runs: Vec<&[Part]> = parts.chunk_by(|a, b| a.names_tiles() == b.names_tiles()).collect();
    let two_ways = || {
        Err(Misread(format!(
            "{} can be read in two ways. Put commas between its moves, as in “lock a1, b1 left”.",
            phrase.quoted()
        )))
    };
    if runs.len() < 4 {
        // “Lock a1 and turn b1” does not ask for both things of both tiles.
        let is_lock = |word: &str| matches!(meaning(word), Some(Word::Lock(_)));
        let has_tiles = |is_verb: &dyn Fn(&str) -> bool| {
            phrase.words.windows(2).any(|pair| is_verb(pair[0]) && grid::names_cells(pair[1]))
        };
        // And “turn b1 and lock it” does not ask only for the lock.
        let mut acts = parts.iter().filter_map(Part::word).filter(|word| word.acts()).peekable();
        let only_locks = acts.peek().is_some() && acts.all(|word| matches!(word, Word::Lock(_)));
        let has_two_verbs =
            (has_tiles(&is_lock) || only_locks) && has_tiles(&|word| TURNING.contains(&word));
        // Nor does “a1 left b1” say what is to be done to the second.
        let has_loose_tiles = runs.len() == 3
            && runs[0][0].names_tiles()
            && runs[1].iter().filter_map(Part::word).any(Word::acts);
        return if has_two_verbs || has_loose_tiles { two_ways() } else { Ok(vec![parts]) };
    }
    let tiles_first = runs[0][0].names_tiles();
    let is_lock = |run: &&[Part]| matches!(run, [Part::Word(Word::Lock(_))]);
    let locks = runs.iter().step_by(2).filter(|run| is_lock(run)).count();
    if runs.len() % 2 == 1 || !(tiles_first || locks == 0 || locks == runs.len() / 2) {
        return two_ways();
    }
    Ok(parts
        .chunk_by(|a, b| a.names_tiles() == tiles_first || b.names_tiles() != tiles_first)
        .collect())
}

fn request(puzzle: &Puzzle, parts: &[Part], phrase: Phrase<'_>) -> Result<Request, Misread> {
    let words: Vec<Word> = parts.iter().filter_map(Part::word).collect();
    let hands_point =
        words.iter().any(|word| matches!(word, Word::Upright(_) | Word::Facing | Word::Not));
    let tiles: Vec<usize> = parts.iter().flat_map(|part| part.tiles(puzzle)).collect();
    if !hands_point && [Word::Hand(1, 2), Word::Hand(3, 8)].iter().all(|hand| words.contains(hand))
    {
        let tile = tiles.first().map_or("b2".into(), |&tile| puzzle.cell(tile).name());
        return Err(Misread::two_readings([
            format!("{tile} west east"),
            format!("{tile} left, {tile} right"),
        ]));
    }
    let (mut request, mut is_negated) = (Request { tiles, ..Request::default() }, false);
    for &word in &words {
        match word {
            Word::Hand(_, mask) if hands_point => request.point(Sides::from_mask(mask), is_negated),
            Word::Point(mask) | Word::Upright(mask) => {
                request.point(Sides::from_mask(mask), is_negated)
            }
            Word::Turn(turns) | Word::Hand(turns, _) => {
                request.turns = Some((request.turns.unwrap_or(0) + turns) % 4)
            }
            Word::Not => is_negated = true,
            Word::Lock(lock) | Word::Held(lock) => request.lock = Some(lock),
            _ => {}
        }
    }
    let angle =
        words.iter().find_map(|word| if let Word::Angle(by) = word { Some(by) } else { None });
    let times =
        words.iter().find_map(|word| if let Word::Times(by) = word { Some(by) } else { None });
    for by in angle.into_iter().chain(times) {
        request.turns = Some(request.turns.unwrap_or(1) * by % 4);
    }
    if request.turns.is_some() && request.has_directions() {
        let advice = "“Left” and “right” are turns; to point a tile, use “west” and “east”.";
        return Err(Misread(format!(
            "{} has both a turn and a direction. {advice}",
            phrase.quoted()
        )));
    }
    if is_negated && request.without.is_empty() {
        return Err(
            phrase.not_a_move("A side that must stay blank follows “not”, as in “b2 not south”.")
        );
    }
    if request.tiles.is_empty() {
        return Err(phrase.not_a_move("A move needs a tile, such as B2."));
    }
    Ok(request)
}

fn question(puzzle: &Puzzle, parts: &[Part], phrase: Phrase<'_>) -> Result<Question, Misread> {
    let needs = |what: &str| Err(Misread(format!("{} needs {what}.", phrase.quoted())));
    let words: Vec<Word> = parts.iter().filter_map(Part::word).collect();
    let is_negated = words.contains(&Word::Not);
    let topics = words.iter().filter_map(|&word| match word {
        _ if word == listing(Overview::Powered) && is_negated => {
            Some(Topic::Overview(Overview::Unpowered))
        }
        Word::Ask(topic) => Some(topic),
        Word::Held(locked) if locked == is_negated => Some(Topic::Overview(Overview::Unlocked)),
        Word::Held(_) => Some(Topic::Overview(Overview::Locked)),
        Word::Shape(_) => Some(Topic::Shape),
        _ => None,
    });
    // In “next unlocked tile” and “dead ends”, the first word is the question.
    let leads = |topic| matches!(topic, Topic::Next | Topic::Needs | Topic::Shape);
    let topic = topics.min_by_key(|&topic| (topic == Topic::Cell, !leads(topic)));
    let is_area = |part: &&Part| matches!(part, Part::Area(_));
    let areas: Vec<&Part> = parts.iter().filter(is_area).collect();
    let tiles: Vec<usize> = areas.iter().flat_map(|part| part.tiles(puzzle)).collect();
    let only_shapes = topic == Some(Topic::Shapes);
    let lines = |are_rows, lines: &[usize]| Question::Lines {
        are_rows,
        only_shapes,
        lines: lines.to_vec(),
    };
    let shapes =
        words.iter().filter_map(|word| if let Word::Shape(it) = *word { Some(it) } else { None });
    Ok(match (topic, &areas[..], &tiles[..]) {
        (Some(Topic::Needs), _, [_, ..]) => Question::Needs(bounds(puzzle).readable(tiles)?),
        (Some(Topic::Needs | Topic::Next), _, []) => Question::Next(None),
        (Some(Topic::Next), _, &[tile]) if !phrase.words.contains(&"to") => {
            Question::Next(Some(tile))
        }
        (Some(Topic::Around | Topic::Next), _, &[tile]) => Question::Around(tile),
        (Some(Topic::Branch), _, &[tile]) => Question::Branch(tile),
        (Some(Topic::Around | Topic::Next | Topic::Branch), ..) => {
            return needs("one tile, such as B2");
        }
        (_, [Part::Area(Area::Rows(rows))], _) => lines(true, rows),
        (_, [Part::Area(Area::Columns(cols))], _) => lines(false, cols),
        (_, _, [_, ..]) => Question::Tiles(bounds(puzzle).readable(tiles)?),
        (Some(Topic::Shapes), ..) => Question::Board,
        (Some(Topic::Shape), ..) if phrase.words.contains(&"loose") => {
            Question::Overview(Overview::Loose)
        }
        (Some(Topic::Shape), ..) => Question::Shape(shapes.min().unwrap_or(Shape::Blank)),
        (None, ..) if phrase.words.contains(&"left") => Question::Overview(Overview::Unlocked),
        (None | Some(Topic::Cell), ..) => return needs("a tile, such as B2"),
        (Some(Topic::Overview(topic)), ..) => Question::Overview(topic),
    })
}
