//! The files of content/, embedded in the binary.

use include_dir::{Dir, include_dir};

static CONTENT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/content");

pub fn text(path: &str) -> Option<&'static str> {
    CONTENT.get_file(path)?.contents_utf8()
}

/// The lines of a list that are neither blank nor `#` comments. A missing file has none.
pub fn entries(path: &str) -> impl Iterator<Item = &'static str> + use<> {
    let lines = text(path).unwrap_or_default().lines().map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}
