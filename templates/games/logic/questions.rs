//! The sentences of a draft that are no clues yet: the reader's questions, and what it cannot read.

use maud::{Markup, html};

use crate::games::logic::editor::{Draft, OpenQuestion};

pub fn questions(draft: &Draft) -> Markup {
    let questions = draft.questions();
    html! {
        @if !questions.is_empty() {
            section.card.listed #questions {
                h2 { "Questions" }
                p.quiet { "If no answer fits, supply what the sentence means, or drop it." }
                @for (number, open) in (1..).zip(&questions) { (question(draft, number, open)) }
            }
        }
    }
}

fn question(draft: &Draft, number: usize, open: &OpenQuestion<'_>) -> Markup {
    let id = format!("question-{number}");
    html! {
        .question role="group" aria-labelledby=(id) {
            h3 id=(id) tabindex="-1" { (open.question.asked()) }
            .buttons {
                @for (nth, choice) in (1..).zip(open.question.choices()) {
                    button.button.tinted id={ "answer-" (number) "-" (nth) } name="answer"
                        value={ (number) "-" (nth) } { (choice.names().1) } " "
                }
            }
            ul aria-label="Sentences that wait for this answer" {
                @for &index in &open.sentences { (sentence(draft, index)) }
            }
        }
    }
}

pub fn unreadable(draft: &Draft) -> Markup {
    let is_unreadable = |&index: &usize| draft.unread[index].question.is_none();
    let indices: Vec<usize> = (0..draft.unread.len()).filter(is_unreadable).collect();
    html! {
        @if !indices.is_empty() {
            ol.unread #unread aria-label="Sentences that could not be read" {
                @for index in indices { (sentence(draft, index)) }
            }
        }
    }
}

fn sentence(draft: &Draft, index: usize) -> Markup {
    let (unread, number) = (&draft.unread[index], index + 1);
    let id = format!("unread-{number}");
    html! {
        li {
            span id=(id) {
                (unread.text)
                @if unread.question.is_none() { " " small.error { "Not read: " (unread.reason) "." } }
            } " "
            (button("supply", number, "Supply", "sentence", &id))
            (button("discard", number, "Drop", "sentence", &id))
        }
    }
}

/// A button that acts on one of a list's numbered entries. `about` is the id of that entry's words.
pub fn button(name: &str, number: usize, label: &str, noun: &str, about: &str) -> Markup {
    html! {
        button.button id={ (name) "-" (number) } name=(name) value=(number)
            aria-label={ (label) " " (noun) " " (number) } aria-describedby=(about) { (label) } " "
    }
}
