//! Network's side of a conversation: what a line may lean on, and the yes or no to a question.

use super::commands::{is_yes_no, shapes_in, sides_in, wall_asked};
use super::questions::{Listing, Overview, Question, as_typed};
use super::{Seen, edge_marks};
use crate::games::network::edges::Edge;
use crate::games::network::model::Puzzle;
use crate::games::network::model::tile::Shape;
use crate::puzzle::command::{Antecedent, Phrase};
use crate::puzzle::style::Style;
use crate::puzzle::{Change, Marks};

const TURNS: [&str; 4] = ["", "right", "half", "left"];

pub fn after_move(new: &Seen<'_>, before: &Marks, was_pointed: bool) -> Antecedent<Question> {
    let (puzzle, changes) = (new.puzzle, before.changes_to(new.marks));
    if changes.iter().any(|change| Edge::in_slot(puzzle, change.slot).is_some()) {
        return after_edge_marks(puzzle, &changes);
    }
    let (old, tiles) =
        (Seen::new(puzzle, before), Vec::from_iter(changes.iter().map(|it| it.slot.0)));
    let names: Vec<String> = tiles.iter().map(|&tile| puzzle.cell(tile).to_string()).collect();
    let lock = |tile| match (old.state(tile).locked, new.state(tile).locked) {
        (false, true) => "lock",
        (true, false) => "unlock",
        _ => "",
    };
    let way = |tile| match new.turns_since(&old, tile) {
        1.. if was_pointed => as_typed(new.pipes[tile]),
        turns => TURNS[turns].to_owned(),
    };
    let is_alike = |pair: &[usize]| way(pair[0]) == way(pair[1]) && lock(pair[0]) == lock(pair[1]);
    let Some(&tile) = tiles.first().filter(|_| tiles.windows(2).all(is_alike)) else {
        return Antecedent::of(names, None);
    };
    let (all, turns, lock) = (names.join(" "), new.turns_since(&old, tile), lock(tile));
    let mut lent = Antecedent::of(names, Some(format!("_ {} {lock}", way(tile))));
    lent.instead.push(format!("{all} _ {lock}"));
    let is_straight = tiles.len() == 1 && new.pipes[tile].shape() == Shape::Straight;
    if turns > 0 && !was_pointed {
        lent.is_by_degrees = true;
        lent.again = lock.is_empty().then(|| format!("{all} {}", TURNS[turns]));
        lent.other_way = (turns != 2).then(|| format!("{all} {} {lock}", TURNS[4 - turns]));
    }
    if is_straight && turns > 0 {
        // A straight has only one other way, which is how it lay before.
        lent.other_way = Some(format!("{all} {} {lock}", as_typed(new.pipes[tile].turned(1))));
    }
    lent
}

fn after_edge_marks(puzzle: &Puzzle, changes: &[Change]) -> Antecedent<Question> {
    let [Change { slot, to }] = *changes else { return Antecedent::default() };
    let Some((edge, has_pipe)) = Edge::in_slot(puzzle, slot).zip(Edge::says(to)) else {
        return Antecedent::default();
    };
    let mark = if has_pipe { "pipe" } else { "no pipe" };
    let other_way = Some(edge.name(puzzle, Some(!has_pipe)));
    Antecedent { other_way, ..Antecedent::asking(&format!("{mark} between _")) }
}

pub fn after_question(seen: &Seen<'_>, question: Question, style: Style) -> Antecedent<Question> {
    let about = |tiles: &[usize], pattern: &str| {
        let known = tiles.iter().filter(|&&tile| tile < seen.puzzle.area());
        Antecedent::of(
            known.map(|&tile| seen.puzzle.cell(tile).to_string()).collect(),
            Some(pattern.into()),
        )
    };
    let more = |listing: Listing, heard: usize| {
        let heard = listing.heard_after(seen, heard, style)?;
        Some(Question::More(listing, heard))
    };
    match question {
        Question::Tiles(tiles) => about(&tiles, "read _"),
        Question::Needs(tiles) => about(&tiles, "needs _"),
        Question::Around(tile) => about(&[tile], "around _"),
        Question::Branch(tile) => {
            Antecedent { more: more(Listing::Branch(tile), 0), ..about(&[tile], "branch _") }
        }
        Question::Next(after) => {
            let shown = seen.next_tiles(after, style);
            Antecedent {
                more: shown.last().map(|&last| Question::Next(Some(last))),
                ..about(&shown, "needs _")
            }
        }
        Question::Lines { only_shapes, .. } => {
            Antecedent::asking(if only_shapes { "shapes _" } else { "read _" })
        }
        Question::Shape(shape) => {
            Antecedent { more: more(Listing::Shape(shape), 0), ..Antecedent::default() }
        }
        Question::Overview(Overview::Server) => about(&[seen.puzzle.server()], "read _"),
        Question::Overview(topic) => {
            Antecedent { more: more(Listing::Overview(topic), 0), ..Antecedent::default() }
        }
        Question::More(listing, heard) => {
            Antecedent { more: more(listing, heard), ..Antecedent::default() }
        }
        Question::Board | Question::Joined(..) | Question::Unsolved => Antecedent::default(),
    }
}

pub fn verdict(seen: &Seen<'_>, phrase: Phrase<'_>, question: &Question) -> Option<bool> {
    let (puzzle, survey) = (seen.puzzle, &seen.survey);
    if let Some((tile, side)) = wall_asked(puzzle, phrase) {
        // The border may be taken for a wall, or not.
        let is_inside = puzzle.grid().neighbour(puzzle.cell(tile), side).is_some();
        return is_inside.then(|| puzzle.walls(tile).has(side));
    }
    match *question {
        _ if !is_yes_no(puzzle, phrase) => None,
        Question::Joined(one, other) if phrase.has(&["between"]) => {
            let edge = edge_marks::between(puzzle, one, other).ok();
            Some(edge.is_some_and(|it| {
                seen.pipes[it.tile].has(it.side) && !survey.loose(it.tile).has(it.side)
            }))
        }
        Question::Joined(one, other) => Some(survey.part(one) == survey.part(other)),
        Question::Tiles(ref tiles) => {
            tiles.iter().try_fold(true, |all, &tile| Some(all & holds(seen, phrase, tile)?))
        }
        Question::Lines { are_rows, ref lines, .. } => {
            let is_in = |&tile: &usize| {
                lines.contains(&if are_rows {
                    puzzle.cell(tile).row
                } else {
                    puzzle.cell(tile).col
                })
            };
            let each: Vec<bool> = (0..puzzle.area())
                .filter(is_in)
                .map(|it| holds(seen, phrase, it))
                .collect::<Option<_>>()?;
            Some(if phrase.has(&["there", "any"]) {
                each.contains(&true)
            } else {
                !each.contains(&false)
            })
        }
        Question::Overview(Overview::Loops) if puzzle.allows_loops() => None,
        Question::Overview(topic @ (Overview::Powered | Overview::Locked))
            if phrase.has(&["all", "everything"]) =>
        {
            let opposite =
                if topic == Overview::Locked { Overview::Unlocked } else { Overview::Unpowered };
            Some(Listing::Overview(opposite).entries(seen, Style::Full).is_empty())
        }
        Question::Overview(topic) if phrase.has(&["there", "any", "anything"]) => {
            Some(!Listing::Overview(topic).entries(seen, Style::Full).is_empty())
        }
        _ => None,
    }
}

/// Whether everything that a phrase says of a tile is so. It is `None` if it says nothing known.
fn holds(seen: &Seen<'_>, phrase: Phrase<'_>, tile: usize) -> Option<bool> {
    let (puzzle, survey, pipes) = (seen.puzzle, &seen.survey, seen.pipes[tile]);
    let is_settled = seen.state(tile).locked || puzzle.is_fixed(tile);
    let (sides, is_loose) = (sides_in(phrase), phrase.has(&["loose"]));
    let states: [(&[&str], bool); 9] = [
        (&["locked", "settled"], is_settled),
        (&["unlocked", "free"], !is_settled),
        (&["powered", "power", "lit", "connected", "joined"], survey.is_powered(tile)),
        (&["unpowered", "dark", "unlit", "disconnected"], !survey.is_powered(tile)),
        (&["server", "source"], tile == puzzle.server()),
        (&["fixed", "clues"], puzzle.is_fixed(tile)),
        (&["loop"], survey.is_in_loop(tile)),
        (&["island"], survey.is_sealed_off(tile)),
        (&["loose"], !survey.loose(tile).is_empty()),
    ];
    // “Connected to the server” is one question, and not two.
    let is_of_power = phrase.has(&["connected", "joined"]);
    let asked =
        states.iter().filter(|it| phrase.has(it.0) && !(is_of_power && it.0[0] == "server"));
    let shapes = shapes_in(phrase).filter(|_| !is_loose).map(|shape| pipes.shape() == shape);
    let lies = sides.iter().map(|side| pipes.has(side));
    asked.map(|it| it.1).chain(shapes).chain(lies).reduce(|one, other| one && other)
}
