//! Starting a pack, and joining one.

use axum::extract::Path;
use axum::response::{IntoResponse, Redirect, Response};
use sha2::{Digest, Sha256};

use super::after;
use super::{Fault, name};
use crate::paths;
use crate::store::{self, Membership, Pack, PlayerId, random_id};
use crate::templates::pages::packs::forms::{self, FormState, PACK, PLAYER, TIME};
use crate::templates::pages::packs::in_words;
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::Fields;
use crate::web::http::rate_limit::RateLimit;
use crate::web::http::response::page;
use crate::web::state::prefs::is_word;
use crate::web::state::visitor::Visitor;

async fn own_packs(visitor: &Visitor) -> Vec<Membership> {
    match visitor.known_player().await {
        Some(player) => visitor.or_default(visitor.site.store.memberships(player, None).await),
        None => Vec::new(),
    }
}

async fn list_page(visitor: &Visitor, state: FormState<'_>) -> Response {
    let (own, mut standings) = (own_packs(visitor).await, Vec::new());
    for own in &own {
        let members = visitor.or_default(visitor.pack_table(own, visitor.today()).await);
        standings.push(in_words::summary(own, &members));
    }
    let state = FormState { nonce: random_id(), ..state };
    page(forms::list(&visitor.context(), &own, &standings, &state))
}

pub async fn list(visitor: Visitor) -> Response {
    let status = match visitor.query.get("done") {
        Some("left") => Some("You have left the pack."),
        Some("ended") => Some("The pack has ended."),
        _ => None,
    };
    list_page(&visitor, FormState { status, ..FormState::default() }).await
}

pub async fn start(visitor: Visitor, form: Fields) -> Response {
    match try_to_start(&visitor, &form).await {
        Ok(id) => welcome(&visitor, &form, "started", &id),
        Err(fault) => fault.shown_on(list_page(&visitor, fault.state(&form)).await),
    }
}

/// Leads to the pack. The address names the player that the form makes for a newcomer, so that the
/// pack's page can take them out again if their cookie does not come back.
fn welcome(visitor: &Visitor, form: &Fields, done: &str, pack: &str) -> Response {
    let new = form.get("nonce").map(|nonce| format!("&new={}", PlayerId::of_key(nonce)));
    visitor.redirect(&after(&format!("{done}{}", new.unwrap_or_default()), &paths::pack(pack)))
}

async fn try_to_start(visitor: &Visitor, form: &Fields) -> Result<String, Fault> {
    let (pack_name, own_name) = (name(form, PACK)?, name(form, PLAYER)?);
    visitor.check_limit(RateLimit::StartingPacks)?;
    let player = visitor.player_or_new(form.get("nonce")).await?;
    // The same form always makes the same id, so a double tap starts one pack.
    let nonce = form.get("nonce").map_or_else(random_id, str::to_owned);
    let id = store::readable(&Sha256::digest(format!("{player} {nonce} {pack_name}"))[..20]);
    let pack = Pack::new(id, pack_name, form.get(TIME) != Some("off"), visitor.site.now());
    visitor.site.store.start_pack(&pack, player, &own_name).await??;
    Ok(pack.id)
}

/// Guessing at invitations counts against the visitor's limit.
async fn invited_to(visitor: &Visitor, invitation: &str) -> Result<Pack, PageError> {
    // A link at the end of a sentence may bring the full stop along.
    let invitation = invitation.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
    if is_word(invitation)
        && let Some(pack) = visitor.site.store.pack_with_invitation(invitation).await?
    {
        return Ok(pack);
    }
    visitor.check_limit(RateLimit::Invitations)?;
    let message = "This invitation does not work. It may be cut short, or have been renewed, \
        or the pack may have ended. Ask your friend for a new one.";
    Err(PageError::not_found(message).with_link("Start a pack of your own", paths::PACKS))
}

async fn invitation_page(visitor: &Visitor, pack: &Pack, state: FormState<'_>) -> Response {
    let own = own_packs(visitor).await;
    if state.refused.is_none() && own.iter().any(|own| own.pack.id == pack.id) {
        return Redirect::to(&paths::pack(&pack.id)).into_response();
    }
    let state = FormState { nonce: random_id(), ..state };
    page(forms::invitation(&visitor.context(), pack, &own, &visitor.form_token().await, &state))
}

pub async fn invitation(Path(invitation): Path<String>, visitor: Visitor) -> PageResult {
    let pack = invited_to(&visitor, &invitation).await?;
    Ok(invitation_page(&visitor, &pack, FormState::default()).await)
}

pub async fn join(Path(invitation): Path<String>, visitor: Visitor, form: Fields) -> PageResult {
    let pack = invited_to(&visitor, &invitation).await?;
    Ok(match try_to_join(&visitor, &pack, &form).await {
        Ok(()) => welcome(&visitor, &form, "joined", &pack.id),
        Err(fault) => fault.shown_on(invitation_page(&visitor, &pack, fault.state(&form)).await),
    })
}

async fn try_to_join(visitor: &Visitor, pack: &Pack, form: &Fields) -> Result<(), Fault> {
    let name = name(form, PLAYER)?;
    visitor.check_limit(RateLimit::Invitations)?;
    let player = visitor.player_or_new(form.get("nonce")).await?;
    Ok(visitor.site.store.join_pack(pack, player, &name).await??)
}
