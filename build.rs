//! Joins and minifies the script and the stylesheets, so that building needs no Node.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    // These folders are embedded whole, which the compiler cannot tell by itself.
    println!("cargo::rerun-if-changed=content");
    println!("cargo::rerun-if-changed=static");

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("play.js"), script("main.js")?)?;
    fs::write(out.join("editor.js"), script("editor.js")?)?;
    fs::write(out.join("extras.js"), script("extras.js")?)?;
    copy_served_files(&out.join("static"))?;
    write_stylesheets(&out.join("css"))
}

/// Copies the files at the top of static/, so that the sources in its folders are not embedded too.
fn copy_served_files(out: &Path) -> Result<()> {
    if out.exists() {
        fs::remove_dir_all(out)?;
    }
    fs::create_dir(out)?;
    for entry in fs::read_dir("static")? {
        let entry = entry?;
        if entry.path().is_file() {
            fs::copy(entry.path(), out.join(entry.file_name()))?;
        }
    }
    Ok(())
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
    // Only a board in play has a chosen clue, or a list of moves.
    let in_play = ["games/logic-lights.css", "games/logic-play.css", "games/dogbunny-moves.css"];
    write(
        "site.css".to_owned(),
        &[&["board", "editor", "worksheet"], &in_play[..]].concat(),
        None,
    )?;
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
    Ok(minifier::css::minify(&joined)?.to_string())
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
    // The minifier leaves the semicolon that ends a block.
    Ok(minifier::js::minify(&joined)?.to_string().replace(";}", "}"))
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
