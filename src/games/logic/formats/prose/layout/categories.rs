//! The ways in which a category and its items are written.

use super::{Block, Line, Written, sentences_of};
use crate::games::logic::formats::lists;
use crate::games::logic::formats::prose::lexicon::{
    AUXILIARIES, CREDITS, FILLER, PEOPLE, is_function_word,
};
use crate::games::logic::formats::prose::tokens::tokenise;
use crate::games::logic::model::{MAX_NAME_CHARS, key};

/// A Markdown table with a column for each category, and how many lines it takes.
pub(super) fn table(lines: &[Line<'_>]) -> Option<(Vec<Block>, usize)> {
    let cells = |line: &Line<'_>| -> Vec<String> {
        line.text.trim_matches('|').split('|').map(|cell| cell.trim().to_owned()).collect()
    };
    let [head, rule, rest @ ..] = lines else { return None };
    let is_rule = rule.text.contains("--") && rule.text.chars().all(|mark| "|-: ".contains(mark));
    if !is_rule || !head.text.contains('|') {
        return None;
    }
    let rows: Vec<_> = rest.iter().take_while(|line| line.text.contains('|')).map(cells).collect();
    let column = |(at, name): (usize, String)| {
        let items = rows.iter().map(|row| row.get(at).filter(|item| !item.is_empty()).cloned());
        Some(Block::List(name, vec![items.collect::<Option<_>>()?], None))
    };
    let columns = cells(head).into_iter().enumerate().map(column).collect::<Option<_>>()?;
    // A table with a list in a cell has a row for each category.
    let is_plain = rows.len() > 1 && !rows.iter().flatten().any(|cell| cell.contains(", "));
    is_plain.then_some((columns, rows.len() + 2))
}

/// "Pets: cat, dog and fish", a row of a table, or "The pets are cat, dog and fish."
pub(super) fn list_on_line(
    line: &Line<'_>,
    next: Option<&Line<'_>>,
    blocks: &mut Vec<Block>,
) -> Option<Block> {
    let text = match next.filter(|_| line.text.ends_with(':')) {
        Some(next) if next.number.is_none() && !next.text.contains(": ") => {
            format!("{} {}", line.text, next.text)
        }
        _ if line.whole.contains('\t') && !line.text.contains(": ") => {
            line.whole.replacen('\t', ": ", 1).replace('\t', ";")
        }
        _ => line.text.clone(),
    };
    let unspaced = || text.split_once(':').filter(|(head, _)| head.ends_with(char::is_alphabetic));
    let marked =
        [": ", " = ", " - ", " – "].iter().find_map(|mark| text.split_once(mark)).or_else(unspaced);
    let spoken = || [" are ", " were "].iter().find_map(|verb| text.split_once(verb));
    let (head, rest) =
        marked.or_else(|| spoken().filter(|(head, _)| head.split(' ').count() <= 4))?;
    let rest = rest.trim().trim_start_matches(['[', '{']).trim_end_matches([']', '}']);
    let mut readings = match rest {
        _ if rest.contains('`') => {
            vec![rest.split('`').skip(1).step_by(2).map(str::to_owned).collect()]
        }
        _ if rest.contains([';', '|']) => vec![
            rest.split([';', '|'])
                .map(str::to_owned)
                .filter(|item| !item.trim().is_empty())
                .collect(),
        ],
        _ if rest.contains(" / ") && !rest.contains(", ") => {
            vec![rest.split(" / ").map(str::to_owned).collect()]
        }
        _ => lists::readings(&rest.replace(", or ", ", and ")).ok()?,
    };
    for items in &mut readings {
        lists::drop_full_stop(items);
        items.iter_mut().for_each(|item| *item = unwrapped(item).to_owned());
        if let Some(things) = items.iter().map(|item| thing_in(item)).collect() {
            *items = things;
        }
    }
    let head_words: Vec<&str> = head.split_whitespace().collect();
    let is_name = head_words.len() == 1
        || (head_words.len() <= 3 && !head_words.iter().any(|word| is_function_word(word)));
    // A list that other sentences follow is one inside a story.
    if !line.is_bullet && head_words.len() > 3 && sentences_of(rest).nth(1).is_some() {
        return None;
    }
    let is_sure = marked.is_some() && (is_name || line.is_bullet || rest.contains('`'));
    let is_item = |item: &String| {
        let has_verb = item.split(' ').any(|word| AUXILIARIES.has(word));
        item.split(' ').count() <= if is_sure { 7 } else { 3 } && (is_sure || !has_verb)
    };
    let is_clue = |block: &Block| matches!(block, Block::Text(it, is_marked) if *is_marked || it.text.ends_with('?'));
    let is_note =
        key(head).starts_with("note") || (CREDITS.has(&key(head)) && blocks.iter().any(is_clue));
    readings.retain(|items| items.len() > 1 && items.iter().all(is_item));
    if readings.is_empty() || (line.number.is_some() && !is_sure) || is_note {
        return None;
    }
    let (before, head) = head.rsplit_once(". ").filter(|_| !is_sure).unwrap_or(("", head));
    if !before.is_empty() {
        blocks.push(Block::Text(Written { text: format!("{before}."), ..line.written() }, false));
    }
    let otherwise = Written {
        text: text[text.len().min(before.len() + 2 * usize::from(!before.is_empty()))..].to_owned(),
        ..line.written()
    };
    Some(Block::List(head.trim().to_owned(), readings, (!is_sure).then_some(otherwise)))
}

/// The lists inside a sentence of a story, each with the words that lead up to it: "three children
/// (Ida, Joe and Kim)", "a pet: a cat, a dog or a fish", or "Ida, Joe and Kim each".
pub(super) fn lists_in_story(sentence: &str) -> Vec<Block> {
    let sentence = sentence.trim_end_matches(['.', '!']).replace(" - ", "—").replace(" – ", "—");
    let (mut lists, mut heading) = (Vec::new(), "");
    for part in sentence.split(['(', ')', ':', '—', ';']).map(str::trim) {
        let text = part.strip_prefix("either ").unwrap_or(part).replace(" or ", " and ");
        let items = lists::readings(&text).ok().and_then(|readings| readings.into_iter().next());
        let items: Vec<String> =
            items.iter().flatten().map(|it| thing_in(it).unwrap_or(it.clone())).collect();
        let is_item = |item: &String| {
            item.split(' ').count() <= 3
                && item.split(' ').next().is_some_and(|word| {
                    !word.is_empty() && (word == "the" || !is_function_word(word))
                })
        };
        if !heading.is_empty() && items.len() > 1 && items.iter().all(is_item) {
            let clause = std::mem::take(&mut heading).rsplit([',', '.']).next().unwrap_or_default();
            lists.push(Block::InStory(clause.trim().to_owned(), items));
        } else {
            lists.extend(names_in(part).map(|names| Block::InStory("name".to_owned(), names)));
            heading = part;
        }
    }
    lists
}

/// The first run such as "Ida, Joe and Kim".
fn names_in(text: &str) -> Option<Vec<String>> {
    let words: Vec<&str> = text.split(' ').collect();
    let is_name = |word: &&&str| word.starts_with(char::is_uppercase);
    let and = (2..words.len() - 1)
        .find(|&at| words[at] == "and" && is_name(&&words[at - 1]) && is_name(&&words[at + 1]))?;
    let earlier = words[..and - 1]
        .iter()
        .rev()
        .take_while(|word| is_name(word) && word.ends_with(','))
        .count();
    let names = words[and - 1 - earlier..and].iter().chain([&words[and + 1]]);
    (earlier > 0).then(|| names.map(|name| name.trim_end_matches(',').to_owned()).collect())
}

/// The "parrot" of "a parrot", "one only keeps a parrot" or "one is a parrot lover".
fn thing_in(item: &str) -> Option<String> {
    let said = item.strip_prefix("one ").map(|rest| rest.strip_prefix("only ").unwrap_or(rest));
    let had = said
        .and_then(|rest| rest.split_once(' '))
        .filter(|(verb, _)| verb.ends_with('s') || AUXILIARIES.has(verb))
        .map(|it| it.1);
    let bare = ["a ", "an "].iter().find_map(|article| had.unwrap_or(item).strip_prefix(article));
    let thing = bare.or(had)?;
    let of_person = thing.rsplit_once(' ').filter(|(_, noun)| had.is_some() && PEOPLE.has(noun));
    Some(of_person.map_or(thing, |it| it.0).to_owned())
}

pub(super) fn unwrapped(item: &str) -> &str {
    let item = item.trim().trim_end_matches(',');
    let pairs = [('`', '`'), ('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
    pairs
        .iter()
        .find_map(|&(open, close)| item.strip_prefix(open)?.strip_suffix(close))
        .unwrap_or(item)
}

/// "Each person has a unique type of pet" names "type of pet".
pub(super) fn name_in(heading: &str) -> String {
    let words: Vec<&str> = heading.split([' ', ':']).filter(|word| !word.is_empty()).collect();
    let is_filler = |word: &&str| {
        let word = word.to_lowercase();
        (is_function_word(&word) && word != "of")
            || tokenise(&word).iter().all(|it| it.number.is_some())
            || FILLER.has(&word)
    };
    let is_sentence = words.len() > 3
        || (words.len() > 1
            && (is_filler(&words[0]) || words.iter().any(|word| AUXILIARIES.has(word))));
    let mut runs = words
        .split(is_filler)
        .map(|run| run.strip_prefix(&["of"]).unwrap_or(run))
        .filter(|run| !run.is_empty());
    let run = if words.last().is_some_and(is_filler) { runs.next() } else { runs.next_back() };
    run.filter(|_| is_sentence).unwrap_or(&words).join(" ").chars().take(MAX_NAME_CHARS).collect()
}
