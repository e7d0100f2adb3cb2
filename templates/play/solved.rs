//! The small celebration.

use maud::{Markup, html};

use super::{Link, PlayPage};
use crate::paths;
use crate::play::clock::digits;
use crate::play::record::{Best, Goal, NewBest, SHORTEST_REAL_MS};
use crate::puzzle::words::count;
use crate::templates::boards::{Draw, View};
use crate::templates::components::picture;
use crate::templates::focus::Focus;

pub struct SolvedPanel {
    pub best_here: Best,
    pub best_in_class: Best,
    /// The board's address, for the text to share.
    pub url: String,
    pub next: Link,
}

pub fn render<G: Draw>(page: &PlayPage<'_, G>, view: &View<'_, G>, won: &SolvedPanel) -> Markup {
    let (attempt, class) = (page.attempt, page.class);
    let (help, ms) = (attempt.help, attempt.clock.counted_ms);
    let (moves, par) = (attempt.moves(), page.par());
    let streak = page.daily.as_ref().map(|daily| daily.streak).filter(|&days| days > 0);
    let mut figures = vec![("Time", digits(ms)), ("Moves", moves.to_string())];
    figures.extend(par.map(|par| ("Par", par.to_string())));
    figures.push(("Hints", help.hints.to_string()));
    figures.extend((help.checks > 0).then(|| ("Checks", help.checks.to_string())));
    figures.extend(
        G::shows_mistakes(view.settings).then(|| ("Mistakes", attempt.mistakes.to_string())),
    );
    figures.extend(streak.map(|days| ("Streak", days.to_string())));

    let aid = match help.hints {
        0 if help.checks > 0 => count(help.checks as usize, "check"),
        0 if help.saw_spoiler => "help".to_owned(),
        0 => "no hints".to_owned(),
        hints => count(hints as usize, "hint"),
    };
    let mut share = format!("Pawzles {}: {} ({class})\n", G::NAME, page.heading);
    share += &format!("Solved in {} with {aid}.", digits(ms));
    share.extend(par.map(|par| format!(" {}, par {par}.", count(moves as usize, "move"))));
    share.extend(streak.map(|days| format!(" Streak: {days}.")));

    let best = |label: &str, best: Best| {
        html! {
            @if let Some(ms) = best.ms {
                (label) ": " (digits(ms))
                @if let (Some(moves), Some(_)) = (best.moves, par) { ", " (count(moves as usize, "move")) }
                ". "
            }
        }
    };
    html! {
        section.card.solved id=(Focus::SolvedPanel) tabindex="-1" aria-labelledby="solved-heading" {
            (picture(G::PICTURE))
            h2 #solved-heading { @if help.revealed { "The solution" } @else { "Solved!" } }
            @if !help.revealed {
                dl.figures { @for (name, value) in figures { div { dt { (name) } dd { (value) } } } }
            }
            p {
                @match (page.goal, attempt.finish.and_then(|finish| finish.new_best)) {
                    (Goal::Practice, _) => "Practice sets no record. ",
                    (Goal::PlayTest, _) => "A play-test sets no record. ",
                    _ if help.revealed => "The solution was shown, so this sets no best time and keeps no streak. ",
                    _ if help.is_any() => "Solved with help, so it sets no best time. ",
                    _ if attempt.untimed => "Some of this game was played unsaved, so it sets no best time. ",
                    _ if ms < SHORTEST_REAL_MS => "That was too quick to be timed, so it sets no best time. ",
                    (_, Some(NewBest::InClass)) => b { "A new best time! " },
                    (_, Some(NewBest::OnPuzzle)) => b { "A new best time on this puzzle! " },
                    (_, None) => {},
                }
                (best("Best on this puzzle", won.best_here))
                (best(&format!("Best first try at {class}"), won.best_in_class))
            }
            .buttons {
                a.button.primary href=(won.next.1) { (won.next.0) } " "
                a.button href={ (paths::walkthrough(page.path)) (page.query) } { "Walk through it" }
            }
            @if !help.revealed {
                label for="share" { "Share it, with no spoilers" }
                textarea #share readonly rows="3" { (share) "\n" (won.url) }
                button.button #copy type="button" hidden { "Copy" }
            }
        }
    }
}
