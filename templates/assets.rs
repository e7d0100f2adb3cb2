//! The files of static/ and the Twemoji pictures, under names that change with their content.

use std::collections::HashMap;
use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};
use percent_encoding::{AsciiSet, CONTROLS, percent_encode};
use sha2::{Digest, Sha256};

use crate::paths;

static TWEMOJI: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/static/twemoji");
// These are made by build.rs, from the rest of static/.
static STATIC: Dir<'_> = include_dir!("$OUT_DIR/static");
static STYLESHEETS: Dir<'_> = include_dir!("$OUT_DIR/css");
const BOARD_SCRIPT: &str = include_str!(concat!(env!("OUT_DIR"), "/play.js"));
const EDITOR_SCRIPT: &str = include_str!(concat!(env!("OUT_DIR"), "/editor.js"));
const EXTRAS_SCRIPT: &str = include_str!(concat!(env!("OUT_DIR"), "/extras.js"));
static ASSETS: LazyLock<Vec<Asset>> = LazyLock::new(load);
/// The pictures of static/twemoji/, by their emoji.
static PICTURES: LazyLock<HashMap<String, Asset>> = LazyLock::new(load_pictures);

struct Asset {
    name: &'static str,
    url: String,
    body: &'static [u8],
}

impl Asset {
    fn new(name: &'static str, body: &'static [u8]) -> Self {
        Self { name, url: hashed_url(name, body), body }
    }
}

fn hashed_url(name: &str, body: &[u8]) -> String {
    let hash: String = Sha256::digest(body)[..4].iter().map(|byte| format!("{byte:02x}")).collect();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    paths::static_file(&format!("{stem}.{hash}.{extension}"))
}

fn data_url(svg: &[u8]) -> String {
    const UNSAFE: &AsciiSet = &CONTROLS.add(b'\'').add(b'#').add(b'%');
    format!("data:image/svg+xml,{}", percent_encode(svg.trim_ascii(), UNSAFE))
}

fn load() -> Vec<Asset> {
    let asset = |file: &'static File<'_>| Some(Asset::new(file.path().to_str()?, file.contents()));
    let mut assets: Vec<Asset> = STATIC.files().filter_map(asset).collect();
    // A picture that is fetched at its first use never shows if the link is down just then, so
    // those that the stylesheet names go inside it.
    let with_pictures = |file: &'static File<'_>| {
        let css = assets.iter().fold(file.contents_utf8()?.to_owned(), |css, asset| {
            css.replace(&format!("../../{}", asset.name), &format!("'{}'", data_url(asset.body)))
        });
        Some(Asset::new(file.path().to_str()?, css.leak().as_bytes()))
    };
    let stylesheets: Vec<Asset> = STYLESHEETS.files().filter_map(with_pictures).collect();
    assets.extend(stylesheets);
    assets.push(Asset::new("play.js", BOARD_SCRIPT.as_bytes()));
    assets.push(Asset::new("editor.js", EDITOR_SCRIPT.as_bytes()));
    assets.push(Asset::new("extras.js", EXTRAS_SCRIPT.as_bytes()));
    assets
}

/// The URL of a file in static/.
pub fn url(name: &str) -> &'static str {
    let asset = ASSETS.iter().find(|asset| asset.name == name);
    debug_assert!(asset.is_some(), "static/{name} does not exist");
    asset.map_or("", |asset| &asset.url)
}

fn load_pictures() -> HashMap<String, Asset> {
    let picture = |file: &'static File<'_>| {
        let name = file.path().file_name()?.to_str()?;
        let point = |hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?);
        let emoji = name.strip_suffix(".svg")?.split('-').map(point).collect::<Option<_>>()?;
        let url = hashed_url(&format!("picture-{name}"), file.contents());
        Some((emoji, Asset { name, url, body: file.contents() }))
    };
    TWEMOJI.files().filter_map(picture).collect()
}

/// The URL of an emoji's picture, or of a file in static/ if `name` ends in `.svg`.
pub fn picture(name: &str) -> &'static str {
    PICTURES.get(name).map_or_else(|| url(name), |picture| &picture.url)
}

/// An emoji's picture as a URL that holds it, since one SVG file cannot load another.
pub fn embedded(emoji: &str) -> Option<String> {
    PICTURES.get(emoji).map(|picture| data_url(picture.body))
}

/// The file that is served at `path`.
pub fn find(path: &str) -> Option<&'static [u8]> {
    ASSETS.iter().chain(PICTURES.values()).find(|asset| asset.url == path).map(|asset| asset.body)
}
