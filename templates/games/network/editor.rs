use maud::{Markup, html};

use super::pipes::picture;
use crate::games::network::editor::Tool;
use crate::games::network::editor::forms::{self, MODES, TOOLS};
use crate::games::network::{Network, Seen};
use crate::play::outcome::Highlight;
use crate::puzzle::Rules;
use crate::puzzle::words::capitalised;
use crate::templates::boards::{Draw, Grid, View};
use crate::templates::components::{Field, segment};
use crate::templates::editors::{Editor, EditorView};
use crate::templates::results::class_name;

/// The tools before this one act on what is there; the rest each lay a shape.
const FIRST_SHAPE: usize = Tool::End as usize;

impl Editor for Network {
    fn editor(view: &EditorView<'_, Self>) -> Markup {
        html! {
            h2.visually-hidden { "Your network" }
            (board(view))
            (tools(view.value("tool", TOOLS[view.draft.tool as usize].1)))
            .buttons { (button("scramble", "Scramble")) (button("fill", "Fill the rest")) (button("clear", "Clear")) }
            (view.command_box("Type a command"))
            (start(view))
            .card #shape { (size_and_mode(view)) }
        }
    }
}

fn button(value: &str, label: &str) -> Markup {
    html! { button.button id=(value) name="do" value=(value) { (label) } " " }
}

fn tools(chosen: &str) -> Markup {
    let group = |legend: &str, tools: &[(Tool, &str)]| {
        html! {
            fieldset.switch.chips.field {
                legend { (legend) }
                @for &(_, name) in tools { (segment("tool", name, &capitalised(name), name == chosen)) }
            }
        }
    };
    html! {
        (group("A press will", &TOOLS[..FIRST_SHAPE]))
        (group("Or lay a tile, and turn it with more presses", &TOOLS[FIRST_SHAPE..]))
    }
}

fn board(view: &EditorView<'_, Network>) -> Markup {
    let Ok(network) = view.draft.network() else { return html! {} };
    let (grid, marks) = (network.grid(), Network::start(&network));
    let seen = Seen::new(&network, &marks);
    let (rows, cols): (Vec<_>, Vec<_>) = ((0..grid.rows).collect(), (0..grid.cols).collect());
    Grid { class: "network", rows: &rows, cols: &cols }.draw(|row, col| {
        let index = row * grid.cols + col;
        html! { td { (tile(view, &seen, index)) } }
    })
}

fn tile(view: &EditorView<'_, Network>, seen: &Seen<'_>, tile: usize) -> Markup {
    let is_chosen = view.draft.chosen == Some(tile);
    let (network, survey, name) = (seen.puzzle, &seen.survey, seen.puzzle.cell(tile));
    let (is_powered, is_clue) = (survey.is_powered(tile), network.is_fixed(tile));
    let mark = match () {
        _ if is_chosen => '*',
        _ if tile == network.server() => 'S',
        _ if is_clue => '#',
        _ => '.',
    };
    html! {
        button.cell.powered[is_powered].loop[survey.is_in_loop(tile)].clue[is_clue].cause[is_chosen]
            name="cell" value=(name) id=(name) autofocus[view.has_refused(name)]
            aria-label={ @if is_chosen { "chosen, " } (seen.features(tile)) ", " (name) } {
            (picture(seen, tile, &Markup::default()))
            span.text-only { (seen.pipes[tile].glyph(is_powered)) (mark) }
        }
    }
}

/// The scrambled board, as a player will find it.
fn start(view: &EditorView<'_, Network>) -> Markup {
    let Some(studied) = view.studied.filter(|_| view.draft.is_scrambled()) else {
        return html! {};
    };
    let (marks, highlight) = (Network::start(&studied.puzzle), Highlight::default());
    html! {
        section.card #start {
            h2 { "Scrambled for the start" }
            p.quiet { "Players find the tiles turned. You can go on changing the network above." }
            .thumbnail.scrambled aria-hidden="true" {
                (Network::board(&View::picture(studied, &marks, view.settings, &highlight)))
            }
        }
    }
}

fn size_and_mode(view: &EditorView<'_, Network>) -> Markup {
    let (size, mode) = (forms::size(view.draft), forms::mode(view.draft));
    let label = |key: &str| {
        capitalised(&class_name(&key.replace('-', " ").replace("bounded", "solid edges")))
    };
    let labels = MODES.map(|(key, ..)| (key, label(key)));
    let field = |id, label, help| Field { id, label, help: Some(help), error: None };
    html! {
        h2 { "Size and mode" }
        (field("size", "Size", "Width by height, each from 2 to 26, such as 7x5. The top left is kept.")
            .text(view.value("size", &size)))
        (field("mode", "Mode", "With wrap-around, a pipe that leaves at one edge comes back at the other.").choices(
            labels.iter().map(|(name, label)| (*name, label.as_str())),
            view.value("mode", mode),
        ))
        (view.error_of("do", Some("reshape")))
        (button("reshape", "Set size and mode"))
    }
}
