//! What a member, and the founder, can change.

use axum::extract::Path;
use axum::http::StatusCode;

use super::after;
use super::{Fault, membership, name};
use crate::paths;
use crate::store::{Membership, PlayerId};
use crate::templates::pages::confirm::Confirm;
use crate::templates::pages::packs::forms::{self, FormState, PACK, PLAYER, TIME};
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::Fields;
use crate::web::http::response::page;
use crate::web::state::visitor::Visitor;

/// What the query's `done` says.
const DONE: [(&str, &str); 4] = [
    ("renamed", "Your name is changed."),
    ("saved", "The pack is saved."),
    ("renewed", "The old invitation no longer works. The new one is on the pack’s page."),
    ("removed", "Removed. They can join again with the invitation, until you renew it."),
];

fn require_founder(own: &Membership) -> Result<(), PageError> {
    let refusal = || {
        PageError::new(StatusCode::FORBIDDEN, "Only the pack’s founder can do that.")
            .with_link("Back to the pack", paths::pack(&own.pack.id))
    };
    own.is_founder().then_some(()).ok_or_else(refusal)
}

async fn manage_page(visitor: &Visitor, own: &Membership, state: FormState<'_>) -> PageResult {
    let members = visitor.pack_table(own, visitor.today()).await?;
    let token = visitor.form_token().await;
    Ok(page(forms::manage(&visitor.context(), own, &members, &token, &state)))
}

pub async fn show(Path(id): Path<String>, visitor: Visitor) -> PageResult {
    let (_, own) = membership(&visitor, &id).await?;
    let done = DONE.iter().find(|&&(key, _)| Some(key) == visitor.query.get("done"));
    let status = done.map(|&(_, status)| status);
    manage_page(&visitor, &own, FormState { status, ..FormState::default() }).await
}

pub async fn change(Path(id): Path<String>, visitor: Visitor, form: Fields) -> PageResult {
    let (player, own) = membership(&visitor, &id).await?;
    visitor.require_form_token(&form).await?;
    Ok(match try_to_change(&visitor, player, &own, &form).await {
        Ok(done) => visitor.redirect(&after(done, &paths::manage_pack(&id))),
        Err(fault) => fault.shown_on(manage_page(&visitor, &own, fault.state(&form)).await?),
    })
}

async fn try_to_change(
    visitor: &Visitor,
    player: PlayerId,
    own: &Membership,
    form: &Fields,
) -> Result<&'static str, Fault> {
    let (store, id) = (&visitor.site.store, &own.pack.id);
    if form.get("action") == Some("rename") {
        store.rename_member(id, player, &name(form, PLAYER)?).await??;
        return Ok("renamed");
    }
    require_founder(own)?;
    let removed = form.get("remove").filter(|value| !value.contains('\0')).and_then(|value| {
        let (number, name) = value.split_once(' ')?;
        Some((number.parse().ok().filter(|&number| number != own.own_number)?, name))
    });
    Ok(match (form.get("action"), removed) {
        (Some("save"), _) => {
            let time_counts = form.get(TIME) != Some("off");
            store.change_pack(id, &name(form, PACK)?, time_counts).await.map(|()| "saved")?
        }
        (Some("renew"), _) => store.renew_invitation(id).await.map(|()| "renewed")?,
        (_, Some((number, name))) => match store.remove_member(id, number, name).await? {
            true => "removed",
            false => Err(PageError::not_found("Nobody in the pack has that name any more."))?,
        },
        _ => Err(PageError::bad_request("That form asks for nothing."))?,
    })
}

async fn confirm(
    visitor: &Visitor,
    id: &str,
    [question, consequence, action, yes]: [&str; 4],
) -> PageResult {
    let confirm = Confirm { question, consequence, action, yes, way_back: &paths::pack(id) };
    Ok(page(confirm.render(&visitor.context(), &visitor.form_token().await)))
}

pub async fn ask_to_leave(Path(id): Path<String>, visitor: Visitor) -> PageResult {
    let (_, own) = membership(&visitor, &id).await?;
    let consequence = match own.is_founder() {
        true => "Whoever joined after you becomes its founder. If there is nobody, the pack ends.",
        false => "Your name and results go from its tables. Its invitation lets you join again.",
    };
    let question = &format!("Leave {}?", own.pack.name);
    confirm(&visitor, &id, [question, consequence, &paths::leave_pack(&id), "Leave the pack"]).await
}

pub async fn ask_to_end(Path(id): Path<String>, visitor: Visitor) -> PageResult {
    let (_, own) = membership(&visitor, &id).await?;
    require_founder(&own)?;
    let consequence =
        "Its tables and its invitation go for good. Everyone keeps their own results.";
    let question = &format!("End {}?", own.pack.name);
    confirm(&visitor, &id, [question, consequence, &paths::end_pack(&id), "End the pack"]).await
}

/// `None` for the second of two taps, which finds the player gone from the pack.
async fn still_in(
    visitor: &Visitor,
    id: &str,
    form: &Fields,
) -> Result<Option<(PlayerId, Membership)>, PageError> {
    visitor.require_form_token(form).await?;
    match membership(visitor, id).await {
        Err(error) if error.status == StatusCode::NOT_FOUND => Ok(None),
        found => found.map(Some),
    }
}

pub async fn leave(Path(id): Path<String>, visitor: Visitor, form: Fields) -> PageResult {
    if let Some((player, _)) = still_in(&visitor, &id, &form).await? {
        visitor.site.store.leave_pack(&id, player).await?;
    }
    Ok(visitor.redirect(&after("left", paths::PACKS)))
}

pub async fn end(Path(id): Path<String>, visitor: Visitor, form: Fields) -> PageResult {
    let Some((_, own)) = still_in(&visitor, &id, &form).await? else {
        return Ok(visitor.redirect(paths::PACKS));
    };
    require_founder(&own)?;
    visitor.site.store.end_pack(&id).await?;
    Ok(visitor.redirect(&after("ended", paths::PACKS)))
}
