//! The large parts of a board's page. Each carries a hash of its markup, so that a reply to the
//! script can leave out what the script has already.

use std::ops::Range;

use maud::{Markup, PreEscaped, html};
use memchr::memmem::{Finder, find_iter};

use crate::play::Attempt;
use crate::puzzle::short_hash;

/// The elements that are left out one by one, the outer before the inner.
const REPEATED_TAGS: [&str; 3] = ["tr", "td", "li"];
/// Compressed, a smaller part is about a packet, which is not worth drawing it twice to shorten.
const LEAST_TO_SHORTEN: usize = 16 * 1024;

/// What the script's page holds.
#[derive(Clone, Copy)]
pub struct Held<'a> {
    /// Those of its parts, with a dot between.
    pub hashes: &'a str,
    /// The attempt before the action, which is likely to be what they show.
    pub attempt: &'a Attempt,
}

impl Held<'_> {
    fn hash_if_held(self, markup: &Markup) -> Option<String> {
        Some(hash(markup)).filter(|hash| self.hashes.split('.').any(|held| held == hash))
    }
}

/// For the attributes `data-part` and `data-was`, and the content. If the two are equal, the
/// content is all as it was. Otherwise `data-same="7"` stands for that element of the old part.
pub struct Part {
    pub hash: String,
    pub was: Option<String>,
    pub content: Markup,
}

impl Part {
    /// `before` draws the part for another attempt.
    pub fn new(
        content: Markup,
        held: Option<Held<'_>>,
        before: impl FnOnce(&Attempt) -> Markup,
    ) -> Self {
        let hash = hash(&content);
        let Some(held) = held else { return Self { hash, was: None, content } };
        if held.hashes.split('.').any(|held| held == hash) {
            return Self { was: Some(hash.clone()), hash, content: html! {} };
        }
        if content.0.len() < LEAST_TO_SHORTEN {
            return Self { hash, was: None, content };
        }
        let before = before(held.attempt);
        match held.hash_if_held(&before) {
            None => Self { hash, was: None, content },
            was => Self { hash, was, content: PreEscaped(without_repeats(&before.0, &content.0)) },
        }
    }

    /// A part that a move seldom changes, in an element of its own.
    pub fn steady(content: Markup, held: Option<Held<'_>>) -> Markup {
        let part = Self::new(content, held, |_| html! {});
        html! { div data-part=(part.hash) data-was=[part.was] { (part.content) } }
    }
}

fn hash(markup: &Markup) -> String {
    format!("{:x}", short_hash(&markup.0))
}

/// Each `tag` element that holds no other, with its number among all of them. Text is escaped, so
/// every `<` opens a tag.
fn elements(markup: &str, tag: &str) -> Vec<(usize, Range<usize>)> {
    let (open, close) = (format!("<{tag}"), format!("</{tag}>"));
    let is_whole_name = |&start: &usize| markup[start + open.len()..].starts_with([' ', '>']);
    let starts: Vec<usize> = find_iter(markup.as_bytes(), &open).filter(is_whole_name).collect();
    let closing = Finder::new(&close);
    let element = |(number, &start): (usize, &usize)| {
        let next = starts.get(number + 1).copied().unwrap_or(markup.len());
        Some((number, start..start + closing.find(&markup.as_bytes()[start..next])? + close.len()))
    };
    starts.iter().enumerate().filter_map(element).collect()
}

fn without_repeats(before: &str, now: &str) -> String {
    let mut repeats = Vec::new();
    for tag in REPEATED_TAGS {
        for ((number, old), (_, new)) in elements(before, tag).into_iter().zip(elements(now, tag)) {
            if before[old] == now[new.clone()] {
                repeats.push((new, tag, number));
            }
        }
    }
    repeats.sort_by_key(|(range, ..)| range.start);
    let (mut shorter, mut copied) = (String::new(), 0);
    for (range, tag, number) in repeats {
        if range.start >= copied {
            shorter += &now[copied..range.start];
            shorter += &format!("<{tag} data-same=\"{number}\"></{tag}>");
            copied = range.end;
        }
    }
    shorter + &now[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_and_cells_that_are_as_they_were_are_left_out() {
        let table =
            |last| format!("<tr><td>a</td></tr><tr><td id=\"b\">b</td><td>{last}</td></tr>");
        assert_eq!(
            without_repeats(&table("c"), &table("d")),
            r#"<tr data-same="0"></tr><tr><td data-same="1"></td><td>d</td></tr>"#
        );
    }

    #[test]
    fn elements_are_numbered_as_a_browser_does_even_in_a_nested_table() {
        let table = |last| format!("<td><line></line><td>a</td>{last}</td><td>b</td><li>c</li>");
        assert_eq!(
            without_repeats(&table("x"), &table("y")),
            r#"<td><line></line><td data-same="1"></td>y</td><td data-same="2"></td><li data-same="0"></li>"#
        );
    }
}
