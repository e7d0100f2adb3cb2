//! The state tree: one chosen position, the drawing of them all, and the same in words.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::map::map;
use crate::games::dogbunny::{Dogbunny, Level, Puzzle, Tree};
use crate::puzzle::words::{capitalised, count};
use crate::templates::boards::BoardState;
use crate::templates::boards::View;

/// The side of a node's button, and so the distance between nodes.
const PITCH: usize = 26;
const ROW: usize = 34;
const GUTTER: usize = 40;

/// `link` followed by a node's number leads to this page at that node. `None` if `at` is no node.
pub fn page(view: &View<'_, Dogbunny>, link: &str, at: Option<usize>) -> Option<Markup> {
    let tree = Tree::of(view.puzzle);
    let chosen = Some(at.unwrap_or(0)).filter(|&node| node < tree.size())?;
    let levels = tree.levels(chosen);
    let page = TreePage { puzzle: view.puzzle, tree: &tree, levels: &levels, link, chosen };
    let marks = tree.marks(chosen);
    Some(html! {
        p { (page.summary()) }
        .state-tree {
            // The chosen position stays in view while the tree scrolls.
            .tree-view {
                section.card #position tabindex="-1" aria-labelledby="position-heading" {
                    .board-picture { (map(&View { state: BoardState { marks: &marks, ..view.state }, ..*view })) }
                    div {
                        h2 #position-heading { @if chosen == 0 { "The start" } @else { "Position " (chosen) } }
                        p { (page.standing(chosen)) ". " (page.outlook(chosen)) }
                    }
                }
                div { (key()) (page.form("node", page.drawing())) }
            }
            (page.form("position", html! {
                section { (page.ways_in_words()) }
                section { h2 { "The tree in words" } (page.levels_in_words()) }
            }))
        }
    })
}

const CROSS: &str = "M-5-5 5 5M5-5-5 5";

fn key() -> Markup {
    let symbols = [
        (html! { circle r="6" {} }, "Can still be won"),
        (html! { circle.best r="6" {} }, "On a shortest solution"),
        (html! { circle.best r="10" {} }, "The goal"),
        (html! { path.dead d=(CROSS) {} }, "Dead"),
        (html! { circle.hit-area.chosen r="11" {} }, "Chosen"),
        (html! { path.way-here d="M-8 0H8" {} }, "The way there"),
    ];
    html! {
        .tree-key.quiet aria-hidden="true" {
            p {
                "Choose a position to see it. A row’s number is its moves from the start, and a "
                "number after + counts the positions that the row has no room for."
            }
            @for (symbol, meaning) in symbols {
                span { svg.nodes viewBox="-13 -13 26 26" width="22" height="22" { (symbol) } (meaning) } " "
            }
        }
    }
}

struct TreePage<'a> {
    puzzle: &'a Puzzle,
    tree: &'a Tree,
    levels: &'a [Level],
    link: &'a str,
    chosen: usize,
}

impl TreePage<'_> {
    fn solution(&self) -> Vec<usize> {
        self.tree.goal().map_or(Vec::new(), |goal| self.tree.way_to(goal))
    }

    fn summary(&self) -> String {
        let size = self.tree.size();
        let dead: usize = self.levels.iter().map(|level| level.dead).sum();
        let shown: usize = self.levels.iter().map(|level| level.shown.len()).sum();
        let mut summary = format!("Play can reach {}. ", count(size, "position"));
        summary += &match self.tree.moves_left(0) {
            Some(par) => format!(
                "The shortest solution takes {}. Dead positions, from which there is no way to win: {dead}.",
                count(par, "move")
            ),
            None => "None of them is the goal.".to_owned(),
        };
        if shown < size {
            summary += &format!(
                " {shown} are drawn and the rest counted; the moves from a position lead to them all."
            );
        }
        summary
    }

    fn outlook(&self, node: usize) -> String {
        match self.tree.moves_left(node) {
            Some(0) => "The goal.".to_owned(),
            Some(left) => format!("{} to win.", count(left, "move")),
            None => "Dead.".to_owned(),
        }
    }

    fn standing(&self, node: usize) -> String {
        capitalised(&self.puzzle.standing(self.tree.marks(node).values()))
    }

    /// A position is chosen by a button and not a link, since a crawler would follow the links of
    /// every position of every map. The focus goes to the element `id`.
    fn form(&self, id: &str, buttons: Markup) -> Markup {
        let (path, query) = self.link.split_once('?').unwrap_or_default();
        let carried = query.split('&').filter_map(|pair| pair.split_once('='));
        html! {
            form method="get" action={ (path) "#" (id) } {
                @for (name, value) in carried.filter(|&(name, _)| name != "at") {
                    input type="hidden" name=(name) value=(value);
                }
                (buttons)
            }
        }
    }

    fn button(&self, node: usize, text: &str) -> Markup {
        html! { button name="at" value=(node) { (text) } }
    }

    fn ways_in_words(&self) -> Markup {
        let way = self.tree.way_to(self.chosen);
        html! {
            @if self.tree.onward(self.chosen).next().is_some() {
                h2 { "Moves from here" }
                ul {
                    @for (step, next) in self.tree.onward(self.chosen) {
                        li { (self.button(next, &self.puzzle.step_name(step))) ". " (self.outlook(next)) }
                    }
                }
            }
            @if self.chosen != 0 {
                h2 { "The way here" }
                ol #way {
                    @for (node, (_, step)) in way.iter().filter_map(|&node| Some((node, self.tree.parent(node)?))) {
                        li { (self.button(node, &self.puzzle.step_name(step))) }
                    }
                }
            }
        }
    }

    fn drawing(&self) -> Markup {
        let widest = self.levels.iter().map(|level| level.shown.len()).max().unwrap_or(1);
        let (width, height) = (widest * PITCH + 2 * GUTTER, self.levels.len() * ROW);
        let middle = |depth: usize| depth * ROW + ROW / 2;
        let mut points = BTreeMap::new();
        for (depth, level) in self.levels.iter().enumerate() {
            let left = (width - level.shown.len() * PITCH + PITCH) / 2;
            let point = |(index, &node)| (node, (left + index * PITCH, middle(depth)));
            points.extend(level.shown.iter().enumerate().map(point));
        }
        let branch = |node: &usize| {
            let ((x, y), (to_x, to_y)) =
                (points.get(&self.tree.parent(*node)?.0)?, points.get(node)?);
            Some(format!("M{x} {y} {to_x} {to_y}"))
        };
        let (solution, way) = (self.solution(), self.tree.way_to(self.chosen));
        html! {
            svg.tree.nodes width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) } aria-hidden="true" {
                path.way-here d=(way.iter().filter_map(branch).collect::<String>()) {}
                path d=(points.keys().filter_map(branch).collect::<String>()) {}
                path.best d=(solution.iter().filter_map(branch).collect::<String>()) {}
                @for (depth, level) in self.levels.iter().enumerate() {
                    text x="4" y=(middle(depth) + 4) { (depth) }
                    @if level.total > level.shown.len() {
                        text x=(width - GUTTER + 4) y=(middle(depth) + 4) { "+" (level.total - level.shown.len()) }
                    }
                }
                @for (&node, (x, y)) in &points {
                    g transform={ "translate(" (x) " " (y) ")" } {
                        circle.hit-area.chosen[node == self.chosen] id=[(node == self.chosen).then_some("node")] r=(PITCH / 2) {}
                        @if self.tree.moves_left(node).is_none() {
                            path.dead d=(CROSS) {}
                        } @else {
                            circle.best[solution.contains(&node)] r=(if self.tree.goal() == Some(node) { 10 } else { 6 }) {}
                        }
                        foreignObject x={ "-" (PITCH / 2) } y={ "-" (PITCH / 2) } width=(PITCH) height=(PITCH) {
                            button name="at" value=(node) tabindex="-1" {}
                        }
                    }
                }
            }
        }
    }

    fn levels_in_words(&self) -> Markup {
        let solution = self.solution();
        html! {
            @for (depth, level) in self.levels.iter().enumerate() {
                details {
                    summary {
                        "After " (count(depth, "move")) ": " (count(level.total, "position"))
                        @if level.dead > 0 { ", " (level.dead) " dead" }
                    }
                    ul {
                        @for &node in &level.shown {
                            li {
                                (self.button(node, &self.standing(node))) ". " (self.outlook(node))
                                @if solution.get(depth) == Some(&node) { " On the shortest solution." }
                            }
                        }
                        @if level.total > level.shown.len() { li { (level.total - level.shown.len()) " more." } }
                    }
                }
            }
        }
    }
}
