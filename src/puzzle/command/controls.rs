//! The commands that mean the same in every game. Each stands alone on its line.

use super::line::Line;
use super::{Lexicon, Supposing, Typed, is_small_word};
use crate::puzzle::settings::{NATO, SPEECH};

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

/// A question about the attempt, and not about its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Enquiry {
    Repeat,
    Rules,
    History,
    Time,
    Par,
    /// The tables of the player's packs.
    Pack,
}

/// These keep their meaning even where a puzzle has a name that is spelled alike.
const RESERVED: Lexicon<Control> = Lexicon(&[
    (&["undo"], Control::Undo),
    (&["redo"], Control::Redo),
    (&["hint"], Control::Hint),
    (&["explain"], Control::Explain),
    (&["apply", "apply hint"], Control::Apply),
    (&["check"], Control::Check),
    (&["show where", "check where"], Control::Locate),
    (&["restart"], Control::Restart),
    (&["pause"], Control::Pause),
    (&["resume"], Control::Resume),
    (&["status"], Control::Status),
    (&["help", "?"], Control::Help),
]);

#[derive(Clone, Copy)]
enum Meaning {
    Do(Control),
    Ask(Enquiry),
    Board,
    Supposing(Supposing),
    /// A setting's key and value.
    Set(&'static str, &'static str),
    /// One asks first and the other has a form to fill in, so neither fits on a line.
    ButtonOnly(&'static str),
}

/// Each is the gist of many phrases, and counts only where the game can make nothing of it.
const LOOSE: Lexicon<Meaning> = Lexicon(&[
    (&["undo", "back", "go back", "oops"], Meaning::Do(Control::Undo)),
    (&["keep", "keep them", "keep all"], Meaning::Supposing(Supposing::Keep)),
    (&["take back", "take them back", "take all back"], Meaning::Supposing(Supposing::TakeBack)),
    (&["rule out"], Meaning::Supposing(Supposing::RuleOut)),
    (&["redo", "forward", "go forward"], Meaning::Do(Control::Redo)),
    (&["hint", "another hint", "next hint", "stuck", "tip"], Meaning::Do(Control::Hint)),
    (&["explain", "explain hint", "explanation", "why"], Meaning::Do(Control::Explain)),
    (&["apply", "apply hint", "use hint"], Meaning::Do(Control::Apply)),
    (
        &["check", "check work", "check answer", "check answers", "check board", "check marks"],
        Meaning::Do(Control::Check),
    ),
    (&["correct", "mistakes", "errors"], Meaning::Do(Control::Check)),
    (&["where wrong", "where mistake", "where mistakes"], Meaning::Do(Control::Locate)),
    (&["restart", "reset", "start over", "start again"], Meaning::Do(Control::Restart)),
    (&["pause", "pause clock", "stop clock"], Meaning::Do(Control::Pause)),
    (&["resume", "continue", "unpause"], Meaning::Do(Control::Resume)),
    (
        &["status", "progress", "score", "doing", "far", "where", "done", "finished", "solved"],
        Meaning::Do(Control::Status),
    ),
    (&["help", "commands", "options", "next", "type"], Meaning::Do(Control::Help)),
    (&["repeat", "again", "pardon", "repeat last"], Meaning::Ask(Enquiry::Repeat)),
    (&["rules", "play", "goal", "aim", "instructions", "win"], Meaning::Ask(Enquiry::Rules)),
    (
        &["history", "last move", "last moves", "recent moves", "move history", "route"],
        Meaning::Ask(Enquiry::History),
    ),
    (
        &["time", "clock", "timer", "long", "elapsed time", "time elapsed"],
        Meaning::Ask(Enquiry::Time),
    ),
    (&["par", "moves", "move count"], Meaning::Ask(Enquiry::Par)),
    (&["pack", "packs", "pack table", "standings"], Meaning::Ask(Enquiry::Pack)),
    (&["board", "grid", "puzzle", "look", "map", "overview", "everything"], Meaning::Board),
    (&["size", "board size", "big board", "big"], Meaning::Board),
    (
        &["brief", "shorter", "less talk", "talk less", "speak less"],
        Meaning::Set(SPEECH.key, "brief"),
    ),
    (&["full", "verbose", "brief off", "braille off"], Meaning::Set(SPEECH.key, "full")),
    (&["braille"], Meaning::Set(SPEECH.key, "braille")),
    (&["nato", "nato letters", "phonetic"], Meaning::Set(NATO.key, "on")),
    (&["nato off", "no nato", "plain letters"], Meaning::Set(NATO.key, "off")),
    (&["solution", "answer", "give up", "up", "solve"], Meaning::ButtonOnly("Show solution")),
    (&["next drill", "new drill", "another drill"], Meaning::ButtonOnly("Next drill")),
    (&["new puzzle", "new"], Meaning::ButtonOnly("New puzzle")),
]);

/// Words that add nothing to the gist of a shared command.
const PADDING: &[&str] = &[
    "give", "get", "need", "many", "much", "game", "whole", "mode", "style", "speech", "switch",
    "made", "taken",
];
/// And those that only count what is undone or redone.
const STEPS: &[&str] = &["last", "move", "moves", "step", "steps", "time", "times"];

impl Control {
    pub fn named(name: &str) -> Option<Self> {
        RESERVED.meaning(name)
    }
}

pub(super) fn suggestions<'a>() -> impl Iterator<Item = &'a str> {
    let newer = ["repeat", "board", "rules", "history", "time", "brief", "braille"];
    RESERVED.suggestions().chain(newer)
}

/// The shared command that a phrase amounts to. An error is the label of a button to press instead.
pub(super) fn loosely(words: &[&str]) -> Option<Result<Line, &'static str>> {
    let is_padding = |word: &&str| is_small_word(word) || PADDING.contains(word);
    let gist: Vec<&str> = words.iter().copied().filter(|word| !is_padding(word)).collect();
    if let Some(steps) = counted_steps(&gist) {
        return Some(Ok(steps));
    }
    // As in “restart the puzzle”.
    let without_object = gist.strip_suffix(&["puzzle"]).unwrap_or(&gist);
    let meaning = LOOSE.meaning(&gist.join(" ")).or(LOOSE.meaning(&without_object.join(" ")))?;
    Some(match meaning {
        Meaning::Do(control) => Ok(Line::Control(control)),
        Meaning::Ask(enquiry) => Ok(Line::Enquiry(enquiry)),
        Meaning::Supposing(what) => Ok(Line::Supposing(what)),
        Meaning::Board => Ok(Line::Typed(Typed::ask("board", 0))),
        Meaning::Set(key, value) => Ok(Line::Set { key, value }),
        Meaning::ButtonOnly(label) => Err(label),
    })
}

/// “undo 3”, “go back two moves”, “redo twice”.
fn counted_steps(gist: &[&str]) -> Option<Line> {
    let count = |word: &str| match word {
        "twice" => Some(2),
        "thrice" => Some(3),
        "all" | "everything" => Some(u16::MAX),
        _ => word.parse::<u16>().ok().filter(|&count| count > 0),
    };
    let (counts, rest): (Vec<&str>, Vec<&str>) =
        gist.iter().filter(|word| !STEPS.contains(word)).partition(|word| count(word).is_some());
    let control = match LOOSE.meaning(&rest.join(" "))? {
        Meaning::Do(control @ (Control::Undo | Control::Redo)) => control,
        // As in “take back my last move”.
        Meaning::Supposing(Supposing::TakeBack) if rest.len() < gist.len() => Control::Undo,
        _ => return None,
    };
    match counts[..] {
        [] | ["1"] => Some(Line::Control(control)),
        [word] => Some(Line::Steps { back: control == Control::Undo, count: count(word)? }),
        _ => None,
    }
}
