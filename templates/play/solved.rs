//! The solved panel: one time, what the solve has earned, one comparison and two buttons. The rest is folded away.

use maud::{Markup, html};

use super::{Link, PlayPage, Standing, daily};
use crate::paths;
use crate::play::clock::digits;
use crate::play::record::{Best, Goal, NewBest, PuzzleResult, SHORTEST_REAL_MS};
use crate::puzzle::hint::Technique;
use crate::puzzle::words::count;
use crate::templates::boards::BoardState;
use crate::templates::components::picture;
use crate::templates::focus::Focus;
use crate::templates::results::{self, class_name, share_box};

/// The step that makes the puzzle as hard as it is.
pub struct KeyStep {
    /// In the walk-through.
    pub number: usize,
    pub technique: &'static Technique,
}

/// The last level of a chapter has been solved.
pub struct ChapterEnd {
    pub number: usize,
    pub title: &'static str,
    pub next_title: Option<&'static str>,
}

pub struct SolvedPanel {
    pub chapter_end: Option<ChapterEnd>,
    pub key_step: Option<KeyStep>,
    /// The player's record at the puzzle, with this solve in it.
    pub result: PuzzleResult,
    pub best_in_class: Best,
    /// The board's address, for the text to share.
    pub url: String,
    pub next: Link,
}

pub fn render(page: &PlayPage<'_>, view: &BoardState<'_>, won: &SolvedPanel) -> Markup {
    let is_revealed = page.attempt.help.revealed;
    let mut comparisons = comparisons(page, won).into_iter();
    let standing = page.daily.as_ref().and_then(|daily| daily.standing.as_ref());
    let (next, path) = standing.map_or(&won.next, |standing| &standing.next);
    let places = standing.map_or(&[][..], |standing| &standing.places);
    let place = |(text, path): &Link| html! { p.place { a href=(path) { (text) } } };
    let conclusion = page.puzzle.conclusion(view.marks);
    let moment = moment(page, won).filter(|_| !is_revealed);
    let news = [conclusion.as_ref().map(|_| "conclusion"), moment.as_ref().map(|_| "moment")];
    let news = Some(news.into_iter().flatten().collect::<Vec<_>>().join(" "));
    html! {
        section.solved id=(Focus::SolvedPanel) tabindex="-1" aria-labelledby="solved-heading"
            aria-describedby=[news.filter(|ids| !ids.is_empty())] {
            h2.visually-hidden #solved-heading { @if is_revealed { "The solution" } @else { "Solved!" } }
            @if let Some(conclusion) = &conclusion { p.conclusion #conclusion { (conclusion) } }
            @if let Some(moment) = moment { p #moment { (moment) } }
            .result {
                @if !is_revealed && !page.is_drill() {
                    .earned { p.time { (digits(page.attempt.clock.counted_ms)) } (earnings(page)) }
                }
                @if let Some(first) = comparisons.next() { p { (first) } }
                @if let Some(daily) = &page.daily { (daily.streak_to_save) }
                @if let Some(first) = places.first() { (place(first)) }
            }
            .buttons {
                a.button.primary href=(path) { (next) } " "
                @if !is_revealed && !page.is_drill() {
                    (share_box(["copy", "share"], "Share", "", &format!("{}\n{}", share_text(page, won), won.url)))
                }
            }
            @if let Some(key) = &won.key_step { (key_step(page, key)) }
            details.rest {
                summary { "More about this solve" }
                @if !is_revealed {
                    dl.figures { @for (name, value) in figures(page, view) { div { dt { (name) } dd { (value) } } } }
                }
                @for other in places.iter().skip(1) { (place(other)) }
                @for other in comparisons { p { (other) } }
                p { a href={ (paths::walkthrough(page.path)) (page.query) } { "Walk through it" } }
            }
        }
    }
}

/// The end of a chapter, or of a day's round.
fn moment(page: &PlayPage<'_>, won: &SolvedPanel) -> Option<Markup> {
    if let Some(ChapterEnd { number, title, next_title }) = won.chapter_end {
        return Some(html! {
            (picture(page.game.picture)) b { "End of chapter " (number) ": " (title) } " "
            small { @match next_title { Some(next) => { "Next: " (next) }, None => "That was the last level." } }
        });
    }
    let (solved, all) = page.daily.as_ref()?.standing.as_ref()?.toes;
    (solved == all).then(|| html! { (picture("paw.svg")) b { "A full paw: all four solved!" } })
}

/// What stands beside the time: par, the streak and the day's paw.
fn earnings(page: &PlayPage<'_>) -> Markup {
    let moves = page.attempt.moves();
    let standing = page.daily.as_ref().and_then(|daily| daily.standing.as_ref());
    html! {
        @if let Some(par) = page.par() {
            p #par {
                b { (moves) } " " @if moves == 1 { "move" } @else { "moves" }
                @if moves == par { ", which is par." } @else { ", par " (par) "." }
            }
        }
        @if let Some(days) = streak(page) { p #streak { b { (days) } " day streak" } }
        @if let Some(Standing { paw, toes: (solved @ 1.., all), .. }) = standing {
            p #toes.done[solved == all] { span aria-hidden="true" { (paw) } " " (solved) " of " (all) span.visually-hidden { " of the day’s puzzles solved" } }
        }
    }
}

fn key_step(page: &PlayPage<'_>, &KeyStep { number, technique }: &KeyStep) -> Markup {
    let help = page.attempt.help;
    let aid = match help.was_hinted(page.game.techniques, technique) {
        _ if help.revealed => "You had seen the answer.",
        _ if help.saw_spoiler => "You had seen the answer, or a part of it.",
        Some(true) => "You took a hint there.",
        Some(false) => "You took no hint there.",
        None => "You may have had a hint there.",
    };
    let step =
        paths::walkthrough(page.path) + &paths::query_with(page.query, format_args!("at={number}"));
    html! {
        p #key-step {
            "Key step: " a href={ (step) "#step" } { (technique.name) } ". " (aid) " "
            a href=(paths::drills(page.game.slug, technique.slug)) { "Drill it" }
        }
    }
}

fn streak(page: &PlayPage<'_>) -> Option<usize> {
    page.daily.as_ref().map(|daily| daily.streak).filter(|&days| days > 0)
}

/// What the solve can be set beside, the most telling first.
fn comparisons(page: &PlayPage<'_>, won: &SolvedPanel) -> Vec<String> {
    let (attempt, ms) = (page.attempt, page.attempt.clock.counted_ms);
    let record = match (page.goal, attempt.finish.and_then(|finish| finish.new_best)) {
        (Goal::Practice, _) => Some("Practice sets no record."),
        (Goal::PlayTest, _) => Some("A play-test sets no record."),
        _ if attempt.help.revealed => {
            Some("The solution was shown, so this sets no best time and keeps no streak.")
        }
        _ if attempt.help.is_any() => Some("Solved with help, so it sets no best time."),
        _ if attempt.untimed => {
            Some("Some of this game was played unsaved, so it sets no best time.")
        }
        _ if ms < SHORTEST_REAL_MS => {
            Some("That was too quick to be timed, so it sets no best time.")
        }
        (_, Some(NewBest::InClass)) => Some("A new best time!"),
        (_, Some(NewBest::OnPuzzle)) => Some("A new best time on this puzzle!"),
        (_, None) => None,
    };
    let best = |label: String, best: Best| {
        let moves =
            page.par().and(best.moves).map(|moves| format!(", {}", count(moves as usize, "move")));
        Some(match best.ms? {
            best_ms if best_ms == ms => format!("{label}: this one."),
            best_ms => format!("{label}: {}{}.", digits(best_ms), moves.unwrap_or_default()),
        })
    };
    let bests = [
        best(format!("Best first try at {}", class_name(page.class)), won.best_in_class),
        best("Best on this puzzle".to_owned(), won.result.best),
    ];
    // The news of a best is told only once, so it is never folded away.
    let is_best = attempt.finish.is_some_and(|finish| finish.new_best.is_some());
    let lead = match (record, daily::comparison(page)) {
        (Some(news), Some(daily)) if is_best => [Some(format!("{news} {daily}")), None],
        (record, daily) => [daily, record.map(str::to_owned)],
    };
    let replay =
        (attempt.is_replay() && page.goal == Goal::Record).then(|| match won.result.first {
            Some(first) => format!(
                "A replay. On record: {} with {}.",
                digits(first.ms),
                results::help(first.aid, first.hints)
            ),
            None => "A replay.".to_owned(),
        });
    let is_news_first = is_best || lead[0].is_some();
    let mut lead: Vec<_> = lead.into_iter().filter(Option::is_some).collect();
    lead.insert(usize::from(is_news_first).min(lead.len()), replay);
    lead.into_iter().chain(bests).flatten().collect()
}

fn figures(page: &PlayPage<'_>, view: &BoardState<'_>) -> Vec<(&'static str, usize)> {
    let (attempt, help) = (page.attempt, page.attempt.help);
    let figures = [
        page.par().is_none().then_some(("Moves", attempt.moves() as usize)),
        Some(("Hints", help.hints as usize)),
        (help.checks > 0).then_some(("Checks", help.checks as usize)),
        page.game.shows_mistakes(view.settings).then_some(("Mistakes", attempt.mistakes as usize)),
    ];
    figures.into_iter().flatten().collect()
}

/// The first solve is the one that is shared, so that it agrees with Home and the player's packs.
fn share_text(page: &PlayPage<'_>, won: &SolvedPanel) -> String {
    let (attempt, help) = (page.attempt, page.attempt.help);
    let aid = |hints, other_help| match (hints, other_help) {
        (0, true) => "help".to_owned(),
        (0, false) => "no hints".to_owned(),
        _ => count(hints, "hint"),
    };
    let (ms, moves) = (attempt.clock.counted_ms, attempt.moves() as usize);
    let (ms, moves, manner) = match (attempt.is_replay(), won.result.first) {
        (true, Some(first)) => {
            (first.ms, first.moves, format!("with {}", aid(first.hints, !first.aid.is_none())))
        }
        (true, None) => (ms, moves, "on a replay".to_owned()),
        _ if help.hints == 0 && help.checks > 0 => {
            (ms, moves, format!("with {}", count(help.checks as usize, "check")))
        }
        _ => (ms, moves, format!("with {}", aid(help.hints as usize, help.saw_spoiler))),
    };
    let mut share =
        format!("Pawzles {}: {} ({})\n", page.game.name, page.heading, class_name(page.class));
    share += &format!("Solved in {} {manner}.", digits(ms));
    share.extend(page.par().map(|par| format!(" {}, par {par}.", count(moves, "move"))));
    share.extend(streak(page).map(|days| format!(" Streak: {days}.")));
    share
}
