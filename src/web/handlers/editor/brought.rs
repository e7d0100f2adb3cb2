//! A board that a player brings from elsewhere opens in play, or as a draft where its reading needs a look.

use axum::response::Response;

use super::paste::{self, Pasted};
use crate::paths::BoardId;
use crate::play::draft_history::Draft;
use crate::play::notice::Notice;
use crate::puzzle::code;
use crate::templates::focus::Focus;
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::rate_limit::RateLimit;
use crate::web::state::attempt_storage::{LoadedAttempt, SaveReason};
use crate::web::state::board::Board;
use crate::web::state::game::GameState;
use crate::web::state::spoilers;
use crate::web::state::visitor::Visitor;
use crate::web::state::workers::Lane;

pub enum Outcome {
    InPlay(Response),
    ToConfirm(Pasted),
}

pub async fn read_picture(
    game: &GameState,
    visitor: &Visitor,
    bytes: Vec<u8>,
    nonce: Option<&str>,
) -> Result<Outcome, PageError> {
    if bytes.is_empty() {
        return Err(PageError::unreadable("No picture was chosen."));
    }
    visitor.check_limit(RateLimit::Pictures)?;
    let info = game.info;
    let read = visitor.site.workers.run(Lane::Studying, move || info.read_picture(&bytes)).await?;
    let (draft, warnings) = read.map_err(PageError::unreadable)?;
    Ok(match warnings.is_empty() {
        true => Outcome::InPlay(play(game, visitor, &draft, nonce).await?),
        false => Outcome::ToConfirm(paste::of_draft(game, visitor, draft, warnings).await?),
    })
}

/// Opens a board that a player has brought, in its colours and with their marks. It counts as help.
pub async fn play(
    game: &GameState,
    visitor: &Visitor,
    draft: &Draft,
    nonce: Option<&str>,
) -> PageResult {
    let code = game.code_to_play(draft).ok_or_else(PageError::no_such_puzzle)?;
    let id = match game.would_be_todays_daily(code::key(&code)).await? {
        true => BoardId::Code(code::key(&code).to_owned()),
        false => BoardId::Code(code),
    };
    let board = Board::find(game, visitor, id).await?;
    let position = game.position(draft).unwrap_or_else(|| board.start.clone());
    let bring = |attempt: &mut _| {
        spoilers::mark_spoiled(attempt) | board.puzzle().bring(attempt, &position)
    };
    let loaded = LoadedAttempt::amend(visitor, &board, SaveReason::Play { nonce }, bring).await?;
    spoilers::note_help(visitor, &board).await;
    let notice = if position == board.start { Notice::Status } else { Notice::Moved };
    let notice = format!("n={}", notice.token(loaded.attempt.revision()));
    Ok(visitor
        .redirect(&Focus::Main.at(&(board.path.clone() + &loaded.query(visitor, Some(notice))))))
}
