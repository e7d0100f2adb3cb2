//! A POST to the editor. The whole page is one form, so every press brings along what has been
//! typed anywhere on it.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;

use super::STALE;
use super::publish::publish_draft;
use super::view::{Occasion, editor_page, repair};
use super::{brought, paste};
use crate::paths;
use crate::play::Attempt;
use crate::play::draft_history::DraftHistory;
use crate::puzzle::command::grid::editing::Shared;
use crate::puzzle::edit::{Edited, typed_line};
use crate::puzzle::{Rng, short_hash};
use crate::store::random_id;
use crate::templates::dynamic::GameInfo;
use crate::templates::editors::fields::{TOOL_FIELDS, is_untouched};
use crate::templates::editors::unsaved;
use crate::templates::focus::{Button, Focus};
use crate::templates::pages::editor::sharing_fields;
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::{Fields, number};
use crate::web::http::rate_limit::RateLimit;
use crate::web::http::response::page;
use crate::web::state::game::GameState;
use crate::web::state::open_draft::OpenDraft;
use crate::web::state::spoilers;
use crate::web::state::visitor::Visitor;
use crate::web::state::workers::Lane;

/// The most bytes that are kept of an unused paste, and of any other unused field.
const MOST_KEPT_PASTE: usize = 32 * 1024;
const MOST_KEPT_FIELD: usize = 4096;

/// What a form asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Request<'a> {
    Undo,
    Redo,
    Propose,
    Repair,
    PlayTest,
    Publish,
    Paste(&'a str),
    Line(&'a str),
    Rename(&'a str),
    /// Says the verdict again, or with a list of commands, what can be typed.
    Tell(bool),
    LeaveReading,
    /// Enter in a box or on a choice.
    Enter,
    /// One of the game's own buttons.
    Own,
}

impl<'a> Request<'a> {
    fn of(form: &'a Fields) -> Self {
        if let Some(line) = typed_line(form) {
            return match Shared::read(line) {
                Some(Shared::Undo) => Self::Undo,
                Some(Shared::Redo) => Self::Redo,
                Some(Shared::Unique) => Self::Repair,
                Some(Shared::Verdict) => Self::Tell(false),
                Some(Shared::Help) => Self::Tell(true),
                Some(Shared::Play) => Self::PlayTest,
                Some(Shared::Publish) => Self::Publish,
                Some(Shared::Title(title)) => Self::Rename(title),
                None => Self::Line(line),
            };
        }
        match (form.get("action"), form.get("puzzle")) {
            (Some("undo"), _) => Self::Undo,
            (Some("redo"), _) => Self::Redo,
            (Some("unique"), _) => Self::Propose,
            (Some("repair"), _) => Self::Repair,
            (Some("try"), _) => Self::PlayTest,
            (Some("publish"), _) => Self::Publish,
            (Some("edit"), _) => Self::LeaveReading,
            (Some("send"), _) => Self::Tell(true),
            (Some("enter"), _) => Self::Enter,
            (Some("paste"), text) => Self::Paste(text.unwrap_or_default()),
            _ => Self::Own,
        }
    }

    /// It leads to another page, and changes no more than the words that came with it.
    fn leads_on(self) -> bool {
        matches!(self, Self::Propose | Self::PlayTest | Self::Publish)
    }
}

pub async fn edit(
    State(game): State<Arc<GameState>>,
    Path(id): Path<String>,
    visitor: Visitor,
    form: Fields,
) -> PageResult {
    match carry_out(&game, &visitor, &id, &form).await {
        // An error page would lose what was typed.
        Err(error) if error.status != StatusCode::FORBIDDEN => {
            let path = paths::draft(game.slug, &id);
            let retry = Some(path.as_str())
                .filter(|_| error.retry_after.is_some() || error.status.is_server_error());
            let kept = unsaved::page(&game, &visitor.context(), &error.message, &form, retry);
            Ok(error.on_page(page(kept)))
        }
        answer => answer,
    }
}

async fn carry_out(game: &GameState, visitor: &Visitor, id: &str, form: &Fields) -> PageResult {
    let mut draft = OpenDraft::open(game.info, visitor, id).await?;
    let (request, receipt) = (Request::of(form), short_hash(form.encoded()));
    let seen = number(form, "rev")?.map_or(draft.version, i64::from);
    let form = &if seen == draft.version { with_newer_sharing(form, &draft) } else { form.clone() };
    let is_repeat = seen + 1 == draft.version && receipt == draft.history.notes.receipt;
    let refusal = if is_repeat {
        None
    } else if seen == draft.version {
        change(game, visitor, &mut draft, request, form, receipt).await?.err()
    } else {
        Some(STALE.to_owned())
    };
    let refusal = refusal
        .or_else(|| game.left_out(draft.history.draft()).filter(|_| request == Request::PlayTest));
    let (occasion, query, focus) = match (refusal, request) {
        (Some(mut error), _) => {
            if matches!(request, Request::Line(_)) && seen == draft.version {
                error += " Nothing changed.";
            }
            let draft = OpenDraft::open(game.info, visitor, id).await?;
            return editor_page(&draft, game, visitor, Occasion::Refused(form, &error)).await;
        }
        (None, Request::PlayTest) => return play_test(game, visitor, &draft).await,
        (None, Request::Publish) => return publish_draft(game, visitor, &draft, form).await,
        (None, Request::Propose) => {
            (Occasion::Proposal, "unique".to_owned(), Some(Focus::Proposal))
        }
        _ => (
            Occasion::Change,
            format!("said={}", draft.version),
            Focus::element(&draft.history.notes.focus),
        ),
    };
    let location = focus.unwrap_or(Focus::Verdict).at(&format!("{}?{query}", draft.path));
    if visitor.is_script {
        let page = editor_page(&draft, game, visitor, occasion).await?;
        return Ok(
            visitor.with_prefs(([(header::CONTENT_LOCATION, location)], page).into_response())
        );
    }
    Ok(visitor.redirect(&location))
}

/// Publishing and Unlist leave the draft's version alone, so a page of that version may show an
/// older title or listing. Such a field counts only if the author has changed it there.
fn with_newer_sharing(form: &Fields, draft: &OpenDraft) -> Fields {
    let mut newer = form.clone();
    for (name, saved) in sharing_fields(&draft.work) {
        if is_untouched(form, name) {
            newer.set(name, draft.history.notes.typed.get(name).or(Some(saved)));
        }
    }
    newer
}

/// Changes the draft and saves it. The inner error is a refusal, which is shown in the editor.
async fn change(
    game: &GameState,
    visitor: &Visitor,
    draft: &mut OpenDraft,
    request: Request<'_>,
    form: &Fields,
    receipt: u32,
) -> Result<Result<(), String>, PageError> {
    let (before, typed_before) = (draft.history.draft().clone(), draft.history.notes.typed.clone());
    let is_renamed = keep_sharing(draft, request, form);
    // A game's own buttons name things by their places on the page, which new words could change.
    let words = match request {
        Request::Own => Ok(None),
        _ => save_words(game, &mut draft.history, form),
    };
    let words = match words {
        Ok(words) => words,
        Err(error) => return Ok(Err(error)),
    };
    let only_saves = request == Request::Enter && (is_renamed || words.is_some());
    let edited = if only_saves {
        let said = words.clone().unwrap_or_else(|| "Saved.".to_owned());
        Ok(Edited {
            said,
            focus: if words.is_some() { game.form.save_button } else { "title" }.into(),
        })
    } else {
        act(game, visitor, draft, request, form).await?
    };
    let is_games =
        !only_saves && matches!(request, Request::Line(_) | Request::Enter | Request::Own);
    keep_unused(game, &mut draft.history.notes.typed, request, is_games, form);
    let Edited { said, focus } = match edited {
        Ok(edited) => edited,
        Err(error) => return Ok(Err(error)),
    };
    let history = &mut draft.history;
    // Back may show the page that such a request came from, and that page stays good.
    let is_new_version = !request.leads_on() || *history.draft() != before;
    if !is_new_version && history.notes.typed == typed_before {
        return Ok(Ok(()));
    } else if is_new_version {
        let words = words.filter(|_| !matches!(request, Request::Enter | Request::Undo));
        history.said = [Some(said), words].into_iter().flatten().collect::<Vec<_>>().join(" ");
        let is_typed = typed_line(form).is_some();
        history.notes.focus = if is_typed { Focus::CommandBox.to_string() } else { focus };
        history.notes.receipt = receipt;
    }
    let is_saved = draft.save(visitor, draft.version + i64::from(is_new_version)).await?;
    Ok(if is_saved { Ok(()) } else { Err(STALE.to_owned()) })
}

fn clipped(value: &str, most: usize) -> &str {
    &value[..value.floor_char_boundary(most)]
}

/// Keeps the title, the author and the listing. Says whether any has changed.
fn keep_sharing(draft: &mut OpenDraft, request: Request<'_>, form: &Fields) -> bool {
    let (typed, mut has_changed) = (&mut draft.history.notes.typed, false);
    for (name, saved) in sharing_fields(&draft.work) {
        let value = match request {
            Request::Rename(title) if name == "title" => Some(title),
            _ => form.get(name),
        };
        let Some(value) = value.map(|value| clipped(value, MOST_KEPT_FIELD)) else { continue };
        has_changed |= value != typed.get(name).unwrap_or(saved);
        // Unlist may change the listing later, so only a choice that still waits is kept.
        let is_settled = name == "where" && (value == saved || request == Request::Publish);
        typed.set(name, Some(value).filter(|_| !is_settled));
    }
    has_changed
}

/// Keeps the boxes and choices that this request has not used up. `is_games` says that the game's
/// own code carried it out.
fn keep_unused(
    game: &GameInfo,
    typed: &mut Fields,
    request: Request<'_>,
    is_games: bool,
    form: &Fields,
) {
    let are_waiting_used = is_games && game.form.uses_waiting_fields(form);
    let shared =
        [("puzzle", matches!(request, Request::Paste(_))), ("command", typed_line(form).is_some())];
    let tools = TOOL_FIELDS.map(|name| (name, is_games));
    let waiting = game.form.waiting_fields.iter().map(|&name| (name, are_waiting_used));
    for (name, is_used) in shared.into_iter().chain(tools).chain(waiting) {
        // The script leaves out a line or a paste that is still being written.
        let is_sent = form.get(name).is_some() || game.form.waiting_fields.contains(&name);
        if is_used {
            typed.set(name, None);
        } else if is_sent && !is_untouched(form, name) {
            let most = if name == "puzzle" { MOST_KEPT_PASTE } else { MOST_KEPT_FIELD };
            let values = form.all(name).scan(most, |room, value| {
                let kept = clipped(value, room.checked_sub(1)?);
                *room = room.saturating_sub(kept.len() + name.len() + 8);
                Some(kept)
            });
            typed.set_all(name, values);
        }
    }
}

/// Makes a step of the game's own boxes, if they have changed, and says what it did.
fn save_words(
    game: &GameInfo,
    history: &mut DraftHistory,
    form: &Fields,
) -> Result<Option<String>, String> {
    let Some((next, said)) = game.save_words(history.draft(), form)? else { return Ok(None) };
    history.change(next, said.clone())?;
    Ok(Some(said))
}

async fn act(
    game: &GameState,
    visitor: &Visitor,
    draft: &mut OpenDraft,
    request: Request<'_>,
    form: &Fields,
) -> Result<Result<Edited, String>, PageError> {
    let at = |focus: Focus, said: &str| Edited { said: said.to_owned(), focus: focus.to_string() };
    let (next, mut warnings) = (draft.history.draft().clone(), None);
    let edited = match request {
        Request::Undo | Request::Redo => {
            let is_undo = request == Request::Undo;
            if is_undo {
                draft.history.undo()
            } else {
                draft.history.redo()
            }
            let button = if is_undo { Button::Undo } else { Button::Redo };
            return Ok(Ok(at(Focus::Button(button), &draft.history.said)));
        }
        Request::Propose | Request::PlayTest | Request::Publish => {
            Ok((next, at(Focus::Verdict, "")))
        }
        Request::Tell(false) => Ok((next, at(Focus::CommandBox, "Verdict:"))),
        Request::Tell(true) => Ok((next, at(Focus::CommandBox, &game.form.help(game.can_repair)))),
        Request::Rename(_) => Ok((next, at(Focus::CommandBox, "Title saved."))),
        Request::LeaveReading => {
            draft.history.notes.is_for_play = false;
            Ok((next, at(Focus::Main, "This is the editor.")))
        }
        Request::Repair => {
            let repaired = match draft.check(game, visitor).await? {
                Ok(studied) => repair(visitor, &next, studied).await?,
                Err(flaw) => return Ok(Err(format!("It is not a puzzle yet. {flaw}"))),
            };
            let repaired = repaired.ok_or_else(|| "There is no change to make.".to_owned());
            repaired.map(|(next, said)| (next, at(Focus::Verdict, &format!("Done: {said}"))))
        }
        Request::Paste(text) => {
            match paste::read(game, visitor, text, draft.history.notes.is_for_play).await {
                Ok(pasted) => {
                    for code in pasted.codes {
                        spoilers::count_editor(game, visitor, code).await?;
                    }
                    warnings = Some(pasted.warnings);
                    Ok((pasted.draft, at(Focus::Verdict, "Puzzle read.")))
                }
                Err(error) => Err(error.message),
            }
        }
        Request::Line(_) | Request::Enter | Request::Own => {
            let (info, form) = (game.info, form.clone());
            let edit = move || info.edit(&next, &form, &mut Rng::from_text(&random_id()));
            visitor.site.workers.run(Lane::Playing, edit).await?
        }
    };
    Ok(edited.and_then(|(next, edited)| {
        draft.history.change(next, edited.said.clone())?;
        if let Some(warnings) = warnings {
            draft.history.notes.warnings = warnings;
        }
        Ok(edited)
    }))
}

/// A puzzle with something of its author's own that a code cannot hold is stored to be tried.
async fn play_test(game: &GameState, visitor: &Visitor, draft: &OpenDraft) -> PageResult {
    let puzzle = draft.checked(game, visitor).await?;
    if game.reads_positions && draft.history.notes.is_for_play {
        return brought::play(game, visitor, draft.history.draft(), None).await;
    }
    let (json, own_code) = (puzzle.json(), puzzle.encode());
    let holds_all = |code: &String| game.read_code(code).is_ok_and(|read| read.json() == json);
    let code = match own_code.clone().filter(holds_all) {
        Some(code) => {
            let mark = |attempt: &mut Attempt| {
                // A solve that is on record stays one.
                let is_open = !attempt.is_finished();
                attempt.is_play_test |= is_open;
                attempt.help.saw_spoiler |= is_open;
                is_open
            };
            spoilers::amend_at(game, visitor, &code, mark).await?;
            code
        }
        None => {
            spoilers::count_editor(game, visitor, own_code).await?;
            visitor.check_room(RateLimit::Storing, json.len() + 500)?;
            visitor.site.store.edition_for(&draft.work, &json, true).await?
        }
    };
    Ok(visitor.redirect(&paths::puzzle(game.slug, &code)))
}
