//! “Sorry, c3” and the like, which replace the last move where it is plain what they replace.

use super::{Misread, Speech};
use crate::puzzle::{Change, Marks, words};

/// Any run of these opens a correction.
const OPENINGS: &[&str] = &[
    "sorry",
    "actually",
    "oops",
    "whoops",
    "wait",
    "rather",
    "correction",
    "i meant to say",
    "i meant to",
    "i meant",
    "i mean",
    "make that",
    "change that to",
    "scratch that",
    "that should be",
    "my mistake",
];
/// These may stand among them, and by themselves correct nothing.
const ASIDES: &[&str] = &["no", "oh", "um", "uh", "er", "ah", "i'm", "ok"];

/// A line that opens as a correction does.
pub(super) struct Correction {
    /// What it asks for in place of the last move.
    pub rest: String,
    /// Only “no,” says that it corrects, and “no” can also be part of a move.
    pub is_bare_no: bool,
}

impl Correction {
    /// One of the puzzle's `names` is no such opening.
    pub fn of(line: &str, names: &[String]) -> Option<Self> {
        // Each piece keeps the space or comma after it, so that the rest stays as it was typed.
        let mut typed: Vec<String> = Vec::new();
        for piece in line.trim().split_inclusive([' ', ',']) {
            match typed.last_mut() {
                Some(last) if !piece.contains(char::is_alphanumeric) => *last += piece,
                _ => typed.push(piece.to_owned()),
            }
        }
        let bare = |word: &String| {
            word.trim_matches(|it: char| !it.is_alphanumeric()).to_lowercase().replace('’', "'")
        };
        let plain: Vec<String> = typed.iter().map(bare).collect();
        let is_name = |word: &str| {
            names
                .iter()
                .any(|name| name.split(' ').next().is_some_and(|it| it.eq_ignore_ascii_case(word)))
        };
        let length = |at: usize, list: &[&str]| {
            let opens = |parts: &Vec<&str>| {
                plain.get(at..at + parts.len()).is_some_and(|it| it == parts) && !is_name(parts[0])
            };
            list.iter()
                .map(|opening| opening.split(' ').collect())
                .find(opens)
                .map(|parts| parts.len())
        };
        let (mut at, mut start) = (0, 0);
        while let Some(taken) = length(at, OPENINGS).or(length(at, ASIDES)) {
            let is_no = plain[at] == "no" && typed[at].contains([',', '.', '!', '-']);
            if is_no || length(at, OPENINGS).is_some() {
                start = at + taken;
            }
            at += taken;
        }
        let is_instead = plain.last().is_some_and(|last| last == "instead" && !is_name(last));
        let rest = typed.get(start..typed.len() - usize::from(is_instead))?;
        let is_bare_no = start > 0 && !is_instead && plain[start - 1] == "no";
        (!rest.is_empty() && rest.len() < typed.len()).then(|| Self {
            rest: rest.concat().trim_end_matches([' ', ',']).to_owned(),
            is_bare_no,
        })
    }

    pub fn unclear(&self) -> Misread {
        let rest = words::quoted(&self.rest);
        Misread(format!(
            "It is not clear which move that corrects. Type {rest} to make it, or “undo” first."
        ))
    }
}

/// Whether `changes`, made on `before`, are the same sort of move as the one that led to `after`.
pub(super) fn is_plain<G: Speech>(
    puzzle: &G::Puzzle,
    before: &Marks,
    after: &Marks,
    changes: &[Change],
) -> bool {
    let (old, new) = (before.changes_to(after), before.changes_to(&before.after(changes)));
    old.len() == new.len()
        && old.into_iter().zip(new).all(|(old, new)| G::corrects(puzzle, before, old, new))
}
