//! The visitor's session: which player they are, and becoming one.

use std::sync::{MutexGuard, PoisonError};

use axum::http::StatusCode;
use chrono::Datelike;

use super::Visitor;
use crate::puzzle::short_hash;
use crate::store::{self, LEFT_BEHIND_KEY, PLAYER_KEY, PlayerId, SETTINGS_KEY, random_id};
use crate::web::http::error::{PageError, StoreDown};
use crate::web::http::form::Fields;
use crate::web::http::rate_limit::RateLimit;

const TOKEN: &str = "token";
const RENEWED: &str = "renewed";
/// The only key of a session that has a cookie and no row yet.
const OFFERED: &str = "offered";

/// What a request has found out about who sent it.
#[derive(Clone, Copy)]
enum Identity {
    Player(PlayerId),
    /// There was no cookie.
    Newcomer,
    /// The database knows nothing of the cookie.
    NotFound,
    /// A recovery code on another device has made its player part of another.
    LeftBehind,
    StoreDown,
}

#[derive(Clone, Copy, Default)]
pub struct Findings {
    /// Looked up once at most, so that a dead database is waited for once.
    identity: Option<Identity>,
    /// A page is being drawn without something that the database could not give.
    is_incomplete: bool,
}

impl Visitor {
    fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn identify(&self) -> Result<Identity, StoreDown> {
        Ok(match self.session.get(PLAYER_KEY).await? {
            Some(player) => Identity::Player(player),
            None if self.session.get_value(LEFT_BEHIND_KEY).await?.is_some() => {
                Identity::LeftBehind
            }
            None if self.brought_cookie => Identity::NotFound,
            None => Identity::Newcomer,
        })
    }

    /// `None` for a visitor with no session.
    pub async fn player(&self) -> Result<Option<PlayerId>, StoreDown> {
        let known = self.findings().identity;
        let identity = match known {
            Some(identity) => identity,
            None => self.identify().await.unwrap_or(Identity::StoreDown),
        };
        self.findings().identity = Some(identity);
        match identity {
            Identity::Player(player) => Ok(Some(player)),
            Identity::StoreDown => Err(StoreDown),
            Identity::Newcomer | Identity::NotFound | Identity::LeftBehind => Ok(None),
        }
    }

    /// For pages that read as well without a player.
    pub async fn known_player(&self) -> Option<PlayerId> {
        self.player().await.ok().flatten()
    }

    /// The player's stored settings, which come with their session; empty for anyone else.
    pub(super) async fn stored_settings(&self) -> String {
        match self.known_player().await {
            Some(_) => self.session.get(SETTINGS_KEY).await.ok().flatten().unwrap_or_default(),
            None => String::new(),
        }
    }

    /// For when a write has found that the session's player has just been deleted.
    pub fn forget_player(&self) {
        self.findings().identity = Some(Identity::NotFound);
    }

    /// What a page shows when it can do without: the value or, with a warning, its default.
    pub fn or_default<T: Default>(&self, result: store::Result<T>) -> T {
        result.map_err(StoreDown::from).unwrap_or_else(|StoreDown| {
            self.findings().is_incomplete = true;
            T::default()
        })
    }

    /// Why a page that has looked for the visitor's record may not show it.
    pub fn warning(&self) -> Option<&'static str> {
        let Findings { identity, is_incomplete } = *self.findings();
        match identity? {
            Identity::LeftBehind => Some(
                "This browser was signed out when a recovery code was entered on another device \
                 that shared its record. Your games are safe: enter that code on your page to get them here.",
            ),
            Identity::NotFound => Some(
                "This browser’s saved games were not found. Unless they were deleted, \
                 the fault is ours, and they will be back when it is mended.",
            ),
            Identity::Newcomer => None,
            Identity::Player(_) if !is_incomplete => None,
            Identity::Player(_) | Identity::StoreDown => {
                Some("Your saved games are out of reach just now, so this page may not show them.")
            }
        }
    }

    /// Tells this browser from others, without giving its cookie away.
    pub fn browser(&self) -> Option<u32> {
        Some(short_hash([b"browser".as_slice(), &self.session.id()?.0.to_le_bytes()].concat()))
    }

    /// Gives a browser that has no session cookie one. It needs no database.
    pub async fn offer_cookie(&self) {
        if self.session.id().is_none() && self.session.insert(OFFERED, true).await.is_ok() {
            let _ = self.session.save().await;
        }
    }

    pub async fn player_or_new(&self, nonce: Option<&str>) -> Result<PlayerId, PageError> {
        if let Some(player) = self.player().await? {
            return Ok(player);
        }
        self.check_limit(RateLimit::Joining)?;
        Ok(self.new_player(nonce).await?)
    }

    /// `nonce` is from the form, and makes one player of requests that overlap. The browser keeps
    /// any cookie that it has, which may be its key to another database.
    pub async fn new_player(&self, nonce: Option<&str>) -> Result<PlayerId, StoreDown> {
        let cookie = self.session.id().filter(|_| self.brought_cookie).map(|id| id.to_string());
        let nonce = nonce.filter(|nonce| nonce.len() == random_id().len()).map(str::to_owned);
        let key = cookie.or(nonce).unwrap_or_else(random_id);
        let player = self.site.store.new_player(&key, self.site.now()).await?;
        self.start_session(player).await.map(|()| player)
    }

    /// Becomes another player under a new session id, so that one planted beforehand is worth nothing.
    pub async fn sign_in(&self, player: PlayerId) -> Result<(), StoreDown> {
        // A home-screen app and its browser share one id, and a new one would sign the other out.
        if self.player().await? == Some(player) {
            return Ok(());
        }
        if self.session.id().is_some() {
            self.session.cycle_id().await?;
        }
        self.start_session(player).await
    }

    async fn start_session(&self, player: PlayerId) -> Result<(), StoreDown> {
        self.offer_cookie().await;
        let id = self.session.id().ok_or(StoreDown)?;
        let today = self.site.today().num_days_from_ce();
        let data = serde_json::json!({ PLAYER_KEY: player, TOKEN: random_id(), RENEWED: today });
        self.site.store.start_session(id, player, &data, self.session.expiry_date()).await?;
        self.session.clear().await;
        for key in [PLAYER_KEY, TOKEN, RENEWED] {
            self.session.insert_value(key, data[key].clone()).await?;
        }
        self.findings().identity = Some(Identity::Player(player));
        Ok(())
    }

    pub async fn sign_out(&self) -> Result<(), StoreDown> {
        Ok(self.session.flush().await?)
    }

    /// Empty for a visitor with no session.
    pub async fn form_token(&self) -> String {
        self.session.get(TOKEN).await.ok().flatten().unwrap_or_default()
    }

    /// A text browser may send no header that says where a form came from, so a form that destroys
    /// or publishes must prove it.
    pub async fn require_form_token(&self, form: &Fields) -> Result<(), PageError> {
        let token = self.form_token().await;
        if token.is_empty() || form.get("token") != Some(&token) {
            let message = "That form was not drawn for this browser, so it changed nothing. Open its page again.";
            return Err(PageError::new(StatusCode::FORBIDDEN, message));
        }
        Ok(())
    }

    /// Reading a session does not put off its expiry, so a player's is changed once a day.
    pub async fn renew(&self) {
        let _ = self.session.insert(RENEWED, self.site.today().num_days_from_ce()).await;
    }
}
