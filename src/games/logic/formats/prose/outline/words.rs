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
                match self.joint(at) {
                    Part::AndAlso if self.has_two_subjects(at) => {
                        return Ok(self.choose_subject(at));
                    }
                    joint => joint,
                }
            }
            // "Only Ann beat Bo" says more than that she did.
            "only" | "just" => return Err(self.unknown(at..at + 1)),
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
                let meant = self.ask_name(self.text(at..at + 1), &items);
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
            "only" | "just" => {
                let compares = |at| self.phrases.comparison(at, |_| true).is_some();
                let counts = tokens.get(at + 1).is_some_and(|next| next.number.is_some());
                // "The one who only drinks water" is a name.
                let reach = if is_before(tokens, at, "who") { at..at + 3 } else { 0..tokens.len() };
                !has_denial(tokens) && (counts || !reach.into_iter().any(compares))
            }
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

    /// Whether what follows the conjunction at `at` may be about the sentence's subject, or about
    /// a row that a "who" has just described: "Ann is next to Bo, who has the dog, and drinks tea".
    fn has_two_subjects(&self, at: usize) -> bool {
        let tokens = self.tokens();
        let start = self.parts.iter().rposition(|part| *part == Part::And).map_or(0, |and| and + 1);
        let clause = &self.parts[start..];
        let Some(second) =
            clause.iter().position(|it| matches!(it, Part::Compare(_) | Part::Not | Part::Neither))
        else {
            return false;
        };
        if is_at(tokens, at + 1, "he she it they") || clause[0].item().is_none() {
            return false;
        }
        let is_closed = tokens[at].is(",") || self.is_after_comma;
        if clause[second..].contains(&Part::Who) {
            return is_closed;
        }
        let last = self.pieces.iter().rev().skip_while(|it| it.item().is_none()).skip(1);
        let mut lead = last.take_while(|it| matches!(it.role, Role::Word | Role::Modifier));
        !is_closed
            && self.phrases.comparison(at + 1, |_| false).is_none()
            && lead.any(|it| tokens[it.tokens.start].is("who") && it.parts > start + second)
    }

    /// Asks which row the rest of the sentence is about, and returns where that starts.
    fn choose_subject(&mut self, at: usize) -> usize {
        let tokens = self.tokens();
        let clause = self.parts.rsplit(|part| *part == Part::And).next().unwrap_or_default();
        let described = clause.split(|part| *part == Part::Who).next().unwrap_or_default();
        let rows = [clause.first(), described.iter().rfind(|part| part.item().is_some())];
        let rows: Vec<_> = rows.into_iter().flatten().filter_map(Part::item).collect();
        let verb = if self.phrases.comparison(at + 1, |_| false).is_some() { "is " } else { "" };
        let meant =
            self.ask_name(&format!("whoever {verb}{}", self.text(at + 1..tokens.len())), &rows);
        self.parts.pop_if(|last| *last == Part::Comma);
        self.push(Part::And);
        self.parts.push(Part::Item(meant));
        at + 1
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
