//! Reading pasted and saved puzzles. What is the same for every game is dealt with here: size and
//! encoding, links and IDs in messages, grids in source code and tables, and unknown JSON keys.

pub mod bitmap;
mod links;
mod rewrites;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
pub use links::SiteLink;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use super::words::{self, quoted};
use super::{Formats, code};
use crate::paths::BoardId;

pub const MAX_INPUT_BYTES: usize = 256 * 1024;

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark.
pub fn decode_text(bytes: &[u8]) -> Result<String, String> {
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        // A puzzle opens with an ASCII character, which in UTF-16 has a zero byte.
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    let bytes = &bytes[mark_length..];
    match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => Ok(text.into_owned()),
        None if encoding == UTF_8 => {
            let valid = &bytes[..Encoding::utf8_valid_up_to(bytes)];
            let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
            Err(format!("Line {line} is not UTF-8 or UTF-16 text. Save the file as UTF-8."))
        }
        None => Err("The file looks like UTF-16, but is damaged.".to_owned()),
    }
}

/// A puzzle, and what was ignored or assumed in reading it.
pub struct Read<P> {
    pub puzzle: P,
    pub warnings: Vec<String>,
}

/// Reads a puzzle in any form that its game accepts, as its link on a Pawzles site, or as its code.
pub fn read<G: Formats>(text: &str) -> Result<G::Puzzle, String> {
    read_with_warnings::<G>(text).map(|read| read.puzzle)
}

pub fn read_with_warnings<G: Formats>(text: &str) -> Result<Read<G::Puzzle>, String> {
    let text = &tidied(text)?;
    let is_message = links::is_message(text);
    let links = if is_message { links::links(text) } else { Vec::new() };
    // A line with a link in it is no grid, whatever a game might make of its slashes.
    if !links.is_empty() && !text.trim().contains('\n') {
        return read_link::<G>(&links);
    }
    let error = match parse::<G>(text) {
        Ok(read) => return Ok(read),
        Err(_) if !links.is_empty() => return read_link::<G>(&links),
        Err(error) => error,
    };
    let with_context =
        |Read { puzzle, warnings }| Ok(Read { puzzle: G::with_context(puzzle, text)?, warnings });
    if let Some(literal) =
        rewrites::literal(text).filter(|value| G::IS_GRID || !value.starts_with('['))
    {
        // The cause of a fault in JSON is best told by its own lines.
        let read = parse::<G>(&literal).map_err(|cause| if is_json(text) { error } else { cause });
        return read.and_then(with_context);
    }
    let tables = [rewrites::without_headings, rewrites::rows_on_lines];
    if G::IS_GRID
        && let Some(read) = tables.iter().find_map(|rewrite| parse::<G>(&rewrite(text)?).ok())
    {
        return with_context(read);
    }
    let Some((id, has_company)) = links::lone_id(text).filter(|_| is_message) else {
        return Err(error);
    };
    // Where digits stand outside the ID, it may be only a part of what was meant.
    let is_all = !text.replacen(id, "", 1).contains(|letter: char| letter.is_ascii_digit());
    let is_labelled = text.split(id).next().is_some_and(|label| label.trim_end().ends_with(':'));
    let mut read =
        parse::<G>(id).map_err(|cause| if is_all && is_labelled { cause } else { error })?;
    if has_company && !is_all {
        read.warnings.push(format!("Only {} was read, and the rest was ignored.", quoted(id)));
    }
    Ok(read)
}

/// The text that a game is given: within the limit, out of its code fence, and with one spelling
/// of each accented letter. JSON is left as it is, so that a puzzle comes back from its own.
pub fn tidied(text: &str) -> Result<String, String> {
    if text.len() > MAX_INPUT_BYTES {
        return Err(too_long());
    }
    match unfenced(text.trim_start_matches('\u{feff}')) {
        blank if blank.trim().is_empty() => Err("The puzzle is empty.".to_owned()),
        json if is_json(json) => Ok(json.to_owned()),
        text => Ok(text.nfc().collect()),
    }
}

fn parse<G: Formats>(text: &str) -> Result<Read<G::Puzzle>, String> {
    if text.trim().is_empty() {
        return Err("The puzzle is empty.".to_owned());
    }
    let mut warnings = Vec::new();
    let puzzle = G::read(text, &mut warnings)
        .or_else(|error| code::read::<G>(text.trim()).map_err(|_| error))?;
    if is_json(text)
        && let Ok(json) = loose_json(text)
    {
        warnings.extend(unknown_keys(&json, G::JSON_KEYS));
    }
    Ok(Read { puzzle, warnings })
}

/// The page of a Pawzles site that a message links to, if that is all that it holds. Only the
/// caller can look up a level, a daily or a published puzzle.
pub fn site_link<G: Formats>(text: &str) -> Option<SiteLink> {
    let text = tidied(text).ok().filter(|text| links::is_message(text))?;
    match &links::links(&text)[..] {
        [link] => SiteLink::of(G::SLUG, link),
        _ => None,
    }
}

fn read_link<G: Formats>(links: &[String]) -> Result<Read<G::Puzzle>, String> {
    let [link] = links else {
        return Err("The text has several links. Give only the puzzle's.".to_owned());
    };
    if let Some(program) = links::other_program(link) {
        return Err(format!("That is a link to {program}, whose puzzles cannot be read here."));
    }
    match SiteLink::of(G::SLUG, link) {
        Some(SiteLink::Board(BoardId::Code(code))) if !code.starts_with('_') => {
            Ok(Read { puzzle: code::read::<G>(&code)?, warnings: Vec::new() })
        }
        Some(SiteLink::OtherGame(game)) => Err(format!(
            "That link is to a puzzle of another game, {}, and not of {}.",
            quoted(&game),
            G::NAME
        )),
        Some(_) => Err("That link only names a puzzle that its site keeps. Paste it into that \
            site's editor, or export the puzzle there."
            .to_owned()),
        None if G::reads_link(link) => parse::<G>(link),
        None => Err(format!("The link {} holds no {} puzzle.", quoted(link), G::NAME)),
    }
}

/// A misspelt key would otherwise change a puzzle without a word.
fn unknown_keys(json: &Value, known: &[&str]) -> Option<String> {
    fn gather<'a>(json: &'a Value, known: &[&str], unknown: &mut Vec<&'a str>) {
        json.as_array().into_iter().flatten().for_each(|item| gather(item, known, unknown));
        for (key, value) in json.as_object().into_iter().flatten() {
            if known.contains(&key.as_str()) {
                gather(value, known, unknown);
            } else if !known.contains(&format!("{key}.*").as_str()) {
                unknown.push(key);
            }
        }
    }
    let mut unknown = Vec::new();
    gather(json, known, &mut unknown);
    unknown.sort_unstable();
    unknown.dedup();
    let (keys, was) = if unknown.len() == 1 { ("key", "was") } else { ("keys", "were") };
    let listed = words::short_list(unknown.iter().map(|key| quoted(key)), 8);
    (!known.is_empty() && !unknown.is_empty())
        .then(|| format!("The unknown JSON {keys} {listed} {was} ignored."))
}

/// What is inside a Markdown code fence, as a puzzle copied from a chat has. Lines keep their numbers.
fn unfenced(text: &str) -> &str {
    let inside = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    inside.and_then(|inside| inside.get(inside.find('\n')?..)).unwrap_or(text)
}

pub fn too_long() -> String {
    format!("The puzzle is longer than the limit of {} KB.", MAX_INPUT_BYTES / 1024)
}

/// Whether a text opens as JSON does, or with one of JSON5's comments.
pub fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '[', '/'])
}

/// Spreadsheets and scripts also write 3 as `3.0` or `"3"`. `None` unless it fits in `T`.
pub fn whole_number<T: TryFrom<i32>>(value: &serde_json::Value) -> Option<T> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    Some(number as i32).filter(|&whole| f64::from(whole) == number)?.try_into().ok()
}

/// Reads JSON, or the looser JSON5 that people copy out of source code.
pub fn loose_json(text: &str) -> Result<serde_json::Value, String> {
    serde_json::from_str(text).or_else(|error| {
        let cause = format!("The JSON cannot be read: {error}.");
        // The JSON5 reader recurses without a limit of its own.
        if text.bytes().filter(|byte| b"[{".contains(byte)).count() > 1000 {
            return Err(cause);
        }
        json5::from_str(text).map_err(|_| cause)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf16_reads_like_utf8() {
        let text = "A🟥\nB";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let marked = [[&[0xFF, 0xFE], &little[..]].concat(), [&[0xFE, 0xFF], &big[..]].concat()];
        for bytes in marked.iter().chain([&little, &big]) {
            assert_eq!(decode_text(bytes).unwrap(), text);
        }
    }

    #[test]
    fn utf16_that_is_cut_short_is_refused() {
        for bytes in [&b"\xFF\xFEA\0B"[..], b"A\0\x3D\xD8"] {
            assert!(decode_text(bytes).unwrap_err().contains("damaged"));
        }
    }

    #[test]
    fn another_encoding_is_refused_by_line() {
        assert!(decode_text(b"AB\nB\xE9").unwrap_err().starts_with("Line 2"));
    }

    #[test]
    fn a_whole_number_may_be_written_as_a_spreadsheet_would() {
        let read = |json| whole_number::<u8>(&loose_json(json).unwrap());
        assert_eq!(["3", "3.0", "' 3 '"].map(read), [Some(3); 3]);
        assert_eq!(["3.5", "-1", "256", "1e30", "'NaN'", "[3]"].map(read), [None; 6]);
    }

    #[test]
    fn deep_nesting_is_an_error_and_not_a_crash() {
        for depth in [1000, 100_000] {
            assert!(loose_json(&"[".repeat(depth)).is_err());
        }
    }
}
