//! What a puzzle's story and headings tell the reader: the words that they introduce, and the
//! sentences that may change what the clues mean.

use std::collections::HashSet;

use super::layout::sentences_of;
use super::lexicon::*;
use super::tokens::{Token, is_at, is_before, tokenise};
use crate::games::logic::model::Category;

/// What a sentence of the story may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caveat {
    Truth,
    /// The row may be a circle.
    Shape,
    /// The row may be numbered from its other end.
    Direction,
    /// A lower number may be the better one.
    Merit,
}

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

    pub fn has_aversion(&self) -> bool {
        self.0.iter().any(|stem| AVERSIONS.has(stem))
    }
}

#[derive(Clone, Default)]
pub struct Story {
    /// For each category, its name and the words that introduce it: "each *is afraid of* a different pet".
    pub introductions: Vec<Stems>,
    /// The words of "Match each miner to his claim".
    pub task: Stems,
    pub nouns: Stems,
    /// The nouns that take in every row: "five *girls*", "each *runner*".
    pub everyone: Stems,
    /// Whether it may make "the girl" one of only some rows.
    pub has_genders: bool,
    pub caveats: Vec<(Caveat, String)>,
    /// Each two words that follow one another in it, or in a category's name.
    pairs: HashSet<[String; 2]>,
}

impl Story {
    /// `headings` has the words that each category was listed under, by its name.
    pub fn new(categories: &[Category], headings: &[(String, String)], text: &str) -> Self {
        let mut story = Self::default();
        for Category { name, .. } in categories {
            let heading = headings.iter().find(|(own, _)| own == name).map_or("", |it| &it.1);
            let (name, mut words) = (tokenise(name), Stems::default());
            words.add(name.iter().chain(&tokenise(heading)));
            story.everyone.add(&name);
            story.add_pairs(&name);
            story.introductions.push(words);
        }
        for sentence in sentences_of(text) {
            let tokens = tokenise(&sentence);
            story.add_pairs(&tokens);
            story.learn(&tokens, categories[0].items.len());
            story.caveats.extend(caveats(&tokens).map(|caveat| (caveat, sentence.clone())));
        }
        story
    }

    fn add_pairs(&mut self, tokens: &[Token]) {
        self.pairs.extend(tokens.windows(2).map(|pair| [0, 1].map(|at| pair[at].word.clone())));
    }

    /// Whether it has the word at `at` and the next, which then only set the scene: "gold medals".
    pub fn has_pair(&self, tokens: &[Token], at: usize) -> bool {
        let pair = tokens.get(at..at + 2).filter(|pair| pair[1].is_content());
        pair.is_some_and(|pair| self.pairs.contains(&[0, 1].map(|at| pair[at].word.clone())))
    }

    fn learn(&mut self, tokens: &[Token], rows: usize) {
        let is_mild = |token: &&Token| token.is_content() && !AVERSIONS.has_verb(&token.word);
        let task = (0..tokens.len()).find_map(|at| TASKS.end(tokens, at));
        self.task.add(tokens[task.unwrap_or(tokens.len())..].iter().filter(is_mild));
        for (at, token) in tokens.iter().enumerate() {
            let run = &tokens[at + 1..];
            let run = &run[..run.iter().take(4).take_while(|token| token.is_content()).count()];
            // The word before an article is a verb.
            let nouns = &run
                [..run.len().saturating_sub(is_at(tokens, at + 1 + run.len(), "a an the").into())];
            let is_all = token.is("each every several")
                || token.number.is_some_and(|n| n.value == rows as f64);
            if is_all || token.number.is_some() || token.is("the a an of his her its their some 's")
            {
                self.nouns.add(nouns.iter().filter(is_mild));
            }
            if is_all {
                self.everyone.add(run);
            }
            self.has_genders |= GENDERS.has_noun(&token.word) && !self.everyone.has(&token.word);
            if token.is("different unique") && is_before(tokens, at, "a") {
                let clause = tokens[..at].iter().rev().take(6);
                let verb: Vec<&Token> =
                    clause.take_while(|it| !it.is("each every and , but")).collect();
                let is_named = |words: &&mut Stems| run.iter().any(|noun| words.has(&noun.word));
                if let Some(words) = self.introductions.iter_mut().find(is_named) {
                    words.add(
                        verb.iter().copied().filter(|_| !verb.iter().any(|it| it.is("not no"))),
                    );
                }
            }
        }
    }
}

/// A story can say anything, so this errs on the side of asking.
pub fn caveats(tokens: &[Token]) -> impl Iterator<Item = Caveat> + use<> {
    let mut is_plain = vec![false; tokens.len()];
    for at in 0..tokens.len() {
        is_plain[at..PLAIN_STORY.end(tokens, at).unwrap_or(at)].fill(true);
    }
    let rest = || (0..tokens.len()).filter(|&at| !is_plain[at]);
    let has = |list: &WordList| rest().any(|at| list.end(tokens, at).is_some());
    let says = |words| rest().any(|at| tokens[at].is(words));
    let is_qualified = is_plain.contains(&true)
        && (says("not except none some half")
            || rest().any(|at| tokens[at].is_one() && is_at(tokens, at + 1, "of clue statement")));
    // "Floor 1 is the penthouse" says something of the numbering, whatever it is.
    let is_numbered = |at: usize| {
        PLACES.has(&tokens[at].word) && tokens.get(at + 1).is_some_and(|it| it.number.is_some())
    };
    let of_numbers = rest().any(is_numbered)
        || (says("numbered numbers numbering counted")
            && !is_plain.contains(&true)
            && says("from way other order odd"));
    let of_clues = says("clue clues statement statements")
        && says("is are was were mean means says describe describes refer apply");
    [
        (
            Caveat::Truth,
            has(&LIES) || of_clues || (is_qualified && tokens.iter().any(|it| it.is("true"))),
        ),
        (Caveat::Shape, has(&SHAPES) || of_numbers),
        (Caveat::Direction, has(&DIRECTIONS) || of_numbers || is_qualified),
        (Caveat::Merit, says("lowest lower fewest fewer least less smallest smaller golf")),
    ]
    .into_iter()
    .filter_map(|(caveat, holds)| holds.then_some(caveat))
}
