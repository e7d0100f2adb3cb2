//! The stylesheets, the scripts, pictures and the web manifest.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::paths::{self, Tab};
use crate::templates::assets;
use crate::templates::pages::home::DESCRIPTION;
use crate::web::state::site::GAMES;

pub async fn asset(uri: Uri) -> Response {
    let Some(body) = assets::find(uri.path()) else { return StatusCode::NOT_FOUND.into_response() };
    let kind = match uri.path().rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("png") => "image/png",
        _ => "image/svg+xml",
    };
    let for_good = "public, max-age=31536000, immutable";
    ([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, for_good)], body).into_response()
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
