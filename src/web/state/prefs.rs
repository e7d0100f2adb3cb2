//! Preferences, in a small cookie of their own, so that reading needs no session or database.
//! The format is `key.value`, joined by `~`; whatever is not understood is passed over.

use std::collections::BTreeMap;

use axum::http::{HeaderMap, HeaderValue, header};
use tower_sessions::cookie::time::Duration;
use tower_sessions::cookie::{Cookie, SameSite};

use super::site::{GAMES, game_info};
use crate::play::tz::Tz;
use crate::play::zone::Zone;
use crate::puzzle::generation::PuzzleRequest;
use crate::puzzle::settings::{SHARED, Setting, Settings};
use crate::templates::dynamic::GameInfo;

/// On a response: the preferences' query parameter as it is after the request, which may have changed one.
#[derive(Clone)]
pub struct ChangedParameter(pub Option<String>);

const NAME: &str = "pawzles-settings";
pub const COOKIE_LIFE: Duration = Duration::days(400);

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Prefs {
    pub settings: Settings,
    pub zone: Zone,
    pub last_game: Option<&'static str>,
    /// For each game, the last new puzzle asked for.
    pub orders: BTreeMap<&'static str, PuzzleRequest>,
}

pub fn all_settings() -> impl Iterator<Item = &'static Setting> {
    SHARED.iter().chain(GAMES.iter().flat_map(|game| game.settings)).copied()
}

impl Prefs {
    /// `None` if the request has no such cookie.
    pub fn from_headers(headers: &HeaderMap) -> Option<Self> {
        let lines = headers.get_all(header::COOKIE).iter().filter_map(|line| line.to_str().ok());
        let cookie = lines.flat_map(Cookie::split_parse).flatten().find(|c| c.name() == NAME)?;
        Some(Self::parse(cookie.value()))
    }

    pub fn parse(text: &str) -> Self {
        let mut prefs = Self::default();
        let word = |text: &str| Some(text.to_owned()).filter(|text| is_word(text));
        for entry in text.split('~') {
            match entry.splitn(6, '.').collect::<Vec<_>>()[..] {
                ["last", slug] => prefs.last_game = game_info(slug).map(|game| game.slug),
                ["zone", name] => prefs.zone.tz = read_zone(name).unwrap_or_default(),
                ["left", name, until] => {
                    prefs.zone.earlier = read_zone(name).zip(until.parse().ok())
                }
                ["new", slug, size, grade, mode] => {
                    let order = PuzzleRequest {
                        size: word(size),
                        difficulty: grade.parse().ok(),
                        mode: word(mode),
                        ..PuzzleRequest::default()
                    };
                    prefs.orders.extend(game_info(slug).map(|game| (game.slug, order)));
                }
                [key, value] => drop(prefs.set(key, value)),
                _ => {}
            }
        }
        prefs
    }

    /// Says whether there is such a setting, with such a choice.
    pub fn set(&mut self, key: &str, value: &str) -> bool {
        let Some(setting) = all_settings().find(|setting| setting.key == key) else { return false };
        let is_set = self.settings.set(setting, value);
        if is_set && setting.is_asked_once() {
            self.settings.confirm(setting);
        }
        is_set
    }

    /// The kind of new puzzle that was last asked for in a game, or else a newcomer's.
    pub fn last_order(&self, game: &GameInfo) -> PuzzleRequest {
        let remembered =
            self.orders.get(game.slug).filter(|order| game.check_request(order).is_ok());
        remembered.cloned().unwrap_or_else(|| game.menu.first_request())
    }

    pub fn encode(&self) -> String {
        let word =
            |text: &Option<String>| text.clone().filter(|text| is_word(text)).unwrap_or_default();
        let settings = self.settings.changed().map(|(key, value)| format!("{key}.{value}"));
        let orders = self.orders.iter().map(|(slug, order)| {
            let grade = order.difficulty.map_or("", |grade| grade.name());
            format!("new.{slug}.{}.{grade}.{}", word(&order.size), word(&order.mode))
        });
        let last = self.last_game.map(|slug| format!("last.{slug}"));
        let zone = (!self.zone.is_utc()).then(|| format!("zone.{}", zone_word(self.zone.tz)));
        let left = self.zone.earlier.map(|(tz, until)| format!("left.{}.{until}", zone_word(tz)));
        settings.chain(zone).chain(left).chain(orders).chain(last).collect::<Vec<_>>().join("~")
    }

    /// The query parameter that stands in for the cookie; `None` if there is nothing to carry.
    pub fn parameter(&self) -> Option<String> {
        let text = Self { last_game: None, ..self.clone() }.encode();
        (!text.is_empty()).then(|| format!("o={text}"))
    }

    /// The zone in a player's stored settings, if any device has chosen one.
    pub fn stored_zone(stored: &str) -> Option<Zone> {
        stored.split('~').any(|entry| entry.starts_with("zone.")).then(|| Self::parse(stored).zone)
    }

    /// A player's stored settings, with the changes that lead from `before` to `self`. What other
    /// devices have set stays.
    pub fn stored_over(&self, before: &Self, stored: &str) -> String {
        let mut merged = Self::parse(stored);
        for setting in all_settings() {
            let value = self.settings.get(setting);
            if value != before.settings.get(setting) {
                merged.set(setting.key, value);
            }
        }
        merged.orders.extend(self.orders.clone());
        merged.zone = self.zone;
        // UTC is named here, so that a return to it reaches the other devices.
        let is_back_at_utc =
            self.zone.is_utc() && (!before.zone.is_utc() || Self::stored_zone(stored).is_some());
        merged.encode() + if is_back_at_utc { "~zone.UTC" } else { "" }
    }

    pub fn cookie(&self) -> Option<HeaderValue> {
        // Chromium keeps even a `no-store` page for Back until a cookie changes, so each form changes this one.
        let change = rand::random::<u32>();
        let cookie = Cookie::build((NAME, format!("1~{}~{change:x}", self.encode())))
            .path("/")
            .http_only(true)
            .same_site(SameSite::Lax)
            .max_age(COOKIE_LIFE);
        cookie.to_string().parse().ok()
    }
}

/// In a query, the plus of `Etc/GMT+5` would be a space.
fn zone_word(tz: Tz) -> String {
    tz.name().replace('+', "*")
}

fn read_zone(word: &str) -> Option<Tz> {
    Tz::named(&word.replace('*', "+"))
}

/// Whether text is safe as it stands in a cookie, a query or a fragment.
pub fn is_word(text: &str) -> bool {
    (1..=24).contains(&text.len()) && text.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'-')
}
