//! What an operator who must bound storage may drop of an attempt.

use super::clock::Moment;
use super::saved;
use crate::puzzle::{Game, code};

/// An attempt is pruned if it was last touched before the moment for its kind.
#[derive(Clone, Copy)]
pub struct Cutoffs {
    pub solved: Option<Moment>,
    pub abandoned: Option<Moment>,
}

/// An attempt as it is stored.
pub struct Stored<'a> {
    pub board: &'a str,
    /// The puzzle's JSON, if the board is an edition.
    pub edition: Option<&'a str>,
    pub state: &'a str,
    pub updated_at: Moment,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Pruning {
    /// The state without its undo history. The board, the time and the help stay.
    Shorten(String),
    Delete,
}

/// `None` for an attempt that stays as it is, as does any that cannot be read.
pub fn prune<G: Game>(stored: &Stored<'_>, cutoffs: Cutoffs) -> Option<Pruning> {
    let puzzle = match stored.edition {
        Some(json) => G::parse(json).ok()?,
        // An exercise's key goes on after its code.
        None => code::read::<G>(stored.board.split('@').next()?).ok()?,
    };
    let mut attempt = saved::from_stored::<G>(&puzzle, stored.state)?;
    let touched_at = stored.updated_at.max(attempt.lineage.version.saved_at);
    if !attempt.is_finished() {
        return (touched_at < cutoffs.abandoned?).then_some(Pruning::Delete);
    }
    attempt.history.shorten(0);
    attempt.receipts.clear();
    let state = saved::to_stored(&attempt);
    (touched_at < cutoffs.solved? && state.len() < stored.state.len())
        .then_some(Pruning::Shorten(state))
}
