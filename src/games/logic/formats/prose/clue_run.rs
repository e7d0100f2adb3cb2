//! Finds where a text's clues stop. What comes after a later heading or a question may be options,
//! answers or another puzzle.

use super::aside::{sets_the_scene, singled_out};
use super::caveats::Caveat;
use super::labels::Labels;
use super::layout::{Section, Written};
use super::lexicon::TEXT;
use super::story::Story;
use super::tokens::tokenise;

#[derive(Default)]
pub struct ClueRun {
    /// The line of the last clue, and its number while the next may still follow it.
    last: Option<(usize, Option<usize>)>,
    /// The line of the last heading or question since then.
    break_line: Option<usize>,
}

impl ClueRun {
    /// Notes a sentence that is no clue, since it may end them.
    pub fn pass(&mut self, written: &Written, story: &Story) {
        let text = &written.text;
        let tokens = tokenise(text);
        // "Use these clues" leads to more of them, but "Last week's clues" may not.
        let leads_to_clues = tokens.iter().all(|it| it.is("also and , :"))
            || (tokens.iter().any(|it| TEXT.has_noun(&it.word))
                && !story.caveats_in(&tokens, false).contains(&Caveat::Truth));
        let is_heading = text.ends_with(':') || !sets_the_scene(text);
        if text.ends_with('?') || (is_heading && !leads_to_clues) {
            self.break_line = Some(written.line);
        }
    }

    /// Notes a sentence that looks like a clue, and returns whether it goes on from those before it.
    pub fn takes(&mut self, written: &Written, sections: &[Section], labels: &Labels) -> bool {
        // "Ida, Joe and Kim are friends" comes before the clues, and does not start them.
        let tokens = tokenise(&written.text);
        let is_of_all = || singled_out(&tokens, &labels.mentions(&tokens), labels.size.items) == 0;
        if self.last.is_none() && written.number.is_none() && is_of_all() {
            return true;
        }
        let is_next = self.last.is_none_or(|(line, number)| {
            let since = self.break_line.unwrap_or(line);
            let section = sections.iter().rfind(|it| (since..written.line).contains(&it.line));
            let is_unbroken = section.map_or(self.break_line.is_none(), |it| it.has_clues);
            is_unbroken || number.is_some_and(|last| written.number == Some(last + 1))
        });
        if is_next {
            *self = Self { last: Some((written.line, written.number)), break_line: None };
        } else if let Some((_, number)) = &mut self.last {
            // The second of the options is no clue 2.
            *number = None;
        }
        is_next
    }
}
