//! The lines that keep, read and remove notes. A note's own words are never read as anything else.

use super::Misread;
use crate::puzzle::words;

#[derive(Debug, PartialEq, Eq)]
pub enum Noting {
    Add(String),
    Read,
    /// The note with this number, or else the last.
    Remove(Option<usize>),
    RemoveAll,
}

const OPENINGS: [&str; 5] = ["note to self", "make a note", "take a note", "add a note", "note"];
const PADDING: [&str; 10] =
    ["the", "my", "please", "number", "me", "what", "are", "read", "show", "list"];

impl Noting {
    /// Where one of the puzzle's `names` is spelled alike, only a colon makes a note.
    pub fn of(line: &str, names: &[String]) -> Option<Result<Self, Misread>> {
        let has_namesake = names.iter().any(|name| name.to_lowercase().starts_with("note"));
        let lowered = line.to_lowercase();
        let gist = lowered.split(|it: char| !it.is_alphanumeric());
        let gist: Vec<&str> = gist.filter(|it| !it.is_empty() && !PADDING.contains(it)).collect();
        let number = |word: &str| word.parse().ok().or_else(|| words::cardinal(word));
        let text = OPENINGS.iter().find_map(|opening| {
            let (start, rest) = line.trim_start().split_at_checked(opening.len())?;
            start.eq_ignore_ascii_case(opening).then_some(rest)
        });
        Some(Ok(
            match (text.map(|rest| (rest, rest.trim_start().strip_prefix([':', '：']))), &gist[..])
            {
                (Some((_, Some(text))), _) if !text.trim().is_empty() => Self::Add(tidied(text)),
                (Some((_, Some(_))), _) => return Some(Err(Misread(EMPTY.to_owned()))),
                _ if has_namesake => return None,
                (_, ["notes"]) => Self::Read,
                (_, ["note"]) => return Some(Err(Misread(EMPTY.to_owned()))),
                (_, ["note", word]) if number(word).is_some() => Self::Read,
                (Some((rest, _)), _) if rest.starts_with([' ', ',']) => {
                    Self::Add(tidied(rest.trim_start_matches([' ', ','])))
                }
                (_, ["remove" | "delete" | "clear" | "erase", what @ ..])
                    if !line.contains('?') =>
                {
                    match what {
                        ["all", "notes"] | ["notes"] => Self::RemoveAll,
                        ["last", "note"] => Self::Remove(None),
                        ["note", word] => Self::Remove(Some(number(word)?)),
                        ["note"] => return Some(Err(Misread(WHICH.to_owned()))),
                        _ => return None,
                    }
                }
                _ => return None,
            },
        ))
    }
}

const EMPTY: &str = "A note needs words, as in “note: row 3 next”.";
const WHICH: &str = "Say which, as in “remove note 1” or “remove the last note”.";

fn tidied(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
