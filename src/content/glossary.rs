//! The terms that a game's tips define: the entries of its glossary, and then its techniques.

use super::lessons::Text;
use crate::puzzle::Tutor;

struct Entry {
    /// The first is how it is said.
    names: [String; 2],
    meaning: String,
}

fn entries<G: Tutor>() -> impl Iterator<Item = Entry> {
    let page = |slug: &str| Text::load(&format!("{}/tips/{slug}", G::SLUG));
    let entry = |name: &str, other: &str, meaning: &str| Entry {
        names: [name.to_owned(), other.to_owned()],
        meaning: meaning.split_whitespace().collect::<Vec<_>>().join(" "),
    };
    let listed = page("glossary").into_iter().flat_map(|text| text.body.split("\n\n"));
    let terms = listed.filter_map(|paragraph| paragraph.split_once("\n: "));
    let techniques = G::TECHNIQUES.iter().filter_map(move |technique| {
        Some(entry(
            technique.name,
            &technique.slug.replace('-', " "),
            page(technique.slug)?.summary,
        ))
    });
    terms.map(move |(term, meaning)| entry(term, term, meaning)).chain(techniques)
}

/// A term without its case, its articles and its plural.
fn key(term: &str) -> String {
    let lowered = term.to_lowercase();
    let words = lowered.split(' ').filter(|word| !["a", "an", "the"].contains(word));
    let letters: String = words.flat_map(str::chars).filter(|it| it.is_alphanumeric()).collect();
    letters.trim_end_matches("es").trim_end_matches(['s', 'e']).to_owned()
}

pub fn find<G: Tutor>(term: &str) -> Option<usize> {
    entries::<G>().position(|entry| entry.names.iter().any(|name| key(name) == key(term)))
}

/// The entry at a place that `find` gave, as in "Band. One line, or several side by side."
pub fn read<G: Tutor>(at: usize) -> Option<String> {
    entries::<G>().nth(at).map(|Entry { names: [name, _], meaning }| format!("{name}. {meaning}"))
}
