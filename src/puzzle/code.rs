//! Puzzle codes: one version character, then packed numbers in URL-safe base64. A designed
//! board's code goes on with its title and its colours, as in `1QBm…~Sailing-boat~mfaj…`.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::Formats;

/// Longer than the code of any puzzle within the games' limits.
pub const MAX_CODE_LENGTH: usize = 2000;

/// What stands before a code's title, and after it.
pub const SEPARATOR: char = '~';
pub const LONGEST_TITLE: usize = 24;

/// A code without its title and colours. Those do not make another puzzle, so attempts and results
/// are saved under this, and puzzles are compared by it.
pub fn key(code: &str) -> &str {
    code.split_once(SEPARATOR).map_or(code, |(key, _)| key)
}

/// Anyone can write a code, so a title is only a few plain words, and can be no link or markup.
pub fn is_title(text: &str) -> bool {
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(|c| c.is_ascii_alphabetic());
    text.len() <= LONGEST_TITLE && text.split(' ').all(is_word)
}

pub fn title(code: &str) -> Option<String> {
    Some(code.split(SEPARATOR).nth(1)?.replace('-', " ")).filter(|title| is_title(title))
}

pub fn titled(key: &str, title: &str, colours: &str) -> String {
    format!("{key}{SEPARATOR}{}{SEPARATOR}{colours}", title.replace(' ', "-"))
}

/// How many bits hold any number below `bound`.
pub fn bits_for(bound: usize) -> u32 {
    bound.next_power_of_two().trailing_zeros()
}

#[derive(Default)]
pub struct Writer {
    bytes: Vec<u8>,
    written: usize,
}

impl Writer {
    /// Appends the low `bits` of `value`, highest first.
    pub fn put(&mut self, value: usize, bits: u32) {
        debug_assert!(value >> bits == 0);
        for bit in (0..bits).rev() {
            if self.written.is_multiple_of(8) {
                self.bytes.push(0);
            }
            self.bytes[self.written / 8] |= ((value >> bit & 1) as u8) << (7 - self.written % 8);
            self.written += 1;
        }
    }

    pub fn finish(self, version: char) -> String {
        format!("{version}{}", URL_SAFE_NO_PAD.encode(self.bytes))
    }
}

pub struct Reader {
    bytes: Vec<u8>,
    read: usize,
}

impl Reader {
    pub fn open(code: &str, version: char) -> Result<Self, String> {
        let packed = code
            .strip_prefix(version)
            .ok_or("The code does not begin with a version that this site knows.")?;
        let bytes = URL_SAFE_NO_PAD
            .decode(packed)
            .map_err(|_| "The code is cut short or has a stray character.")?;
        Ok(Self { bytes, read: 0 })
    }

    pub fn take(&mut self, bits: u32) -> Result<usize, String> {
        let mut value = 0;
        for _ in 0..bits {
            let byte = self.bytes.get(self.read / 8).ok_or("The code is cut short.")?;
            value = value << 1 | usize::from(byte >> (7 - self.read % 8) & 1);
            self.read += 1;
        }
        Ok(value)
    }
}

/// Reads a code from outside. Only the code that the puzzle itself gives is accepted, so a
/// puzzle has one key and one saved game.
pub fn read<G: Formats>(code: &str) -> Result<G::Puzzle, String> {
    if code.len() > MAX_CODE_LENGTH {
        return Err(format!("The code is longer than {MAX_CODE_LENGTH} characters."));
    }
    let puzzle = G::decode(code)?;
    if G::encode(&puzzle).as_deref() != Some(code) {
        return Err("The code has been altered or has something extra at its end.".to_owned());
    }
    Ok(puzzle)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_come_back_and_a_short_code_is_refused() {
        let mut writer = Writer::default();
        writer.put(5, 3);
        writer.put(1000, bits_for(1001));
        let code = writer.finish('1');
        let mut reader = Reader::open(&code, '1').unwrap();
        assert_eq!((reader.take(3), reader.take(10)), (Ok(5), Ok(1000)));
        assert!(reader.take(4).unwrap_err().contains("cut short"));
        assert!(Reader::open(&code, '2').is_err());
    }
}
