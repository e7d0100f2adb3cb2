//! A visitor's own puzzle, opened for editing.

use std::sync::Arc;

use axum::http::StatusCode;

use super::game::Hall;
use super::prefs::is_word;
use super::spoilers;
use super::visitor::Visit;
use crate::play::draft_history::Workpiece;
use crate::puzzle::Prepared;
use crate::store::Work;
use crate::templates::editors::Editor;
use crate::templates::pages::walkthrough::About;
use crate::web::http::error::Problem;

/// A work of the visitor's own, opened.
pub struct Bench<G: Editor> {
    pub work: Work,
    pub path: String,
    pub version: i64,
    pub piece: Workpiece<G>,
}

impl<G: Editor> Bench<G> {
    pub async fn open(visit: &Visit, id: &str) -> Result<Self, Problem> {
        let work = own_work(visit, id).await?;
        let (version, text) = visit.site.store.draft(&work).await?;
        let piece =
            Workpiece::from_stored(&text).filter(|_| work.game == G::SLUG).ok_or_else(|| {
                Problem::not_found(format!("This draft cannot be read as a puzzle of {}.", G::NAME))
                    .then("See your puzzles", "/me#puzzles")
            })?;
        Ok(Self { path: format!("/{}/make/{id}", G::SLUG), work, version, piece })
    }

    pub fn about(&self) -> About<'_> {
        About { heading: "Your draft", tab: "/make", path: &self.path, query: "" }
    }

    /// The draft as a checked puzzle, or what is malformed.
    pub async fn check(
        &self,
        hall: &Hall<G>,
        visit: &Visit,
    ) -> Result<Result<Arc<Prepared<G>>, String>, Problem> {
        match G::finish(self.piece.draft()) {
            Ok(puzzle) if spoilers::is_withheld(hall, visit, &puzzle).await? => {
                Ok(Err(spoilers::withheld_from_editor().message))
            }
            Ok(puzzle) => hall.check(visit, puzzle).await.map(Ok),
            Err(flaw) => Ok(Err(flaw)),
        }
    }

    pub async fn checked(
        &self,
        hall: &Hall<G>,
        visit: &Visit,
    ) -> Result<Arc<Prepared<G>>, Problem> {
        let malformed = |flaw| Problem::unreadable(flaw).then("Back to the editor", &self.path);
        self.check(hall, visit).await?.map_err(malformed)
    }
}

pub async fn find_work(visit: &Visit, id: &str) -> Result<Work, Problem> {
    let work = if is_word(id) { visit.site.store.work(id).await? } else { None };
    work.ok_or_else(Problem::no_such_puzzle)
}

/// Every change of a work goes through this check of its owner.
pub async fn own_work(visit: &Visit, id: &str) -> Result<Work, Problem> {
    let work = find_work(visit, id).await?;
    let message = match visit.player().await? {
        Some(player) if player == work.owner => return Ok(work),
        Some(_) => "This puzzle belongs to someone else.",
        None => {
            "Your browser sent no cookie, so this puzzle cannot be shown to be yours. The editor needs cookies."
        }
    };
    Err(Problem::new(StatusCode::FORBIDDEN, message).then("Enter a recovery code", "/me#recover"))
}
