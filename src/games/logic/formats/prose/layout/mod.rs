//! Parts a pasted puzzle into its story, its lists of items and its other sentences.

mod categories;

use std::collections::HashSet;

use categories::{list_on_line, lists_in_story, name_in, table, unwrapped};

use super::lexicon::{ABBREVIATIONS, AUXILIARIES, is_function_word};
use crate::games::logic::formats::lists;
use crate::games::logic::model::item::MAX_SIDE;
use crate::games::logic::model::{Category, key};
use crate::puzzle::words;

/// Far more lists, and items in one, than any puzzle has.
const MOST_LISTED: usize = 40;
const BULLETS: [char; 7] = ['-', '*', '•', '·', '–', '◦', '+'];
const CLUE_HEADINGS: &str =
    "clues|clue|hints|facts|statements|constraints|conditions|rules|the clues";
const OTHER_HEADINGS: &str = "categories|story|puzzle|backstory|question|questions|options";
const ANSWER_HEADINGS: &str = "answer|answers|solution|solutions|answer key";

#[derive(Debug, Default)]
pub struct Layout {
    pub story: Vec<Written>,
    pub lists: Vec<List>,
    pub sentences: Vec<Written>,
    /// The line from which the text gives the answer.
    pub answer_line: Option<usize>,
    pub sections: Vec<Section>,
}

/// A heading such as "Clues" or "Options", which is neither story nor a sentence.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    pub line: usize,
    pub has_clues: bool,
}

#[derive(Clone, Debug)]
pub struct List {
    pub category: Category,
    /// The words that introduce it, from which its name is taken.
    pub heading: String,
}

/// A sentence that may be a clue.
#[derive(Clone, Debug)]
pub struct Written {
    pub text: String,
    /// The number that its author gave it.
    pub number: Option<usize>,
    pub line: usize,
}

#[derive(Debug)]
struct Line<'a> {
    /// Without its bullet, its number or Markdown's marks.
    text: String,
    whole: &'a str,
    number: Option<usize>,
    is_bullet: bool,
    at: usize,
}

enum Block {
    Text(Written, bool),
    /// With the ways to read its items, and what it is if it turns out to be no list.
    List(String, Vec<Vec<String>>, Option<Written>),
    /// A list inside the sentence before it, which counts only if the puzzle has no other like it.
    InStory(String, Vec<String>),
    Clues,
}

impl<'a> Line<'a> {
    fn new(at: usize, whole: &'a str) -> Self {
        let whole = whole.trim();
        let unmarked = whole.replace("**", "").replace("__", "");
        let unmarked: String =
            unmarked.chars().map(|c| if words::is_control(c) { ' ' } else { c }).collect();
        let text = unmarked.trim_start_matches('>').trim_start();
        let bare = text
            .strip_prefix(BULLETS)
            .filter(|rest| rest.starts_with(' ') || text.starts_with('•'));
        let (number, text) = numbered(bare.unwrap_or(text).trim_start());
        let text = if number.is_none() && text.starts_with("# ") || text.starts_with("##") {
            text.trim_start_matches('#')
        } else {
            text
        };
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        Self { text, whole, number, is_bullet: bare.is_some(), at }
    }

    fn written(&self) -> Written {
        Written { text: self.text.replace('`', ""), number: self.number, line: self.at }
    }

    fn word_count(&self) -> usize {
        self.text.split(' ').count()
    }

    fn is_one_of(&self, headings: &str) -> bool {
        let name = key(self.text.trim_matches([':', ' ']));
        headings.split('|').any(|heading| heading == name)
    }

    /// Whether it is marked as the heading of a list.
    fn is_heading(&self) -> bool {
        self.text.ends_with(':')
            || ["::", "# ", "##", "**"].iter().any(|mark| self.whole.starts_with(mark))
    }

    fn section(&self) -> Option<Section> {
        let has_clues = self.is_one_of(CLUE_HEADINGS);
        (has_clues || self.is_one_of(OTHER_HEADINGS))
            .then_some(Section { line: self.at, has_clues })
    }

    fn is_question(&self) -> bool {
        self.text.ends_with('?')
    }

    fn opens_the_answer(&self) -> bool {
        let head = key(self.text.split(':').next().unwrap_or_default());
        let head = head.strip_prefix("the ").unwrap_or(&head);
        ANSWER_HEADINGS.split('|').any(|heading| heading == head)
    }

    fn could_be_item(&self) -> bool {
        let has_verb = self.text.split(' ').skip(1).any(|word| AUXILIARIES.has(word));
        let is_sentence = self.text.ends_with(['.', '?'])
            && (self.word_count() > 3 || has_verb || self.number.is_some());
        !self.text.is_empty()
            && !self.is_heading()
            && !self.text.contains(": ")
            && self.text.matches(", ").count() < 2
            && !is_sentence
            && self.word_count() <= if self.number.is_some() { 2 } else { 6 }
    }
}

/// "3. ", "3) ", "(3) ", "Clue 3: ", "c) ".
pub fn numbered(text: &str) -> (Option<usize>, &str) {
    let bare = text.strip_prefix('(').unwrap_or(text);
    if let [letter @ b'a'..=b'z', b')', b' ', ..] = bare.as_bytes() {
        return (Some(usize::from(letter - b'a') + 1), bare[3..].trim_start());
    }
    let named =
        ["Clue ", "clue ", "CLUE ", "Hint "].iter().find_map(|word| text.strip_prefix(word));
    let rest = named.unwrap_or(text).trim_start_matches(['(', '[', '#']);
    let after = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let number = rest[..rest.len() - after.len()].parse().ok().filter(|&number| number < 1000);
    let marks: &[char] =
        if named.is_some() { &['.', ')', ']', ':', ' '] } else { &['.', ')', ']', ':'] };
    let sentence =
        after.strip_prefix(marks).filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
    match number.zip(sentence) {
        Some((number, sentence)) => {
            let undashed =
                sentence.trim_start().strip_prefix(['-', '–']).filter(|rest| rest.starts_with(' '));
            (Some(number), undashed.unwrap_or(sentence).trim_start())
        }
        None => (None, text),
    }
}

/// "1 Ann has the cat." Such a number could be an item, so it counts only in a run from 1.
fn take_bare_numbers(lines: &mut [Line<'_>]) {
    let mut run = Vec::new();
    for line in lines.iter_mut().filter(|line| line.number.is_none() && line.word_count() > 3) {
        let sentence = line.text.strip_prefix(&format!("{} ", run.len() + 1));
        let sentence = sentence.map(|text| text.trim_start_matches(['-', '–', '—', ' ']));
        if let Some(sentence) = sentence.filter(|text| text.starts_with(char::is_uppercase)) {
            run.push((sentence.to_owned(), line));
        }
    }
    if run.len() > 1 {
        for (number, (sentence, line)) in (1..).zip(run) {
            (line.number, line.text) = (Some(number), sentence);
        }
    }
}

pub fn of(text: &str) -> Result<Layout, String> {
    let text = text.replace("\r\n", "\n");
    let mut lines: Vec<Line<'_>> =
        (1..).zip(text.split(['\n', '\r'])).map(|(at, line)| Line::new(at, line)).collect();
    take_bare_numbers(&mut lines);
    // Before the clues, "Solution" may as well be the name of a category.
    let clue = lines.iter().position(|line| line.number.is_some());
    let follows_clues = |at: usize| match clue {
        Some(clue) => clue <= at,
        None => lines[..at].iter().rfind(|it| !it.text.is_empty()).is_some_and(Line::is_question),
    };
    let answer = (0..lines.len()).find(|&at| lines[at].opens_the_answer() && follows_clues(at));
    // Numbers that run on past such a line are more clues.
    let next = answer
        .and_then(|at| lines[..at].iter().rev().find_map(|line| line.number))
        .map(|last| last + 1);
    let answer = answer
        .filter(|&at| next.is_none() || lines[at..].iter().find_map(|line| line.number) != next);
    lines.truncate(answer.unwrap_or(lines.len()));
    let blocks = with_lists_in_story(blocks(&lines));
    let readings: Vec<_> = (blocks.iter())
        .filter_map(|block| match block {
            Block::List(_, readings, _) => Some(readings.clone()),
            _ => None,
        })
        .collect();
    if readings.len() > MOST_LISTED {
        return Err(format!(
            "A puzzle has at most {MAX_SIDE} categories, but the text has {} lists.",
            readings.len()
        ));
    }
    let agreed = lists::agreed(&readings);
    let usual = agreed
        .iter()
        .map(Vec::len)
        .max_by_key(|&length| agreed.iter().filter(|list| list.len() == length).count());
    let mut listed: HashSet<String> = agreed.iter().flatten().map(|item| key(item)).collect();
    let (mut layout, mut texts, mut agreed) = (Layout::default(), Vec::new(), agreed.into_iter());
    // The story ends at the last list before the clues, or else at the first clue that is marked.
    let (mut story_end, mut has_clues) = (None, false);
    for block in blocks {
        let (written, is_marked) = match block {
            Block::List(heading, _, otherwise) => {
                let items = agreed.next().unwrap_or_default();
                let is_known = |item: &String| {
                    let labels = layout.lists.iter().flat_map(|list| &list.category.items);
                    labels
                        .filter(|label| label.len() > 2)
                        .any(|label| key(item).contains(&key(label)))
                };
                match otherwise.filter(|_| {
                    has_clues
                        || Some(items.len()) != usual
                        || items.iter().filter(|item| is_known(item)).count() > 1
                }) {
                    Some(written) => (written, false),
                    None => {
                        let category = Category { name: name_in(&heading), items };
                        layout.lists.push(List { category, heading });
                        story_end = if has_clues { story_end } else { Some(texts.len()) };
                        continue;
                    }
                }
            }
            Block::InStory(heading, items) => {
                let is_listed = |item: &String| listed.contains(&key(item));
                if !has_clues
                    && usual.is_none_or(|usual| usual == items.len())
                    && !items.iter().any(is_listed)
                {
                    listed.extend(items.iter().map(|item| key(item)));
                    let name = name_in(&format!("the {heading}"));
                    layout.lists.push(List { category: Category { name, items }, heading });
                    story_end = Some(texts.len());
                }
                continue;
            }
            Block::Clues => {
                story_end = if has_clues { story_end } else { Some(texts.len()) };
                has_clues = true;
                continue;
            }
            Block::Text(written, is_marked) => (written, is_marked),
        };
        if is_marked && !has_clues {
            (story_end, has_clues) = (story_end.or(Some(texts.len())), true);
        }
        texts.push(written);
    }
    let others = texts.split_off(story_end.unwrap_or(0));
    let labels: Vec<String> =
        layout.lists.iter().flat_map(|list| list.category.items.clone()).collect();
    layout.answer_line = answer.map(|at| at + 1);
    layout.sections = lines.iter().filter_map(Line::section).collect();
    layout.story = texts.iter().flat_map(|written| sentences(written, &labels)).collect();
    layout.sentences = others.iter().flat_map(|written| sentences(written, &labels)).collect();
    Ok(layout)
}

/// Splits each paragraph that has lists inside it after the sentences that hold them.
fn with_lists_in_story(blocks: Vec<Block>) -> Vec<Block> {
    let split = |block: Block| {
        let (written, least) = match &block {
            Block::Text(written, false) => (written, 1),
            Block::List(_, _, Some(written)) => (written, 2),
            _ => return vec![block],
        };
        let mut parts = Vec::new();
        for sentence in sentences(written, &[]) {
            let lists = lists_in_story(&sentence.text);
            parts.extend([Block::Text(sentence, false)].into_iter().chain(lists));
        }
        if parts.iter().filter(|part| matches!(part, Block::InStory(..))).count() < least {
            vec![block]
        } else {
            parts
        }
    };
    blocks.into_iter().flat_map(split).collect()
}

fn blocks(lines: &[Line<'_>]) -> Vec<Block> {
    let (mut blocks, mut at, mut is_open) = (Vec::new(), 0, false);
    while let Some(line) = lines.get(at) {
        at += 1;
        let follows_gap = at == 1 || lines[at - 2].text.is_empty();
        let was_open = std::mem::take(&mut is_open);
        // A longer list is no puzzle's, and need not be read to its end from each of its lines.
        let items = lines[at..].iter().take(MOST_LISTED).take_while(|line| line.could_be_item());
        let items: Vec<String> = items.map(|line| unwrapped(&line.text).to_owned()).collect();
        let is_bulleted = lines.get(at).is_some_and(|next| next.is_bullet) && !line.is_bullet;
        let is_heading =
            line.is_heading() || (line.word_count() <= 3 && (follows_gap || is_bulleted));
        let section = line.section().filter(|_| !(line.whole.starts_with("::") && items.len() > 1));
        if !line.text.contains(char::is_alphanumeric) {
            continue;
        } else if let Some((columns, height)) = table(&lines[at - 1..]) {
            at += height - 1;
            blocks.extend(columns);
        } else if let Some(section) = section {
            blocks.extend(section.has_clues.then_some(Block::Clues));
        } else if is_heading && items.len() > 1 && line.number.is_none() {
            at += items.len();
            blocks.push(Block::List(
                line.text.trim_matches([':', ' ']).to_owned(),
                vec![items],
                None,
            ));
        } else if let Some(list) = list_on_line(line, lines.get(at), &mut blocks) {
            at += usize::from(line.text.ends_with(':'));
            blocks.push(list);
        } else {
            let is_marked = line.number.is_some() || line.is_bullet;
            match blocks.last_mut() {
                // A line that a narrow column broke.
                Some(Block::Text(last, was_marked))
                    if was_open
                        && !is_marked
                        && (*was_marked
                            || last.text.ends_with(',')
                            || (line.text.starts_with(char::is_lowercase)
                                && !last.text.starts_with(char::is_lowercase))
                            || last.text.rsplit(' ').next().is_some_and(is_function_word)) =>
                {
                    last.text = format!("{} {}", last.text, line.written().text);
                }
                _ => blocks.push(Block::Text(line.written(), is_marked)),
            }
            is_open = !line.text.ends_with(['.', '?', '!', ':']);
        }
    }
    blocks
}

pub fn sentences_of(text: &str) -> impl Iterator<Item = String> + use<> {
    let written = Written { text: text.to_owned(), number: None, line: 1 };
    sentences(&written, &[]).into_iter().map(|sentence| sentence.text)
}

/// Splits at full stops, but for those of abbreviations and labels. Clues may run on in one line.
fn sentences(written: &Written, labels: &[String]) -> Vec<Written> {
    let (mut found, mut number, mut words) = (Vec::new(), written.number, Vec::new());
    let mut rest = written.text.split(' ').peekable();
    while let Some(word) = rest.next() {
        if let (Some(own), "", true) = (numbered(word).0, numbered(word).1, words.is_empty()) {
            number = Some(own);
            continue;
        }
        words.push(word);
        let bare = word.trim_end_matches(['"', '”', ')']);
        let stem =
            bare.trim_end_matches('.').rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or("");
        let is_abbreviation = (stem.len() == 1 && stem.starts_with(char::is_alphabetic))
            || ABBREVIATIONS.has(&stem.to_lowercase())
            || (bare.ends_with(['.', '?', '!'])
                && !stem.starts_with(char::is_numeric)
                && labels.iter().any(|label| label.split(' ').any(|own| own == bare)));
        let ends = rest.peek().is_none_or(|next| {
            let is_numbered = numbered(next) == (Some(number.unwrap_or(0) + 1), "");
            let opens = next.starts_with(char::is_uppercase)
                && (!is_abbreviation || ["The", "Of", "Neither"].contains(next));
            bare.ends_with(['.', '?', '!', ':']) && (is_numbered || (opens && !bare.ends_with(':')))
        });
        if ends {
            found.push(Written { text: words.join(" "), number, line: written.line });
            words.clear();
        }
    }
    found
}
