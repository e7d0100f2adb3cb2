//! `/healthz`, for operators.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::store::Health;
use crate::web::state::site::Site;
use crate::web::state::visitor::Reader;

/// Tells a live server from one that can also save a move.
pub async fn health(Reader(visitor): Reader) -> Response {
    let (status, database) = match visitor.site.store.health().await {
        Health::Ok => (StatusCode::OK, "ok"),
        Health::Unwritable => (StatusCode::SERVICE_UNAVAILABLE, "unwritable"),
        Health::Unreachable => (StatusCode::SERVICE_UNAVAILABLE, "unreachable"),
    };
    let body = serde_json::json!({ "server": "ok", "database": database }).to_string();
    (status, [(header::CONTENT_TYPE, "application/json")], body).into_response()
}

pub async fn metrics(State(site): State<Arc<Site>>) -> Response {
    let text = site.metrics.as_ref().map(|metrics| metrics.text(&site.workers, &site.store));
    let kind = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, kind)], text.unwrap_or_default()).into_response()
}
