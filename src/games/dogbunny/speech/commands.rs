//! The words that can be typed under a Dog and bunnies map.

use crate::games::dogbunny::model::{Kind, MOST_PLACES, Place, Puzzle, Step};
use crate::puzzle::command::{Example, Lexicon, Misread, Shortcut, Typed};
use crate::puzzle::{Change, Marks, words};

pub const EXAMPLES: &[Example] = &[
    Example { command: "bunny house bone", meaning: "Move a bunny from the house to the bone." },
    Example { command: "dog well", meaning: "Move to the well. Name more places to walk on." },
    Example { command: "where", meaning: "Who stands where. Also “goal”." },
    Example { command: "moves", meaning: "The moves on offer." },
    Example { command: "closed", meaning: "Each closed path, with its reason. Also “paths”." },
    Example { command: "why house bone", meaning: "Why a path is closed, or what keeps it open." },
    Example {
        command: "carrot",
        meaning: "Read a place: its paths, and those it opens or closes.",
    },
];

pub const SHORTCUTS: &[Shortcut] = &[
    Shortcut { key: 'w', command: "where", meaning: "Who stands where" },
    Shortcut { key: 'g', command: "goal", meaning: "The goal" },
    Shortcut { key: 'm', command: "moves", meaning: "The moves on offer" },
    Shortcut { key: 'c', command: "closed", meaning: "The closed paths, and why" },
];

#[derive(Clone, Copy)]
enum Word {
    Animal(Kind),
    Ask(&'static str),
    From,
    Filler,
}

const WORDS: Lexicon<Word> = Lexicon(&[
    (&["dog", "dogs", "d"], Word::Animal(Kind::Dog)),
    (&["bunny", "bunnies", "rabbit", "b"], Word::Animal(Kind::Bunny)),
    (&["where", "who", "animals"], Word::Ask("where")),
    (&["goal", "goals"], Word::Ask("goal")),
    (&["moves", "options"], Word::Ask("moves")),
    (&["closed", "blocked"], Word::Ask("closed")),
    (&["paths", "path", "map", "read", "look", "open"], Word::Ask("paths")),
    (&["why"], Word::Ask("why")),
    (&["from", "at"], Word::From),
    (&["to", "the", "a", "move", "go", "is", "are", "and", "then", "between", ">"], Word::Filler),
]);

#[derive(Default)]
struct Phrase {
    kind: Option<Kind>,
    topic: Option<&'static str>,
    places: Vec<Place>,
    /// The first place was given with "from".
    has_origin: bool,
}

fn split(text: &str) -> Vec<&str> {
    text.split([' ', '-']).filter(|word| !word.is_empty()).collect()
}

/// Each place's name, as the words of a typed line.
pub type PlaceNames = Vec<Vec<String>>;

pub fn place_names(puzzle: &Puzzle) -> PlaceNames {
    let words =
        |name: &String| split(&name.to_lowercase()).into_iter().map(str::to_owned).collect();
    puzzle.names.iter().map(words).collect()
}

fn phrase(puzzle: &Puzzle, names: &PlaceNames, typed: &[&str]) -> Result<Phrase, Misread> {
    let typed: Vec<&str> = typed.iter().flat_map(|word| split(word)).collect();
    let (mut phrase, mut rest, mut is_origin) = (Phrase::default(), typed.as_slice(), false);
    while let Some(&word) = rest.first() {
        let opens_rest =
            |name: &[String]| rest.get(..name.len()).is_some_and(|words| words == name);
        let named = (0..).zip(names).filter(|(_, name)| !name.is_empty() && opens_rest(name));
        if let Some((place, name)) = named.max_by_key(|(_, name)| name.len()) {
            phrase.places.insert(if is_origin { 0 } else { phrase.places.len() }, place);
            phrase.has_origin |= std::mem::take(&mut is_origin);
            rest = &rest[name.len()..];
            continue;
        }
        match WORDS.meaning(word) {
            Some(Word::Animal(kind)) if phrase.kind.is_some_and(|first| first != kind) => {
                return Err(Misread("Put a comma between the dog’s move and the bunny’s.".into()));
            }
            Some(Word::Animal(kind)) => phrase.kind = Some(kind),
            Some(Word::Ask(topic)) => phrase.topic = phrase.topic.or(Some(topic)),
            Some(Word::From) => is_origin = true,
            Some(Word::Filler) => {}
            None => {
                let places = puzzle.names.iter().map(String::as_str);
                return Err(Misread::unknown(word, places.chain(WORDS.suggestions())));
            }
        }
        rest = &rest[1..];
    }
    Ok(phrase)
}

pub fn read(
    puzzle: &Puzzle,
    names: &PlaceNames,
    marks: &Marks,
    typed: &[&str],
) -> Result<Typed, Misread> {
    let phrase = phrase(puzzle, names, typed)?;
    let ask = |topic, subject| Ok(Typed::ask(topic, subject));
    match (phrase.topic, phrase.kind, phrase.places.as_slice()) {
        (Some("why"), _, []) => ask("closed", 0),
        (Some(topic), _, []) => ask(topic, 0),
        (None, Some(_), []) => ask("where", 0),
        (None, None, []) => Err(Misread("Name an animal and a place, as in “dog bone”.".into())),
        (Some(_), _, &[place]) | (None, None, &[place]) => ask("place", place.into()),
        (Some(_), _, &[from, to]) => ask("why", usize::from(from) * MOST_PLACES + usize::from(to)),
        (Some(_), ..) => Err(Misread("Ask about one place, or the path between two.".into())),
        (None, ..) => walk(puzzle, marks, &phrase).map_err(Misread),
    }
}

/// One animal's moves through the places of a phrase.
fn walk(puzzle: &Puzzle, marks: &Marks, phrase: &Phrase) -> Result<Typed, String> {
    let first = phrase.places[0];
    let is_at_first = |kind: &Kind| puzzle.animal_at(marks.values(), *kind, first).is_some();
    let kind = match (
        phrase.kind,
        Kind::ALL.into_iter().filter(is_at_first).collect::<Vec<_>>().as_slice(),
    ) {
        (Some(kind), _) | (None, &[kind]) => kind,
        (None, []) => return Err(format!("Nobody is at {}.", puzzle.the(first))),
        (None, _) => {
            return Err(format!("Say “dog” or “bunny”: both are at {}.", puzzle.the(first)));
        }
    };
    let mut route = phrase.places.clone();
    if !(phrase.has_origin || (route.len() > 1 && is_at_first(&kind))) {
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
        changes.push(Step { animal, ..step }.change());
        marks.apply(&changes[changes.len() - 1..]);
    }
    Ok(Typed::Move(changes))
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
