//! The page on which a board is played.

mod bar;
mod daily;
mod exercise;
mod listening;
mod menu;
mod meter;
mod notes;
mod panel;
mod parts;
mod question;
mod solved;
mod status;
pub mod tools;
mod typed;

pub use daily::{Comparison, DailyNote, Standing};
pub use exercise::ExerciseNote;
use maud::{DOCTYPE, Markup, html};
pub use parts::Held;
use parts::Part;
pub use solved::{ChapterEnd, KeyStep, SolvedPanel};

use super::boards::{BoardState, Mode};
use super::layout::{Page, PageContext};
use super::order_form::OrderForm;
use crate::paths::Tab;
use crate::play::Attempt;
use crate::play::clock::Moment;
use crate::play::outcome::{Highlight, Outcome};
use crate::play::record::Goal;
use crate::play::steps::Step;
use crate::play::supposition::Supposition;
use crate::puzzle::settings::{MARK_SEVERAL, Setting};
use crate::puzzle::{Slot, ToolRole};
use crate::store::Work;
use crate::templates::dynamic::{AnyPuzzle, GameInfo};
use crate::templates::focus::{Button, Focus};

/// A link: its text and its path.
pub type Link = (String, String);

pub struct PlayPage<'a> {
    pub puzzle: &'a dyn AnyPuzzle,
    pub game: &'a GameInfo,
    /// The puzzle's size and grade.
    pub class: &'a str,
    pub goal: Goal,
    pub attempt: &'a Attempt,
    pub outcome: &'a Outcome,
    pub step: Step,
    /// The sentence of the outcome that says where a supposition has failed.
    pub dead_end: Option<String>,
    pub now: Moment,
    pub heading: &'a str,
    /// The game's tab that the board belongs to.
    pub tab: Tab,
    /// The board's own path.
    pub path: &'a str,
    /// The query that carries the game, where it lives in the URL: empty, or starting with `?`.
    pub query: &'a str,
    /// The position, for the forms to carry in case the database fails before the next move.
    pub fallback: &'a str,
    /// For a visitor with no cookie: what makes one player of their first presses.
    pub nonce: Option<String>,
    /// In "Mark several": the ticks that came with the last action.
    pub ticked: &'a [Slot],
    /// For a reply to the script, which then gets only what has changed.
    pub held: Option<Held<'a>>,
    pub is_listening: bool,
    /// It would print the controls that a stylesheet hides.
    pub is_text_browser: bool,
    pub is_saved: bool,
    /// Why progress is not being saved, or was not found.
    pub warning: Option<&'a str>,
    /// The status line tells of the warning too.
    pub is_warning_urgent: bool,
    pub offers_save: bool,
    /// A typed line that could not be read.
    pub misread: Option<&'a str>,
    /// The page answers a typed line.
    pub was_typed: bool,
    pub solved: Option<SolvedPanel>,
    pub daily: Option<DailyNote>,
    pub exercise: Option<ExerciseNote>,
    /// The tips page that this board practises.
    pub lesson: Option<Link>,
    /// The published puzzle that this board is an edition of.
    pub work: Option<&'a Work>,
    /// Whether to link to the pages that give the puzzle away.
    pub offers_spoilers: bool,
    pub order: OrderForm,
}

impl PlayPage<'_> {
    pub fn render(&self, context: &PageContext<'_>) -> Markup {
        let marks = self.attempt.marks();
        let settings = context.settings;
        let marks_several = self.game.sweep_values.is_some()
            && settings.is_on(&MARK_SEVERAL)
            && self.solved.is_none();
        let supposition = self.supposition();
        let view = BoardState {
            checkpoint: supposition.as_ref().map(|open| &open.real),
            mode: if marks_several { Mode::Several } else { Mode::Live },
            viewpoint: self.attempt.viewpoint,
            last_changed: self.attempt.history.last_changed(),
            last_touched: self.attempt.history.last_touched(),
            touched: self.attempt.history.touched(),
            ticked: self.ticked,
            takes_taps: !self.is_text_browser,
            tells_story: self.exercise.is_none(),
            ..BoardState::picture(&marks, settings, &self.outcome.highlight)
        };
        // A screen reader says the title after a page load, and nothing else by itself.
        let is_untouched = self.attempt.revision() == 0 && self.outcome.is_greeting;
        let title = format!(
            "{} - {}",
            if is_untouched && self.exercise.is_none() {
                self.heading
            } else {
                &self.outcome.status
            },
            self.game.name
        );
        let play = html! {
            .play.with-aside[self.game.has_aside].listening[self.is_listening].refused[status::is_long_refusal(self)] {
                @if self.is_listening { (listening::render(self, &view)) } @else {
                (bar::render(self, settings))
                (status::above_board(self, &view))
                (self.form(&view))
                (typed::opener(self))
                .below {
                    (typed::command_box(self))
                    (notes::render(self))
                    @if !self.attempt.paused { (typed::board_in_words(self, &view)) }
                }
                (menu::render(self, &view, context))
                }
            }
        };
        if self.held.is_some() {
            return html! { (DOCTYPE) title { (title) } (play) };
        }
        let section = Some((self.game.slug, self.tab));
        Page {
            title: &title,
            description: self.puzzle.goal(),
            section,
            has_board: true,
            skip_links: Some(listening::first_links(self)),
            main: play,
        }
        .render(context)
    }

    /// A part of the page. `draw` also draws it as it was before the action, with no hint showing.
    fn part(
        &self,
        view: &BoardState<'_>,
        content: Markup,
        draw: impl FnOnce(&BoardState<'_>) -> Markup,
    ) -> Part {
        Part::new(content, self.held, |before| {
            draw(&BoardState {
                marks: &before.marks(),
                highlight: &Highlight::default(),
                viewpoint: before.viewpoint,
                last_changed: before.history.last_changed(),
                last_touched: before.history.last_touched(),
                ticked: &[],
                ..*view
            })
        })
    }

    fn supposition(&self) -> Option<Supposition> {
        self.puzzle.supposition(self.attempt)
    }

    fn par(&self) -> Option<u32> {
        self.attempt.rating?.par.filter(|_| !self.is_drill())
    }

    fn is_drill(&self) -> bool {
        self.exercise.as_ref().is_some_and(|note| note.is_drill)
    }

    /// Whether the page may speak of streaks and best times.
    fn is_on_record(&self) -> bool {
        self.is_saved && self.goal == Goal::Record
    }

    /// Where the page's forms are sent.
    fn address(&self) -> String {
        format!("{}{}", self.path, self.query)
    }

    /// The fields that say which page a form was on.
    fn hidden_fields(&self) -> Markup {
        html! {
            input type="hidden" name="rev" value=(self.attempt.revision());
            input type="hidden" name="shown" value=(self.now);
            @if let Some(nonce) = &self.nonce { input type="hidden" name="nonce" value=(nonce); }
            input type="hidden" name="said" value=[self.outcome.notice.map(|said| said.token(self.attempt.revision()))];
            input type="hidden" name="moved" value=(u8::from(self.misread.is_none() && self.outcome.notice.is_some_and(|said| said.is_move())));
            input type="hidden" name="at" value=(self.fallback);
        }
    }

    /// On a phone an aside leaves no room for a warning that stays all through a game. The line over
    /// the board then has it in short.
    fn has_no_room_for_warning(&self) -> bool {
        self.warning.is_some()
            && self.game.has_aside
            && !self.is_warning_urgent
            && !self.offers_save
    }

    /// A warning, and the panel of a hint, a check or a solve.
    fn news(&self, view: &BoardState<'_>) -> Markup {
        html! {
            @if let Some(warning) = self.warning {
                p.warning.given-up[panel::is_open(self) || self.has_no_room_for_warning()] #warning { (warning) " " @if self.offers_save { (Button::SaveNow.draw("Save now", "")) } }
            }
            (panel::render(self, view))
        }
    }

    fn form(&self, view: &BoardState<'_>) -> Markup {
        let keys: Vec<String> =
            self.game.shortcuts.iter().map(|key| format!("{}{}", key.key, key.command)).collect();
        let (is_paused, is_solved) = (self.attempt.paused, self.solved.is_some());
        let is_hinting = view.highlight.first().is_some();
        let board = |view: &BoardState<'_>| {
            html! {
                .skip { a href=(if is_solved { "#solved" } else { "#tools" }) { "Skip past the board" } }
                (self.puzzle.board(view))
            }
        };
        let stage = match is_paused {
            true => html! { .paused { p { "Paused" } (Button::Resume.draw("Resume", "primary")) } },
            false => board(view),
        };
        let side = html! {
            @if !self.is_listening { (self.news(view)) }
            @if !is_paused { (self.puzzle.aside(view)) }
            @if !self.is_listening { (exercise::reminder(self)) (question::render(self, view)) }
        };
        let (stage, side) =
            (self.part(view, stage, board), self.part(view, side, |view| self.puzzle.aside(view)));
        let key = |role| Some(self.game.tools.iter().find(|tool| tool.role == Some(role))?.key);
        html! {
            form id=(Focus::Board) method="post" action=(self.address())
                class=[is_solved.then_some("won").or(is_hinting.then_some("hinting"))]
                tabindex="-1" aria-label="Puzzle"
                data-second=[key(ToolRole::Second)] data-shift=[key(ToolRole::Shifted)]
                data-sweeps=[self.game.sweep_values.map(|values| values.map(tools::digits).join(" "))] data-supposing[view.checkpoint.is_some()] data-timed[self.attempt.is_clock_running()]
                data-keys=(keys.join("|")) {
                (self.hidden_fields())
                (tools::default_button(self.game, view))
                .stage data-part=(stage.hash) data-was=[stage.was] { (stage.content) }
                @if !is_paused && !is_solved { (tools::render(self, view)) }
                @if !is_paused { (tools::endings(self)) }
                .side data-part=(side.hash) data-was=[side.was] { (side.content) }
            }
        }
    }
}

/// A button in the board's form that changes a setting. The focus returns to the element `id`.
pub fn setting_button(setting: &Setting, value: &str, label: &str, id: &str) -> Markup {
    html! { button.button id=(id) name="set" value={ (setting.key) "." (value) "." (id) } { (label) } " " }
}
