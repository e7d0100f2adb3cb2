//! The status line for a notice that needs no solver.

use std::ops::Range;

use super::notice::Notice;
use super::supposition::{self, Supposition};
use super::{Attempt, Cause, clock};
use crate::content::glossary;
use crate::puzzle::command::{Enquiry, PackedQuestion};
use crate::puzzle::settings::{NATO, Settings};
use crate::puzzle::style::Style;
use crate::puzzle::{Change, Game, Marks, words};

const SHARED_COMMANDS: &str = "undo, redo, hint, explain, apply, check, show where, why not, suppose, restart, pause, \
    note, notes, status, repeat, more, what’s wrong, what is a …, next puzzle, board, rules, history, time, par, brief, full, braille and nato";

pub struct Narrator<'a, G: Game> {
    pub puzzle: &'a G::Puzzle,
    pub attempt: &'a Attempt,
    pub marks: &'a Marks,
    pub is_lost: bool,
    /// Whether the status of an untouched board begins with the puzzle's goal.
    pub says_goal: bool,
    pub settings: &'a Settings,
}

impl<G: Game> Narrator<'_, G> {
    pub fn status(&self, notice: Notice) -> String {
        let said = self.outcome(notice);
        let open = Supposition::of::<G>(self.puzzle, &self.attempt.history);
        // The news of a supposition that has just begun needs no reminder of it.
        let has_just_begun = || {
            matches!(notice, Notice::Moved | Notice::Applied)
                && matches!(self.attempt.history.last_step(), Some((Cause::Suppose, _)))
        };
        match open.filter(|_| !notice.is_answer() && !self.attempt.paused && !has_just_begun()) {
            Some(open) => format!("{said} {}", open.in_words::<G>(self.puzzle)),
            None => said,
        }
    }

    fn outcome(&self, notice: Notice) -> String {
        let Self { puzzle, attempt, marks, settings, .. } = *self;
        let (history, style) = (&attempt.history, self.style());
        let and_progress = |news: &str| match style {
            Style::Full => format!("{news} {}", self.progress()),
            _ => news.to_owned(),
        };
        let reply =
            |question: PackedQuestion| G::reply(puzzle, marks, &question.unpack()?, settings);
        let said = match notice {
            Notice::Moved | Notice::Pointed | Notice::Applied => self.last_move(),
            Notice::Walked(question) => history.last_step().map(|(_, before)| {
                let route = reply(question).unwrap_or_default();
                let moved = self.told(history.cursor - 1..history.cursor);
                self.with_progress(format!("{moved} {route}"), &before)
            }),
            Notice::Corrected(replaced) => self.corrected(replaced),
            Notice::Redone => self.stepped(false, 1),
            Notice::Undone => self.stepped(true, 1),
            Notice::Stepped { back, count } => self.stepped(back, count.into()),
            Notice::Rewound => Some(and_progress("Back where it can be won.")),
            Notice::StartedAgain => Some("Restarted, with a new clock.".into()),
            Notice::Stale => Some(format!(
                "That came from an older page, so it changed nothing. {}",
                self.last_news()
                    .map_or_else(|| self.progress(), |news| format!("Last move: {news}")),
            )),
            Notice::DoneAlready => {
                Some(and_progress("That was done already, so it was not done again."))
            }
            Notice::OwnGame => {
                Some(and_progress("This is your own game, and not the link’s position."))
            }
            Notice::Refused { target, tool } => {
                G::press(puzzle, marks, target, tool, settings).err()
            }
            Notice::Unchanged => Some(
                style
                    .pick("Nothing changed: the board is like that already.", "Nothing changed.")
                    .into(),
            ),
            Notice::SupposingAlready => Some("Make a move in this supposition first.".into()),
            Notice::TooDeep => Some(format!(
                "Suppositions go only {} deep. Keep or take back the last one first.",
                words::spelled(supposition::DEEPEST)
            )),
            Notice::Noted => {
                attempt.notes.read(attempt.notes.all().len()).map(|note| format!("Kept. {note}"))
            }
            Notice::NoteRemoved => {
                Some(format!("Removed. {} left.", words::count(attempt.notes.all().len(), "note")))
            }
            Notice::NotSupposing => Some("You are not supposing anything.".into()),
            Notice::NothingToRuleOut => {
                Some("There is no supposed mark to rule out. Keep, or take back.".into())
            }
            Notice::NothingToUndo => Some("Nothing to undo.".into()),
            Notice::NothingToRedo => Some("Nothing to redo.".into()),
            Notice::Resumed => Some(and_progress("Resumed.")),
            Notice::ToolChosen => {
                G::TOOLS.get(attempt.tool.0).map(|t| format!("Tool: {}.", t.label))
            }
            Notice::ViewChanged => Some(and_progress("View changed.")),
            Notice::Reply(question) => reply(question),
            Notice::Remark(question) => reply(question).map(|reply| reply + " Nothing changed."),
            Notice::YesNo(verdict, question) => {
                reply(question).map(|reply| format!("{} {reply}", verdict.word()))
            }
            Notice::Defined(term) => glossary::read::<G>(term),
            Notice::Enquiry(enquiry) => self.answer(enquiry),
            Notice::Set { key, value } if key == NATO.key => {
                Some(format!("{} {value}.", NATO.label))
            }
            Notice::Set { value, .. } => Some(format!("{} answers.", words::capitalised(value))),
            Notice::Help => Some(self.help()),
            _ if attempt.paused => {
                Some(style.pick("Paused. The clock is stopped.", "Paused.").into())
            }
            _ => None,
        };
        said.unwrap_or_else(|| match attempt.revision() {
            0 if style == Style::Full && !self.says_goal => self.progress(),
            0 if style == Style::Full => format!("{} {}", G::goal(self.puzzle), self.progress()),
            _ => self.with_progress(self.progress(), marks),
        })
    }

    fn style(&self) -> Style {
        Style::of(self.settings)
    }

    fn progress(&self) -> String {
        G::progress(self.puzzle, self.marks, self.settings)
    }

    /// The positions before and after some steps of the log. Where the order of moves matters,
    /// there is a pair for each slot, in the order in which they were moved.
    fn stages(&self, steps: Range<usize>) -> Vec<(Marks, Marks)> {
        let history = &self.attempt.history;
        let (mut marks, changes) = (history.marks_after(steps.start), history.net_changes(steps));
        let at_once = if G::PRESSES_ARE_INDEPENDENT { changes.len() } else { 1 };
        if changes.is_empty() {
            return vec![(marks.clone(), marks)];
        }
        let stage = |changes: &[Change]| {
            let after = marks.after(changes);
            (std::mem::replace(&mut marks, after.clone()), after)
        };
        changes.chunks(at_once).map(stage).collect()
    }

    /// What some steps of the log did.
    fn told(&self, steps: Range<usize>) -> String {
        let tell = |(before, after): &(Marks, Marks)| {
            G::describe(self.puzzle, before, after, self.settings)
        };
        self.stages(steps).iter().map(tell).collect::<Vec<_>>().join(" ")
    }

    /// The moves that were undone, and then what is new on the board without them. A short name
    /// may say what a cell holds now, so the moves are always named in full.
    fn taken_back(&self, steps: Range<usize>) -> String {
        let name = |(before, after): &(Marks, Marks)| {
            G::name_move(self.puzzle, before, after, Style::Full)
        };
        let undone = self.attempt.history.marks_after(steps.end);
        let effects = G::effects(self.puzzle, &undone, self.marks, self.settings);
        self.stages(steps).iter().map(name).chain(effects).collect::<Vec<_>>().join(" ")
    }

    /// A notice comes from a URL, so `replaced` may be any change.
    fn corrected(&self, replaced: Option<Change>) -> Option<String> {
        let (_, before) = self.attempt.history.last_step()?;
        let is_possible = |&Change { slot, to }: &Change| G::allows(self.puzzle, slot, to);
        let undone = match replaced.filter(is_possible) {
            Some(old) => format!(
                "Undone: {}",
                G::name_move(self.puzzle, &before, &before.after(&[old]), Style::Full)
            ),
            None => "Your last move is undone.".to_owned(),
        };
        Some(
            self.with_progress(
                format!("Corrected. {undone} Instead: {}", self.last_news()?),
                &before,
            ),
        )
    }

    /// Progress is told only if it differs from that of `before`.
    fn with_progress(&self, news: String, before: &Marks) -> String {
        if self.is_lost {
            return format!("{news} The puzzle can no longer be won.");
        }
        let is_news = |now: &String| *now != G::progress(self.puzzle, before, self.settings);
        match (self.style() == Style::Full).then(|| self.progress()).filter(is_news) {
            Some(progress) => format!("{news} {progress}"),
            None => news,
        }
    }

    fn last_news(&self) -> Option<String> {
        let history = &self.attempt.history;
        Some(match history.last_step()? {
            (Cause::Restart, _) => {
                self.style().pick("Restarted. Undo brings your moves back.", "Restarted.").into()
            }
            _ => supposition::news::<G>(self.puzzle, history, history.cursor - 1)
                .unwrap_or_else(|| self.told(history.cursor - 1..history.cursor)),
        })
    }

    fn last_move(&self) -> Option<String> {
        Some(self.with_progress(self.last_news()?, &self.attempt.history.last_step()?.1))
    }

    fn stepped(&self, back: bool, count: usize) -> Option<String> {
        let history = &self.attempt.history;
        let from = if back { history.cursor + count } else { history.cursor.checked_sub(count)? };
        let steps = from.min(history.cursor)..from.max(history.cursor);
        let news = match history.log.get(steps.clone())? {
            [step] if !matches!(step.cause, Cause::Player | Cause::Hint) => match step.cause {
                Cause::Restart if back => "Restart. Your board is back.",
                Cause::Reveal if back => "Show solution. Your board is back.",
                Cause::Restart => "Restart.",
                Cause::Reveal => "Show solution.",
                Cause::Suppose => "Suppose.",
                Cause::Keep => "Keep.",
                Cause::TakeBack => "Take back.",
                _ => "Rule it out.",
            }
            .to_owned(),
            _ if back => self.taken_back(steps),
            _ => self.told(steps),
        };
        let before = history.marks_after(from);
        let done = if back { "Undone" } else { "Redone" };
        let done = if count == 1 { done.to_owned() } else { format!("{done} {count} steps") };
        let news = match self.style() {
            Style::Braille if !back => format!("{news} {done}."),
            _ => format!("{done}: {news}"),
        };
        Some(self.with_progress(news, &before))
    }

    fn answer(&self, enquiry: Enquiry) -> Option<String> {
        let (attempt, style) = (self.attempt, self.style());
        let moves = words::count(attempt.moves() as usize, "move");
        Some(match enquiry {
            // Its page did not say what was heard last.
            Enquiry::Repeat => self.last_move()?,
            Enquiry::Rules => {
                let [full, brief] = G::rules(self.puzzle);
                style.pick(full, brief)
            }
            Enquiry::History => self.history(),
            Enquiry::Notes => attempt.notes.in_words(),
            Enquiry::Seen => self.first_visit(),
            // The page has the tables of a player who is in one.
            Enquiry::Pack => style
                .pick("You are in no pack. Start one under Packs, on the home page.", "No pack.")
                .to_owned(),
            Enquiry::Time => {
                let time = clock::spoken(attempt.clock.counted_ms);
                style.pick(format!("The clock says {time}."), format!("{time}."))
            }
            Enquiry::Par => match attempt.rating.and_then(|rating| rating.par) {
                Some(par) => style.pick(
                    format!("Par is {par}. You have made {moves}."),
                    format!("Par {par}, {moves}."),
                ),
                None => style.pick(
                    format!("This puzzle has no par. You have made {moves}."),
                    format!("No par, {moves}."),
                ),
            },
        })
    }

    fn first_visit(&self) -> String {
        let history = &self.attempt.history;
        let Some(steps) = history.first_visit::<G>(self.puzzle) else {
            // A game that is carried in a URL keeps only its last steps.
            return match history.base_moves {
                0 => "No, this position is new.".to_owned(),
                moves => format!("Not since move {moves}. Earlier positions were not kept."),
            };
        };
        let has_restarted =
            history.log[steps..history.cursor].iter().any(|it| it.cause == Cause::Restart);
        match history.moves_after(steps) {
            0 => "Yes, at the start.".to_owned(),
            moves if has_restarted => format!("Yes, after move {moves}, before you restarted."),
            moves => format!("Yes, after move {moves}. You have made {}.", history.moves()),
        }
    }

    /// The last few steps, the oldest first.
    fn history(&self) -> String {
        let (history, style) = (&self.attempt.history, self.style());
        let first = history.cursor.saturating_sub(style.pick(6, 3));
        let told = (first..history.cursor).map(|at| match history.log[at].cause {
            Cause::Restart => "Restarted.".to_owned(),
            _ => supposition::news::<G>(self.puzzle, history, at)
                .unwrap_or_else(|| self.told(at..at + 1)),
        });
        let told: Vec<String> = told.collect();
        match told.len() {
            0 => "No moves yet.".to_owned(),
            _ if style.is_short() => told.join(" "),
            1 => format!("Your one step. {}", told[0]),
            many => format!("Your last {many} steps, oldest first. {}", told.join(" ")),
        }
    }

    fn help(&self) -> String {
        if self.style().is_short() {
            let commands: Vec<&str> = G::EXAMPLES.iter().map(|line| line.command).collect();
            return format!("{}. Also {SHARED_COMMANDS}.", commands.join("; "));
        }
        let examples: Vec<String> = G::EXAMPLES
            .iter()
            .map(|line| format!("“{}”: {}", line.command, line.meaning))
            .collect();
        format!("Commands. {} Also {SHARED_COMMANDS}.", examples.join(" "))
    }
}
