//! A category's items on one line. "A, B and C" and "$1,000, $2,000" can be read in more than one
//! way, and the way meant is the one that gives every category as many items.

/// Words parted by commas, each bare or in quotation marks.
pub fn read(text: &str) -> Result<Vec<String>, String> {
    Ok(split(text, false)?.into_iter().map(|(word, _)| word).collect())
}

/// Each word, with whether it was in quotation marks.
fn split(text: &str, has_thousands: bool) -> Result<Vec<(String, bool)>, String> {
    let (mut list, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let (mut word, is_quoted) = (String::new(), rest.starts_with('"'));
        while let Some(inside) = rest.strip_prefix('"') {
            let (part, after) =
                inside.split_once('"').ok_or("opens a quotation that it does not close")?;
            word += part;
            word.extend(after.starts_with('"').then_some('"'));
            rest = after;
        }
        let mut commas = rest.match_indices(',').map(|(at, _)| at);
        let end = commas.find(|&at| !(has_thousands && is_in_number(rest, at)));
        let (bare, after) = end.map_or((rest, ""), |at| (&rest[..at], &rest[at + 1..]));
        list.push((word + bare.trim_end(), is_quoted));
        rest = after.trim_start();
    }
    Ok(list)
}

fn is_in_number(text: &str, comma: usize) -> bool {
    text[..comma].ends_with(|last: char| last.is_ascii_digit())
        && text[comma + 1..].bytes().take(4).take_while(u8::is_ascii_digit).count() == 3
}

/// The ways to read a list, the likeliest first.
pub fn readings(text: &str) -> Result<Vec<Vec<String>>, String> {
    let mut readings = Vec::new();
    // "101,102,103" is three rooms.
    let is_spaced = text.contains(", ") || text.contains(" and ") || text.contains(['$', '£', '€']);
    for has_thousands in [true, false].into_iter().filter(|&has| is_spaced || !has) {
        let list = split(text, has_thousands)?;
        let words: Vec<String> = list.iter().map(|(word, _)| word.clone()).collect();
        if let Some(((last, false), most)) =
            list.split_last().zip(words.split_last()).map(|(a, b)| (a.0, b.1))
        {
            let after_comma = last.strip_prefix("and ").filter(|_| !most.is_empty());
            let ending = after_comma
                .map(|last| vec![last])
                .or_else(|| Some(<[&str; 2]>::from(last.split_once(" and ")?).to_vec()));
            let ending =
                ending.map(|ending| ending.iter().map(|word| word.trim().to_owned()).collect());
            readings.extend(ending.map(|ending: Vec<String>| [most, &ending].concat()));
        }
        readings.push(words);
    }
    Ok(readings)
}

/// Takes off the full stop that ends a list, unless the other items have one too or it ends a name.
pub fn drop_full_stop(items: &mut [String]) {
    let has_stops = items.iter().all(|item| item.ends_with('.'));
    let Some(last) = items.last_mut() else { return };
    let is_initial = |word: &str| {
        word.chars().rev().nth(2) == Some('.')
            && word.chars().rev().nth(1).is_some_and(char::is_alphabetic)
    };
    let is_own = is_initial(last)
        || [" Inc.", " Ltd.", " Co.", " Jr.", " Sr."].iter().any(|end| last.ends_with(end));
    if last.ends_with("..") || (last.ends_with('.') && !has_stops && !is_own) {
        last.pop();
    }
}

/// For each list, the reading with the length that most of them can have; or else its likeliest.
pub fn agreed(lists: &[Vec<Vec<String>>]) -> Vec<Vec<String>> {
    let support = |length: usize| {
        lists.iter().filter(|readings| readings.iter().any(|list| list.len() == length)).count()
    };
    // Past a few lists there is no puzzle, and the search need not be complete.
    let lengths = lists.iter().take(16).flatten().map(Vec::len);
    let length = lengths.min_by_key(|&length| std::cmp::Reverse(support(length)));
    let choose = |readings: &Vec<Vec<String>>| {
        let fitting = readings.iter().find(|list| Some(list.len()) == length);
        fitting.or(readings.first()).cloned().unwrap_or_default()
    };
    lists.iter().map(choose).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_read_so_that_the_categories_are_even() {
        for (lines, expected) in [
            (["1, 2 and 3", "Ann, Bo, and Cy"], "1|2|3 Ann|Bo|Cy"),
            (["$1,000, $2,000", "a, b"], "$1,000|$2,000 a|b"),
            (["101,102,103", "a, b, c"], "101|102|103 a|b|c"),
            (["100,200, 300", "a, b, c"], "100|200|300 a|b|c"),
            (["pie, fish and chips", "a, b"], "pie|fish and chips a|b"),
            (["a, \"b and c\"", "d, \"e and f\""], "a|b and c d|e and f"),
        ] {
            let lists = agreed(&lines.map(|line| readings(line).unwrap()));
            assert_eq!(
                lists.iter().map(|list| list.join("|")).collect::<Vec<_>>().join(" "),
                expected
            );
        }
    }
}
