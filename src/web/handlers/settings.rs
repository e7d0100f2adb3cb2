//! The settings page.

use axum::http::StatusCode;
use axum::response::Response;

use crate::paths;
use crate::play::tz::Tz;
use crate::puzzle::words::quoted;
use crate::templates::pages::settings::{self, SettingsPage, ZONE};
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::Fields;
use crate::web::http::response::{page, page_with};
use crate::web::state::prefs::all_settings;
use crate::web::state::site::game_info;
use crate::web::state::visitor::{Reader, Visitor};

fn is_plain(text: &&str) -> bool {
    text.bytes().all(|c| c.is_ascii_alphanumeric() || b"/-_~".contains(&c))
}

/// A path from a request, if it is under one of the games. Anything else could lead off the site.
pub fn board_path(text: &str) -> Option<&str> {
    Some(text).filter(is_plain).filter(|path| paths::first_part(path).and_then(game_info).is_some())
}

/// The parameter that carries the player's game, if that lives in the URL.
fn state(visitor: &Visitor) -> Option<String> {
    visitor.query.get("s").filter(is_plain).map(|state| format!("s={state}"))
}

fn settings_page(
    visitor: &Visitor,
    back: Option<&str>,
    status: Option<&str>,
    refused_zone: Option<&str>,
) -> Response {
    let query = &paths::query([state(visitor), visitor.prefs_parameter()]);
    let page = SettingsPage { status, back, query, zone: visitor.prefs.zone, refused_zone };
    let code =
        if refused_zone.is_some() { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::OK };
    page_with(code, settings::render(&visitor.context(), &page))
}

pub async fn settings(visitor: Visitor) -> Response {
    let back = visitor.query.get("back").and_then(board_path);
    let status = visitor.query.get("saved").map(|_| match (&visitor.cookie_prefs, back) {
        (Some(_), _) => "Settings saved.",
        (None, Some(_)) => {
            "Your browser refused the cookie, so the settings are in your puzzle’s address, and apply only there."
        }
        (None, None) => "Settings were not saved, because your browser refused the cookie.",
    });
    settings_page(&visitor, back, status, None)
}

pub async fn zones(Reader(visitor): Reader) -> Response {
    page(settings::zones(&visitor.context(), visitor.site.now()))
}

pub async fn save_settings(mut visitor: Visitor, form: Fields) -> PageResult {
    let zone_before = visitor.prefs.zone;
    for setting in all_settings() {
        if let Some(value) =
            form.get(setting.key).filter(|value| !visitor.prefs.set(setting.key, value))
        {
            let message = format!(
                "{} is not a choice for “{}”. Nothing was saved.",
                quoted(value),
                setting.label
            );
            return Err(
                PageError::unreadable(message).with_link("Back to the settings", paths::SETTINGS)
            );
        }
    }
    let back = form.get("back").and_then(board_path);
    match form.get(ZONE).map(Tz::read) {
        Some(Ok(tz)) => visitor.prefs.zone = visitor.prefs.zone.moved_to(tz, visitor.site.now()),
        Some(Err(cause)) => {
            let status = format!("{cause} Nothing was saved.");
            return Ok(settings_page(&visitor, back, Some(&status), form.get(ZONE)));
        }
        None => {}
    }
    match visitor.store_changed_settings().await {
        // The stored zone would overrule the cookie's.
        Err(error) if visitor.prefs.zone != zone_before => return Err(error.into()),
        stored => visitor.or_default(stored),
    }
    let page = if form.get("then") == Some(paths::HOME) { paths::HOME } else { paths::SETTINGS };
    let prefs = visitor.prefs_parameter().filter(|_| back.is_some());
    let back = back.map(|path| format!("back={path}"));
    let query = paths::query([Some("saved".to_owned()), back, state(&visitor), prefs]);
    Ok(visitor.redirect(&format!("{page}{query}")))
}
