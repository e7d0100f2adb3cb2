//! Reading pasted and saved puzzles: size, encoding and blank input are checked here, for every game.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Formats, code};
use crate::paths;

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

/// Reads a puzzle in any form that its game accepts, as its link on a Pawzles site, or as its code.
pub fn read<G: Formats>(text: &str) -> Result<G::Puzzle, String> {
    if text.len() > MAX_INPUT_BYTES {
        return Err(too_long());
    }
    let text = unfenced(text.trim_start_matches('\u{feff}'));
    if text.trim().is_empty() {
        return Err("The puzzle is empty.".to_owned());
    }
    match paths::code_in_link(G::SLUG, text.trim()) {
        Some(code) => code::read::<G>(code),
        None => G::parse(text).or_else(|error| code::read::<G>(text.trim()).map_err(|_| error)),
    }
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
