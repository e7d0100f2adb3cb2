//! The map and its moves in words.

mod by_place;
mod commands;
mod conversation;
mod sentences;
mod vocabulary;
mod walk;

use serde::{Deserialize, Serialize};

use super::Dogbunny;
use super::model::{Kind, Move, Place, Puzzle};
use crate::puzzle::command::grid::Bounds;
use crate::puzzle::command::{
    Antecedent, Example, Last, Misread, Phrase, Piece, Shortcut, Typed, Verdict,
};
use crate::puzzle::settings::Settings;
use crate::puzzle::style::Style;
use crate::puzzle::words::{capitalised, count, list, short_list};
use crate::puzzle::{Change, Marks, Section, Speech};

fn or_else(lines: Vec<String>, nothing: &str) -> Vec<String> {
    if lines.is_empty() { vec![nothing.to_owned()] } else { lines }
}

const NO_MOVES: &str = "Nobody can move.";
const NONE_CLOSED: &str = "No path is closed.";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    #[default]
    Board,
    Where,
    Count,
    Goal,
    /// The moves on offer to one kind of animal, or to all.
    Moves(Option<Kind>),
    Closed,
    Paths,
    Place(Place),
    Opens(Place),
    /// Whether an animal could go from the first place to the second.
    Why(Place, Place),
    /// The way that a line took: each animal that moved, with the place that it came to.
    Route(Vec<(usize, Place)>),
    /// The goals that are not met.
    Unsolved,
}

impl Speech for Dogbunny {
    const EXAMPLES: &'static [Example] = vocabulary::EXAMPLES;
    const SHORTCUTS: &'static [Shortcut] = vocabulary::SHORTCUTS;

    type Question = Question;
    type Vocabulary = commands::PlaceNames;

    fn suggestions(puzzle: &Puzzle, marks: &Marks) -> Vec<String> {
        let line = |&Move { animal, from, to }: &Move| {
            format!("{} {} {}", puzzle.kind(animal).name(), puzzle.name(from), puzzle.name(to))
        };
        puzzle.steps(marks.values()).first().map(line).into_iter().chain(["moves".into()]).collect()
    }

    fn rules(_puzzle: &Puzzle) -> [String; 2] {
        [
            "Move one animal along one path at a time, until all stand on their goals at once. Some paths \
            are one-way. Some are open only while somebody, or nobody, stands at a certain place. Any \
            animal counts, and animals may share a place. Type “board” to hear the puzzle, and an animal \
            and a place to move.",
            "Get all to their goals at once. Some paths need somebody, or nobody, at a place.",
        ].map(str::to_owned)
    }

    fn vocabulary(puzzle: &Puzzle) -> Self::Vocabulary {
        commands::place_names(puzzle)
    }

    fn names(puzzle: &Puzzle) -> Vec<String> {
        puzzle.names.to_vec()
    }

    fn coordinates(_puzzle: &Puzzle) -> Option<Bounds> {
        None
    }

    fn piece(names: &Self::Vocabulary, _before: &[&str], words: &[&str]) -> Result<Piece, Misread> {
        Ok(commands::piece(names, words))
    }

    fn route(changes: &[Change]) -> Option<Question> {
        by_place::route_question(changes)
    }

    /// It differs from the name of a move on offer, so that it is not taken for one.
    fn name_move(puzzle: &Puzzle, before: &Marks, after: &Marks, style: Style) -> String {
        let moved = |change: &Change| {
            let kind = puzzle.kind(change.slot.0).name();
            let (from, to) = (puzzle.name(before[change.slot]), puzzle.name(change.to));
            style.pick(
                format!("Moved {kind} from {from} to {to}."),
                format!("{} now {to}.", capitalised(kind)),
            )
        };
        let sentences = before.changes_to(after).iter().map(moved).collect();
        or_else(sentences, "Everyone is back where they stood.").join(" ")
    }

    fn effects(puzzle: &Puzzle, before: &Marks, after: &Marks, settings: &Settings) -> Vec<String> {
        let mut sentences = Vec::new();
        if Style::of(settings).is_short() {
            return sentences;
        }
        for (verb, is_open) in [("Opened", true), ("Closed", false)] {
            let turned = (puzzle.paths.iter())
                .filter(|p| {
                    p.is_open(after.values()) == is_open && p.is_open(before.values()) != is_open
                })
                .map(|path| format!("{} to {}", puzzle.name(path.a), puzzle.name(path.b)));
            let turned = short_list(turned, 4);
            sentences.extend((!turned.is_empty()).then(|| format!("{verb}: {turned}.")));
        }
        sentences
    }

    fn progress(puzzle: &Puzzle, marks: &Marks, _settings: &Settings) -> String {
        let animals = puzzle.start.len();
        let arrived = animals - puzzle.unmet_goals(marks).len();
        format!("{arrived} of {} reached.", count(animals, "goal"))
    }

    fn command(
        puzzle: &Puzzle,
        names: &Self::Vocabulary,
        marks: &Marks,
        phrase: Phrase<'_>,
        _: &Settings,
    ) -> Result<Typed<Question>, Misread> {
        commands::read(puzzle, names, marks, phrase)
    }

    fn reply(
        puzzle: &Puzzle,
        marks: &Marks,
        question: &Question,
        settings: &Settings,
    ) -> Option<String> {
        let place = |place: Place| puzzle.places().contains(&place).then_some(place);
        let style = Style::of(settings);
        let (reader, is_short) = (by_place::MapReader { puzzle, marks, style }, style.is_short());
        let closed = || puzzle.path_states(marks, |path| !path.is_open(marks.values()));
        let whereabouts = || style.pick(puzzle.whereabouts(marks), reader.standing(marks.values()));
        let goal = || {
            style.pick(puzzle.goal_in_words(), format!("Goal. {}", reader.standing(&puzzle.goal)))
        };
        Some(match *question {
            Question::Where => whereabouts(),
            Question::Count => reader.count(),
            Question::Goal => goal(),
            Question::Moves(kind) => {
                let mut steps = puzzle.steps(marks.values());
                steps.retain(|step| kind.is_none_or(|kind| puzzle.kind(step.animal) == kind));
                let none = kind
                    .map_or(NO_MOVES.to_owned(), |kind| format!("No {} can move.", kind.name()));
                or_else(style.pick(puzzle.offers(&steps), reader.offers(&steps)), &none).join(" ")
            }
            Question::Closed if is_short => or_else(reader.closed(), NONE_CLOSED).join(" "),
            Question::Closed => or_else(closed(), NONE_CLOSED).join(" "),
            Question::Paths => reader.map(),
            Question::Board => [whereabouts(), goal(), reader.map()].join(" "),
            Question::Place(at) if is_short => reader.exits(place(at)?),
            Question::Place(at) => puzzle.about(marks, place(at)?),
            Question::Opens(at) => reader.gates(place(at)?),
            Question::Unsolved => {
                let goals = puzzle.unmet_goals(marks);
                let told = goals.chunk_by(|one, other| one == other).map(|alike| {
                    let ((kind, place), count) = (alike[0], alike.len());
                    let who = match count {
                        1 => style.pick(format!("a {}", kind.name()), kind.name().to_owned()),
                        _ => format!("{count} {}", kind.plural()),
                    };
                    style.pick(
                        format!("{who} at {}", puzzle.the(place)),
                        format!("{who} {}", puzzle.name(place)),
                    )
                });
                match list(told) {
                    needed if needed.is_empty() => "Nothing is wrong.".to_owned(),
                    needed => format!("{} {needed}.", style.pick("The goal still needs", "Needs")),
                }
            }
            Question::Route(ref hops) => reader.route(hops)?,
            Question::Why(from, to) => {
                let (from, to) = (place(from)?, place(to)?);
                style.pick(puzzle.why(marks, from, to), reader.way(from, to))
            }
        })
    }

    fn verdict(
        puzzle: &Puzzle,
        names: &Self::Vocabulary,
        marks: &Marks,
        phrase: Phrase<'_>,
        _question: &Question,
        _settings: &Settings,
    ) -> Option<Verdict> {
        conversation::verdict(puzzle, names, marks, phrase).map(Verdict::from)
    }

    fn antecedent(
        puzzle: &Puzzle,
        marks: &Marks,
        last: Last<'_, Question>,
        _settings: &Settings,
    ) -> Antecedent<Question> {
        match last {
            Last::Move { before, .. } => conversation::after_move(puzzle, before, marks),
            Last::Question(question) => conversation::after_question(puzzle, &question),
        }
    }

    fn in_words(puzzle: &Puzzle, marks: &Marks, _settings: &Settings) -> Vec<Section> {
        let closed = puzzle.path_states(marks, |path| !path.is_open(marks.values()));
        [
            ("Who stands where", vec![puzzle.whereabouts(marks), puzzle.goal_in_words()]),
            (
                "Where each place leads",
                by_place::MapReader { puzzle, marks, style: Style::Full }.lines(),
            ),
            ("Moves on offer", or_else(puzzle.offers(&puzzle.steps(marks.values())), NO_MOVES)),
            ("Closed paths", or_else(closed, NONE_CLOSED)),
        ]
        .map(|(heading, lines)| Section::new(heading, lines))
        .into()
    }

    fn drawing(puzzle: &Puzzle, marks: &Marks) -> String {
        let width = puzzle.names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let mut lines = vec![puzzle.whereabouts(marks), puzzle.goal_in_words()];
        for path in &puzzle.paths {
            let tail = if path.two_way { '<' } else { '-' };
            let middle = if path.is_open(marks.values()) { '-' } else { 'x' };
            let (a, b) = (puzzle.name(path.a), puzzle.name(path.b));
            let rule = path.conditions().map(|condition| {
                format!(
                    "{}{}",
                    if condition.wants_somebody { "" } else { "not " },
                    puzzle.name(condition.place)
                )
            });
            let rule =
                if path.is_conditional() { format!("if {}", list(rule)) } else { String::new() };
            lines.push(
                format!("{a:>width$} {tail}-{middle}-> {b:width$}  {rule}").trim_end().to_owned(),
            );
        }
        lines.join("\n") + "\n"
    }
}
