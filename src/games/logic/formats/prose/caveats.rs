//! Which sentences outside the clues may change what the clues mean.

use super::lexicon::*;
use super::scale::{topic_of, unit};
use super::story::Story;
use super::tokens::{Form, Token, is_at, is_before};

/// What a sentence of the story may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caveat {
    /// Any clue may be untrue, or not all that is known.
    Truth,
    /// The row may be anything but a straight line.
    Shape,
    /// The row may be numbered from its other end.
    Direction,
}

impl Story {
    /// A sentence is harmless if all its words are known to be. One with any other word may say
    /// anything of a row, and of the clues too if it bears on them. The sentences that introduce
    /// the cast or lead up to the task may be about anything else.
    pub fn caveats_in(&self, tokens: &[Token], leads_to_task: bool) -> Vec<Caveat> {
        let mut is_plain = vec![false; tokens.len()];
        // "No two have the same pet" is true of every puzzle.
        let is_usual = is_at(tokens, 0, "no") && tokens.iter().any(|it| it.is("same share"));
        for (at, token) in tokens.iter().enumerate() {
            is_plain[at..PLAIN_STORY.end(tokens, at).unwrap_or(at)].fill(true);
            is_plain[at] |=
                token.is("just") && tokens.get(at + 1).is_some_and(|it| is_past(&it.word));
            is_plain[at] |= is_usual && (token.is("no same share") || at == 1);
        }
        let rest = || (0..tokens.len()).filter(|&at| !is_plain[at]);
        let has = |list: &WordList| rest().any(|at| list.end(tokens, at).is_some());
        let is_known = rest().all(|at| self.is_harmless(tokens, at));
        let is_subject = |token: &Token| {
            token.is_content() && (self.is_named(&token.word) || TEXT.has_noun(&token.word))
        };
        let bears = tokens.iter().any(is_subject);
        let is_scene = leads_to_task
            || tokens.iter().any(|it| it.is("several different unique") || self.is_count(it));
        let is_heading = tokens.last().is_some_and(|it| it.is(","));
        let is_doubtful = if has(&QUALIFIERS) {
            bears || !is_scene
        } else {
            !is_known && !is_scene && (bears || is_heading || has(&POINTERS))
        };
        // Those who "sit in a car" are not in one row.
        let is_seated_elsewhere = tokens.windows(4).any(|run| {
            is_form_of(&run[0].word, "sit seat ride")
                && run[1].is("in on at")
                && run[2].is("a an the")
        }) && !tokens.iter().any(|it| ROWS.has_noun(&it.word))
            && !is_plain.contains(&true);
        // "1 is the penthouse".
        let numbers_an_end =
            rest().any(|at| tokens[at].has_form(Form::Digits) && !self.is_harmless(tokens, at));
        let caveats = [
            (Caveat::Truth, is_doubtful || has(&LIES) || has(&TEXT)),
            (Caveat::Shape, !is_known || is_seated_elsewhere || has(&SHAPES)),
            (Caveat::Direction, numbers_an_end || has(&DIRECTIONS)),
        ];
        caveats.into_iter().filter_map(|(caveat, holds)| holds.then_some(caveat)).collect()
    }

    fn is_harmless(&self, tokens: &[Token], at: usize) -> bool {
        let (token, word) = (&tokens[at], tokens[at].word.as_str());
        if let Some(number) = token.number {
            // A small number singles out some of the rows, unless it counts them all or is in a date.
            let mut beside = tokens[at.saturating_sub(1)..].iter().take(3);
            return number.value > self.rows as f64
                || (self.is_count(token)
                    && (is_before(tokens, at, "to through")
                        || tokens.get(at + 1).is_some_and(Token::is_content)))
                || beside.any(|it| it.is_capitalised && month(&it.word).is_some());
        }
        // The first word is capitalised in any case, and before an object it is a verb.
        let is_name =
            token.is_capitalised && (at > 0 || !is_at(tokens, 1, "the each every all them it"));
        let nouns = [&SCENERY, &THINGS, &PEOPLE, &PEERS, &PLACES, &ADJECTIVES, &WHOLES, &MEASURES];
        DIRECTIONS.has_verb(word)
            || !UNREADABLE.has(word)
                && (is_name
                    || is_function_word(word)
                    || is_plain_verb(word)
                    || TASKS.end(tokens, at).is_some()
                    || nouns.iter().any(|list| list.has_verb(word))
                    || self.is_named(word)
                    || self.labels.has(word)
                    || unit(word).is_some()
                    || topic_of(word).is_some())
    }

    /// Whether it is the number of rows.
    pub fn is_count(&self, token: &Token) -> bool {
        token.number.is_some_and(|it| it.value == self.rows as f64 && it.form != Form::Ordinal)
    }
}
