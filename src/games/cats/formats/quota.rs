//! Finds the number of stars in the text round a pasted grid, or else from its solutions.

use crate::games::cats::model::Puzzle;
use crate::games::cats::model::geometry::MAX_QUOTA;
use crate::games::cats::solver::counter;
use crate::puzzle::budget::Budget;
use crate::puzzle::words;

/// For all the searches that tell how many stars a bare grid has.
const SEARCH_BUDGET: u64 = 100_000_000;

/// Names that the number follows, as in `stars: 2`, with any underscores taken out.
const KEYS: [&str; 10] = [
    "star",
    "stars",
    "starscount",
    "starcount",
    "numstars",
    "nstars",
    "starsperrow",
    "starsperline",
    "starsperunit",
    "starsperregion",
];
/// A number after one of these rates the puzzle, as in “difficulty: 3 stars”.
const RATINGS: [&str; 3] = ["difficulty", "rated", "rating"];
/// A number after one of these may only number it, as in “No. 2 Star Battle”.
const NUMBERINGS: [&str; 6] = ["#", "no", "number", "puzzle", "level", "day"];

/// Whether a key in JSON or source code names the number of stars.
pub fn is_key(key: &str) -> bool {
    KEYS.contains(&key.to_lowercase().replace(['_', '-', ' '], "").as_str())
}

/// What `size_lines` and `titles` say of a board of `size` rows; 1 if they say nothing.
pub fn stated(size: usize, size_lines: &[&str], titles: &[&str]) -> Result<usize, String> {
    let named = titles.iter().flat_map(|title| in_title(size, &tokens(title)));
    // “20 stars” on a 10×10 counts the whole board's.
    let each =
        |count: usize| if count > 0 && count.is_multiple_of(size) { count / size } else { count };
    agreed(named.chain(in_size_lines(size, size_lines)).map(each).collect())
}

/// Whether any of these lines gives a number of stars.
pub fn is_stated(size: usize, headings: &[&str]) -> bool {
    headings.iter().any(|line| !in_title(size, &tokens(line)).is_empty())
        || in_size_lines(size, headings).is_some()
}

/// A grid with many solutions for one cat, and just one for two or three, is that Star Battle board.
pub fn implied(puzzle: Puzzle, warnings: &mut Vec<String>) -> Puzzle {
    let mut budget = Budget::new(SEARCH_BUDGET);
    let mut count = |Puzzle { map, starters, .. }: &Puzzle| {
        counter::solutions(map, *starters, map.board(), 2, &mut budget).count()
    };
    let others: Vec<Puzzle> =
        (2..=MAX_QUOTA).filter_map(|quota| puzzle.clone().with_cats(quota, &[]).ok()).collect();
    if others.is_empty() || count(&puzzle).found < 2 {
        return puzzle;
    }
    // A board with more stars has fewer solutions, and is searched sooner.
    for other in others.into_iter().rev() {
        let (stars, count) = (other.quota(), count(&other));
        if count.is_unique() {
            warnings.push(format!(
                "The grid has many solutions with one cat in each row and exactly one with {stars}, so it \
                 was read as a {stars}-star Star Battle board. For one cat, write “1 star” above it."
            ));
            return other;
        } else if !count.finished && count.found < 2 {
            warnings.push(format!(
                "The grid was read with one cat in each row, as the search with {stars} gave up. \
                 If it has more, write “{stars} stars” or the like above it."
            ));
            break;
        }
    }
    puzzle
}

/// A warning, if one of these headings, which state no number of stars, may be meant to.
pub fn doubt(headings: &[&str]) -> Option<String> {
    const SIGNS: [&str; 7] = ["2", "3", "two", "three", "double", "triple", "★"];
    let is_doubtful = |line: &&&str| {
        let tokens = tokens(line);
        tokens.iter().any(|token| SIGNS.contains(&token.as_str()))
            || tokens.windows(2).any(|pair| is_key(&pair[0]) && pair[1] == ":")
    };
    let line = words::quoted(headings.iter().find(is_doubtful)?.trim());
    Some(format!(
        "{line} was not taken for a number of stars. For two in each row, write “2 stars”."
    ))
}

/// The one number that all of `counts` are; 1 if there is none.
pub fn agreed(mut counts: Vec<usize>) -> Result<usize, String> {
    counts.sort_unstable();
    counts.dedup();
    match counts[..] {
        [] => Ok(1),
        [count] => Ok(count),
        _ => Err(format!(
            "The text gives several numbers of stars: {}.",
            words::short_list(counts, 4)
        )),
    }
}

/// Lower-case words, numbers such as `2` or `10x10`, and the signs `#`, `★` and `:`, which is also `=`.
fn tokens(line: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    // A comment’s sign is not a number’s.
    let line = line.trim_start().trim_start_matches("# ");
    let line = line.to_lowercase().replace('_', "");
    for (at, letter) in line.char_indices() {
        match letter {
            '*' if last.is_ascii_digit() && line[at + 1..].starts_with(char::is_numeric) => {
                spaced.push('x')
            }
            '★' | '☆' | '⭐' => spaced.push_str(" ★ "),
            '*' if last.is_ascii_digit() => spaced.push_str(" ★ "),
            ':' | '=' => spaced.push_str(" : "),
            '#' => spaced.push_str(" # "),
            '×' => spaced.push('x'),
            's' if last.is_ascii_digit() => spaced.push_str(" s"),
            _ => spaced.push(if letter.is_alphanumeric() { letter } else { ' ' }),
        }
        last = letter;
    }
    let spaced = spaced.replace(" x ", "x").replace("stars per ", "starsper");
    spaced.split_whitespace().map(str::to_owned).collect()
}

fn number(token: &str) -> Option<usize> {
    token.parse().ok().or_else(|| words::cardinal(token).filter(|number| (1..=9).contains(number)))
}

/// The numbers of `10x10` or `10`; `None` for a word.
fn dimensions(token: &str) -> Option<Vec<usize>> {
    token.split('x').map(|part| part.parse().ok()).collect()
}

fn in_title(size: usize, tokens: &[String]) -> Vec<usize> {
    let token = |at: usize| tokens.get(at).map_or("", String::as_str);
    let count_at = |at: usize| {
        if let Some(count) = dimensions(token(at)).and_then(|numbers| after_size(size, &numbers)) {
            return Some(count);
        }
        let count = number(token(at))?;
        let has_colon = token(at.wrapping_sub(1)) == ":";
        let back = |steps: usize| token(at.wrapping_sub(steps + usize::from(has_colon)));
        // In “2 stars, 14 clues” the word belongs to the number before it.
        let is_keyed = KEYS.contains(&back(1))
            && (has_colon || number(back(2)).is_none_or(|other| other == size));
        let has_own_number = token(at + 2) == ":" && number(token(at + 3)).is_some()
            || count == size && number(token(at + 2)).is_some();
        let is_count = match (token(at + 1), token(at + 2)) {
            _ if is_keyed => true,
            _ if RATINGS.contains(&back(1)) => false,
            // “7 Star Battle” and “9 cats” are likelier to be names.
            ("star", "battle") | ("cat" | "cats", _) => {
                (2..=3).contains(&count) && !NUMBERINGS.contains(&back(1))
            }
            ("★", _) | ("per", "row" | "line") => true,
            // The New York Times's name for the game.
            ("not", "touch") => count == 2,
            ("star" | "stars", _) => !has_own_number,
            (word, _) => word.starts_with("starsper") && !has_own_number,
        };
        is_count.then_some(count)
    };
    (0..tokens.len()).filter_map(count_at).collect()
}

/// The number that follows the size, which may be given once or twice.
fn after_size(size: usize, numbers: &[usize]) -> Option<usize> {
    match *numbers {
        [rows, count] if rows == size && count != size => Some(count),
        [rows, cols, count] if rows == size && cols == size => Some(count),
        _ => None,
    }
}

/// `8 8 2`, `8x8/2`, or the same numbers on lines of their own.
fn in_size_lines(size: usize, lines: &[&str]) -> Option<usize> {
    let numbers_of = |line: &&str| {
        let tokens = tokens(line).into_iter().filter(|token| token != ":");
        let each = tokens.map(|token| dimensions(&token)).collect::<Option<Vec<_>>>();
        each.map(|each| each.concat())
    };
    let lines: Vec<Vec<usize>> = lines.iter().filter_map(numbers_of).collect();
    lines
        .iter()
        .find_map(|line| after_size(size, line))
        .or_else(|| after_size(size, &lines.concat()))
}
