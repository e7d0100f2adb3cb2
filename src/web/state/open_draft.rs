//! A visitor's own puzzle, opened for editing.

use axum::http::StatusCode;
use sha2::{Digest, Sha256};

use super::game::GameState;
use super::prefs::is_word;
use super::spoilers;
use super::visitor::Visitor;
use super::workers::Lane;
use crate::paths::{self, Tab};
use crate::play::draft_history::{Draft, DraftHistory};
use crate::puzzle::Fields;
use crate::puzzle::draft::own_words;
use crate::store::{self, Work};
use crate::templates::dynamic::{GameInfo, Puzzle};
use crate::templates::focus::Focus;
use crate::templates::pages::editor::TITLE_LENGTH;
use crate::templates::pages::walkthrough::About;
use crate::web::http::error::PageError;
use crate::web::http::rate_limit::RateLimit;

/// A work of the visitor's own, opened.
pub struct OpenDraft {
    pub work: Work,
    pub path: String,
    pub version: i64,
    pub history: DraftHistory,
    /// Its size when it was opened.
    stored_bytes: usize,
}

impl OpenDraft {
    pub async fn open(
        game: &'static GameInfo,
        visitor: &Visitor,
        id: &str,
    ) -> Result<Self, PageError> {
        let work = own_work(visitor, id).await?;
        let (version, text) = visitor.site.store.draft(&work).await?;
        let history = DraftHistory::from_stored(&text, |it| game.rewritten(it))
            .filter(|_| work.game == game.slug)
            .ok_or_else(|| {
                PageError::not_found(format!(
                    "This draft cannot be read as a puzzle of {}.",
                    game.name
                ))
                .with_link("See your puzzles", Focus::OwnPuzzles.at(paths::ME))
            })?;
        Ok(Self {
            path: paths::draft(game.slug, id),
            work,
            version,
            history,
            stored_bytes: text.len(),
        })
    }

    /// Saves the draft as `version`; false if someone else has changed it meanwhile.
    pub async fn save(&mut self, visitor: &Visitor, version: i64) -> Result<bool, PageError> {
        let notes = &self.history.notes;
        let title = own_words(notes.typed.get("title").unwrap_or_default(), "", TITLE_LENGTH);
        let name =
            title.ok().filter(|title| !title.is_empty()).unwrap_or_else(|| notes.name.clone());
        visitor.renew().await;
        let (store, stored) = (&visitor.site.store, self.history.to_stored());
        visitor.check_room(RateLimit::Storing, stored.len().saturating_sub(self.stored_bytes))?;
        let saved = store.save_draft(
            &self.work,
            [self.version, version],
            &name,
            &stored,
            visitor.site.now(),
        );
        let is_saved = saved.await?;
        self.version = version;
        if !self.work.is_published() {
            self.work.title = name;
        }
        Ok(is_saved)
    }

    pub fn about(&self) -> About<'_> {
        About { heading: "Your draft", tab: Tab::Make, path: &self.path, query: "" }
    }

    /// The draft as a checked puzzle, or what is malformed.
    pub async fn check(
        &self,
        game: &GameState,
        visitor: &Visitor,
    ) -> Result<Result<Puzzle, String>, PageError> {
        match game.finish(self.history.draft()) {
            Ok(puzzle) if spoilers::is_withheld(game, visitor, &*puzzle).await? => {
                Ok(Err(spoilers::withheld_from_editor().message))
            }
            Ok(puzzle) => game.check(visitor, puzzle).await.map(Ok),
            Err(flaw) => Ok(Err(flaw)),
        }
    }

    pub async fn checked(&self, game: &GameState, visitor: &Visitor) -> Result<Puzzle, PageError> {
        let malformed =
            |flaw| PageError::unreadable(flaw).with_link("Back to the editor", &self.path);
        self.check(game, visitor).await?.map_err(malformed)
    }
}

/// The id of what a form makes. It is the same each time that a form with a `nonce` is sent, so
/// that a double tap makes one thing.
pub fn id_for(form: &Fields, salt: &str) -> String {
    let random = store::random_id();
    if form.get("nonce").is_none_or(|nonce| nonce.len() != random.len()) {
        return random;
    }
    store::readable(&Sha256::digest(format!("{salt} {}", form.encoded()))[..random.len()])
}

pub async fn find_work(visitor: &Visitor, id: &str) -> Result<Work, PageError> {
    let work = if is_word(id) { visitor.site.store.work(id).await? } else { None };
    work.ok_or_else(PageError::no_such_puzzle)
}

/// Every change of a work goes through this check of its owner.
pub async fn own_work(visitor: &Visitor, id: &str) -> Result<Work, PageError> {
    let work = find_work(visitor, id).await?;
    let message = match visitor.player().await? {
        Some(player) if player == work.owner => return Ok(work),
        Some(_) => "This puzzle belongs to someone else.",
        None => {
            "Your browser sent no cookie, so this puzzle cannot be shown to be yours. The editor needs cookies."
        }
    };
    Err(PageError::new(StatusCode::FORBIDDEN, message)
        .with_link("Enter a recovery code", Focus::Recovery.at(paths::ME)))
}

/// A new draft of a puzzle. Making one may run a search, as Network does to unscramble a board.
pub async fn draft_of(visitor: &Visitor, puzzle: &Puzzle) -> Result<Draft, PageError> {
    let puzzle = puzzle.clone();
    visitor.site.workers.run(Lane::Playing, move || puzzle.to_draft()).await
}
