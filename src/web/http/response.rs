//! Pages and downloads as responses.

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use maud::Markup;

pub fn page(markup: Markup) -> Response {
    page_with(StatusCode::OK, markup)
}

/// A page that is the same whatever the visitor has played, so that Back may show a stored copy.
pub fn reading_page(markup: Markup) -> Response {
    ([(header::CACHE_CONTROL, "private, no-cache")], page(markup)).into_response()
}

pub fn page_with(status: StatusCode, markup: Markup) -> Response {
    (status, Html(markup.into_string())).into_response()
}

pub fn download(name: &str, text: impl Into<Body>) -> Response {
    let kind =
        if name.ends_with(".json") { "application/json" } else { "text/plain; charset=utf-8" };
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &disposition)], text.into())
        .into_response()
}
