//! The words of a typed phrase, as tokens of one puzzle.

use crate::games::logic::model::Puzzle;
use crate::games::logic::model::item::{Item, ItemSet, ORDERED, Size};
use crate::games::logic::model::position::Mark;
use crate::games::logic::rules::cell_named;
use crate::puzzle::command::{Lexicon, Misread, Phrase, is_small_word, name_as_word};
use crate::puzzle::words::{self, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Item(Item),
    Cell(Item, Item),
    Category(usize),
    /// Parts the subjects from what is said of them.
    Is,
    Mark(Mark),
    And,
    Or,
    Read,
    Row,
    Column,
    Clues,
    Filler,
}

impl Token {
    pub fn item(&self) -> Option<Item> {
        if let Self::Item(item) = *self { Some(item) } else { None }
    }

    pub fn is_verb(&self) -> bool {
        matches!(self, Self::Is | Self::Mark(_))
    }
}

pub fn items(tokens: &[Token]) -> Vec<Item> {
    tokens.iter().filter_map(Token::item).collect()
}

const KEYWORDS: Lexicon<Token> = Lexicon(&[
    (&["is", "be", "=", "with", "goes", "equals", "matches", "belongs", "likes", "got"], Token::Is),
    (&["yes", "match", "true"], Token::Mark(Mark::Yes)),
    (&["not", "no", "never", "neither", "≠", "false"], Token::Mark(Mark::No)),
    (&["x", "cross", "crossed", "rule", "ruled", "eliminate"], Token::Mark(Mark::No)),
    (&["clear", "cleared", "erase", "blank", "remove", "unmark"], Token::Mark(Mark::Blank)),
    (&["and", "but"], Token::And),
    (&["or", "nor"], Token::Or),
    (&["who", "where", "about", "known", "know", "cell", "grid", "free"], Token::Read),
    (&["left", "open", "options", "possible", "check", "many"], Token::Read),
    (&["row"], Token::Row),
    (&["column", "col"], Token::Column),
    (&["clues", "clue", "mention", "mentions", "mentioning"], Token::Clues),
    (
        &["go", "out", "off", "mark", "marked", "put", "set", "either", "only", "together"],
        Token::Filler,
    ),
]);

pub fn about_order() -> Misread {
    Misread("No mark says where one stands from another. Mark its numbers.".into())
}

/// Every label, and every category's name with its plural.
pub fn names(puzzle: &Puzzle) -> Vec<String> {
    let categories = puzzle.categories().iter();
    let labels = categories.clone().flat_map(|category| category.items.iter().cloned());
    labels.chain(categories.flat_map(|it| [it.name.clone(), format!("{}s", it.name)])).collect()
}

/// The other ways to type an amount: "4 pounds" for "£4", "9.30" for "9:30", "jan" for "january".
fn amounts(label: &str, units: &[String]) -> Vec<Vec<String>> {
    let number = label.trim_matches(|letter: char| !letter.is_ascii_digit());
    let mut numbers = vec![number.to_owned()];
    match number.split_once(':') {
        _ if number.is_empty() => return vec![vec![label.chars().take(3).collect()]],
        Some((hour, minutes)) => {
            numbers.extend([".", " ", ""].map(|joint| format!("{hour}{joint}{minutes}")));
            numbers.extend(match minutes {
                "00" => vec![hour.to_owned()],
                "15" => vec![format!("quarter past {hour}")],
                "30" => vec![format!("half past {hour}"), format!("{hour} thirty")],
                _ => Vec::new(),
            });
        }
        None => {}
    }
    let with_units = |number: &String| {
        let joined = |unit| [" ", ""].map(|joint| format!("{number}{joint}{unit}"));
        units.iter().flat_map(joined).chain([number.clone()]).collect::<Vec<_>>()
    };
    let spellings = numbers.iter().flat_map(with_units);
    spellings.map(|text| text.split(' ').map(str::to_owned).collect()).collect()
}

/// Every run of words that means something in one puzzle. Among runs as long, the first wins.
pub struct Vocabulary {
    size: Size,
    /// Its order runs upwards, so it has a top and a bottom.
    is_upright: bool,
    /// Sorted by their words, so that runs which begin alike lie together.
    runs: Vec<(Vec<String>, Token)>,
    /// Each word of a theme's verbs, with the category of that verb's objects.
    verbs: Vec<(String, usize)>,
}

impl Vocabulary {
    pub fn of(puzzle: &Puzzle) -> Self {
        let (size, mut runs) = (puzzle.size(), Vec::new());
        for category in 0..size.categories {
            let (name, phrases) =
                (name_as_word(puzzle.category_name(category)), puzzle.phrases(category));
            for item in size.category(category).iter() {
                let label = name_as_word(puzzle.label(item));
                let filled = |template: &str| {
                    let words = template.split(' ').filter(|&word| word != "the");
                    let spelled = |word: &str| match word.strip_prefix("{}") {
                        Some("s") => label.clone() + puzzle.ending(item, "s"),
                        // An ordinal is read as its number.
                        Some(_) => label.clone(),
                        None => word.to_owned(),
                    };
                    words.map(spelled).collect()
                };
                let spellings = [
                    vec![label.clone()],
                    vec![name.clone(), label.clone()],
                    vec![label.clone(), name.clone()],
                    filled(&phrases.subject),
                    filled(&phrases.object),
                ];
                runs.extend(spellings.map(|words| (words, Token::Item(item))));
                if let Some(scale) = puzzle.scale().filter(|_| category == ORDERED) {
                    let amounts = amounts(&label, &scale.units).into_iter();
                    runs.extend(amounts.map(|words| (words, Token::Item(item))));
                }
            }
        }
        for category in 0..size.categories {
            let name = puzzle.category_name(category);
            let spellings = [name_as_word(name), name_as_word(&format!("{name}s"))];
            runs.extend(spellings.map(|word| (vec![word], Token::Category(category))));
        }
        runs.extend(KEYWORDS.entries().map(|(word, token)| (vec![word.to_owned()], token)));
        let mut own_verbs = Vec::new();
        for (category, phrases) in (0..size.categories).map(|at| (at, puzzle.phrases(at))) {
            let words = phrases.does.split(' ').chain(phrases.does_not.split(' '));
            own_verbs.extend(words.map(|word| (word.to_owned(), category)));
            let verbs = [&phrases.does, &phrases.does_not].map(|text| (text, Token::Is));
            let nouns = [&phrases.subject, &phrases.object].map(|text| (text, Token::Filler));
            for (text, token) in verbs.into_iter().chain(nouns) {
                let words =
                    text.split(' ').filter(|word| !word.starts_with("{}") && !is_small_word(word));
                runs.extend(words.map(|word| (vec![word.to_owned()], token)));
            }
        }
        runs.sort_by(|(a, _), (b, _)| a.cmp(b));
        Self { size, is_upright: puzzle.order_phrases().after == "above", runs, verbs: own_verbs }
    }

    pub fn is_name(&self, word: &str) -> bool {
        matches!(self.longest_runs(&[word]).first(), Some((_, Token::Item(_) | Token::Category(_))))
    }

    pub fn is_keyword(word: &str) -> bool {
        KEYWORDS.meaning(word).is_some()
    }

    /// The category that a verb such as “drinks” leads to, if only one has that verb.
    pub fn category_of_verb(&self, word: &str) -> Option<usize> {
        const GENERAL: [&str; 7] = ["is", "was", "has", "have", "does", "did", "by"];
        let mut categories = self.verbs.iter().filter(|(verb, _)| verb == word).map(|it| it.1);
        let first = categories.next().filter(|_| !GENERAL.contains(&word))?;
        categories.all(|other| other == first).then_some(first)
    }

    /// How many of `words` go together at their start, and what those mean. A range is its first item.
    pub fn opening(&self, words: &[&str]) -> (usize, Option<Token>) {
        match self.longest_runs(words).first() {
            Some((run, token)) => (run.len(), Some(*token)),
            None => (1, self.unlisted(words[0]).and_then(|tokens| tokens.first().copied())),
        }
    }

    /// An error is a word that is unknown, or a name that several items have.
    pub fn tokens<'a>(&self, mut words: &[&'a str]) -> Result<Vec<Token>, (&'a str, ItemSet)> {
        let (mut tokens, has_nor) = (Vec::new(), words.contains(&"nor") && !self.is_name("nor"));
        while let Some(&word) = words.first() {
            let found = self.longest_runs(words);
            let named: ItemSet = found.iter().filter_map(|(_, token)| token.item()).collect();
            match found.first() {
                _ if named.len() > 1 => return Err((word, named)),
                Some(&(_, token)) => tokens.push(token),
                None => tokens.extend(self.unlisted(word).ok_or((word, ItemSet::EMPTY))?),
            }
            words = &words[found.first().map_or(1, |(run, _)| run.len())..];
        }
        if has_nor && !tokens.contains(&Token::Mark(Mark::No)) {
            tokens.insert(0, Token::Mark(Mark::No));
        }
        tokens.retain(|&token| token != Token::Filler);
        Ok(tokens)
    }

    /// The longest runs that open `words`: one spelling, with each of its meanings.
    fn longest_runs(&self, words: &[&str]) -> &[(Vec<String>, Token)] {
        let (mut alike, mut longest) = (self.runs.as_slice(), &self.runs[..0]);
        for (at, &word) in words.iter().enumerate() {
            // Every run in `alike` is longer than `at` words, and agrees with those so far.
            alike = &alike[alike.partition_point(|(run, _)| run[at].as_str() < word)..];
            alike = &alike[..alike.partition_point(|(run, _)| run[at] == word)];
            let ended;
            (ended, alike) = alike.split_at(alike.partition_point(|(run, _)| run.len() == at + 1));
            if !ended.is_empty() {
                longest = ended;
            }
            if alike.is_empty() {
                break;
            }
        }
        longest
    }

    /// A short name, a range such as `1-3`, or a word that says nothing.
    fn unlisted(&self, word: &str) -> Option<Vec<Token>> {
        let size = self.size;
        if let Some((first, last)) = word.split_once('-') {
            // Items iterate from the ordered category on, so a number is first of all a rank.
            let end = |word| {
                let listed = self.longest_runs(&[word]).first().and_then(|(_, token)| token.item());
                listed.or_else(|| size.item_named(word))
            };
            let (first, last) =
                end(first).zip(end(last)).filter(|(a, b)| a.category() == b.category())?;
            let range = first.min(last)..=first.max(last);
            let between =
                size.category(first.category()).iter().filter(|item| range.contains(item));
            return Some(between.flat_map(|item| [Token::Or, Token::Item(item)]).skip(1).collect());
        }
        Some(match word {
            "last" => vec![Token::Item(Item::new(ORDERED, size.items - 1))],
            "top" if self.is_upright => vec![Token::Item(Item::new(ORDERED, size.items - 1))],
            "bottom" if self.is_upright => vec![Token::Item(Item::new(ORDERED, 0))],
            _ if is_small_word(word) => Vec::new(),
            _ => {
                let cell = cell_named(size, word).map(|(row, column)| Token::Cell(row, column));
                vec![cell.or(size.item_named(word).map(Token::Item))?]
            }
        })
    }

    /// Says what is wrong with a word that `tokens` refused.
    pub fn refusal(
        &self,
        puzzle: &Puzzle,
        phrase: Phrase<'_>,
        (word, namesakes): (&str, ItemSet),
    ) -> Misread {
        let text = quoted(phrase.typed(word));
        if !namesakes.is_empty() {
            let named = |item: Item| {
                format!("{} {}", puzzle.category_name(item.category()), puzzle.label(item))
            };
            let options = words::join(namesakes.iter().map(|item| quoted(&named(item))), "or");
            return Misread(format!("{text} is in more than one category. Say {options}."));
        }
        let labels = self.size.all().iter().map(|item| puzzle.label(item));
        if let Some(whole) =
            labels.clone().find(|label| name_as_word(label).split(' ').any(|w| w == word))
        {
            return Misread(format!("{text} is only part of a name. Did you mean “{whole}”?"));
        }
        if ["above", "below", "before", "after", "ahead", "behind", "beside", "between", "next"]
            .contains(&word)
            && phrase.words.iter().any(|word| self.is_name(word))
        {
            return about_order();
        }
        if word.chars().all(|letter| letter.is_ascii_digit() || letter == '-') {
            let ordered = &puzzle.categories()[ORDERED];
            let choices = words::join(&ordered.items, "or");
            return Misread(format!("{text} is no {} here. Use {choices}.", ordered.name));
        }
        let single =
            self.runs.iter().filter(|(run, _)| run.len() == 1).map(|(run, _)| run[0].as_str());
        let others = ["tick", "summary", "categories", "fewest", "conflicts", "next"];
        Misread::unknown(phrase, word, labels.chain(single).chain(others))
    }
}
