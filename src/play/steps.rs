//! A panel's words in steps, each short enough for the room under a board on a phone.

use super::outcome::{Outcome, Panel};

/// A step holds at most so many characters, unless one sentence has more.
const LONGEST_STEP: usize = 190;

/// The step that a panel shows. The first opens its text, and the last ones are its chain.
#[derive(Default)]
pub struct Step {
    /// It is counted from 0.
    pub number: usize,
    pub count: usize,
    pub text: String,
    /// The link of the chain that it tells, counted from 1.
    pub link: Option<usize>,
}

impl Step {
    /// A number comes from a URL, so one that is too large gives the last step.
    pub fn of(outcome: &Outcome, number: usize) -> Self {
        let (opening, chain) = match &outcome.panel {
            Panel::Explanation(hint) => (&outcome.status, &hint.chain[..]),
            Panel::Applied(hint) => (&hint.reason, &hint.chain[..]),
            Panel::Reply { steps, .. } => (&outcome.status, &steps[..]),
            Panel::Check { .. } => (&outcome.status, &[][..]),
            _ => return Self::default(),
        };
        let texts = (0..).zip([opening].into_iter().chain(chain));
        let steps: Vec<(usize, &str)> = texts
            .flat_map(|(link, text)| pieces(text).into_iter().map(move |piece| (link, piece)))
            .collect();
        let number = number.min(steps.len() - 1);
        let (link, text) = steps[number];
        Self { number, count: steps.len(), text: text.to_owned(), link: (link > 0).then_some(link) }
    }

    pub fn is_short(&self) -> bool {
        self.count <= 1 && self.text.chars().count() <= LONGEST_STEP * 2 / 3
    }
}

/// Cuts a text after whole sentences. There is always a piece, and together they are the text.
fn pieces(text: &str) -> Vec<&str> {
    let stops = [". ", ".” ", "; "].into_iter().flat_map(|stop| text.match_indices(stop));
    let mut ends: Vec<usize> = stops.map(|(at, stop)| at + stop.len()).collect();
    ends.sort_unstable();
    let (mut pieces, mut start, mut last) = (Vec::new(), 0, 0);
    for end in ends.into_iter().chain([text.len()]) {
        if start < last && last < end && text[start..end].chars().count() > LONGEST_STEP {
            pieces.push(&text[start..last]);
            start = last;
        }
        last = end;
    }
    pieces.push(&text[start..]);
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_cut_between_sentences_and_loses_nothing() {
        let sentence = format!("Clue 1 says “{}.” ", "é".repeat(60));
        let text = sentence.repeat(3);
        assert_eq!(pieces(&text), [&sentence.repeat(2), &sentence]);
        assert_eq!(pieces(""), [""]);
        assert_eq!(pieces(&"a".repeat(500)).len(), 1);
    }
}
