//! Joins and minifies the script, so that building needs no Node.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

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
    fs::write(out.join("play.js"), script()?)?;
    Ok(())
}

/// The modules in one scope, with the one that starts the others last.
fn script() -> Result<String> {
    let mut modules = files_in("static/js", "js")?;
    modules.sort_by_key(|path| path.ends_with("main.js"));
    let mut joined = String::new();
    for path in modules {
        joined += &without_imports_and_exports(&fs::read_to_string(path)?);
    }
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
