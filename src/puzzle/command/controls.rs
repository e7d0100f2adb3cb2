//! The commands that mean the same in every game. Each stands alone on its line.

use super::line::Line;
use super::{Grammar, Lexicon, Misread, Phrase, Supposing, Token, Typed, is_small_word};
use crate::puzzle::settings::{NATO, SPEECH};
use crate::puzzle::words::quoted;

static GRAMMAR: Grammar = Grammar::new(include_str!("controls.grammar"));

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
    Notes,
    /// Whether the position has come up before.
    Seen,
    /// The tables of the player's packs.
    Pack,
}

/// Another board to go on to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Onward {
    Level,
    Puzzle,
    Drill,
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
    Go(Onward),
    Supposing(Supposing),
    /// A setting's key and value.
    Set(&'static str, &'static str),
    /// One asks first and the other has a form to fill in, so neither fits on a line.
    ButtonOnly(&'static str),
    Tips,
}

/// Each is the gist of many phrases, and counts only where the game can make nothing of it.
const LOOSE: Lexicon<Meaning> = Lexicon(&[
    (&["undo", "back", "go back", "oops"], Meaning::Do(Control::Undo)),
    (&["keep", "keep them", "keep all"], Meaning::Supposing(Supposing::Keep)),
    (&["take back", "take them back", "take all back"], Meaning::Supposing(Supposing::TakeBack)),
    (&["rule out"], Meaning::Supposing(Supposing::RuleOut)),
    (&["redo", "forward", "go forward"], Meaning::Do(Control::Redo)),
    (&["hint", "another hint", "next hint", "stuck"], Meaning::Do(Control::Hint)),
    (&["tip", "tips", "another tip"], Meaning::Tips),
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
        &[
            "status", "progress", "score", "doing", "far", "where", "done", "finished", "solved",
            "dead end", "trap",
        ],
        Meaning::Do(Control::Status),
    ),
    (&["help", "commands", "options", "next", "type"], Meaning::Do(Control::Help)),
    (
        &["repeat", "again", "pardon", "repeat last", "repeat hint", "hint again"],
        Meaning::Ask(Enquiry::Repeat),
    ),
    (
        &["rules", "play", "goal", "aim", "instructions", "win", "explain rules"],
        Meaning::Ask(Enquiry::Rules),
    ),
    (
        &["history", "last move", "last moves", "recent moves", "move history", "route"],
        Meaning::Ask(Enquiry::History),
    ),
    (
        &["time", "clock", "timer", "long", "elapsed time", "time elapsed"],
        Meaning::Ask(Enquiry::Time),
    ),
    (&["par", "moves", "move count"], Meaning::Ask(Enquiry::Par)),
    (
        &[
            "been before",
            "been",
            "seen",
            "seen before",
            "seen position",
            "seen position before",
            "been position before",
            "going circles",
            "going round circles",
        ],
        Meaning::Ask(Enquiry::Seen),
    ),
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
    (&["next drill", "new drill", "another drill", "go next drill"], Meaning::Go(Onward::Drill)),
    (&["next level", "go next level", "play next level"], Meaning::Go(Onward::Level)),
    (
        &["next puzzle", "another puzzle", "go next puzzle", "play next puzzle"],
        Meaning::Go(Onward::Puzzle),
    ),
    (&["new puzzle", "new"], Meaning::ButtonOnly("New puzzle")),
]);

/// Words that add nothing to the gist of a shared command.
const PADDING: &[&str] = &[
    "give", "get", "need", "many", "much", "game", "whole", "mode", "style", "speech", "switch",
    "made", "taken",
];
/// These words only count what is undone or redone.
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

/// Whether a word is a shared command by itself.
pub(super) fn knows(word: &str) -> bool {
    RESERVED.meaning(word).is_some() || LOOSE.meaning(word).is_some()
}

/// The shared command that a phrase amounts to, if any.
pub(super) fn loosely<Q: Default>(phrase: Phrase<'_>) -> Option<Result<Line<Q>, Misread>> {
    let is_padding = |word: &&str| is_small_word(word) || PADDING.contains(word);
    let gist: Vec<&str> = phrase.words.iter().copied().filter(|word| !is_padding(word)).collect();
    let line = match counted_steps(&gist) {
        Some(steps) => steps,
        None => match gist_meaning(&gist)? {
            Meaning::Do(control) => Line::Control(control),
            Meaning::Ask(enquiry) => Line::Enquiry(enquiry),
            Meaning::Supposing(what) => Line::Supposing(what),
            Meaning::Go(onward) => Line::Go(onward),
            Meaning::Board => Line::Typed(Typed::Question(Q::default())),
            Meaning::Set(key, value) => Line::Set { key, value },
            Meaning::ButtonOnly(label) => {
                return Some(Err(Misread(format!(
                    "“{label}” cannot be typed. Press its button, in the menu."
                ))));
            }
            Meaning::Tips => {
                return Some(Err(Misread(
                    "The tips are pages of their own, under Tips. For a hint, type “hint”.".into(),
                )));
            }
        },
    };
    // A question that would act has a refusal of its own.
    let needs_grammar = if line.acts() { !phrase.is_question } else { line.is_help() };
    if needs_grammar && !is_wholly_a_command(phrase, &gist) {
        let (typed, command) = (phrase.quoted(), quoted(&gist.join(" ")));
        let command = if gist == ["correct"] { "“check”" } else { &command };
        return Some(Err(Misread(format!(
            "{typed} was not read as a command. If you mean it, type {command}."
        ))));
    }
    Some(Ok(line))
}

fn gist_meaning(gist: &[&str]) -> Option<Meaning> {
    // As in “restart the puzzle” and “how many moves so far”.
    let shorter = gist.strip_suffix(&["puzzle"]).or(gist.strip_suffix(&["far"])).unwrap_or(gist);
    LOOSE.meaning(&gist.join(" ")).or(LOOSE.meaning(&shorter.join(" ")))
}

/// “I'm back” and “thanks for the hint” have the gist of a command, and ask for none.
fn is_wholly_a_command(phrase: Phrase<'_>, gist: &[&str]) -> bool {
    const SPELLED_OUT: [&str; 7] =
        ["stuck", "correct", "why", "where", "wrong", "mistakes", "errors"];
    let is_own =
        |token: &Token| gist.contains(&token.plain()) && !SPELLED_OUT.contains(&token.plain());
    let symbols =
        phrase.spoken().map(|token| if is_own(token) { "COMMAND" } else { token.plain() });
    GRAMMAR.fits("<command>", &symbols.collect::<Vec<_>>())
}

/// Reads a phrase such as “undo 3”, “go back two moves” or “redo twice”.
fn counted_steps<Q>(gist: &[&str]) -> Option<Line<Q>> {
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
