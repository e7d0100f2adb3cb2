//! Grids as programs and tables hold them, rewritten in the forms that the games read. Each gives
//! `None` for a text that is not of its kind.

use crate::puzzle::cell::column_letter;

/// The value in a piece of source code: an array or a dictionary as JSON5, or a string's text.
pub fn literal(text: &str) -> Option<String> {
    let code = without_comments(text);
    let opens = |text: &str| text.find(['[', '{', '(', '"', '\'']);
    // A type may have brackets too, as in `int[][] board =`.
    let assigned = code.split_once('=').filter(|(name, _)| !name.contains(['"', '\'']));
    let value = assigned.map_or(code.as_str(), |(_, value)| value);
    let (constructor, mut value) = value.split_at(opens(value)?);
    if assigned.is_none() && constructor.trim().contains(char::is_whitespace) {
        return None;
    } else if value.starts_with("[]") {
        value = &value[value.find('{')?..];
    } else if let Some(quote) = value.chars().next().filter(|first| "\"'".contains(*first)) {
        let (inside, rest) = value.trim_start_matches(quote).split_once(quote)?;
        let is_all = !rest.contains(char::is_alphanumeric);
        return assigned.filter(|_| is_all).map(|_| inside.replace("\\n", "\n"));
    }
    let mut rest = pieces(value);
    let (mut json, mut open, mut word) = (String::new(), Vec::new(), String::new());
    while let Some((piece, is_string)) = rest.next() {
        let letter = piece.chars().next()?;
        if !is_string && (letter.is_alphanumeric() || "_.!".contains(letter)) {
            word.push(letter);
            continue;
        }
        // A word before a bracket is a constructor: `vec![`, `listOf(`, `new int[]{`.
        match std::mem::take(&mut word).as_str() {
            _ if !is_string && "[{(".contains(letter) => {}
            "new" => {}
            "True" => json += "true",
            "False" => json += "false",
            "None" => json += "null",
            word => json += word,
        }
        match letter {
            _ if is_string => json += piece,
            '[' | '{' | '(' => {
                open.push(json.len());
                json.push('[');
            }
            ':' => {
                let start = *open.last()?;
                json.replace_range(start..=start, "{");
                json.push(':');
            }
            ']' | '}' | ')' => {
                let start = open.pop()?;
                json.push(if json[start..].starts_with('{') { '}' } else { ']' });
                if open.is_empty() {
                    // A second value may be a second puzzle.
                    let is_alone = !rest.any(|(piece, _)| piece == "[" || piece == "{");
                    return unwrapped(&json).filter(|_| is_alone);
                }
            }
            _ => json.push(letter),
        }
    }
    None
}

/// `np.array([…])` wraps a grid once more.
fn unwrapped(json: &str) -> Option<String> {
    let value = super::loose_json(json).ok()?;
    let inner = value.as_array().filter(|list| list.len() == 1).map_or(&value, |list| &list[0]);
    (inner.is_array() || inner.is_object()).then(|| inner.to_string())
}

/// Each quoted string whole, and every other character alone; with whether it is a string.
fn pieces(mut code: &str) -> impl Iterator<Item = (&str, bool)> {
    // Once a quotation is left open, so is any like it on that line. For each mark, this is how much
    // code follows that line, which saves searching it again and again.
    let mut unclosed = [usize::MAX; 2];
    std::iter::from_fn(move || {
        let first = code.chars().next()?;
        let mark = "\"'".find(first).filter(|&mark| code.len() <= unclosed[mark]);
        let mut is_escaped = false;
        let closes = |letter: char| {
            let was_escaped = std::mem::replace(&mut is_escaped, letter == '\\');
            is_escaped &= !was_escaped;
            (letter == first && !was_escaped) || letter == '\n'
        };
        let stop = mark.and_then(|_| code[1..].find(closes));
        let end = stop.filter(|&end| code[1 + end..].starts_with(first));
        if let (Some(mark), None) = (mark, end) {
            unclosed[mark] = stop.map_or(0, |stop| code.len() - 1 - stop);
        }
        let (piece, rest) = code.split_at(end.map_or(first.len_utf8(), |end| end + 2));
        code = rest;
        Some((piece, end.is_some()))
    })
}

fn without_comments(code: &str) -> String {
    let (mut kept, mut at, mut comment_end) = (String::new(), 0, 0);
    for (piece, is_string) in pieces(code) {
        let rest = &code[at..];
        if at >= comment_end && !is_string {
            let marks = [("#", "\n", 0), ("//", "\n", 0), ("-- ", "\n", 0), ("/*", "*/", 2)];
            if let Some((_, close, width)) = marks.iter().find(|(open, ..)| rest.starts_with(open))
            {
                comment_end = at + rest.find(close).map_or(rest.len(), |end| end + width);
            }
        }
        kept += if at >= comment_end { piece } else { "" };
        at += piece.len();
    }
    kept
}

/// A table without its line of column names and its row numbers, or whichever of them it has.
pub fn without_headings(text: &str) -> Option<String> {
    let is_gap = |letter: char| letter.is_whitespace() || ",;|:".contains(letter);
    let is_rule = |line: &str| line.chars().all(|letter| is_gap(letter) || "-+=".contains(letter));
    // A spreadsheet may put every cell in quotes.
    let text = text.replace('"', "");
    let mut rows: Vec<&str> = text.split(['\n', '\r']).filter(|line| !is_rule(line)).collect();
    let counts_up = |names: &[&str]| {
        let series: [fn(usize) -> String; 3] = [
            |nth| nth.to_string(),
            |nth| (nth + 1).to_string(),
            |nth| column_letter(nth).to_string(),
        ];
        let follows = |name: &fn(usize) -> String| {
            names.iter().enumerate().all(|(nth, own)| own.eq_ignore_ascii_case(&name(nth)))
        };
        (2..=26).contains(&names.len()) && series.iter().any(follows)
    };
    let column_names = rows.iter().take(4).position(|row| {
        counts_up(&row.split(is_gap).filter(|name| !name.is_empty()).collect::<Vec<_>>())
    });
    // What stands above them is left for the game, which knows a title from a row.
    let mut above: Vec<&str> = rows.drain(..column_names.map_or(0, |at| at + 1)).collect();
    above.pop();
    let parted: Vec<(&str, &str)> = rows
        .iter()
        .map(|row| {
            without_row_word(row.trim_start_matches(is_gap)).split_once(is_gap).unwrap_or_default()
        })
        .collect();
    let names: Vec<&str> = parted.iter().map(|row| row.0).collect();
    // With no column names, a title may stand above the first row.
    let titles = (0..names.len().min(if column_names.is_some() { 1 } else { 3 }))
        .find(|&at| counts_up(&names[at..]));
    let has_row_names = titles.is_some();
    for (row, (_, cells)) in rows.iter_mut().zip(parted).skip(titles.unwrap_or(usize::MAX)) {
        *row = cells;
    }
    (column_names.is_some() || has_row_names).then(|| [above, rows].concat().join("\n"))
}

/// The "1: …" of "Row 1: …" or "R1: …".
fn without_row_word(row: &str) -> &str {
    let bare = ["Row", "row", "ROW", "R", "r"].iter().find_map(|word| row.strip_prefix(word));
    let is_numbered = |bare: &&str| {
        let rest = bare.trim_start_matches(|letter: char| letter.is_ascii_digit());
        rest.len() < bare.len()
            && (rest.starts_with(':') || !row.starts_with("R ") && !row.starts_with("r "))
    };
    bare.map(str::trim_start).filter(is_numbered).unwrap_or(row)
}

/// Rows that stand on one line, each on its own.
pub fn rows_on_lines(text: &str) -> Option<String> {
    let line = Some(text.trim()).filter(|line| !line.contains('\n'))?;
    ["\\n", "|", ";", ",", " "].into_iter().find_map(|gap| {
        let rows: Vec<&str> =
            line.split(gap).map(str::trim).filter(|row| !row.is_empty()).collect();
        (rows.len() > 1).then(|| rows.join("\n"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_is_found_in_the_source_code_of_common_languages() {
        for code in [
            "board = [\n [1, 2],  # it's row 1\n [3, 4],\n]",
            "// Mine.\nint[][] board = new int[][]{ {1, 2}, /* last */ {3, 4} };",
            "const GRID: [[u8; 2]; 2] = [[1, 2], [3, 4]];",
            "let grid = vec![vec![1, 2], vec![3, 4]];",
            "grid := [][]int{{1, 2}, {3, 4}}",
            "val grid = listOf(listOf(1, 2), listOf(3, 4))",
            "np.array([[1, 2], [3, 4]])",
            "((1, 2), (3, 4))",
        ] {
            assert_eq!(literal(code).as_deref(), Some("[[1,2],[3,4]]"), "{code}");
        }
        let dictionary = literal("p = {'wrap': True, 'rows': ['#a', \"b=\"]}").unwrap();
        assert_eq!(dictionary, r##"{"wrap":true,"rows":["#a","b="]}"##);
        assert_eq!(literal("var task = '1,2';").unwrap(), "1,2");
        assert_eq!(["AB\nCD", "(1) Ann", "[1, 2]\n[3, 4]"].map(literal), [None, None, None]);
    }

    #[test]
    fn headings_go_only_if_they_count_up() {
        for table in ["  A B\n1 x y\n2 z x", "| |0|1|\n|-|-|-|\n|0|x y\n|1|z x", "1: x y\n2: z x"] {
            let rows = without_headings(table).unwrap();
            assert_eq!(rows.lines().map(str::trim).collect::<Vec<_>>(), ["x y", "z x"], "{table}");
        }
        let saved = "Mine\r\r\"\",\"A\",\"B\"\r\"1\",\"x\",\"y\"\r\"2\",\"z\",\"x\"";
        assert_eq!(without_headings(saved).unwrap(), "Mine\nx,y\nz,x");
        assert_eq!(without_headings("1 1 2\n3 1 2"), None);
    }
}
