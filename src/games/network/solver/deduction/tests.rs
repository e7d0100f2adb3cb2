//! One drawn example for each technique.

use super::*;
use crate::games::network::tests::board;

/// What a technique finds once the easier ones have run dry, such as "A1 not north".
fn findings(rule: Rule, drawing: &str) -> Vec<String> {
    let puzzle = board(drawing);
    let mut deducer = Deducer::new(&puzzle, &puzzle.ways());
    while rule != Rule::Border && deducer.advance(Rule::ALL[rule as usize - 1]) {}
    let before = deducer.log.len();
    deducer.advance(rule);
    let describe = |step: &LogEntry| match (puzzle.cell(step.tile), step.fact) {
        (cell, Fact::Edge { side, pipe: true }) => format!("{cell} {side}"),
        (cell, Fact::Edge { side, pipe: false }) => format!("{cell} not {side}"),
        (cell, Fact::RuledOut(way) | Fact::Supposed(way)) => {
            format!("{cell} not {}", way.glyph(false))
        }
    };
    deducer.log[before..].iter().map(describe).collect()
}

#[track_caller]
fn assert_finds(rule: Rule, finding: &str, drawing: &str) {
    let found = findings(rule, drawing);
    assert!(found.iter().any(|found| found == finding), "{found:?}");
}

#[test]
fn border_and_walls() {
    assert_finds(Rule::Border, "B1 not north", "╶─┐/┌─┘/└─╴");
    assert_eq!(findings(Rule::Border, "torus ╶─┐/┌─┘/└─╴"), [""; 0]);
    assert_eq!(findings(Rule::Border, "3x3w:15hc956354"), ["B1 not south", "B2 not north"]);
}

#[test]
fn a_settled_neighbour() {
    assert_finds(Rule::Neighbour, "B1 west", "╶─┐/┌─┘/└─╴");
    assert_finds(Rule::Neighbour, "B1 not south", "╶─┐/┌─┘/└─╴");
}

#[test]
fn two_ends_never_join() {
    let drawing = "╷└╷╷
                   ╷┬├┤
                   ╷├┤│
                   └┘╵╵";
    assert_finds(Rule::Ends, "A1 not south", drawing);
}

#[test]
fn a_sure_edge() {
    let drawing = "┌╴╴┌╶
                   └─┘┴┌
                   ┌┬┤┬╶
                   ╵╵└┴╴";
    assert_finds(Rule::SureEdge, "C2 not east", drawing);
}

#[test]
fn no_loops() {
    let drawing = "╴┐╵╷
                   └┤┐┤
                   ╶┤├┤
                   ╶┘╵╵";
    assert_finds(Rule::Loop, "C2 not ┌", drawing);
    assert_eq!(findings(Rule::Loop, &format!("classic {drawing}")), [""; 0]);
}

#[test]
fn no_islands() {
    let drawing = "╶┬─┬╴
                   ╶┬┘┤╴
                   ┌┬┤┐┐
                   ╵╷└╷╵";
    assert_finds(Rule::Island, "D3 not ┌", drawing);
}

#[test]
fn dead_ends() {
    let drawing = "╴┌┌╴╷
                   ┘┘├┬┘
                   ╵┌┤┴╴
                   ┌┤└┴┐
                   ╶┐╵╶┘";
    assert_finds(Rule::DeadEnd, "A1 not ╶", drawing);
}

#[test]
fn a_trial() {
    let drawing = "╷╶┬╴╷
                   │┌┬╵│
                   ││┌┴┤
                   ├┴┬┐│
                   ╵╶┌╴╵";
    assert_eq!(findings(Rule::Trial, drawing), ["C2 not ┴"]);
}
