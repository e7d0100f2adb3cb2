//! The page on which a board is played.

mod new_puzzle;
mod panel;
mod solved;
mod typed;

use chrono::NaiveDate;
use maud::{Markup, html};
pub use new_puzzle::OrderForm;
pub use solved::SolvedPanel;

use super::boards::{Draw, Mode, View};
use super::components::segment;
use super::layout::{Page, PageContext};
use super::pages::gallery::byline;
use crate::paths::{self, Tab};
use crate::play::Attempt;
use crate::play::clock::{self, Moment};
use crate::play::outcome::Outcome;
use crate::play::record::Goal;
use crate::puzzle::settings::{CLOCK, MARK_SEVERAL, Setting, Settings};
use crate::puzzle::{ToolIndex, words};
use crate::store::Work;
use crate::templates::focus::{Button, Focus};

/// Where a daily stands in its calendar.
pub struct DailyNote {
    pub minutes_to_next: i64,
    pub streak: usize,
    pub open_yesterday: Option<NaiveDate>,
    pub has_public_answer: bool,
}

/// A link: its text and its path.
pub type Link = (String, String);

pub struct PlayPage<'a, G: Draw> {
    pub puzzle: &'a G::Puzzle,
    /// A page that follows a move is drawn without it, rather than wait.
    pub study: Option<&'a G::Study>,
    pub code: &'a str,
    /// The puzzle's size and grade.
    pub class: &'a str,
    pub goal: Goal,
    pub attempt: &'a Attempt,
    pub outcome: &'a Outcome,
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
    pub is_saved: bool,
    /// Why progress is not being saved, or was not found.
    pub warning: Option<&'a str>,
    pub offers_save: bool,
    /// A typed line that could not be read.
    pub misread: Option<&'a str>,
    /// The page answers a typed line.
    pub was_typed: bool,
    pub solved: Option<SolvedPanel>,
    pub daily: Option<DailyNote>,
    /// The tips page that this board practises.
    pub lesson: Option<Link>,
    /// The published puzzle that this board is an edition of.
    pub work: Option<&'a Work>,
    /// Whether to link to the pages that give the puzzle away.
    pub offers_spoilers: bool,
    pub order: OrderForm,
    /// The rules, under their tutorial board.
    pub article: Option<&'a Markup>,
}

impl<G: Draw> PlayPage<'_, G> {
    pub fn render(&self, context: &PageContext<'_>) -> Markup {
        let marks = self.attempt.marks();
        let settings = context.settings;
        let marks_several =
            G::SWEEP.is_some() && settings.is_on(&MARK_SEVERAL) && self.solved.is_none();
        let view = View {
            mode: if marks_several { Mode::Several } else { Mode::Live },
            viewpoint: self.attempt.viewpoint,
            last_changed: self.attempt.history.last_changed(),
            study: self.study,
            ..View::unstudied(self.puzzle, &marks, settings, &self.outcome.highlight)
        };
        // A screen reader says the title after a page load, and nothing else by itself.
        let is_untouched = self.attempt.revision() == 0 && self.outcome.is_greeting;
        let title = format!(
            "{} - {}",
            if is_untouched { self.heading } else { &self.outcome.status },
            G::NAME
        );
        let main = html! {
            .play {
                (self.heading(settings))
                p #status { (self.outcome.status) }
                (self.form(&view))
                @if let Some(article) = self.article { article.prose { (article) } }
                .below-board {
                    div {
                        (typed::command_box(self))
                        @if !self.attempt.paused { (typed::board_in_words(&view)) }
                    }
                    @if self.article.is_none() { (self.order.render::<G>(self.query, self.is_saved)) }
                }
            }
        };
        let section = Some((G::SLUG, self.tab));
        Page { title: &title, description: G::TAGLINE, section, has_board: true, main }
            .render(context)
    }

    /// The rules page is open for reading, so its tutorial's clock waits for a move.
    fn is_being_read(&self) -> bool {
        self.article.is_some() && self.attempt.clock.since.is_none()
    }

    fn is_timed(&self) -> bool {
        self.attempt.is_clock_running() && !self.is_being_read()
    }

    fn par(&self) -> Option<u32> {
        self.attempt.rating?.par
    }

    /// Whether the page may speak of streaks and best times.
    fn is_on_record(&self) -> bool {
        self.is_saved && self.goal == Goal::Record
    }

    fn heading(&self, settings: &Settings) -> Markup {
        let attempt = self.attempt;
        let elapsed = attempt.clock.reading(self.now);
        html! {
            .heading.has-par[self.par().is_some()] {
                h1 { span.game-name { (G::NAME) ": " } (self.heading) " " small { (self.class) } }
                p #score {
                    @if let Some(par) = self.par() {
                        span { (words::count(attempt.moves() as usize, "move")) ", par " (par) } " "
                    }
                    @if G::shows_mistakes(settings) && attempt.mistakes > 0 {
                        span { (words::count(attempt.mistakes as usize, "mistake")) } " "
                    }
                    @if settings.is_on(&CLOCK) {
                        // Hidden from screen readers, which would be woken by every tick.
                        span.visually-hidden { "Time: " (clock::spoken(elapsed)) } " "
                        span #clock aria-hidden="true" data-ms=[self.is_timed().then_some(elapsed)] {
                            (clock::digits(elapsed))
                        }
                    }
                }
            }
        }
    }

    /// The fields that say which page a form was on.
    fn hidden_fields(&self) -> Markup {
        html! {
            input type="hidden" name="rev" value=(self.attempt.revision());
            @if !self.is_being_read() { input type="hidden" name="shown" value=(self.now); }
            @if let Some(nonce) = &self.nonce { input type="hidden" name="nonce" value=(nonce); }
            input type="hidden" name="at" value=(self.fallback);
        }
    }

    fn form(&self, view: &View<'_, G>) -> Markup {
        let keys: Vec<String> =
            G::SHORTCUTS.iter().map(|key| format!("{}{}", key.key, key.command)).collect();
        let is_paused = self.attempt.paused;
        html! {
            form id=(Focus::Board) method="post" action={ (self.path) (self.query) } tabindex="-1" aria-label="Puzzle"
                class=[self.solved.as_ref().map(|_| "won")]
                data-second=[G::SECOND_TOOL.map(|tool| G::TOOLS[tool.0].key)]
                data-sweeps=[G::SWEEP.and(Some("01"))] data-timed[self.is_timed()]
                data-keys=(keys.join("|")) {
                (self.hidden_fields())
                // Enter on a radio button presses the form's first submit button.
                @if !G::TOOLS.is_empty() { button hidden name="action" value=(Button::KeepTool.value()) { "Keep tool" } }
                .stage {
                    @if is_paused {
                        .paused { p { "Paused" } (Button::Resume.draw("Resume", "primary")) }
                    } @else {
                        .skip { a href="#tools" { "Skip past the board" } }
                        (G::board(view))
                        (self.tools(view))
                    }
                }
                .side {
                    @if let Some(warning) = self.warning { p.warning #warning { (warning) " " @if self.offers_save { (Button::SaveNow.draw("Save now", "")) } } }
                    (panel::render(self, view))
                    @if !is_paused { (G::aside(view)) }
                    (self.more(view))
                }
            }
        }
    }

    fn tools(&self, view: &View<'_, G>) -> Markup {
        let idle_unless = |possible| if possible { "" } else { "idle" };
        let next = |tool| {
            G::next_values(ToolIndex(tool), view.settings).iter().map(u8::to_string).collect()
        };
        html! {
            #tools tabindex="-1" {
                @if view.mode == Mode::Several {
                    .buttons { (Button::CrossTicked.draw("Cross ticked cells", "primary")) (Button::ClearTicked.draw("Clear them", "")) }
                } @else if !G::TOOLS.is_empty() {
                    fieldset.switch {
                        legend { "Tool" }
                        @for (index, tool) in G::TOOLS.iter().enumerate() {
                            (segment("tool", tool.key, tool.label, index == self.attempt.tool.0, Some(next(index))))
                        }
                    }
                }
                .buttons {
                    // Never `disabled`: the focus must be able to come back to them.
                    (Button::Undo.draw("Undo", idle_unless(self.attempt.history.can_undo())))
                    (Button::Redo.draw("Redo", idle_unless(self.attempt.history.can_redo())))
                    (Button::Hint.draw("Hint", "tinted"))
                    (Button::Check.draw("Check", ""))
                }
            }
        }
    }

    fn more(&self, view: &View<'_, G>) -> Markup {
        let is_open = self.solved.is_none();
        html! {
            section.card #more aria-labelledby="more-heading" {
                h2 #more-heading { "This puzzle" }
                @if self.article.is_none() {
                    p { (G::TAGLINE) " " a href=(paths::tab(G::SLUG, Tab::Rules)) { "How to play" } }
                }
                @if let Some((title, path)) = &self.lesson { p { "The idea here: " a href=(path) { (title) } } }
                @if let Some(work) = self.work.filter(|work| work.is_published()) {
                    p { (byline(work)) a href=(paths::work(&work.id)) { "About it, or report it" } }
                }
                @if let Some(daily) = &self.daily { (self.daily_note(daily)) }
                .buttons {
                    @if is_open && !self.attempt.paused { (Button::Pause.draw("Pause", "")) }
                    (Button::Restart.draw("Restart", ""))
                    @if is_open { (Button::ShowSolution.draw("Show solution", "")) }
                    @if is_open && G::SWEEP.is_some() {
                        @let (value, label) = match view.mode {
                            Mode::Several => ("off", "Mark one at a time"),
                            _ => ("on", "Mark several"),
                        };
                        (setting_button(&MARK_SEVERAL, value, label, "several"))
                    }
                }
                p.quiet {
                    @if self.attempt.is_finished() && !self.attempt.help.revealed {
                        "Restart plays this puzzle again with a new clock."
                        @if self.is_on_record() { " Your solve is kept." }
                    } @else if self.attempt.is_finished() {
                        "Restart takes this puzzle back to its start."
                    } @else {
                        "Restart takes this puzzle back to its start. Undo brings your moves back."
                    }
                }
                p.links {
                    a href={ (paths::SETTINGS) (paths::query_with(self.query, format_args!("back={}", self.path))) } { "Settings" } " "
                    a href=(paths::HELP) { "Keys and commands" } " "
                    a href=(paths::puzzle(G::SLUG, self.code)) rel="bookmark" { "Permanent link" } " "
                    @if self.offers_spoilers {
                        a href=(paths::copy_into_editor(G::SLUG, self.code)) rel="nofollow" { "Edit a copy" } " "
                        @if let Some(spoiler) = G::SPOILER {
                            a href={ (paths::spoiler(self.path, spoiler.slug)) (paths::query_with(self.query, "help")) } rel="nofollow" {
                                (spoiler.title) " (spoiler)"
                            }
                        }
                    }
                }
                @if self.offers_spoilers && self.is_on_record() && !self.attempt.is_finished() {
                    p.quiet { "A copy" @if G::SPOILER.is_some() { " or a spoiler" } " shows the answer, so it counts as help." }
                }
            }
        }
    }

    fn daily_note(&self, daily: &DailyNote) -> Markup {
        let (hours, minutes) = (daily.minutes_to_next / 60, daily.minutes_to_next % 60);
        html! {
            p {
                @if daily.streak > 0 { "Your streak is " (words::count(daily.streak, "day")) ". " }
                "The next daily comes at midnight UTC, in "
                @if hours > 0 { (words::count(hours as usize, "hour")) " " }
                (words::count(minutes as usize, "minute")) ". "
                @if let Some(day) = daily.open_yesterday.filter(|_| self.is_saved) {
                    a href=(paths::daily(G::SLUG, day)) { "Yesterday’s puzzle" } " still counts toward a streak. "
                }
                @if daily.has_public_answer { a href={ (paths::walkthrough(self.path)) (self.query) } { "See the answer" } ". " }
                a href=(paths::archive(G::SLUG)) { "Earlier dailies" }
            }
        }
    }
}

/// A button in the board's form that changes a setting. The focus returns to the element `id`.
pub fn setting_button(setting: &Setting, value: &str, label: &str, id: &str) -> Markup {
    html! { button.button id=(id) name="set" value={ (setting.key) "." (value) "." (id) } { (label) } " " }
}

/// A button in the board's form that changes `View::viewpoint`. The focus returns to `id`.
pub fn view_button(viewpoint: usize, label: &str, id: &str) -> Markup {
    html! { button.button id=(id) name="view" value={ (viewpoint) "." (id) } { (label) } " " }
}
