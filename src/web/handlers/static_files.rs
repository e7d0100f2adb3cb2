//! The stylesheet, the script and pictures.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use crate::templates::assets;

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
