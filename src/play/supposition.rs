//! Trying something out: a checkpoint in the history, and the three ways to leave it. All are undo
//! steps, so whatever keeps an attempt keeps its suppositions too. One may lie inside another.

use std::ops::Range;

use super::Attempt;
use super::history::{Cause, History, Step};
use super::notice::Notice;
use crate::puzzle::command::Supposing;
use crate::puzzle::{Change, Marks, Rules, Tutor, words};

const BEGUN: &str = "Supposing: your next moves are in pencil.";
/// How many suppositions may lie one inside another.
pub const DEEPEST: usize = 3;

impl Supposing {
    pub fn carry_out<G: Rules>(self, puzzle: &G::Puzzle, attempt: &mut Attempt) -> Notice {
        let (marks, history) = (attempt.marks(), &mut attempt.history);
        match (self, Supposition::of::<G>(puzzle, history)) {
            _ if G::is_solved(puzzle, &marks) => return Notice::Unchanged,
            (Self::Begin, Some(open)) if !open.has_marks => return Notice::SupposingAlready,
            (Self::Begin, Some(open)) if open.depth() >= DEEPEST => return Notice::TooDeep,
            (Self::Begin, _) => history.push::<G>(puzzle, Cause::Suppose, &[]),
            (_, None) => return Notice::NotSupposing,
            (Self::Keep, Some(open)) => {
                history.push::<G>(puzzle, Cause::Keep, &[]);
                if !attempt.is_finished() && open.depth() == 1 {
                    let made = G::mistakes(puzzle, &open.real, &marks);
                    attempt.mistakes = attempt.mistakes.saturating_add(made);
                }
            }
            (Self::TakeBack, Some(open)) => open.drop::<G>(puzzle, history, None),
            (Self::RuleOut, Some(open)) => match open.denial {
                None => return Notice::NothingToRuleOut,
                denial => open.drop::<G>(puzzle, history, denial),
            },
        }
        Notice::Moved
    }
}

/// The latest of the suppositions that are open.
pub struct Supposition {
    /// Whatever differs from this position is only supposed.
    pub real: Marks,
    /// The position that it began in.
    checkpoint: Marks,
    /// For each depth, the outermost first: the first mark that the player supposed there.
    firsts: Vec<Option<Change>>,
    /// The mark that says that the last of those is wrong, if there is such a mark.
    pub denial: Option<Change>,
    /// Whether any mark differs from the checkpoint.
    has_marks: bool,
    moves_at_checkpoint: u32,
}

impl Supposition {
    /// `None` on a solved board too.
    pub fn of<G: Rules>(puzzle: &G::Puzzle, history: &History) -> Option<Self> {
        let open = history.checkpoints_after(history.cursor);
        let (&outermost, &latest) = open.first().zip(open.last())?;
        let ends = open[1..].iter().chain([&history.cursor]);
        let first = |(&start, &end)| first_mark::<G>(puzzle, history, start..end);
        let firsts: Vec<Option<Change>> = open.iter().zip(ends).map(first).collect();
        (!G::is_solved(puzzle, &history.marks())).then(|| Self {
            real: history.marks_after(outermost),
            checkpoint: history.marks_after(latest),
            denial: firsts.last().copied().flatten().and_then(|first| G::denial(puzzle, first)),
            firsts,
            has_marks: history.marks_after(latest) != history.marks(),
            moves_at_checkpoint: history.moves_after(latest),
        })
    }

    pub fn depth(&self) -> usize {
        self.firsts.len()
    }

    /// Whether another supposition can begin inside this one.
    pub fn can_deepen(&self) -> bool {
        self.has_marks && self.depth() < DEEPEST
    }

    pub fn in_words<G: Tutor>(&self, puzzle: &G::Puzzle) -> String {
        let name = |first: &Option<Change>| match *first {
            Some(first) => G::name(puzzle, &self.real, first),
            None => "no mark of your own yet".to_owned(),
        };
        match &self.firsts[..] {
            [None] if !self.has_marks => BEGUN.to_owned(),
            [only] => format!("Supposing {}.", name(only)),
            several => {
                let each =
                    (1..).zip(several).map(|(depth, first)| format!("{depth}, {}", name(first)));
                let each: Vec<String> = each.collect();
                format!("Supposing {} deep: {}.", words::spelled(each.len()), each.join("; "))
            }
        }
    }

    /// Returns to the checkpoint and to its count of moves, then makes `denial` if there is one.
    fn drop<G: Rules>(self, puzzle: &G::Puzzle, history: &mut History, denial: Option<Change>) {
        let cause = if denial.is_some() { Cause::RuleOut } else { Cause::TakeBack };
        let Step { changes, moves, .. } =
            Step::new::<G>(puzzle, &self.checkpoint, Cause::Player, denial.as_slice());
        let refund = history.moves().wrapping_sub(self.moves_at_checkpoint).cast_signed();
        let changes = history.marks().changes_to(&self.checkpoint.after(&changes));
        history.push_step(Step { cause, changes, moves: moves.saturating_sub(refund) });
    }
}

/// A hint's mark is no supposition of the player's, and ruling it out would cross a true cell.
fn first_mark<G: Rules>(
    puzzle: &G::Puzzle,
    history: &History,
    steps: Range<usize>,
) -> Option<Change> {
    let mut marks = history.net_changes(steps.clone()).into_iter();
    marks.find(|change| {
        G::is_on_board(puzzle, change.slot) && !history.is_hinted(change.slot, steps.clone())
    })
}

/// What to say of a step in the log, if it begins or ends a supposition.
pub fn news<G: Tutor>(puzzle: &G::Puzzle, history: &History, last: usize) -> Option<String> {
    let open = history.checkpoints_after(last);
    let supposed = || {
        let &at = open.last()?;
        Some(G::name(puzzle, &history.marks_after(at), first_mark::<G>(puzzle, history, at..last)?))
    };
    Some(match history.log[last].cause {
        Cause::Suppose if open.is_empty() => BEGUN.to_owned(),
        Cause::Suppose => format!("Supposing again, {} deep.", words::spelled(open.len() + 1)),
        Cause::Keep if open.len() > 1 => "Kept, as part of the supposition before.".to_owned(),
        Cause::Keep => "Kept: your supposed moves are real now.".to_owned(),
        Cause::TakeBack => "Taken back: the board is as it was before you supposed.".to_owned(),
        Cause::RuleOut => {
            format!("Ruled out {}, and took back the rest.", supposed().unwrap_or("it".to_owned()))
        }
        _ => return None,
    })
}
