//! From a paste, or a link to any puzzle of this site, to a draft.

use crate::content::lessons::tip_slugs;
use crate::paths::BoardId;
use crate::puzzle::input::{self, Read, SiteLink};
use crate::templates::editors::Editor;
use crate::web::http::error::PageError;
use crate::web::http::rate_limit::RateLimit;
use crate::web::state::board::Board;
use crate::web::state::game::GameState;
use crate::web::state::open_draft::{OpenDraft, draft_of, find_work};
use crate::web::state::spoilers;
use crate::web::state::visitor::Visitor;
use crate::web::state::workers::Lane;

pub struct Pasted<G: Editor> {
    pub draft: G::Draft,
    pub warnings: Vec<String>,
    /// The codes under which the same puzzle can be played.
    pub codes: [Option<String>; 2],
}

pub async fn read<G: Editor>(
    game: &GameState<G>,
    visitor: &Visitor,
    text: &str,
) -> Result<Pasted<G>, PageError> {
    let board = match input::site_link::<G>(text) {
        Some(SiteLink::Board(board)) => board,
        Some(SiteLink::TodaysDaily) => BoardId::Daily(visitor.site.today()),
        Some(SiteLink::Practice(slug)) => BoardId::Practice(
            tip_slugs::<G>().find(|own| *own == slug).ok_or_else(PageError::no_such_puzzle)?,
        ),
        Some(SiteLink::Work(id)) => match find_work(visitor, &id).await? {
            work if work.game != G::SLUG => {
                let error = format!("That link is to a puzzle of another game than {}.", G::NAME);
                return Err(PageError::unreadable(error));
            }
            work if work.is_published() => BoardId::Code(work.edition),
            _ => {
                let draft = OpenDraft::<G>::open(visitor, &id).await?.history.draft().clone();
                return Ok(Pasted { draft, warnings: Vec::new(), codes: [None, None] });
            }
        },
        Some(SiteLink::OtherGame(_)) | None => return read_text(game, visitor, text).await,
    };
    copy(game, visitor, board).await
}

pub async fn copy<G: Editor>(
    game: &GameState<G>,
    visitor: &Visitor,
    board: BoardId,
) -> Result<Pasted<G>, PageError> {
    let board = Board::find(game, visitor, board).await?;
    let read = Read { puzzle: board.puzzle().clone(), warnings: Vec::new() };
    of_puzzle(game, visitor, read, Some(board.cached.code.clone())).await
}

async fn read_text<G: Editor>(
    game: &GameState<G>,
    visitor: &Visitor,
    text: &str,
) -> Result<Pasted<G>, PageError> {
    visitor.check_limit(RateLimit::Checking)?;
    let text = input::tidied(text).map_err(PageError::unreadable)?;
    let read = move || G::read_in_part(&text).ok_or_else(|| input::read_with_warnings::<G>(&text));
    match visitor.site.workers.run(Lane::Studying, read).await? {
        Ok((draft, warnings)) => Ok(Pasted { draft, warnings, codes: [None, None] }),
        Err(whole) => of_puzzle(game, visitor, whole.map_err(PageError::unreadable)?, None).await,
    }
}

async fn of_puzzle<G: Editor>(
    game: &GameState<G>,
    visitor: &Visitor,
    Read { puzzle, warnings }: Read<G::Puzzle>,
    code: Option<String>,
) -> Result<Pasted<G>, PageError> {
    if spoilers::is_withheld(game, visitor, &puzzle).await? {
        return Err(spoilers::withheld_from_editor());
    }
    let draft = draft_of::<G>(visitor, &puzzle).await?;
    Ok(Pasted { draft, warnings, codes: [G::encode(&puzzle), code] })
}
