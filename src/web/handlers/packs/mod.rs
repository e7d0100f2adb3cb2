//! Packs: private groups of friends. To anyone but a member, a pack is not there.

pub mod joining;
pub mod managing;
pub mod tables;

use axum::http::StatusCode;
use axum::response::Response;

use crate::paths;
use crate::play::pack::{
    MOST_MEMBERS, MOST_PACKS, PACK_NAME_LENGTH, PLAYER_NAME_LENGTH, read_name,
};
use crate::store::{Membership, PlayerId, Refusal};
use crate::templates::focus::Focus;
use crate::templates::pages::packs::forms::{FormState, PACK, PLAYER};
use crate::web::http::error::PageError;
use crate::web::http::form::Fields;
use crate::web::state::prefs::is_word;
use crate::web::state::visitor::Visitor;

fn no_such_pack() -> PageError {
    let message =
        "You are in no such pack. Only its members can see a pack: ask one for the invitation.";
    PageError::not_found(message).with_link("Your packs", paths::PACKS)
}

async fn membership(visitor: &Visitor, id: &str) -> Result<(PlayerId, Membership), PageError> {
    let player = visitor.player().await?.filter(|_| is_word(id)).ok_or_else(no_such_pack)?;
    let own = visitor.site.store.memberships(player, Some(id)).await?.pop();
    Ok((player, own.ok_or_else(no_such_pack)?))
}

/// Why a form did nothing. Its page is shown again, with all that was typed.
struct Fault {
    /// Empty if no one field is to blame.
    field: &'static str,
    error: PageError,
}

impl Fault {
    fn state<'a>(&'a self, form: &'a Fields) -> FormState<'a> {
        let (status, refused) = (Some(self.error.message.as_str()), Some((form, self.field)));
        FormState { status, refused, ..FormState::default() }
    }

    fn shown_on(&self, page: Response) -> Response {
        self.error.clone().on_page(page)
    }
}

impl From<PageError> for Fault {
    fn from(error: PageError) -> Self {
        Self { field: "", error }
    }
}

impl From<crate::store::Error> for Fault {
    fn from(error: crate::store::Error) -> Self {
        PageError::from(error).into()
    }
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        let conflict = |message: String| PageError::new(StatusCode::CONFLICT, message).into();
        match refusal {
            Refusal::Gone => no_such_pack().into(),
            Refusal::Full => conflict(format!("This pack is full: it has {MOST_MEMBERS} members.")),
            Refusal::TooManyPacks => conflict(format!(
                "You are in {MOST_PACKS} packs, which is the most. Leave one first."
            )),
            Refusal::NameTaken => {
                let message = "Someone in the pack has that name. Choose another. If it is you on \
                    another device, enter your recovery code on your page instead.";
                Self { field: PLAYER, error: PageError::unreadable(message) }
            }
        }
    }
}

fn name(form: &Fields, field: &'static str) -> Result<String, Fault> {
    let (what, most) = match field {
        PACK => ("the pack’s name", PACK_NAME_LENGTH),
        _ => ("your name", PLAYER_NAME_LENGTH),
    };
    read_name(form.get(field).unwrap_or_default(), what, most)
        .map_err(|cause| Fault { field, error: PageError::unreadable(cause) })
}

/// Where a form leads. Without a fragment, Orca says the outcome three times and reads the whole page.
fn after(done: &str, path: &str) -> String {
    Focus::Main.at(&format!("{path}?done={done}"))
}
