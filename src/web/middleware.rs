//! What every request passes through: its limits, the Referer check, error pages, security headers,
//! the log, the metrics and Zstandard.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Extension;
use axum::body::HttpBody;
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::prefs_in_links;
use crate::paths;
use crate::templates::layout::PageContext;
use crate::templates::pages::error;
use crate::web::http::client::Client;
use crate::web::http::compression;
use crate::web::http::connection::Connection;
use crate::web::http::error::PageError;
use crate::web::http::form::MAX_FORM_BYTES;
use crate::web::http::response::page_with;
use crate::web::http::upload::{self, MAX_UPLOAD_BYTES};
use crate::web::state::prefs::Prefs;
use crate::web::state::request_budget::RequestBudget;
use crate::web::state::site::{GAMES, Site};

const LONGEST_REQUEST: Duration = Duration::from_secs(30);
/// A screenshot of 3 MB takes a minute on a slow phone link.
const LONGEST_UPLOAD: Duration = Duration::from_secs(120);
/// A form is in memory as it came, as fields, and as the copies that are made of those.
const COPIES_OF_A_FORM: usize = 4;
/// The most that a download holds at a time.
const STREAM_BYTES: u64 = 6 << 20;

const POLICY: &str = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' data:; \
    connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub async fn around_every_request(
    State(site): State<Arc<Site>>,
    Extension(connection): Extension<Arc<Connection>>,
    mut request: Request,
    next: Next,
) -> Response {
    let (started, method, uri) = (Instant::now(), request.method().clone(), request.uri().clone());
    let cookies = request.headers().get(header::COOKIE).cloned();
    let route = request.extensions().get::<MatchedPath>().cloned();
    let client = site.gateway.client(connection.peer, request.headers());
    let form_bytes = request.body().size_hint().upper().unwrap_or(u64::MAX);
    let held = match upload::boundary(request.headers()) {
        Some(_) => form_bytes.min(MAX_UPLOAD_BYTES as u64) as usize,
        None => COPIES_OF_A_FORM * form_bytes.min(MAX_FORM_BYTES as u64) as usize,
    };
    connection.advance(client.address, held);
    let is_lynx = is_lynx(request.headers());
    let takes_zstd = compression::takes(request.headers(), "zstd");
    let carried_prefs = prefs_in_links::of_request(&mut request);
    let response = if has_foreign_referer(&site, &request) {
        StatusCode::FORBIDDEN.into_response()
    } else {
        within_limits(&site, &client, request, next).await
    };
    let response = with_error_page(&site, cookies, response);
    let mut response = prefs_in_links::add(carried_prefs, response).await;
    // A page's buffer doubles as it grows, so it may be twice as large as the page.
    let response_bytes = response.body().size_hint().exact().map_or(STREAM_BYTES, |size| 2 * size);
    connection.advance(client.address, response_bytes as usize);
    let headers = response.headers_mut();
    // Text browsers drop a `Secure` cookie on plain http, so only an https site sets it.
    if client.origin.starts_with("https:") {
        make_cookies_secure(headers);
    }
    if is_lynx
        && let Some(path) = headers.get(header::LOCATION).and_then(|path| path.to_str().ok())
        && let Ok(url) = format!("{}{path}", client.origin).parse()
    {
        headers.insert(header::LOCATION, url);
    }
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    // With `no-referrer`, browsers would send `Origin: null`.
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    // Back shows a stored page however old it is. The answer to a form could only be had by posting again.
    let caching = if method.is_safe() { "private, no-store" } else { "private, no-cache" };
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static(caching));
    // No query, cookie or address, and no id that would open an unlisted puzzle.
    let path = paths::without_ids(uri.path());
    // Crawlers may fetch such a link for its preview, but must not list it.
    if path.contains('*') {
        headers.insert("x-robots-tag", HeaderValue::from_static("noindex"));
    }
    if let Some(metrics) = &site.metrics {
        let route = route.as_ref().map(MatchedPath::as_str);
        metrics.note(route, &method, response.status(), started.elapsed());
    }
    let (status, ms) = (response.status().as_u16(), started.elapsed().as_millis());
    tracing::info!(target: "request", %method, %path, status, ms);
    if takes_zstd { compression::with_zstd(response).await } else { response }
}

async fn within_limits(
    site: &Arc<Site>,
    client: &Client,
    mut request: Request,
    next: Next,
) -> Response {
    request.extensions_mut().insert(site.clone());
    request.extensions_mut().insert(client.clone());
    let is_upload = upload::boundary(request.headers()).is_some();
    let limit = if is_upload { LONGEST_UPLOAD } else { LONGEST_REQUEST };
    let answer = async {
        let _turn = match paths::is_large_page(request.uri().path()) {
            true => Some(site.limits.large_pages.take(client.address).await),
            false => None,
        };
        RequestBudget::around(client.address, site.solver_time, next.run(request)).await
    };
    tokio::time::timeout(limit, answer).await.unwrap_or_else(|_| too_slow(limit).into_response())
}

fn make_cookies_secure(headers: &mut HeaderMap) {
    if let header::Entry::Occupied(mut cookies) = headers.entry(header::SET_COOKIE) {
        for cookie in cookies.iter_mut() {
            if let Ok(secure) = HeaderValue::from_bytes(&[cookie.as_bytes(), b"; Secure"].concat())
            {
                *cookie = secure;
            }
        }
    }
}

/// Lynx pauses to complain of a redirect to a mere path. Others get one, since behind a proxy the
/// site may not know its own origin.
fn is_lynx(headers: &HeaderMap) -> bool {
    headers.get(header::USER_AGENT).is_some_and(|agent| agent.as_bytes().starts_with(b"Lynx"))
}

fn too_slow(limit: Duration) -> PageError {
    let seconds = limit.as_secs();
    let message = format!("The request took longer than {seconds} seconds. Try again in a moment.");
    PageError { message, ..PageError::busy() }
}

/// Text browsers send neither of the headers that `CsrfLayer` goes by, but do send `Referer`.
fn has_foreign_referer(site: &Site, request: &Request) -> bool {
    let headers = request.headers();
    if request.method().is_safe()
        || headers.contains_key(header::ORIGIN)
        || headers.contains_key("sec-fetch-site")
    {
        return false;
    }
    let authority = |url: &[u8]| {
        let url = url.split(|&byte| byte == b'#').next()?;
        Some(Uri::try_from(url).ok()?.authority()?.as_str().to_ascii_lowercase())
    };
    let ours = [
        headers.get(header::HOST).and_then(|host| authority(host.as_bytes())),
        site.gateway.public_url.as_ref().and_then(|url| authority(url.as_bytes())),
    ];
    let referer = headers.get(header::REFERER).map(|referer| authority(referer.as_bytes()));
    referer.is_some_and(|from| from.is_none() || !ours.contains(&from))
}

/// Gives a page to every error that has none, whoever raised it.
fn with_error_page(site: &Site, cookies: Option<HeaderValue>, mut response: Response) -> Response {
    let status = response.status();
    let kind = response.headers().get(header::CONTENT_TYPE);
    let has_page = kind.is_some_and(|kind| !kind.as_bytes().starts_with(b"text/plain"));
    if has_page || !(status.is_client_error() || status.is_server_error()) {
        return response;
    }
    let error = response.extensions_mut().remove().unwrap_or_else(|| PageError::of_status(status));
    let cookies = cookies.into_iter().map(|line| (header::COOKIE, line)).collect();
    let settings = Prefs::from_headers(&cookies).unwrap_or_default().settings;
    let origin = site.gateway.public_url.as_deref().unwrap_or_default();
    let context = PageContext {
        games: &GAMES,
        settings: &settings,
        origin,
        has_gallery: site.has_gallery,
        warning: None,
    };
    let markup = error::render(&context, error.heading(), &error.message, error.link.as_ref());
    let mut page = page_with(status, markup);
    for name in [header::ALLOW, header::RETRY_AFTER, header::SET_COOKIE] {
        for value in response.headers().get_all(&name) {
            page.headers_mut().append(&name, value.clone());
        }
    }
    page
}
