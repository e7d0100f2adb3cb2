//! The player's own page: their record, their way back in, and their data.

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::Redirect;
use futures_util::{StreamExt, stream};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::editor::list;
use super::home::resume_list;
use crate::paths;
use crate::play::saved;
use crate::puzzle::words::count;
use crate::store::{self, Export, PlayerId, random_id};
use crate::templates::focus::Focus;
use crate::templates::pages::confirm::Confirm;
use crate::templates::pages::me::{self, MePage};
use crate::templates::pages::record::GameRecord;
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::{Fields, number};
use crate::web::http::rate_limit::RateLimit;
use crate::web::http::response::{download, page, page_with};
use crate::web::state::game::Games;
use crate::web::state::prefs::{Prefs, is_word};
use crate::web::state::recovery;
use crate::web::state::site::GAMES;
use crate::web::state::visitor::Visitor;

/// 160 bits, in eight groups.
const CODE_LETTERS: usize = 32;
const MOST_TO_RESUME: usize = 30;

/// With `refusal`, the form of a recovery code that was not accepted and the reason.
async fn me_page(visitor: &Visitor, refusal: Option<(&Fields, &str)>) -> PageResult {
    let store = &visitor.site.store;
    let mut welcome = "Welcome back. What you played on this device has been added.".to_owned();
    if let Some(merged) = number(&visitor.query, "merged")? {
        let puzzles = count(merged as usize, "puzzle");
        welcome +=
            &format!(" Both devices had played {puzzles}, and there the further game stays.");
    }
    let status = match visitor.query.get("done") {
        Some("deleted") => Some("The puzzle is deleted."),
        Some("recovered") => Some(welcome.as_str()),
        Some("code-stands") => Some("That page was an older one, so your latest code still works."),
        Some("erased") => Some("Everything is deleted."),
        _ => None,
    };
    let token = visitor.form_token().await;
    let invitation = refusal.and_then(|(form, _)| invitation(form));
    let refusal = refusal.map(|(form, error)| (form.get("code").unwrap_or_default(), error));
    let mut shown =
        MePage { status, refusal, invitation, token, nonce: random_id(), ..MePage::default() };
    if let Some(player) = visitor.player().await? {
        let no_month = |message| PageError::not_found(message).with_link("Your page", paths::ME);
        shown.month = visitor.month().await.map_err(no_month)?;
        let round = visitor.round().await;
        for game in GAMES.iter() {
            let times = store.times(player, game.slug).await?;
            let latest_class = times.last().map_or("", |latest| &latest.class);
            let totals = store.totals(player, game.slug, latest_class).await?;
            shown.games.push(GameRecord { game, totals, streak: round.streak(game.slug), times });
        }
        let begun = store.in_progress(player, MOST_TO_RESUME).await?;
        shown.resume = resume_list(visitor, begun, paths::ME);
        shown.mastery = store.mastery(player).await?;
        shown.works = list::cards(visitor, store.works_of(player).await?).await;
        shown.code_mark = store.recovery_mark(player).await?;
    }
    let code = if refusal.is_some() { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::OK };
    Ok(page_with(code, shown.render(&visitor.context())))
}

pub async fn show(visitor: Visitor) -> PageResult {
    me_page(&visitor, None).await
}

async fn player(visitor: &Visitor) -> Result<PlayerId, PageError> {
    let nobody = || {
        PageError::not_found("Nothing is stored for this browser.")
            .with_link("Your page", paths::ME)
    };
    visitor.player().await?.ok_or_else(nobody)
}

/// The code is shown once, in the answer itself, so that it is never in a URL.
pub async fn new_code(visitor: Visitor, form: Fields) -> PageResult {
    let player = player(&visitor).await?;
    visitor.require_form_token(&form).await?;
    let store = &visitor.site.store;
    // A reload sends the same form, and must get the same code. The nonce is stored nowhere.
    let nonce = form.get("nonce").map_or_else(random_id, str::to_owned);
    let code =
        &store::readable(&Sha256::digest(visitor.form_token().await + &nonce))[..CODE_LETTERS];
    if store.player_with_code(code).await? != Some(player) {
        let latest = store.recovery_mark(player).await?.unwrap_or_default();
        if form.get("replaces").is_some_and(|replaced| replaced != latest) {
            return Ok(visitor.redirect(&format!("{}?done=code-stands", paths::ME)));
        }
        visitor.store_settings(&Prefs::default()).await?;
        store.set_recovery_code(player, code).await?;
    }
    let groups: Vec<&str> = (0..CODE_LETTERS).step_by(4).map(|at| &code[at..at + 4]).collect();
    let mut response = page(me::recovery_code(&visitor.context(), &groups.join("-")));
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    Ok(visitor.with_prefs(response))
}

/// The address of a page that answered a form, opened again.
pub async fn back_to_me() -> Redirect {
    Redirect::to(&Focus::Recovery.at(paths::ME))
}

/// The invitation that a recovery code was entered on, which is where it leads back to.
fn invitation(form: &Fields) -> Option<&str> {
    form.get("invitation").filter(|invitation| is_word(invitation))
}

pub async fn recover(State(games): State<Games>, mut visitor: Visitor, form: Fields) -> PageResult {
    visitor.check_limit(RateLimit::Recovering)?;
    let (store, typed) = (visitor.site.store.clone(), form.get("code").unwrap_or_default());
    // A code has no o, i or l, so those were misread digits.
    let letters = typed.to_lowercase().replace('o', "0").replace(['i', 'l'], "1");
    let code: String = letters.chars().filter(char::is_ascii_alphanumeric).collect();
    let Some(found) = store.player_with_code(&code).await? else {
        let error = match code.len() {
            CODE_LETTERS => {
                "That code belongs to nobody. It may have a slip, or have been replaced.".to_owned()
            }
            length => {
                format!("A code has {CODE_LETTERS} letters and digits, and that has {length}.")
            }
        };
        return me_page(&visitor, Some((&form, &error))).await;
    };
    let mut merged = 0;
    if let Some(present) = visitor.player().await?.filter(|&present| present != found) {
        // This ends the browser's present player, so the form must be from our own page.
        visitor.require_form_token(&form).await?;
        for shared in store.shared_boards(present, found).await? {
            if let Some(game) = GAMES.iter().position(|game| game.slug == shared.game) {
                merged += usize::from(
                    recovery::merge_games(&games[game], &shared, present, found).await?,
                );
            }
        }
        store.merge_players(present, found).await?;
    }
    visitor.sign_in(found).await?;
    let stored = visitor.or_default(store.settings(found).await);
    let recovered = Prefs::parse(&stored);
    visitor.prefs.settings = visitor.prefs.settings.overlaid(&recovered.settings);
    if Prefs::stored_zone(&stored).is_some() {
        visitor.prefs.zone = recovered.zone;
    } else if !visitor.prefs.zone.is_utc() {
        // Their streak has gone by UTC until now.
        visitor.prefs.zone = recovered.zone.moved_to(visitor.prefs.zone.tz, visitor.site.now());
    }
    visitor.prefs.orders.extend(recovered.orders.clone());
    visitor.or_default(visitor.store_settings(&recovered).await);
    if let Some(invitation) = invitation(&form) {
        return Ok(visitor.redirect(&paths::invitation(invitation)));
    }
    let merged = if merged > 0 { format!("&merged={merged}") } else { String::new() };
    Ok(visitor.redirect(&format!("{}?done=recovered{merged}", paths::ME)))
}

pub async fn data(visitor: Visitor) -> PageResult {
    let (start, export) =
        visitor.site.store.export(player(&visitor).await?, saved::notes_in).await?;
    let settings =
        visitor.prefs.settings.changed().map(|(key, value)| (key.to_owned(), value.into()));
    let zone = Some(visitor.prefs.zone).filter(|zone| !zone.is_utc());
    let zone = zone.map(|zone| ("zone".to_owned(), zone.tz.name().into()));
    let end = format!(",\n\"settings\": {}\n}}\n", Value::Object(settings.chain(zone).collect()));
    let tables = stream::try_unfold(export, async |mut export: Export| {
        Ok::<_, store::Error>(export.next_piece().await?.map(|piece| (piece, export)))
    });
    let pieces =
        stream::iter([Ok(format!("{{\n{start}"))]).chain(tables).chain(stream::iter([Ok(end)]));
    Ok(download("pawzles.json", Body::from_stream(pieces)))
}

pub async fn ask_to_delete(visitor: Visitor) -> PageResult {
    player(&visitor).await?;
    let confirm = Confirm {
        question: "Delete everything?",
        consequence: "Your games, times, streaks, drafts and published puzzles go for good, on every device, and you leave your packs.",
        action: paths::DELETE_ME,
        yes: "Delete everything",
        way_back: paths::ME,
    };
    Ok(page(confirm.render(&visitor.context(), &visitor.form_token().await)))
}

pub async fn delete(mut visitor: Visitor, form: Fields) -> PageResult {
    // The second of two taps finds the player gone already.
    if let Some(player) = visitor.player().await? {
        visitor.require_form_token(&form).await?;
        visitor.site.store.delete_player(player).await?;
    }
    visitor.sign_out().await?;
    visitor.prefs = Prefs::default();
    Ok(visitor.redirect(&format!("{}?done=erased", paths::ME)))
}
