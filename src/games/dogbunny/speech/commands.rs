//! Reads one phrase of a typed line in Dog and bunnies, as a move or a question.

use super::Question;
use super::vocabulary::{Topic, WORDS, Word};
use crate::games::dogbunny::model::{Kind, Move, Place, Puzzle};
use crate::puzzle::command::{Grammar, Misread, Phrase, Piece, Typed, is_small_word, name_as_word};
use crate::puzzle::{Change, Marks, Slot, words};

static GRAMMAR: Grammar = Grammar::new(include_str!("moves.grammar"));

const ONE_AT_A_TIME: &str = "Move one animal at a time, with a comma between the moves.";

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Place(Place),
    Word(Word),
}

/// Each place's name, as a word of a typed phrase.
pub type PlaceNames = Vec<String>;

pub fn place_names(puzzle: &Puzzle) -> PlaceNames {
    puzzle.names.iter().map(|name| name_as_word(name)).collect()
}

fn token(names: &PlaceNames, word: &str) -> Option<Token> {
    let place = (0..).zip(names).find_map(|(place, name)| (name == word).then_some(place));
    let small = is_small_word(word).then_some(Word::Filler);
    place.map(Token::Place).or(WORDS.meaning(word).or(small).map(Token::Word))
}

fn is_animal(token: &Token) -> bool {
    matches!(token, Token::Word(Word::Animal(_)))
}

/// A lone place after a comma goes on with the walk.
pub fn piece(names: &PlaceNames, words: &[&str]) -> Piece {
    let tokens: Vec<Token> = words.iter().filter_map(|word| token(names, word)).collect();
    let places = tokens.iter().filter(|token| matches!(token, Token::Place(_))).count();
    match places + usize::from(tokens.iter().any(is_animal)) {
        0 | 1 => Piece::Fragment,
        _ => Piece::Whole,
    }
}

pub fn kind_in(names: &PlaceNames, phrase: Phrase<'_>) -> Option<Kind> {
    Clause::of(&known_tokens(names, phrase)).kind
}

pub fn places_in(names: &PlaceNames, phrase: Phrase<'_>) -> Vec<Place> {
    Clause::of(&known_tokens(names, phrase)).places
}

fn known_tokens(names: &PlaceNames, phrase: Phrase<'_>) -> Vec<Token> {
    phrase.words.iter().filter_map(|word| token(names, word)).collect()
}

/// Reads “dog home” and “both bunnies to the carrot”, which say where a walk ends and not its way.
fn far_walk(
    puzzle: &Puzzle,
    names: &PlaceNames,
    marks: &Marks,
    phrase: Phrase<'_>,
) -> Option<Result<Vec<Change>, String>> {
    let symbols = symbols(names, phrase, true);
    let is_all = GRAMMAR.fits("<all-walk>", &symbols);
    if phrase.is_question || !(is_all || GRAMMAR.fits("<home-walk>", &symbols)) {
        return None;
    }
    let Clause { kind: Some(kind), mut places, has_origin, .. } =
        Clause::of(&known_tokens(names, phrase))
    else {
        return None;
    };
    let from = has_origin.then(|| places.remove(0));
    let mut goals: Vec<Place> =
        puzzle.unmet_goals(marks).into_iter().filter(|it| it.0 == kind).map(|it| it.1).collect();
    goals.dedup();
    let to = match (places.first(), &goals[..]) {
        (Some(&to), _) | (None, &[to]) => to,
        (None, []) => return Some(Ok(Vec::new())),
        (None, _) => {
            return Some(Err(format!(
                "The {} have different goals. Name the place.",
                kind.plural()
            )));
        }
    };
    let is_meant = |&animal: &usize| {
        // One that is on a goal already would leave as many unmet.
        let gains = puzzle.unmet_goals(&marks.after(&[Change { slot: Slot(animal), to }])).len()
            < puzzle.unmet_goals(marks).len();
        from.map_or(gains, |from| marks[animal] == from)
    };
    let mut meant: Vec<usize> = puzzle.animals(kind).filter(is_meant).collect();
    meant.dedup_by_key(|animal| marks[*animal]);
    let walked = match meant[..] {
        _ if is_all => puzzle.walk_all(marks, kind, to),
        [animal] => puzzle.walk(marks, animal, to),
        [] => return Some(Err(format!("No {} is there.", kind.name()))),
        _ => {
            let line = |&animal: &usize| {
                format!("“{} from {} home”", kind.name(), puzzle.name(marks[animal]))
            };
            return Some(Err(format!(
                "Which {}? Type {}.",
                kind.name(),
                words::join(meant.iter().map(line), "or")
            )));
        }
    };
    let who =
        if is_all { format!("all the {}", kind.plural()) } else { format!("the {}", kind.name()) };
    Some(walked.ok_or_else(|| {
        format!(
            "No open way takes {who} to {} just now. Type “closed” for the gates.",
            puzzle.the(to)
        )
    }))
}

/// What is said of one animal, or asked.
#[derive(Default)]
struct Clause {
    kind: Option<Kind>,
    topics: Vec<Topic>,
    places: Vec<Place>,
    /// The first place was given with "from".
    has_origin: bool,
}

impl Clause {
    fn of(tokens: &[Token]) -> Self {
        let (mut clause, mut is_origin, mut end) = (Self::default(), false, None);
        for &token in tokens {
            match token {
                Token::Place(place) if std::mem::take(&mut is_origin) && !clause.has_origin => {
                    clause.places.insert(0, place);
                    clause.has_origin = true;
                }
                Token::Place(place)
                    if clause.has_origin && clause.places.last() == Some(&place) => {}
                Token::Place(place) => clause.places.push(place),
                Token::Word(Word::Animal(kind)) => clause.kind = Some(kind),
                Token::Word(Word::Ask(topic)) => clause.topics.push(topic),
                Token::Word(Word::From) => is_origin = true,
                // In “from tree via well to carrot” the end is still to come.
                Token::Word(Word::Via)
                    if end.is_none() && clause.places.len() > usize::from(clause.has_origin) =>
                {
                    end = clause.places.pop();
                }
                Token::Word(_) => {}
            }
        }
        clause.places.extend(end);
        clause
    }
}

pub fn read(
    puzzle: &Puzzle,
    names: &PlaceNames,
    marks: &Marks,
    phrase: Phrase<'_>,
) -> Result<Typed<Question>, Misread> {
    if let Some(walked) = far_walk(puzzle, names, marks, phrase) {
        return walked.map(Typed::Move).map_err(Misread);
    } else if phrase.words == ["unsolved"] && token(names, "unsolved").is_none() {
        return Ok(Typed::Question(Question::Unsolved));
    }
    let known = |word: &&str| {
        let places = puzzle.names.iter().map(String::as_str);
        match (token(names, word), *word) {
            (Some(token), _) => Ok(token),
            // A question gets the same answer either way.
            (
                _,
                "not" | "or" | "happens" | "both" | "all" | "anyone" | "anybody" | "somebody"
                | "someone" | "nobody" | "empty" | "joined" | "reach",
            ) if phrase.is_question => Ok(Token::Word(Word::Filler)),
            (_, "both" | "2" | "all") => Err(Misread(ONE_AT_A_TIME.into())),
            (_, "not" | "no" | "or") => Err(not_a_move(phrase)),
            _ => Err(Misread::unknown(phrase, word, places.chain(WORDS.suggestions()))),
        }
    };
    let mut tokens: Vec<Token> = phrase.words.iter().map(known).collect::<Result<_, _>>()?;
    // In “the dog moves to the well” it is a verb.
    if let Some(at) =
        phrase.words.windows(2).position(|pair| matches!(pair, ["moves", "to" | "from"]))
        && tokens[..at].iter().any(is_animal)
        && tokens[at] == Token::Word(Word::Ask(Topic::Moves))
    {
        tokens[at] = Token::Word(Word::Go);
    }
    let whole = Clause::of(&tokens);
    let is_move = whole.places.len() + usize::from(whole.kind.is_some()) > 1;
    // “What does the well open” is about its gates, where “open well” reads the place.
    if let [.., Token::Place(place), Token::Word(Word::Ask(Topic::Paths))] = tokens[..]
        && whole.places.len() == 1
        && phrase.words.last() == Some(&"open")
    {
        return Ok(Typed::Question(Question::Opens(place)));
    }
    if phrase.is_question || !whole.topics.is_empty() || !is_move {
        return question(puzzle, marks, &whole, tokens.contains(&Token::Word(Word::Go)))
            .map(Typed::Question);
    }
    check_shape(names, phrase, whole.kind.is_some())?;
    // Dictation leaves out commas, so each animal that is named begins a walk.
    let mut walks: Vec<&[Token]> = tokens.chunk_by(|_, next| !is_animal(next)).collect();
    if tokens.iter().filter(|token| is_animal(token)).count() < 2 {
        walks = vec![&tokens];
    }
    let (mut marks, mut changes) = (marks.clone(), Vec::new());
    for clause in walks.into_iter().map(Clause::of) {
        match (clause.places.is_empty(), clause.kind) {
            (true, None) => continue,
            (false, kind) if kind.is_some() || whole.kind.is_none() => {}
            _ => {
                return Err(Misread("Put a comma between the moves, each with its animal.".into()));
            }
        }
        let made = walk(puzzle, &marks, &clause).map_err(Misread)?;
        marks.apply(&made);
        changes.extend(made);
    }
    Ok(Typed::Move(changes))
}

/// Refuses a phrase that is not wholly a move.
fn check_shape(names: &PlaceNames, phrase: Phrase<'_>, has_animal: bool) -> Result<(), Misread> {
    match symbols(names, phrase, has_animal) {
        symbols if phrase.fits(&GRAMMAR, "<move>", &symbols) => Ok(()),
        symbols if symbols.contains(&"ANIMALS") => Err(phrase.not_a_move(ONE_AT_A_TIME)),
        _ => Err(not_a_move(phrase)),
    }
}

/// Whether every word of a question is accounted for, so that a yes or a no cannot be to another.
pub fn is_yes_no(names: &PlaceNames, phrase: Phrase<'_>) -> bool {
    GRAMMAR.fits("<yes-no>", &symbols(names, phrase, true))
}

fn symbols<'a>(names: &PlaceNames, phrase: Phrase<'a>, has_animal: bool) -> Vec<&'a str> {
    let symbols = phrase.spoken().map(|word| match token(names, &word.text) {
        Some(Token::Place(_)) => "PLACE",
        Some(Token::Word(Word::Animal(_))) if word.text.ends_with('s') => "ANIMALS",
        Some(Token::Word(Word::Animal(_))) => "ANIMAL",
        // “The dog runs well” is a remark, where “dog run well” is an order.
        Some(Token::Word(Word::Go)) if word.text.ends_with('s') => "GOES",
        Some(Token::Word(Word::Go)) => "GO",
        // With no animal, “bell, kite” is only a list.
        _ if word.text == "," && !has_animal => "and",
        _ => &word.text,
    });
    symbols.collect()
}

fn not_a_move(phrase: Phrase<'_>) -> Misread {
    phrase
        .not_a_move("Type an animal and the place that it goes to, or “moves” for those on offer.")
}

fn question(
    puzzle: &Puzzle,
    marks: &Marks,
    clause: &Clause,
    says_go: bool,
) -> Result<Question, Misread> {
    // In “where is the goal” and “which paths are closed”, the vaguer word gives way.
    let topic =
        clause.topics.iter().min_by_key(|&&topic| (topic == Topic::Where, topic == Topic::Paths));
    Ok(match (topic, clause.kind, clause.places.as_slice()) {
        (Some(Topic::Why | Topic::Opens | Topic::Closed), _, []) => Question::Closed,
        (Some(Topic::Where), _, []) | (None, Some(_), []) if says_go => {
            Question::Moves(clause.kind)
        }
        (Some(Topic::Moves), kind, []) => Question::Moves(kind),
        (Some(Topic::Count), None, []) if clause.topics.contains(&Topic::Paths) => Question::Paths,
        (Some(Topic::Paths), _, []) => Question::Paths,
        (Some(Topic::Count), _, []) => Question::Count,
        (Some(Topic::Goal), _, []) => Question::Goal,
        (Some(Topic::Where), _, []) | (None, Some(_), []) => Question::Where,
        (None, None, []) => {
            return Err(Misread("Name an animal and a place, as in “dog bone”.".into()));
        }
        (Some(Topic::Opens), _, &[place]) => Question::Opens(place),
        (None | Some(Topic::Why), Some(kind), &[to]) if !clause.has_origin => {
            // The animal of that kind which is nearest to being able to go.
            let nearness = |&from: &Place| {
                let is_beside = puzzle.paths.iter().any(|path| path.joins(from, to));
                (puzzle.way(marks.values(), from, to).is_some(), is_beside)
            };
            let others =
                puzzle.animals(kind).map(|animal| marks[animal]).filter(|&from| from != to);
            others.max_by_key(nearness).map_or(Question::Place(to), |from| Question::Why(from, to))
        }
        (_, _, &[place]) => Question::Place(place),
        (_, _, &[from, to]) => Question::Why(from, to),
        _ => return Err(Misread("Ask about one place, or the path between two.".into())),
    })
}

/// One animal's moves through the places of a clause.
fn walk(puzzle: &Puzzle, marks: &Marks, clause: &Clause) -> Result<Vec<Change>, String> {
    let first = clause.places[0];
    let is_at_first = |kind: &Kind| puzzle.animal_at(marks.values(), *kind, first).is_some();
    let kind = match (
        clause.kind,
        Kind::ALL.into_iter().filter(is_at_first).collect::<Vec<_>>().as_slice(),
    ) {
        (Some(kind), _) | (None, &[kind]) => kind,
        (None, []) => return Err(format!("Nobody is at {}.", puzzle.the(first))),
        (None, _) => {
            return Err(format!("Say “dog” or “bunny”: both are at {}.", puzzle.the(first)));
        }
    };
    let mut route = clause.places.clone();
    if !(clause.has_origin || (route.len() > 1 && is_at_first(&kind))) {
        route.insert(0, origin(puzzle, marks, kind, &route)?);
    }
    if route.len() == 1 {
        return Err(format!("Say where the {} should go from {}.", kind.name(), puzzle.the(first)));
    }
    let (mut marks, mut changes) = (marks.clone(), Vec::new());
    for pair in route.windows(2) {
        let step = puzzle.step(&marks, kind, pair[0], pair[1])?;
        // The one that set off walks on, even past another of its kind.
        let animal = changes.first().map_or(step.animal, |first: &Change| first.slot.0);
        changes.push(Move { animal, ..step }.change());
        marks.apply(&changes[changes.len() - 1..]);
    }
    Ok(changes)
}

/// Where the animal stands that is meant to walk to the first place of `route`.
fn origin(puzzle: &Puzzle, marks: &Marks, kind: Kind, route: &[Place]) -> Result<Place, String> {
    let (to, name) = (route[0], kind.name());
    let mut places: Vec<Place> = puzzle.animals(kind).map(|animal| marks[animal]).collect();
    places.sort_unstable();
    places.dedup();
    let can_go = |from: &Place| puzzle.way(marks.values(), *from, to).is_some();
    match places.iter().copied().filter(can_go).collect::<Vec<_>>()[..] {
        [from] => Ok(from),
        [] if places.is_empty() => Err(format!("This puzzle has no {name}.")),
        [] if route.len() > 1 => {
            Err(format!("No {name} is at {}, or can go there now.", puzzle.the(to)))
        }
        [] => {
            places.retain(|&from| from != to);
            let reasons: Vec<String> =
                places.iter().map(|&from| puzzle.why(marks, from, to)).collect();
            Err(match reasons.is_empty() {
                true => format!("The {name} is at {} already.", puzzle.the(to)),
                false => reasons.join(" "),
            })
        }
        ref several => {
            let line =
                |&from: &Place| format!("“{name} {} {}”", puzzle.name(from), puzzle.name(to));
            Err(format!("Which {name}? Type {}.", words::join(several.iter().map(line), "or")))
        }
    }
}
