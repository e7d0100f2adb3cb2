//! Who is asking: their session, preferences and query.

mod days;
mod session;
mod settings;

use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, Method, header};
use axum::response::{IntoResponse, Redirect, Response};
use session::Findings;
use tower_sessions::Session;

use super::prefs::Prefs;
use super::site::{GAMES, Site};
use crate::play::zone::Zone;
use crate::templates::layout::PageContext;
use crate::web::http::client::Client;
use crate::web::http::compression::Encoding;
use crate::web::http::error::PageError;
use crate::web::http::form::{self, Fields};
use crate::web::http::rate_limit::RateLimit;
use crate::web::state::prefs::ChangedParameter;

pub struct Visitor {
    pub site: Arc<Site>,
    pub query: Fields,
    /// From the query's `o`, where cookies are refused, or else from the cookie.
    pub prefs: Prefs,
    /// What the cookie holds, if there is one.
    pub cookie_prefs: Option<Prefs>,
    pub origin: String,
    pub encoding: Encoding,
    /// The request is the script's, and not a page load.
    pub is_script: bool,
    /// w3m takes two redirects to one path for a loop, whatever their queries.
    pub follows_second_redirect: bool,
    pub is_text_browser: bool,
    /// The browser may never show the page.
    pub is_prefetch: bool,
    /// It asks only for the headers, so nothing is shown.
    pub is_head: bool,
    /// Whether the request came with a session cookie, known or not.
    pub brought_cookie: bool,
    /// The zone in the player's stored settings, which all of their devices go by.
    stored_zone: Option<Zone>,
    client: IpAddr,
    session: Session,
    findings: Mutex<Findings>,
}

/// A visitor of a page that must not wait for the database. Their zone is only their cookie's.
pub struct Reader(pub Visitor);

impl<S: Sync> FromRequestParts<S> for Visitor {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, PageError> {
        let Reader(visitor) = Reader::from_request_parts(parts, state).await?;
        Ok(visitor.in_stored_zone().await)
    }
}

impl<S: Sync> FromRequestParts<S> for Reader {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, PageError> {
        let (Some(site), Some(session)) =
            (parts.extensions.remove::<Arc<Site>>(), parts.extensions.remove::<Session>())
        else {
            return Err(PageError::fault("a route is outside the session layer"));
        };
        let Client { address: client, origin } =
            parts.extensions.remove().ok_or_else(|| PageError::fault("a request has no client"))?;
        let query = form::parse(parts.uri.query().unwrap_or_default().as_bytes());
        let cookie_prefs = Prefs::from_headers(&parts.headers);
        let prefs = cookie_prefs.clone().or(query.get("o").map(Prefs::parse)).unwrap_or_default();
        let agent = parts.headers.get(header::USER_AGENT);
        let is =
            |name: &str| agent.is_some_and(|agent| agent.as_bytes().starts_with(name.as_bytes()));
        let is_script = parts.headers.contains_key("pawzles-script");
        Ok(Self(Visitor {
            stored_zone: None,
            client,
            encoding: Encoding::accepted(&parts.headers),
            follows_second_redirect: !is("w3m"),
            is_text_browser: ["w3m", "Lynx", "Links", "ELinks"].into_iter().any(is),
            is_script,
            is_prefetch: says_prefetch(&parts.headers),
            is_head: parts.method == Method::HEAD,
            brought_cookie: session.id().is_some(),
            site,
            query,
            prefs,
            cookie_prefs,
            origin,
            session,
            findings: Mutex::default(),
        }))
    }
}

fn says_prefetch(headers: &HeaderMap) -> bool {
    let purposes = ["sec-purpose", "purpose", "x-purpose", "x-moz"]
        .iter()
        .filter_map(|&name| headers.get(name));
    purposes
        .map(HeaderValue::as_bytes)
        .any(|purpose| purpose.starts_with(b"prefetch") || purpose == b"preview")
}

impl Visitor {
    /// Whether someone is about to see the page.
    pub fn is_looking(&self) -> bool {
        !self.is_prefetch && !self.is_head
    }

    /// Whether any cookie of ours has come back.
    pub fn takes_cookies(&self) -> bool {
        self.brought_cookie || self.cookie_prefs.is_some()
    }

    pub fn check_limit(&self, kind: RateLimit) -> Result<(), PageError> {
        self.site.limits.take(kind, self.client, 1)
    }

    /// Counts text that is about to be stored against the address, with what the database adds to it.
    pub fn check_room(&self, kind: RateLimit, bytes: usize) -> Result<(), PageError> {
        self.site.limits.take(kind, self.client, bytes + bytes / 4)
    }

    pub fn context(&self) -> PageContext<'_> {
        PageContext {
            games: &GAMES,
            settings: &self.prefs.settings,
            origin: &self.origin,
            has_gallery: self.site.has_gallery,
            warning: self.warning(),
        }
    }

    pub fn redirect(&self, location: &str) -> Response {
        self.with_prefs(Redirect::to(location).into_response())
    }

    /// Saves the preferences. Only the answer to a form, or to the link that changes the layout, may.
    pub fn with_prefs(&self, mut response: Response) -> Response {
        let cookie = self.prefs.cookie();
        response.headers_mut().extend(cookie.map(|cookie| (header::SET_COOKIE, cookie)));
        response.extensions_mut().insert(ChangedParameter(self.prefs_parameter()));
        response
    }

    /// The query parameter that carries the preferences of a browser that has sent no cookie.
    pub fn prefs_parameter(&self) -> Option<String> {
        self.cookie_prefs.is_none().then(|| self.prefs.parameter())?
    }
}
