//! Parts a pasted puzzle into its story, its lists of items and its other sentences.

mod categories;

use categories::{list_on_line, name_in, table, unwrapped};

use super::lexicon::{ABBREVIATIONS, AUXILIARIES, is_function_word};
use crate::games::logic::formats::lists;
use crate::games::logic::model::{Category, key};
use crate::puzzle::words;

const BULLETS: [char; 7] = ['-', '*', '•', '·', '–', '◦', '+'];
const SECTIONS: [&str; 16] = [
    "clues",
    "clue",
    "hints",
    "facts",
    "statements",
    "constraints",
    "conditions",
    "rules",
    "the clues",
    "categories",
    "story",
    "puzzle",
    "backstory",
    "question",
    "questions",
    "options",
];

#[derive(Debug, Default)]
pub struct Layout {
    pub story: String,
    pub lists: Vec<List>,
    pub sentences: Vec<Written>,
    /// The line from which the text gives the answer.
    pub answer_line: Option<usize>,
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

    fn section(&self) -> Option<usize> {
        let name = key(self.text.trim_matches([':', ' ']));
        SECTIONS.iter().position(|section| *section == name)
    }

    /// Whether it is marked as the heading of a list.
    fn is_heading(&self) -> bool {
        self.text.ends_with(':')
            || ["::", "# ", "##", "**"].iter().any(|mark| self.whole.starts_with(mark))
    }

    fn opens_the_answer(&self) -> bool {
        let head = key(self.text.split(':').next().unwrap_or_default());
        ["answer", "solution", "the answer", "the solution"].contains(&head.as_str())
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

pub fn of(text: &str) -> Layout {
    let text = text.replace("\r\n", "\n");
    let mut lines: Vec<Line<'_>> =
        (1..).zip(text.split(['\n', '\r'])).map(|(at, line)| Line::new(at, line)).collect();
    take_bare_numbers(&mut lines);
    // Before the clues, "Solution" may as well be the name of a category.
    let clue = lines.iter().position(|line| line.number.is_some());
    let clue = clue.or_else(|| lines.iter().position(|line| line.text.ends_with('?')));
    let answer = clue.and_then(|clue| (clue..lines.len()).find(|&at| lines[at].opens_the_answer()));
    lines.truncate(answer.unwrap_or(lines.len()));
    let blocks = blocks(&lines);
    let readings: Vec<_> = (blocks.iter())
        .filter_map(|block| match block {
            Block::List(_, readings, _) => Some(readings.clone()),
            _ => None,
        })
        .collect();
    let agreed = lists::agreed(&readings);
    let usual = agreed
        .iter()
        .map(Vec::len)
        .max_by_key(|&length| agreed.iter().filter(|list| list.len() == length).count());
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
    layout.story = texts.iter().map(|written| written.text.as_str()).collect::<Vec<_>>().join(" ");
    let labels: Vec<String> =
        layout.lists.iter().flat_map(|list| list.category.items.clone()).collect();
    layout.answer_line = answer.map(|at| at + 1);
    layout.sentences = others.iter().flat_map(|written| sentences(written, &labels)).collect();
    layout
}

fn blocks(lines: &[Line<'_>]) -> Vec<Block> {
    let (mut blocks, mut at, mut is_open) = (Vec::new(), 0, false);
    while let Some(line) = lines.get(at) {
        at += 1;
        let follows_gap = at == 1 || lines[at - 2].text.is_empty();
        let was_open = std::mem::take(&mut is_open);
        let items = lines[at..].iter().take_while(|line| line.could_be_item());
        let items: Vec<String> = items.map(|line| unwrapped(&line.text).to_owned()).collect();
        let is_bulleted = lines.get(at).is_some_and(|next| next.is_bullet) && !line.is_bullet;
        let is_heading =
            line.is_heading() || (line.word_count() <= 3 && (follows_gap || is_bulleted));
        let is_section =
            line.section().is_some() && !(line.whole.starts_with("::") && items.len() > 1);
        if !line.text.contains(char::is_alphanumeric) {
            continue;
        } else if let Some((columns, height)) = table(&lines[at - 1..]) {
            at += height - 1;
            blocks.extend(columns);
        } else if is_section {
            blocks.extend(line.section().filter(|&nth| nth < 9).map(|_| Block::Clues));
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

/// Splits at full stops, but for those of abbreviations and labels. Clues may run on in one line.
pub fn sentences(written: &Written, labels: &[String]) -> Vec<Written> {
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
            || (!stem.starts_with(char::is_numeric)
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
