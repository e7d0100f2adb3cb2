//! From a paste, or a link to any puzzle of this site, to a draft.

use crate::paths::BoardId;
use crate::play::draft_history::Draft;
use crate::puzzle::input::{self, SiteLink};
use crate::templates::dynamic::{Paste, Puzzle};
use crate::web::http::error::PageError;
use crate::web::http::rate_limit::RateLimit;
use crate::web::state::board::Board;
use crate::web::state::game::GameState;
use crate::web::state::open_draft::{OpenDraft, draft_of, find_work};
use crate::web::state::spoilers;
use crate::web::state::visitor::Visitor;
use crate::web::state::workers::Lane;

pub struct Pasted {
    pub draft: Draft,
    pub warnings: Vec<String>,
    /// The codes under which the same puzzle can be played.
    pub codes: [Option<String>; 2],
}

/// Only a paste that is to be played takes in the marks of its player.
pub async fn read(
    game: &GameState,
    visitor: &Visitor,
    text: &str,
    is_for_play: bool,
) -> Result<Pasted, PageError> {
    let board = match game.site_link(text) {
        Some(SiteLink::Board(board)) => board,
        Some(SiteLink::TodaysDaily) => BoardId::Daily(visitor.site.today()),
        Some(SiteLink::Practice(slug)) => BoardId::Practice(
            game.tips().find(|own| *own == slug).ok_or_else(PageError::no_such_puzzle)?,
        ),
        Some(SiteLink::Work(id)) => match find_work(visitor, &id).await? {
            work if work.game != game.slug => {
                let error = format!("That link is to a puzzle of another game than {}.", game.name);
                return Err(PageError::unreadable(error));
            }
            work if work.is_published() => BoardId::Code(work.edition),
            _ => {
                let draft = OpenDraft::open(game.info, visitor, &id).await?.history.draft().clone();
                return Ok(Pasted { draft, warnings: Vec::new(), codes: [None, None] });
            }
        },
        Some(SiteLink::OtherGame(_)) | None => {
            return read_text(game, visitor, text, is_for_play).await;
        }
    };
    copy(game, visitor, board).await
}

pub async fn copy(
    game: &GameState,
    visitor: &Visitor,
    board: BoardId,
) -> Result<Pasted, PageError> {
    let board = Board::find(game, visitor, board).await?;
    of_puzzle(game, visitor, &board.cached.puzzle, Vec::new(), Some(board.cached.code().to_owned()))
        .await
}

async fn read_text(
    game: &GameState,
    visitor: &Visitor,
    text: &str,
    is_for_play: bool,
) -> Result<Pasted, PageError> {
    visitor.check_limit(RateLimit::Checking)?;
    let text = input::tidied(text).map_err(PageError::unreadable)?;
    let info = game.info;
    let read = visitor
        .site
        .workers
        .run(Lane::Studying, move || info.read_paste(&text, is_for_play))
        .await?;
    match read.map_err(PageError::unreadable)? {
        (Paste::InPart(draft), warnings) => of_draft(game, visitor, draft, warnings).await,
        (Paste::Whole(puzzle), warnings) => of_puzzle(game, visitor, &puzzle, warnings, None).await,
    }
}

/// For a draft that holds more than its puzzle, or may be no puzzle yet.
pub async fn of_draft(
    game: &GameState,
    visitor: &Visitor,
    draft: Draft,
    warnings: Vec<String>,
) -> Result<Pasted, PageError> {
    let puzzle = game.finish(&draft).ok().filter(|_| game.left_out(&draft).is_none());
    if let Some(puzzle) = &puzzle
        && spoilers::is_withheld(game, visitor, &**puzzle).await?
    {
        return Err(spoilers::withheld_from_editor());
    }
    Ok(Pasted { draft, warnings, codes: [puzzle.and_then(|puzzle| puzzle.encode()), None] })
}

async fn of_puzzle(
    game: &GameState,
    visitor: &Visitor,
    puzzle: &Puzzle,
    warnings: Vec<String>,
    code: Option<String>,
) -> Result<Pasted, PageError> {
    if spoilers::is_withheld(game, visitor, &**puzzle).await? {
        return Err(spoilers::withheld_from_editor());
    }
    let draft = draft_of(visitor, puzzle).await?;
    Ok(Pasted { draft, warnings, codes: [puzzle.encode(), code] })
}
