//! The settings page.

use axum::response::Response;

use crate::paths;
use crate::puzzle::words::quoted;
use crate::templates::pages::settings;
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::Fields;
use crate::web::http::response::page;
use crate::web::state::prefs::all_settings;
use crate::web::state::site::game_info;
use crate::web::state::visitor::Visitor;

/// The board that the player came from: its path, if that is under one of the games, and its game
/// if that lives in the URL. Anything else could lead off the site.
fn way_back(fields: &Fields) -> (Option<&str>, Option<&str>) {
    let is_plain =
        |text: &&str| text.bytes().all(|c| c.is_ascii_alphanumeric() || b"/-_".contains(&c));
    let is_a_games = |path: &&str| paths::first_part(path).and_then(game_info).is_some();
    (fields.get("back").filter(is_plain).filter(is_a_games), fields.get("s").filter(is_plain))
}

pub async fn settings(visitor: Visitor) -> Response {
    let (back, state) = way_back(&visitor.query);
    let status = visitor.query.get("saved").map(|_| match (&visitor.cookie_prefs, back) {
        (Some(_), _) => "Settings saved.",
        (None, Some(_)) => {
            "Your browser refused the cookie, so the settings are in your puzzle’s address, and apply only there."
        }
        (None, None) => "Settings were not saved, because your browser refused the cookie.",
    });
    let query = &paths::query([state.map(|state| format!("s={state}")), visitor.prefs_parameter()]);
    page(settings::render(&visitor.context(), status, back, query))
}

pub async fn save_settings(mut visitor: Visitor, form: Fields) -> PageResult {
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
    visitor.store_changed_settings().await;
    let back = way_back(&form).0.map(|path| format!("back={path}"));
    let state = way_back(&visitor.query).1.map(|state| format!("s={state}"));
    let prefs = visitor.prefs_parameter().filter(|_| back.is_some());
    Ok(visitor.redirect(&format!(
        "{}{}",
        paths::SETTINGS,
        paths::query([Some("saved".to_owned()), back, state, prefs])
    )))
}
