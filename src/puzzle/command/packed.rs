//! A game's question in a form that needs no game, for a notice to carry in a URL.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The longest question names 30 cells, of two bytes each.
const MOST_BYTES: usize = 64;

/// The bytes of a question, padded with zeros. It holds no text of the player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedQuestion([u8; MOST_BYTES]);

impl PackedQuestion {
    /// Returns `None` if the question is too long.
    pub fn of(question: &impl Serialize) -> Option<Self> {
        let mut bytes = [0; MOST_BYTES];
        postcard::to_slice(question, &mut bytes).ok()?;
        Some(Self(bytes))
    }

    /// Reads what `Display` wrote.
    pub fn parse(text: &str) -> Option<Self> {
        let mut bytes = [0; MOST_BYTES];
        URL_SAFE_NO_PAD.decode_slice(text, &mut bytes).ok()?;
        Some(Self(bytes))
    }

    /// Returns `None` if the bytes are no question of this game. The numbers in it may be any.
    pub fn unpack<Q: DeserializeOwned>(self) -> Option<Q> {
        postcard::from_bytes(&self.0).ok()
    }
}

impl fmt::Display for PackedQuestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let padding = self.0[1..].iter().rev().take_while(|&&byte| byte == 0).count();
        f.write_str(&URL_SAFE_NO_PAD.encode(&self.0[..MOST_BYTES - padding]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_survives_its_text_and_damaged_text_is_refused() {
        for question in [(0_u8, vec![]), (3, vec![7, 0, 0]), (1, vec![675_usize; 30])] {
            let text = PackedQuestion::of(&question).unwrap().to_string();
            assert_eq!(PackedQuestion::parse(&text).unwrap().unpack(), Some(question));
        }
        assert_eq!(PackedQuestion::of(&vec![675; 40]), None);
        assert_eq!(PackedQuestion::parse(&"A".repeat(200)), None);
        assert_eq!(PackedQuestion::parse("no base64!"), None);
        assert_eq!(PackedQuestion::parse("_____w").unwrap().unpack::<Vec<usize>>(), None);
    }
}
