//! Starting, joining and managing a pack.

use maud::{Markup, html};

use super::{DESCRIPTION, frame};
use crate::paths;
use crate::play::pack::{MOST_MEMBERS, MOST_PACKS, Member};
use crate::puzzle::Fields;
use crate::store::{Membership, Pack};
use crate::templates::components::{Field, token_field};
use crate::templates::layout::PageContext;
use crate::templates::pages::me::recovery_form;

pub const PACK: &str = "pack";
pub const PLAYER: &str = "player";
pub const TIME: &str = "time";

/// What a page of forms says, and what they hold.
#[derive(Default)]
pub struct FormState<'a> {
    pub status: Option<&'a str>,
    /// A form that was refused, and the field at fault. The status says why.
    pub refused: Option<(&'a Fields, &'a str)>,
    /// Makes one player, and one pack, of a form that is sent twice.
    pub nonce: String,
}

impl FormState<'_> {
    fn value<'a>(&'a self, id: &str, usual: &'a str) -> &'a str {
        self.refused.and_then(|(form, _)| form.get(id)).unwrap_or(usual)
    }

    fn field(&self, id: &str, usual: &str) -> Markup {
        let (label, help) = match id {
            PACK => ("Name of the pack", None),
            _ => ("Your name in it", Some("Only the pack sees it. A nickname will do.")),
        };
        let error = self.refused.filter(|&(_, field)| field == id).and(self.status);
        Field { id, label, help, error }.text(self.value(id, usual))
    }

    fn time_choice(&self, time_counts: bool) -> Markup {
        let help = "Without it, times are hidden and only solving and help count. \
            That is fairer where someone plays by ear.";
        let chosen = self.value(TIME, if time_counts { "on" } else { "off" });
        Field { id: TIME, label: "Does time count?", help: Some(help), error: None }
            .choices([("on", "Time counts"), ("off", "Time does not count")], chosen)
    }

    fn nonce(&self) -> Markup {
        html! { input type="hidden" name="nonce" value=(self.value("nonce", &self.nonce)); }
    }
}

fn what_members_see() -> Markup {
    html! {
        p.quiet {
            "Members see your name, which dailies you solved, whether you had help and, if time counts, your times. "
            "They see nothing else, and you can leave at any time. "
            a href={ (paths::ME) "#data" } { "Your data" }
        }
    }
}

/// The name that the player went by last.
fn usual_name(own: &[Membership]) -> &str {
    own.last().map_or("", |last| &last.own_name)
}

/// `own` has each of the player's packs, with how they stand in it.
pub fn list(
    context: &PageContext<'_>,
    own: &[Membership],
    standings: &[String],
    state: &FormState<'_>,
) -> Markup {
    let body = html! {
        p.lead { (DESCRIPTION) " No account is needed: start one, and send them its invitation." }
        @if !own.is_empty() {
            ul.pack-list {
                @for (own, standing) in own.iter().zip(standings) {
                    li { a.card href=(paths::pack(&own.pack.id)) { b { bdi { (own.pack.name) } } " " small { (standing) } } }
                }
            }
        }
        form.card method="post" action=(paths::PACKS) {
            h2 { "A new pack" }
            (state.nonce())
            (state.field(PACK, ""))
            (state.field(PLAYER, usual_name(own)))
            (state.time_choice(true))
            button.button.primary { "Start a pack" }
        }
        p.quiet { "A pack has up to " (MOST_MEMBERS) " members, and you can be in " (MOST_PACKS) " packs." }
        (what_members_see())
    };
    frame(context, "Packs", state.status, body)
}

pub fn invitation(
    context: &PageContext<'_>,
    pack: &Pack,
    own: &[Membership],
    token: &str,
    state: &FormState<'_>,
) -> Markup {
    let body = html! {
        p.lead { "Pawzles has four new logic puzzles every day. A pack is a private table of how your friends did at them." }
        // A chat app opens links in a browser of its own, which does not know the player.
        @if own.is_empty() {
            details #played-before {
                summary { "Played before?" }
                p {
                    "If that was in another browser, open this link there, so that your solves come with you. "
                    "Or get a recovery code on your page there, and enter it here."
                }
                (recovery_form(token, None, Some(&pack.invitation)))
            }
        }
        form.card method="post" action=(paths::invitation(&pack.invitation)) {
            (state.nonce())
            (state.field(PLAYER, usual_name(own)))
            button.button.primary { "Join" }
        }
        (what_members_see())
    };
    frame(context, &format!("You are invited to {}", pack.name), state.status, body)
}

pub fn manage(
    context: &PageContext<'_>,
    own: &Membership,
    members: &[Member],
    token: &str,
    state: &FormState<'_>,
) -> Markup {
    let pack = &own.pack;
    let form = |heading: &str, fields: Markup| {
        html! { form.card method="post" action=(paths::manage_pack(&pack.id)) { h2 { (heading) } (token_field(token)) (fields) } }
    };
    let button =
        |value: &str, label: &str| html! { button.button name="action" value=(value) { (label) } };
    let others = || members.iter().filter(|member| member.number != own.own_number);
    let body = html! {
        p { a href=(paths::pack(&pack.id)) { "Back to the table" } }
        (form("You", html! { (state.field(PLAYER, &own.own_name)) (button("rename", "Rename")) }))
        @if own.is_founder() {
            (form("The pack", html! {
                (state.field(PACK, &pack.name)) (state.time_choice(pack.time_counts())) (button("save", "Save"))
            }))
            (form("The invitation", html! {
                p { "A new invitation stops the old one from working. Members stay." }
                (button("renew", "Renew the invitation"))
            }))
            @if others().next().is_some() {
                (form("Members", html! {
                    ul.members {
                        @for Member { number, name, .. } in others() {
                            li {
                                bdi { (name) } " "
                                button.button.plain name="remove" value={ (number) " " (name) } aria-label={ "Remove " (name) } { "Remove" }
                            }
                        }
                    }
                }))
            }
        }
        .buttons {
            a.button href=(paths::leave_pack(&pack.id)) { "Leave the pack" } " "
            @if own.is_founder() { a.button href=(paths::end_pack(&pack.id)) { "End the pack" } }
        }
    };
    frame(context, &pack.name, state.status, body)
}
