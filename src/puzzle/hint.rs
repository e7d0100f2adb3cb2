//! Hints and checks as data.

use super::{Change, Slot, words};

#[derive(Debug, PartialEq, Eq)]
pub struct Technique {
    /// Its tips page is `/{game}/tips/{slug}`.
    pub slug: &'static str,
    pub name: &'static str,
}

/// A mark that fits no solution. It is pointed out first, since nothing sound follows from it.
pub const MISTAKE: Technique = Technique { slug: "mistakes", name: "A wrong mark" };

/// A step read off a solution, where deduction cannot finish or several solutions exist.
pub const PEEK: Technique = Technique { slug: "mistakes", name: "A look at a solution" };

/// A trial has this slug in every game, and is the hardest technique wherever it is listed.
pub const TRIAL_SLUG: &str = "trial";

/// One step. Its sentences stand on their own when spoken.
#[derive(Clone, Debug)]
pub struct Hint {
    pub technique: &'static Technique,
    /// Where to look, without giving the step away. The page puts the technique's name first.
    pub nudge: String,
    /// Why the step follows, and what it is.
    pub reason: String,
    /// How many sentences at the end of the reason make its conclusion, which is never cut short.
    pub concluding_sentences: usize,
    /// A trial's steps, or the earlier unmarked steps that this one rests on.
    pub chain: Vec<String>,
    /// The slots that the nudge points at.
    pub look: Vec<Slot>,
    /// The slots that the reason rests on.
    pub causes: Vec<Slot>,
    /// What Apply hint does; never empty. These slots are shown as the effect.
    pub changes: Vec<Change>,
    /// What a trial supposes, and what would follow.
    pub supposed: Vec<Supposed>,
    /// Sets of slots that the reason treats as one, such as 2×2 blocks, in the order that it names them.
    pub outlines: Vec<Vec<Slot>>,
}

/// The most words in a hint's `reason`.
pub const LONGEST_REASON: usize = 70;

impl Hint {
    /// A hint that has no chain and points at nothing.
    pub fn new(
        technique: &'static Technique,
        nudge: String,
        reason: String,
        changes: Vec<Change>,
    ) -> Self {
        let (chain, look, causes, supposed, outlines) = Default::default();
        Self {
            technique,
            nudge,
            reason,
            concluding_sentences: 1,
            chain,
            look,
            causes,
            changes,
            supposed,
            outlines,
        }
    }

    /// Moves the middle of a long reason to the head of the chain.
    pub fn shortened(mut self) -> Self {
        let count = |text: &str| text.split_whitespace().count();
        if count(&self.reason) <= LONGEST_REASON {
            return self;
        }
        let whole = std::mem::take(&mut self.reason);
        let sentences: Vec<&str> = whole.split_inclusive(". ").collect();
        let conclusion = sentences.len().saturating_sub(self.concluding_sentences);
        let (first, last) = (sentences[0], sentences[conclusion..].concat());
        let choices = [
            format!("{first}The next steps show the rest. {last}"),
            format!("The next steps show why. {last}"),
        ];
        let fitting = choices.into_iter().find(|text| count(text) <= LONGEST_REASON);
        self.reason = fitting.unwrap_or_else(|| "The next steps show what follows.".to_owned());
        self.supposed.iter_mut().for_each(|ghost| ghost.step += sentences.len());
        self.chain.splice(..0, sentences.iter().map(|sentence| sentence.trim_end().to_owned()));
        self
    }
}

/// A mark that is only supposed. The board draws it as a ghost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Supposed {
    pub change: Change,
    /// Its step in the hint's chain, counted from 1.
    pub step: usize,
}

/// A longer chain is no short reason.
pub const LONGEST_REFUTATION: usize = 14;

/// Why a mark or a move cannot be right, shown without the solution.
#[derive(Clone, Debug, Default)]
pub struct Refutation {
    /// It ends a sentence about the mark, such as "leads to a dead end in row 3".
    pub fault: String,
    /// These are as in a `Hint`.
    pub chain: Vec<String>,
    pub supposed: Vec<Supposed>,
    pub causes: Vec<Slot>,
}

impl Refutation {
    /// The fault with a full stop, unless it ends in a quoted sentence.
    pub fn ending(&self) -> String {
        format!("{}{}", self.fault, if self.fault.ends_with('”') { "" } else { "." })
    }
}

/// A fault that is in plain sight on the board, and that no further mark can mend.
pub struct DeadEnd {
    /// A clause, such as "row 3 has no room for a cat".
    pub fault: String,
    pub slots: Vec<Slot>,
}

impl DeadEnd {
    pub fn sentence(&self) -> String {
        format!("Dead end: {}.", self.fault)
    }
}

/// The answer to Check.
#[derive(Clone, Debug)]
pub struct Review {
    /// Whether the marks are right so far, without saying where.
    pub verdict: String,
    /// Where they are wrong, for a player who asks.
    pub whereabouts: Option<String>,
    pub wrong: Vec<Slot>,
    /// This is false if the player learnt nothing, so that the check costs no best time.
    pub is_help: bool,
}

impl Review {
    /// Makes a verdict that points at nothing.
    pub fn plain(verdict: impl Into<String>) -> Self {
        Self { verdict: verdict.into(), whereabouts: None, wrong: Vec::new(), is_help: true }
    }

    /// Says why nothing was checked.
    pub fn unchecked(why: impl Into<String>) -> Self {
        Self { is_help: false, ..Self::plain(why) }
    }

    /// Makes the verdict in a game of marks from each wrong one and its name. It names at most `most`.
    pub fn of_marks(
        has_marks: bool,
        wrong: Vec<(Slot, String)>,
        is_sure: bool,
        most: usize,
    ) -> Self {
        let (wrong, names): (Vec<Slot>, Vec<String>) = wrong.into_iter().unzip();
        let verdict = match wrong.len() {
            _ if !has_marks => return Self::unchecked("There are no marks to check yet."),
            0 => return Self::plain("All your marks are right so far."),
            _ if !is_sure => {
                return Self::unchecked(
                    "The search was too long to tell whether your marks are right.",
                );
            }
            1 => "1 mark is wrong.".to_owned(),
            many => format!("{many} marks are wrong."),
        };
        let whereabouts = Some(format!("Wrong: {}.", words::short_list(names, most)));
        Self { verdict, whereabouts, wrong, is_help: true }
    }
}
