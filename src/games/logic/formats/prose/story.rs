//! What a puzzle's story and headings tell the reader: the words that they introduce.

use std::collections::HashSet;

use super::caveats::Caveat;
use super::layout::sentences_of;
use super::lexicon::*;
use super::tokens::{Token, is_at, is_before, tokenise};
use crate::games::logic::model::Category;
use crate::games::logic::model::item::MAX_SIDE;

/// Words, each standing for all its forms.
#[derive(Clone, Default)]
pub struct Stems(HashSet<String>);

impl Stems {
    pub fn add<'a>(&mut self, tokens: impl IntoIterator<Item = &'a Token>) {
        self.0.extend(tokens.into_iter().flat_map(|token| stems(&token.word)));
    }

    pub fn has(&self, word: &str) -> bool {
        !self.0.is_empty() && stems(word).iter().any(|stem| self.0.contains(stem))
    }
}

#[derive(Clone, Default)]
pub struct Story {
    pub rows: usize,
    /// The words of the items.
    pub labels: Stems,
    /// For each category, its name and the words that introduce it: "each *is afraid of* a different pet".
    pub introductions: Vec<Stems>,
    /// For each category, whether a verb is among those words.
    pub has_link: [bool; MAX_SIDE],
    /// For each category, the only verbs that match its items, where to have one is not to match it:
    /// "each *sold* a different item".
    pub sole_verbs: [Option<Stems>; MAX_SIDE],
    /// All its words.
    pub words: Stems,
    /// The words of "Match each miner to his claim".
    pub task: Stems,
    /// Whether it sets such a task.
    pub has_task: bool,
    pub nouns: Stems,
    /// What the task asks the amount of: "how much *honey*".
    pub counted: Stems,
    /// The nouns that take in every row: "five *girls*", "each *runner*".
    pub everyone: Stems,
    /// Whether it may make "the girl" one of only some rows.
    pub has_genders: bool,
    /// Whether the rows are things, so that "the one from Leeds" need not be a person.
    pub has_things: bool,
    pub caveats: Vec<(Caveat, String)>,
    /// Each two words that follow one another in it, or in a category's name.
    pairs: HashSet<[String; 2]>,
}

impl Story {
    /// `headings` has the words that each category was listed under, by its name.
    pub fn new(categories: &[Category], headings: &[(String, String)], text: &str) -> Self {
        let mut story = Self { rows: categories[0].items.len(), ..Self::default() };
        let mut texts = Vec::new();
        for Category { name, items } in categories {
            let heading = headings.iter().find(|(own, _)| own == name).map_or("", |it| &it.1);
            // A long heading can say as much as a story can: "seats, from right to left".
            let longest = if heading.is_empty() { name } else { heading };
            texts.extend((longest.split(' ').count() > 2).then(|| longest.to_owned()));
            let (name, mut words) = (tokenise(name), Stems::default());
            words.add(name.iter().chain(&tokenise(heading)));
            // A category of "sculptors" introduces "sculpted".
            let agents = name.iter().filter_map(|it| {
                ["ers", "ors", "er", "or"].iter().find_map(|end| it.word.strip_suffix(end))
            });
            words.0.extend(
                agents
                    .filter(|verb| verb.len() > 3)
                    .flat_map(|verb| [verb.to_owned(), format!("{verb}e")]),
            );
            story.labels.add(&tokenise(&items.join(", ")));
            story.add_pairs(&name);
            story.introductions.push(words);
            story.limit(
                story.introductions.len() - 1,
                &tokenise(longest).iter().collect::<Vec<_>>(),
                &AVERSIONS,
            );
        }
        let mut task_end = texts.len();
        for sentence in sentences_of(text) {
            let tokens = tokenise(&sentence);
            story.add_pairs(&tokens);
            story.words.add(&tokens);
            story.learn(&tokens);
            texts.push(sentence);
            if let Some(task) = (0..tokens.len()).find_map(|at| TASKS.end(&tokens, at)) {
                story.task.add(tokens[task..].iter().filter(is_mild));
                (story.has_task, task_end) = (true, texts.len());
            }
        }
        for (nth, text) in texts.into_iter().enumerate() {
            let caveats = story.caveats_in(&tokenise(&text), nth < task_end);
            story.caveats.extend(caveats.into_iter().map(|caveat| (caveat, text.clone())));
        }
        story
    }

    /// Whether the word names or introduces a category.
    pub fn is_named(&self, word: &str) -> bool {
        self.introductions.iter().any(|words| words.has(word))
    }

    fn add_pairs(&mut self, tokens: &[Token]) {
        self.pairs.extend(tokens.windows(2).map(|pair| [0, 1].map(|at| pair[at].word.clone())));
    }

    /// Whether it has the word at `at` and the next, which then only set the scene: "gold medals".
    pub fn has_pair(&self, tokens: &[Token], at: usize) -> bool {
        let pair = tokens.get(at..at + 2).filter(|pair| pair[1].is_content());
        pair.is_some_and(|pair| self.pairs.contains(&[0, 1].map(|at| pair[at].word.clone())))
    }

    fn learn(&mut self, tokens: &[Token]) {
        for (at, token) in tokens.iter().enumerate() {
            let run = &tokens[at + 1..];
            let run = &run[..run.iter().take(4).take_while(|token| token.is_content()).count()];
            // The word before an article is a verb.
            let nouns = &run
                [..run.len().saturating_sub(is_at(tokens, at + 1 + run.len(), "a an the").into())];
            let is_all = token.is("each every several") || self.is_count(token);
            if is_all || token.number.is_some() || token.is("the a an of his her its their some 's")
            {
                self.nouns.add(nouns.iter().filter(is_mild));
            }
            if (token.is("many much") && is_before(tokens, at, "how"))
                || (token.is("of")
                    && is_before(tokens, at, "number")
                    && !is_before(tokens, at - 1, "a"))
            {
                self.counted.add(run.first());
            }
            if is_all {
                self.everyone.add(run);
                // Whatever is matched "to" something, and is not named as people are, is a thing.
                let is_matched = token.is("each") && is_at(tokens, at + 1 + run.len(), "to with");
                self.has_things |= (is_matched
                    && run.last().is_some_and(|it| !may_be_person(&it.word)))
                    || run.iter().any(|it| THINGS.has_noun(&it.word));
            }
            self.has_genders |= GENDERS.has_noun(&token.word)
                && !self.everyone.has(&token.word)
                && !self.is_named(&token.word);
            if token.is("different unique") && is_before(tokens, at, "a") {
                let clause = tokens[..at].iter().rev().take(6);
                let verb: Vec<&Token> =
                    clause.take_while(|it| !it.is("each every and , but")).collect();
                let is_named = |words: &Stems| run.iter().any(|noun| words.has(&noun.word));
                let category = self.introductions.iter().position(is_named);
                if let Some(category) = category.filter(|_| !verb.iter().any(|it| it.is("not no")))
                {
                    self.has_link[category] |= verb.iter().any(|it| it.is_content());
                    self.limit(category, &verb, &AVERSIONS);
                    self.limit(category, &verb[..verb.len().min(3)], &VERBS_OF_PARTING);
                    self.introductions[category].add(verb);
                }
            }
            // "The drink that they gave up".
            let subject = at + 1 + usize::from(is_at(tokens, at + 1, "that which"));
            if token.is_content() && is_at(tokens, subject, "they he she each") {
                let verb = tokens[subject + 1..].iter().take(3).take_while(|it| !it.is(", and"));
                let verb: Vec<&Token> = verb.collect();
                if let Some(category) = self.introductions.iter().position(|it| it.has(&token.word))
                {
                    self.limit(category, &verb, &AVERSIONS);
                    self.limit(category, &verb, &VERBS_OF_PARTING);
                }
            }
        }
    }

    /// If one of these words is in the list, only they match the category's items.
    fn limit(&mut self, category: usize, words: &[&Token], list: &WordList) {
        if words.iter().any(|it| list.has_verb(&it.word)) {
            let is_name = |it: &Token| self.is_named(&it.word) && !list.has_verb(&it.word);
            let verbs: Vec<&Token> =
                words.iter().copied().filter(|it| it.is_content() && !is_name(it)).collect();
            self.sole_verbs[category].get_or_insert_default().add(verbs);
        }
    }
}

fn is_mild(token: &&Token) -> bool {
    token.is_content() && !AVERSIONS.has_verb(&token.word)
}

pub fn may_be_person(noun: &str) -> bool {
    PEOPLE.has(noun)
        || PEERS.has(noun)
        || ["er", "or", "ist", "ian", "ant", "ee", "man"].iter().any(|it| noun.ends_with(it))
}
