//! Joins and minifies the script and the stylesheets, so that building needs no Node.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use cssparser::{ParseError, ParserInput, Token};
use oxc::allocator::Allocator;
use oxc::codegen::{Codegen, CodegenOptions};
use oxc::mangler::Mangler;
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    // These folders are embedded whole, which the compiler cannot tell by itself.
    println!("cargo::rerun-if-changed=content");
    println!("cargo::rerun-if-changed=static");

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("play.js"), script("main.js")?)?;
    fs::write(out.join("editor.js"), script("editor.js")?)?;
    fs::write(out.join("extras.js"), script("extras.js")?)?;
    write_stylesheets(&out.join("css"))
}

/// Writes site.css, worksheet.css, board-GAME.css and editor-GAME.css, as index.css says.
fn write_stylesheets(out: &Path) -> Result<()> {
    let folder = Path::new("static/css");
    let index = fs::read_to_string(folder.join("index.css"))?;
    let imports =
        index.lines().filter_map(|line| line.strip_prefix("@import \"")?.strip_suffix("\";"));
    let mut parts: Vec<PathBuf> = imports.map(|name| folder.join(name)).collect();
    for group in ["components", "board", "pages"] {
        let files = files_in(folder.join(group), "css")?;
        if let Some(unused) = files.iter().find(|path| !parts.contains(path)) {
            return Err(format!("index.css does not import {}", unused.display()).into());
        }
    }
    for group in ["games", "editor", "worksheet"] {
        parts.extend(files_in(folder.join(group), "css")?);
    }
    parts.push(folder.join("print.css"));

    fs::create_dir_all(out)?;
    let write = |name: String, left_out: &[&str], game: Option<&str>| -> Result<()> {
        let is_needed = |path: &&PathBuf| {
            let is_of_another = game_of(path).zip(game).is_some_and(|(own, game)| own != game);
            !is_of_another && !left_out.iter().any(|group| path.starts_with(folder.join(group)))
        };
        Ok(fs::write(out.join(name), stylesheet(parts.iter().filter(is_needed))?)?)
    };
    write("site.css".to_owned(), &["board", "editor", "worksheet"], None)?;
    write("worksheet.css".to_owned(), &["board", "editor", "games"], None)?;
    for game in parts.iter().filter_map(|path| game_of(path)).collect::<BTreeSet<_>>() {
        write(format!("board-{game}.css"), &["pages", "editor", "worksheet"], Some(game))?;
        write(format!("editor-{game}.css"), &["board", "worksheet"], Some(game))?;
    }
    Ok(())
}

/// A game's files are GAME.css and GAME-PART.css.
fn game_of(path: &Path) -> Option<&str> {
    path.strip_prefix("static/css/games").ok()?.to_str()?.split(['-', '.']).next()
}

fn stylesheet<'a>(parts: impl Iterator<Item = &'a PathBuf>) -> Result<String> {
    let joined = parts.map(fs::read_to_string).collect::<std::io::Result<String>>()?;
    let mut minified = String::new();
    minify_css(&mut cssparser::Parser::new(&mut ParserInput::new(&joined)), &mut minified);
    Ok(minified)
}

/// Copies the tokens as they are written, less comments and the spaces that can never matter. It
/// merges and rewrites nothing, so a fallback for an older browser stays.
fn minify_css(parser: &mut cssparser::Parser<'_, '_>, out: &mut String) {
    loop {
        let start = parser.position();
        let Ok(token) = parser.next_including_whitespace_and_comments().cloned() else { return };
        match token {
            Token::Comment(_) => continue,
            Token::WhiteSpace(_) => {
                if !out.is_empty() && !out.ends_with([' ', '{', '}', '(', ';', ':', ',']) {
                    out.push(' ');
                }
                continue;
            }
            Token::CurlyBracketBlock => out.truncate(out.trim_end().len()),
            _ => {}
        }
        out.push_str(parser.slice_from(start));
        let closer = match token {
            Token::CurlyBracketBlock => '}',
            Token::SquareBracketBlock => ']',
            Token::ParenthesisBlock | Token::Function(_) => ')',
            _ => continue,
        };
        let copied = parser.parse_nested_block(|block| {
            minify_css(block, out);
            Ok::<(), ParseError<'_, ()>>(())
        });
        copied.expect("the block was read to its end");
        out.truncate(out.trim_end_matches([' ', ';']).len());
        out.push(closer);
    }
}

/// A module and all that it imports, in one scope. It starts the others, so it comes last.
fn script(entry: &str) -> Result<String> {
    let (mut modules, mut wanted) = (BTreeMap::new(), vec![entry.to_owned()]);
    while let Some(name) = wanted.pop() {
        if let Entry::Vacant(slot) = modules.entry((name == entry, name.clone())) {
            let module = slot.insert(fs::read_to_string(Path::new("static/js").join(name))?);
            let imported =
                |line: &str| Some(line.split_once(" from \"./")?.1.strip_suffix("\";")?.to_owned());
            wanted.extend(module.lines().filter_map(imported));
        }
    }
    let joined: String =
        modules.values().map(|module| without_imports_and_exports(module)).collect();
    minify_script(&joined)
}

/// Drops comments and white space, and shortens names. It rewrites no syntax, so the result runs in
/// every browser that the source does.
fn minify_script(source: &str) -> Result<String> {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, source, SourceType::mjs()).parse();
    let checked = SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program);
    if let Some(error) = parsed.diagnostics.iter().chain(checked.diagnostics.iter()).next() {
        return Err(format!("static/js, joined: {error}").into());
    }
    let short_names = Mangler::new().build(&parsed.program).scoping;
    let printer = Codegen::new().with_options(CodegenOptions::minify());
    Ok(printer.with_scoping(Some(short_names)).build(&parsed.program).code)
}

/// The linter allows only the forms that this handles: plain named imports, and `export` before a
/// declaration.
fn without_imports_and_exports(module: &str) -> String {
    let mut code = String::new();
    let mut is_in_import = false;
    for line in module.lines() {
        if is_in_import || line.starts_with("import ") {
            is_in_import = !line.ends_with(';');
        } else {
            code += line.strip_prefix("export ").unwrap_or(line);
            code += "\n";
        }
    }
    code
}

/// In the order of their names.
fn files_in(folder: impl AsRef<Path>, extension: &str) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    Ok(paths)
}
