//! A worksheet as plain text, for an embosser with lines of 40 cells.

use super::{Worksheet, embossing, instructions};

impl Worksheet<'_> {
    pub fn text(&self) -> String {
        let mut puzzles =
            vec![format!("Pawzles: {}", self.name), "Name:".to_owned(), "Date:".to_owned()];
        puzzles.push(instructions(&self.entries));
        let mut key = vec!["The key".to_owned()];
        for (number, entry) in (1..).zip(&self.entries) {
            puzzles.extend([String::new(), format!("Puzzle {number}: {}", entry.class)]);
            puzzles.extend(entry.lines.iter().chain(&entry.notes).cloned());
            puzzles.extend(["For hints:".to_owned(), entry.url.clone()]);
            key.extend([String::new(), format!("Answer {number}")]);
            match &entry.answer {
                Ok(answer) => key.extend_from_slice(&answer.lines),
                Err(reason) => key.push((*reason).to_owned()),
            }
        }
        let page = |paragraphs: Vec<String>| -> String {
            paragraphs
                .iter()
                .flat_map(|text| embossing::lines(text))
                .map(|line| line + "\n")
                .collect()
        };
        // A form feed starts a new page.
        let key = if self.options.has_key { format!("\u{c}{}", page(key)) } else { String::new() };
        page(puzzles) + &key
    }
}
