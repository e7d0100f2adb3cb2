//! Who is asking: their session, preferences and query.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use chrono::Datelike;
use maud::Markup;
use tower_sessions::Session;

use super::form::{self, Fields};
use super::limits::{Costly, Peer};
use super::prefs::Prefs;
use super::problem::{Problem, StoreDown};
use super::site::{GAMES, Site};
use crate::store::{PLAYER_KEY, PlayerId, random_id};
use crate::templates::layout::Chrome;

const TOKEN: &str = "token";
const RENEWED: &str = "renewed";

pub struct Visit {
    pub site: Arc<Site>,
    pub query: Fields,
    /// From the query's `o`, where cookies are refused, or else from the cookie.
    pub prefs: Prefs,
    /// What the cookie holds, if there is one.
    pub cookie_prefs: Option<Prefs>,
    pub origin: String,
    /// The request is the script's, and not a page load.
    pub is_script: bool,
    /// w3m takes two redirects to one path for a loop, whatever their queries.
    pub bears_second_redirect: bool,
    client: IpAddr,
    session: Session,
    /// Looked up once at most, so that a dead database is waited for once.
    player: tokio::sync::OnceCell<Option<Option<PlayerId>>>,
}

impl<S: Sync> FromRequestParts<S> for Visit {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let (Some(site), Some(session)) =
            (parts.extensions.remove::<Arc<Site>>(), parts.extensions.remove())
        else {
            return Err(Problem::fault("a route is outside the session layer"));
        };
        let peer = parts
            .extensions
            .get::<Peer>()
            .ok_or_else(|| Problem::fault("a request has no peer"))?;
        let client = site.limits.client(*peer, &parts.headers);
        let query = form::parse(parts.uri.query().unwrap_or_default().as_bytes());
        let cookie_prefs = Prefs::from_headers(&parts.headers);
        let prefs = cookie_prefs.clone().or(query.get("o").map(Prefs::parse)).unwrap_or_default();
        let origin = site.public_url.clone().unwrap_or_else(|| {
            let host = parts.headers.get(header::HOST).and_then(|host| host.to_str().ok());
            format!("http://{}", host.unwrap_or("localhost"))
        });
        let agent = parts.headers.get(header::USER_AGENT);
        let bears_second_redirect =
            !agent.is_some_and(|agent| agent.as_bytes().starts_with(b"w3m"));
        let is_script = parts.headers.contains_key("pawzles-script");
        Ok(Self {
            client,
            bears_second_redirect,
            is_script,
            site,
            query,
            prefs,
            cookie_prefs,
            origin,
            session,
            player: Default::default(),
        })
    }
}

impl Visit {
    /// `None` for a visitor with no session.
    pub async fn player(&self) -> Result<Option<PlayerId>, StoreDown> {
        let load = async || self.session.get(PLAYER_KEY).await.map_err(StoreDown::from).ok();
        self.player.get_or_init(load).await.ok_or(StoreDown)
    }

    /// For pages that read as well without a player.
    pub async fn known_player(&self) -> Option<PlayerId> {
        self.player().await.ok().flatten()
    }

    pub fn admit(&self, kind: Costly) -> Result<(), Problem> {
        self.site.limits.admit(kind, self.client)
    }

    pub async fn player_or_new(&self) -> Result<PlayerId, Problem> {
        if let Some(player) = self.player().await? {
            return Ok(player);
        }
        self.admit(Costly::Joining)?;
        Ok(self.new_player().await?)
    }

    pub async fn new_player(&self) -> Result<PlayerId, StoreDown> {
        let player = self.site.store.new_player(self.site.now()).await?;
        self.sign_in(player).await.map(|()| player)
    }

    pub async fn sign_out(&self) -> Result<(), StoreDown> {
        Ok(self.session.flush().await?)
    }

    /// Always under a new session id, so that one planted beforehand is worth nothing.
    pub async fn sign_in(&self, player: PlayerId) -> Result<(), StoreDown> {
        if self.session.id().is_some() {
            self.session.cycle_id().await?;
        }
        self.session.insert(PLAYER_KEY, player).await?;
        self.session.insert(TOKEN, random_id()).await?;
        self.renew().await;
        // Saved here, where a failure can be survived; an emptied session is not saved again.
        if let Err(error) = self.session.save().await {
            self.session.clear().await;
            return Err(error.into());
        }
        Ok(())
    }

    /// Empty for a visitor with no session.
    pub async fn form_token(&self) -> String {
        self.session.get(TOKEN).await.ok().flatten().unwrap_or_default()
    }

    /// A text browser may send no header that says where a form came from, so a form that destroys
    /// or publishes must prove it.
    pub async fn require_form_token(&self, form: &Fields) -> Result<(), Problem> {
        let token = self.form_token().await;
        if token.is_empty() || form.get("token") != Some(&token) {
            let message = "That form was not drawn for this browser, so it changed nothing. Open its page again.";
            return Err(Problem::new(StatusCode::FORBIDDEN, message));
        }
        Ok(())
    }

    /// Reading a session does not put off its expiry, so a player's is changed once a day.
    /// Says whether this was that time.
    pub async fn renew(&self) -> bool {
        let today = self.site.today().num_days_from_ce();
        let is_due = self.session.get::<i32>(RENEWED).await.is_ok_and(|day| day != Some(today));
        is_due && self.session.insert(RENEWED, today).await.is_ok()
    }

    pub fn chrome(&self) -> Chrome<'_> {
        Chrome {
            games: &GAMES,
            settings: &self.prefs.settings,
            origin: &self.origin,
            has_gallery: self.site.has_gallery,
        }
    }

    pub fn redirect(&self, location: &str) -> Response {
        self.with_prefs(Redirect::to(location).into_response())
    }

    /// Saves the preferences, if they have changed. Only the answer to a form may.
    pub fn with_prefs(&self, mut response: Response) -> Response {
        if self.cookie_prefs.as_ref() != Some(&self.prefs) {
            let cookie = self.prefs.cookie(self.site.is_https());
            response.headers_mut().extend(cookie.map(|cookie| (header::SET_COOKIE, cookie)));
        }
        response
    }

    /// The query parameter that carries the preferences of a browser that has sent no cookie.
    pub fn prefs_parameter(&self) -> Option<String> {
        let text = Prefs { last_game: None, ..self.prefs.clone() }.encode();
        (self.cookie_prefs.is_none() && !text.is_empty()).then(|| format!("o={text}"))
    }
}

pub fn page(markup: Markup) -> Response {
    page_with(StatusCode::OK, markup)
}

pub fn page_with(status: StatusCode, markup: Markup) -> Response {
    (status, Html(markup.into_string())).into_response()
}

pub fn download(name: &str, text: String) -> Response {
    let kind =
        if name.ends_with(".json") { "application/json" } else { "text/plain; charset=utf-8" };
    let disposition = format!("attachment; filename=\"{name}\"");
    ([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &disposition)], text)
        .into_response()
}

/// `?a=1&b=2`, or nothing. The parameters are URL-safe already.
pub fn query_of(parameters: impl IntoIterator<Item = Option<String>>) -> String {
    let joined = parameters.into_iter().flatten().collect::<Vec<_>>().join("&");
    if joined.is_empty() { joined } else { format!("?{joined}") }
}
