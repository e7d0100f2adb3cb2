//! One step of a game's first lesson, in the frame of a board's page.

use maud::{Markup, html};

use super::reading::markdown;
use crate::content::first_lesson::{FirstLesson, Step};
use crate::content::lessons::Text;
use crate::paths::{self, Tab};
use crate::play::learning::Reply;
use crate::play::outcome::{Highlight, Role};
use crate::puzzle::Slot;
use crate::puzzle::settings::LAYOUT;
use crate::templates::boards::{BoardState, Mode};
use crate::templates::components::{picture, sections};
use crate::templates::dynamic::{AnyPuzzle, GameInfo};
use crate::templates::focus::Focus;
use crate::templates::icons::Icon;
use crate::templates::layout::{Page, PageContext};
use crate::templates::play::tools;

pub struct LessonPage<'a> {
    pub game: &'a GameInfo,
    pub puzzle: &'a dyn AnyPuzzle,
    pub lesson: &'a FirstLesson,
    /// The step on show, from 0.
    pub at: usize,
    /// To what the learner has just tried.
    pub reply: Option<Reply>,
    pub was_typed: bool,
}

impl LessonPage<'_> {
    pub fn render(&self, context: &PageContext<'_>) -> Markup {
        let (lesson, step) = (self.lesson, self.step());
        let next = lesson.steps.get(self.at + 1);
        let changes = next.map(|next| step.marks.changes_to(&next.marks)).unwrap_or_default();
        let asked: Vec<Slot> = changes.iter().map(|change| change.slot).collect();
        let highlight = Highlight::all(&asked, Role::Asked);
        let view = BoardState {
            mode: Mode::Live,
            viewpoint: step.viewpoint,
            ..BoardState::picture(&step.marks, &lesson.settings, &highlight)
        };
        let is_listening = context.settings.is_for_listening();
        let main = html! {
            @if is_listening { (self.for_listening(&view)) } @else {
            .play.lesson.with-aside[self.game.has_aside] {
                (self.bar())
                (self.news())
                (self.board(&view))
                .below {
                    @if !self.is_over() { (self.command_box()) }
                    details #words {
                        summary { h2 { "Board in words" } }
                        (sections(&self.puzzle.in_words(view.marks, view.settings)))
                    }
                }
            }
            }
        };
        let (layout, link) = if is_listening {
            ("standard", "Standard layout")
        } else {
            ("listening", "Layout for listening")
        };
        let other_layout = format!(
            "{}?step={}&{}={layout}",
            paths::learn(self.game.slug),
            self.at + 1,
            LAYOUT.key
        );
        let first_links = html! {
            a href=(other_layout) rel="nofollow" { (link) } " " a href=(Focus::Main.at("")) { "Skip to the content" }
        };
        // A screen reader says the title after a page load.
        let title = match &self.reply {
            Some(Reply::Answer(answer)) => format!("{answer} - {}", self.game.name),
            Some(Reply::Right(said) | Reply::Wrong(said)) => {
                format!("{said} {} - {}", step.sentence, self.game.name)
            }
            None => format!("Learn in a minute - {}", self.game.name),
        };
        let section = Some((self.game.slug, Tab::Rules));
        Page {
            title: &title,
            description: self.game.tagline,
            section,
            has_board: true,
            skip_links: Some(first_links),
            main,
        }
        .render_without_script(context)
    }

    /// The game's words come first on the first step, and after the command box on the others.
    fn for_listening(&self, view: &BoardState<'_>) -> Markup {
        let Text { title, summary, body } = self.lesson.by_ear;
        let words = html! { h2 { (title) } (markdown(summary)) h3 { "Three questions to type" } (markdown(body)) };
        let is_opening = self.at == 0 && self.reply.is_none();
        html! {
            .play.listening {
                h1 { a href=(paths::tab(self.game.slug, Tab::Levels)) { (self.game.name) } ": learn in a minute" }
                @if is_opening { (words) }
                h2 { @if self.is_over() { "Well done" } @else { "Step " (self.at + 1) " of " (self.moves()) } }
                p #status tabindex="-1" {
                    @if let Some(Reply::Right(said) | Reply::Wrong(said)) = &self.reply { (said) " " }
                    (self.step().sentence)
                    @if !self.is_over() { " Type “" (self.step().line) "”." }
                }
                @if !self.is_over() { (self.command_box()) }
                @if !is_opening { (words) }
                #words { (sections(&self.puzzle.in_words(view.marks, view.settings))) }
                h2 { "Board" }
                (self.board(view))
            }
        }
    }

    fn step(&self) -> &Step {
        &self.lesson.steps[self.at]
    }

    fn moves(&self) -> usize {
        self.lesson.steps.len() - 1
    }

    fn is_over(&self) -> bool {
        self.at == self.moves()
    }

    fn bar(&self) -> Markup {
        html! {
            header.bar {
                a.round.back href=(paths::HOME) aria-label="Pawzles home" {
                    (Icon::BACK) (picture("paw.svg")) span.text-only { "Pawzles" }
                } " "
                h1 { (self.game.name) span.visually-hidden { ": " } span.subtitle { "Learn in a minute" } }
                @if !self.is_over() {
                    p.steps {
                        span.visually-hidden { "Step " (self.at + 1) " of " (self.moves()) "." }
                        @for at in 0..self.moves() { i.reached[at <= self.at] {} }
                    }
                    a.button.plain href=(paths::level(self.game.slug, 1)) aria-label="Skip the lesson" { "Skip" }
                }
            }
        }
    }

    fn news(&self) -> Markup {
        html! {
            .news {
                (picture(self.game.picture))
                p #status tabindex="-1" {
                    @match &self.reply {
                        Some(Reply::Right(outcome)) => { span.visually-hidden { (outcome) } " " },
                        Some(Reply::Wrong(comfort)) => { b { (comfort) } " " },
                        _ => {},
                    }
                    (self.step().sentence)
                }
            }
        }
    }

    fn board(&self, view: &BoardState<'_>) -> Markup {
        html! {
            form.won[self.is_over()] id=(Focus::Board) method="get" action={ (paths::learn(self.game.slug)) "#status" }
                tabindex="-1" aria-label="Puzzle" {
                input type="hidden" name="step" value=(self.at + 1);
                (tools::default_button(self.game, view))
                .stage { (self.puzzle.board(view)) }
                @if !self.is_over() && !self.game.tools.is_empty() {
                    #tools { (tools::switch(self.game, self.step().tool, view)) }
                }
                .side {
                    @if self.is_over() {
                        .solved { .buttons {
                            a.button.primary href=(paths::level(self.game.slug, 1)) { "Play level 1" } " "
                            a.button href=(paths::tab(self.game.slug, Tab::Rules)) { "All the rules" }
                        } }
                    } @else {
                        (self.puzzle.aside(view))
                    }
                }
            }
        }
    }

    fn command_box(&self) -> Markup {
        let answer = match &self.reply {
            Some(Reply::Answer(answer)) => Some(answer),
            _ => None,
        };
        html! {
            form #typed method="get" action=(Focus::CommandBox.at(&paths::learn(self.game.slug))) {
                input type="hidden" name="step" value=(self.at + 1);
                h2.visually-hidden { label for=(Focus::CommandBox) { "Or type the move: " (self.step().line) } }
                .entry {
                    // With the focus in a text box Orca skips the title, but says the description.
                    input id=(Focus::CommandBox) name="command" placeholder={ "Or type “" (self.step().line) "”" }
                        aria-describedby=[self.was_typed.then_some(if answer.is_some() { "reply" } else { "status" })]
                        autocomplete="off" autocapitalize="none" autocorrect="off" spellcheck="false" autofocus[self.was_typed];
                    " " button.button { "Send" }
                }
                @if let Some(answer) = answer { #reply tabindex="0" { p { (answer) } } }
            }
        }
    }
}
