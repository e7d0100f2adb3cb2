//! The stylesheets, the scripts, pictures and the web manifest.

use std::sync::{Arc, LazyLock};

use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use quick_cache::sync::Cache;
use serde_json::json;

use crate::paths::{self, Tab};
use crate::templates::assets;
use crate::templates::pages::home::DESCRIPTION;
use crate::web::http::compression::{Encoding, KeptBody};
use crate::web::state::site::GAMES;

/// Room for the site's own files, and for the pictures in use.
const FILES_IN_MEMORY: usize = 1000;

pub async fn asset(uri: Uri, headers: HeaderMap) -> Response {
    static FILES: LazyLock<Cache<String, Arc<KeptBody>>> =
        LazyLock::new(|| Cache::new(FILES_IN_MEMORY));
    let find = || assets::find(uri.path()).map(|body| Arc::new(KeptBody::new(body))).ok_or(());
    let Ok(file) = FILES.get_or_insert_with(uri.path(), find) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let kind = match uri.path().rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("png") => "image/png",
        _ => "image/svg+xml",
    };
    let encoding = if kind == "image/png" { Encoding::Plain } else { Encoding::accepted(&headers) };
    file.response(encoding, kind, "public, max-age=31536000, immutable")
}

/// What a phone needs to put the site on its home screen.
pub async fn manifest() -> Response {
    // The paw lies within the middle of each picture, so any mask may be cut from it.
    let icons = [192, 512].into_iter().flat_map(|side| {
        let (src, sizes) = (assets::url(&format!("icon-{side}.png")), format!("{side}x{side}"));
        ["any", "maskable"].map(
            |purpose| json!({"src": src, "sizes": sizes, "type": "image/png", "purpose": purpose}),
        )
    });
    let shortcuts = GAMES
        .iter()
        .map(|game| json!({"name": game.name, "url": paths::tab(game.slug, Tab::Daily)}));
    let manifest = json!({
        "name": "Pawzles",
        "short_name": "Pawzles",
        "description": DESCRIPTION,
        "id": paths::HOME,
        "start_url": paths::HOME,
        "scope": paths::HOME,
        "display": "standalone",
        "background_color": "#fbf7f0",
        "theme_color": "#fbf7f0",
        "icons": icons.collect::<Vec<_>>(),
        "shortcuts": shortcuts.collect::<Vec<_>>(),
    });
    let headers = [
        (header::CONTENT_TYPE, "application/manifest+json"),
        (header::CACHE_CONTROL, "public, max-age=3600"),
    ];
    (headers, manifest.to_string()).into_response()
}
