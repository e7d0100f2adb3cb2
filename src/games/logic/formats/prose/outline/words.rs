//! A word outside any label or phrase: a conjunction, a pronoun, or one that `plain` must account for.

use super::{Outline, Part, Role, is_verb};
use crate::games::logic::formats::prose::labels::Likeness;
use crate::games::logic::formats::prose::lexicon::{ADVERBS, AUXILIARIES, TITLES};
use crate::games::logic::formats::prose::tokens::{Form, Token, is_at, is_before, phrase_end};

impl Outline<'_> {
    /// Returns the end of what it has read.
    pub(super) fn word(&mut self, at: usize) -> Result<usize, String> {
        let tokens = self.tokens();
        let directly = phrase_end(tokens, at, "directly|immediately|right|exactly|just");
        if let Some(end) =
            phrase_end(tokens, directly.unwrap_or(at), "between|in between").filter(|_| at > 0)
        {
            self.push(Part::Between(directly.is_some()));
            return Ok(end);
        } else if let Some(end) = ADVERBS
            .end(tokens, at)
            .filter(|_| self.is_idle(at))
            .or(directly.filter(|&end| phrase_end(tokens, end, "in the|at the").is_some()))
        {
            return Ok(end);
        }
        let part = match tokens[at].word.as_str() {
            _ if self.is_title(at) => return Ok(at + 1),
            "not" | "no" if self.parts.last() == Some(&Part::ButNot) => return Ok(at + 1),
            "no" if tokens.get(at + 1).is_some_and(|next| next.has_form(Form::Digits)) => {
                return Ok(at + 1);
            }
            // In "the one who has no dog plays chess", the clause may be about only one of several.
            "not" | "no" if self.parts.is_empty() && !tokens[0].is("it no") => {
                return Err(self.unknown(at..at + 1));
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
            "and" | "but" | "while" | "whereas" | "though" | "although" | "," | ";" => {
                self.joint(at)
            }
            "of" | "between" | "among"
                if at == usize::from(tokens[0].is("out"))
                    && tokens.iter().any(|t| t.is("other")) =>
            {
                Part::Of
            }
            "out" if at == 0 && is_at(tokens, 1, "of") => return Ok(1),
            // Two people may well be on the same team.
            "same" if tokens.get(at + 1).is_none_or(|noun| self.names_one_row(noun)) => Part::Same,
            "same" => return Err(self.unknown(at..at + 2)),
            // "A different dog" is still a dog.
            "different" if self.phrases.is_in_label.get(at + 1) == Some(&true) => {
                return Err(self.unknown(at..at + 2));
            }
            "different" | "distinct" | "separate" | "differ" => Part::Different,
            "he" | "she" | "it" | "they" | "his" | "her" | "its" | "their"
                if self.is_unclear(at) =>
            {
                let items: Vec<_> = self.parts.iter().filter_map(Part::item).collect();
                let meant = self.ask_name(at..at + 1, &items);
                self.parts.pop();
                self.parts.extend([Part::And, Part::Item(meant)]);
                self.role = Role::Word;
                return Ok(at + 1);
            }
            _ => {
                self.role = Role::Word;
                return Ok(at + 1);
            }
        };
        self.push(part);
        Ok(at + 1)
    }

    /// Whether an adverb changes nothing. "Not only" denies nothing, and "originally had" may be past.
    fn is_idle(&self, at: usize) -> bool {
        let tokens = self.tokens();
        let has_denial = |run: &[Token]| run.iter().any(|it| it.is("not no neither"));
        match tokens[at].word.as_str() {
            "only" | "just" => !has_denial(tokens),
            "both" | "all" | "exactly" | "definitely" | "certainly" => !has_denial(&tokens[..at]),
            "originally" => is_at(tokens, at + 1, "from") || is_before(tokens, at, "was were"),
            word => word != "sometimes",
        }
    }

    /// Whether the word is a title before a whole label, as "Dr." is where the doctor is "Garza".
    fn is_title(&self, at: usize) -> bool {
        let (title, mut mentions) = (&self.tokens()[at], self.sentence.mentions.iter());
        let name = mentions.find(|it| it.tokens.start == at + 1 && it.likeness == Likeness::Exact);
        self.reader.story.has_task
            && title.is_capitalised
            && TITLES.has(&title.word)
            && name.is_some_and(|it| self.tokens()[it.tokens.start].is_capitalised)
    }

    fn names_one_row(&self, noun: &Token) -> bool {
        !noun.is_content()
            || noun.is("person people")
            || self.reader.story.everyone.has(&noun.word)
            || self.reader.labels.is_in_a_name(&noun.word)
    }

    /// Whether the pronoun at `at` opens a clause, after one that names two rows.
    fn is_unclear(&self, at: usize) -> bool {
        let [
            Part::Item(_) | Part::Neither | Part::Either,
            middle @ ..,
            Part::AndAlso | Part::And | Part::Comma,
        ] = &self.parts[..]
        else {
            return false;
        };
        is_before(self.tokens(), at, "and but while whereas though although , ;")
            && middle.iter().any(|part| part.item().is_none())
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
}
