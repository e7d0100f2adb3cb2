//! A word outside any label or phrase: a conjunction, a word that only describes, or one that
//! stops the reading.

use super::{Outline, Part, is_verb};
use crate::games::logic::formats::prose::comparison::Comparison;
use crate::games::logic::formats::prose::lexicon::{
    AUXILIARIES, RELATIVES, SUSPECT, TOPICAL, UNREADABLE,
};
use crate::games::logic::formats::prose::phrases::is_idiom;
use crate::games::logic::formats::prose::tokens::{Form, Token, is_at, is_before, phrase_end};

/// Words that only describe when alone, but together deny or compare.
const DENIALS: &str = "gave up|gives up|turned down|turns down|tied with|lost to|used to";

impl Outline<'_> {
    pub(super) fn word(&mut self, at: usize) -> Result<(), String> {
        let tokens = self.tokens();
        let part = match tokens[at].word.as_str() {
            "not" | "no" if self.parts.last() == Some(&Part::ButNot) => return Ok(()),
            "no" if tokens.get(at + 1).is_some_and(|next| next.has_form(Form::Digits)) => {
                return Ok(());
            }
            // In "the one who has no dog plays chess", the clause may be about only one of several.
            "not" | "no" if self.parts.is_empty() && !tokens[0].is("it no") => {
                return Err(self.unknown(at));
            }
            "not" | "no" => Part::Not,
            "neither" | "nor" if self.has_new_subject(at) => {
                self.parts.pop_if(|last| matches!(last, Part::And | Part::Comma));
                Part::Likewise
            }
            "neither" => Part::Neither,
            "nor" => Part::Nor,
            "either" => Part::Either,
            "or" => Part::Or,
            "and"
                if at > 0
                    && self.is_in_story(at)
                    && tokens[at - 1].is_content()
                    && self.reader.story_has(&tokens[at - 1].word, "and")
                    && self.after_item != at =>
            {
                return Ok(());
            }
            "and" | "but" | "while" | "whereas" | "though" | "although" | "," | ";" => {
                self.joint(at)
            }
            "of" | "between" | "among"
                if at == usize::from(tokens[0].is("out"))
                    && tokens.iter().any(|t| t.is("other")) =>
            {
                Part::Of
            }
            "between" => {
                let directly = "directly immediately right exactly just";
                let back = at - usize::from(is_before(tokens, at, "in"));
                Part::Between(is_before(tokens, back, directly))
            }
            "right" if phrase_end(tokens, at + 1, "between|in between|in the|at the").is_some() => {
                return Ok(());
            }
            "same" => Part::Same,
            "different" | "distinct" | "separate" | "differ" => Part::Different,
            "after" if is_idiom(tokens, at) => return Ok(()),
            _ if self.may_relate(at) => return Err(self.unknown(at)),
            _ => return Ok(()),
        };
        self.push(part);
        Ok(())
    }

    /// "Nor does Bo", but not "nor does she" or "neither is red nor".
    fn has_new_subject(&self, at: usize) -> bool {
        let tokens = self.tokens();
        self.parts.contains(&Part::Not)
            && tokens.get(at + 1).is_some_and(|next| AUXILIARIES.has(&next.word))
            && !is_at(tokens, at + 2, "he she it they his her its their")
    }

    fn joint(&self, at: usize) -> Part {
        let tokens = self.tokens();
        let starts_label = self.sentence.mentions.iter().any(|each| each.tokens.start == at + 1);
        let next = tokens.get(at + 1).filter(|_| !starts_label);
        let opens_predicate = |next: &Token| {
            AUXILIARIES.has(&next.word) || next.is("he she it they also") || is_verb(next)
        };
        let compares =
            || self.after_item > 0 && self.phrases.comparison(at + 1, |_| false).is_some();
        match next {
            Some(next) if next.is("who whose which") && tokens[at].is(",") => Part::Who,
            Some(next) if next.is("not") && !is_at(tokens, at + 2, "necessarily") => Part::ButNot,
            Some(next) if self.after_item > 0 && (opens_predicate(next) || compares()) => {
                Part::AndAlso
            }
            _ if tokens[at].is(",") => Part::Comma,
            _ => Part::And,
        }
    }

    fn may_relate(&self, at: usize) -> bool {
        let (tokens, labels) = (self.tokens(), &self.reader.labels);
        let (token, word) = (&tokens[at], tokens[at].word.as_str());
        let is_of = is_at(tokens, at + 1, "of to");
        let is_direction = match word {
            "left" => is_of || is_before(tokens, at, "the 's his her its their far"),
            "north" | "south" | "east" | "west" | "close" | "far" => {
                is_at(tokens, at + 1, "of from") || (token.is("close") && is_of)
            }
            // "As old as".
            "as" => is_at(tokens, at + 2, "as") || is_at(tokens, at + 1, "many much"),
            "<" | ">" | "≤" | "≥" | "+" | "other" => true,
            "may" | "could" | "should" => {
                !token.is_capitalised
                    && !is_at(tokens, at + 1, "not")
                    && !is_by_a_number(tokens, at)
            }
            "stopped" | "quit" => tokens.get(at + 1).is_some_and(|next| next.word.ends_with("ing")),
            "over" | "under" | "past" => {
                self.reader.order.is_a_row() && self.reader.order.has_word("floor")
            }
            "across" => is_at(tokens, at + 1, "from the"),
            // Outside a row these say where a thing is: "found near Leeds".
            "up" | "down" if tokens[at..].iter().take(4).any(|token| token.is("from")) => {
                self.reader.order.is_a_row()
            }
            "last" if is_at(tokens, at + 1, "name") => return false,
            "next" | "last"
                if is_at(tokens, at + 1, "week month year season weekend summer winter")
                    && !is_before(tokens, at, "the") =>
            {
                return false;
            }
            "near" | "nearby" | "away" => self.reader.order.is_a_row(),
            "middle" | "center" | "centre" | "end" | "ends"
                if !is_before(tokens, at, "the an 1 either") =>
            {
                return false;
            }
            "begins" | "starts" => return is_at(tokens, at + 1, "with"),
            _ => word.starts_with("out") && word.ends_with("ed") && word.len() > 7,
        };
        let is_relative = RELATIVES.has_noun(word) && (is_of || is_before(tokens, at, "'s"));
        // A puzzle may be about each person's child, where a sister would be another of its people.
        let is_theme = token
            .is("mother father son daughter child wife husband boss opponent partner")
            && self.reader.story_speaks_of(word);
        let is_relative = is_relative && !is_theme;
        let is_graded = word.strip_suffix("est").or_else(|| word.strip_suffix("er"));
        let is_graded =
            is_graded.is_some_and(|stem| Comparison::of_word(&format!("{stem}er")).is_some());
        let is_suspect = SUSPECT.has(word) || is_graded;
        is_direction
            || phrase_end(tokens, at, DENIALS).is_some()
            || UNREADABLE.has(word)
            || (TOPICAL.has(word)
                && !labels.is_in_a_name(word)
                && !self.reader.story_speaks_of(word))
            || ((is_relative || is_suspect)
                && !labels.is_in_a_name(word)
                && !(is_suspect && self.is_in_story(at)))
    }
}

/// As the month is in "may 3".
fn is_by_a_number(tokens: &[Token], at: usize) -> bool {
    tokens[at.saturating_sub(1)..].iter().take(3).any(|token| token.number.is_some())
}
