//! The worst that a legal puzzle costs. `benches/worst.rs` runs it, and docs/performance.md has
//! the method. It is inside the library because it times the games' own functions.

mod puzzles;
mod screenshots;

use std::hint::black_box;

use maud::html;
use puzzles::Extremes;
use rustix::time::{ClockId, clock_gettime};

use crate::play::draft_history::Notes;
use crate::play::outcome::Highlight;
use crate::puzzle::command::{self, MAX_LINE_CHARS, PackedQuestion};
use crate::puzzle::settings::Settings;
use crate::puzzle::{
    Change, Fields, Marks, Rng, Slot, StudiedPuzzle, Target, ToolIndex, code, generation, tutor,
};
use crate::registry::{self, ForEachGame};
use crate::templates::boards::{Mode, View};
use crate::templates::dynamic::GameInfo;
use crate::templates::editors::fields::PageFields;
use crate::templates::editors::{Editor, EditorState, EditorView};
use crate::templates::pages::walkthrough;

/// Measures `count` puzzles of each game, or only of the game `only`, and prints the worst.
pub fn run(count: usize, only: Option<&str>) {
    if only == Some("screenshots") {
        return screenshots::run(count);
    }
    let mut baselines = Baselines(Vec::new());
    registry::each_game(&mut baselines);
    registry::each_game(&mut Run { count, only, baselines: baselines.0 });
}

fn extremes(slug: &str) -> impl Iterator<Item = &'static Extremes> {
    puzzles::GAMES.iter().filter(move |game| game.slug == slug)
}

/// The result of `work`, and the CPU time that it took in milliseconds.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let now = || {
        let time = clock_gettime(ClockId::ThreadCPUTime);
        time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
    };
    let start = now();
    let result = black_box(work());
    (result, now() - start)
}

/// For work so short that one page fault would count: the least of three runs.
fn least_time<T>(work: impl Fn() -> T) -> f64 {
    (0..3).map(|_| timed(&work).1).fold(f64::MAX, f64::min)
}

/// All that a game adds to a board's page.
fn draw_page<G: Editor>(studied: &StudiedPuzzle<G>, marks: &Marks) -> usize {
    let (puzzle, settings, highlight) =
        (&studied.puzzle, Settings::default(), Highlight::default());
    let mut view = View::picture(studied, marks, &settings, &highlight);
    view.state.mode = Mode::Live;
    let page = html! {
        (G::describe(puzzle, &G::start(puzzle), marks, &settings))
        (G::progress(puzzle, marks, &settings))
        (G::board(&view))
        (G::aside(&view))
        @for section in G::in_words(puzzle, marks, &settings) { @for line in section.lines { (line) } }
        (G::drawing(puzzle, marks))
    };
    page.0.len()
}

/// For each game, the time to draw the page of its largest generated board.
struct Baselines(Vec<(&'static str, f64)>);

impl ForEachGame for Baselines {
    fn run<G: Editor>(&mut self) {
        let Some(game) = extremes(G::SLUG).next() else { return };
        let recipe = generation::recipe::<G>(&game.largest_generated()).expect("a size on offer");
        let puzzle = generation::generate::<G>(&recipe, "baseline").expect("a puzzle");
        let (start, studied) = (G::start(&puzzle), StudiedPuzzle::<G>::new(puzzle, String::new()));
        let times = (0..20).map(|_| least_time(|| draw_page(&studied, &start)));
        self.0.push((G::SLUG, times.fold(f64::MAX, f64::min)));
    }
}

/// For each measure, its worst time and the number of the puzzle that took it.
#[derive(Default)]
struct Worst {
    rows: Vec<(&'static str, f64, usize)>,
    puzzle_number: usize,
}

impl Worst {
    fn note(&mut self, measure: &'static str, ms: f64) {
        let row = (measure, ms, self.puzzle_number);
        match self.rows.iter_mut().find(|row| row.0 == measure) {
            Some(worst) if ms > worst.1 => *worst = row,
            Some(_) => {}
            None => self.rows.push(row),
        }
    }
}

struct Run<'a> {
    count: usize,
    only: Option<&'a str>,
    baselines: Vec<(&'static str, f64)>,
}

impl ForEachGame for Run<'_> {
    fn run<G: Editor>(&mut self) {
        let is_wanted = self.only.is_none_or(|slug| slug == G::SLUG);
        for game in extremes(G::SLUG).filter(|_| is_wanted) {
            self.measure::<G>(game);
        }
    }
}

impl Run<'_> {
    fn measure<G: Editor>(&self, game: &Extremes) {
        let (mut solving, mut serving) = (Worst::default(), Worst::default());
        for number in 0..self.count {
            (solving.puzzle_number, serving.puzzle_number) = (number, number);
            let mut rng = Rng::from_text(&format!("{}/{number}", G::SLUG));
            let json = (game.random_puzzle)(&mut rng).to_string();
            let (studied, positions) =
                measure_solvers::<G>(&json, &mut rng, &mut solving, &mut serving);
            measure_requests(game, &studied, &positions, &mut serving);
        }
        let own = self.baselines.iter().find(|(slug, _)| *slug == G::SLUG).map_or(0.0, |it| it.1);
        let largest = self.baselines.iter().map(|&(_, ms)| ms).fold(0.0, f64::max);
        println!("{}: the worst of {} puzzles", G::NAME, self.count);
        for (measure, ms, number) in solving.rows {
            println!("  {measure:<13}{ms:>9.1} ms  puzzle {number}");
        }
        println!(
            "  In pages of the largest generated board: of this game ({own:.3} ms); of any ({largest:.3} ms)"
        );
        for (measure, ms, number) in serving.rows {
            let (of_own, of_any) = (ms / own, ms / largest);
            println!("  {measure:<13}{ms:>9.2} ms  {of_own:>6.1}; {of_any:>4.1}  puzzle {number}");
        }
    }
}

/// The work of worker threads. Also gives the positions that were tried.
fn measure_solvers<G: Editor>(
    json: &str,
    rng: &mut Rng,
    worst: &mut Worst,
    serving: &mut Worst,
) -> (StudiedPuzzle<G>, Vec<Marks>) {
    let (puzzle, parsing) = timed(|| G::parse(json).expect("a legal puzzle"));
    worst.note("paste", parsing + timed(|| G::draft_of(&puzzle)).1);
    let (studied, opening) = timed(|| StudiedPuzzle::<G>::new(puzzle, String::new()));
    let (puzzle, study) = (&studied.puzzle, &studied.study);
    worst.note("open", opening);
    worst.note("check", opening + timed(|| G::analyse(puzzle, study)).1);
    worst.note("repair", opening + timed(|| G::REPAIR?(puzzle, study)).1);
    let (steps, walking) = timed(|| tutor::walkthrough::<G>(puzzle, study));
    worst.note("explain", opening + walking);

    let list = || {
        walkthrough::step_list(&GameInfo::of::<G>(), &steps, 1, true, |number| {
            format!("?at={number}")
        })
    };
    serving.note("answer page", least_time(list));

    let start = G::start(puzzle);
    let halfway = steps.get(steps.len() / 2).map_or(&start, |(marks, _)| marks);
    let solved = G::solution(puzzle, study, &start).unwrap_or_else(|| start.clone());
    let positions = vec![
        halfway.clone(),
        with_random_marks::<G>(puzzle, &start, 5, rng),
        with_random_marks::<G>(puzzle, &solved, 2, rng),
        with_random_marks::<G>(puzzle, &start, 2000, rng),
    ];
    for marks in &positions {
        worst.note("hint", timed(|| G::hint(puzzle, study, marks, &Settings::default())).1);
    }
    if let Some(spoiler) = G::SPOILER {
        let (settings, highlight) = (Settings::default(), Highlight::default());
        let view = View::picture(&studied, &start, &settings, &highlight);
        worst.note(spoiler.slug, timed(|| (spoiler.draw)(&view, "?at=", None)).1);
    }
    (studied, positions)
}

fn with_random_marks<G: Editor>(
    puzzle: &G::Puzzle,
    marks: &Marks,
    count: usize,
    rng: &mut Rng,
) -> Marks {
    let mut marks = marks.clone();
    for _ in 0..count {
        let slot = rng.below(marks.values().len());
        let allowed: Vec<u8> = (0..16).filter(|&to| G::allows(puzzle, Slot(slot), to)).collect();
        marks.apply(&[Change { slot: Slot(slot), to: rng.pick(&allowed) }]);
    }
    marks
}

/// The work of async threads.
fn measure_requests<G: Editor>(
    game: &Extremes,
    studied: &StudiedPuzzle<G>,
    positions: &[Marks],
    worst: &mut Worst,
) {
    let (puzzle, settings) = (&studied.puzzle, &Settings::default());
    let stored = G::to_json(puzzle).to_string();
    worst.note("read", least_time(|| G::parse(&stored).is_ok()));
    if let Some(code) = G::encode(puzzle) {
        worst.note("read", least_time(|| code::read::<G>(&code).is_ok()));
    }
    for marks in positions {
        worst.note("page", least_time(|| draw_page(studied, marks)));
        worst.note(
            "press",
            least_time(|| G::press(puzzle, marks, Target(1), ToolIndex(0), settings)),
        );
    }
    let scribbled = &positions[positions.len() - 1];
    // A packed question is the place of its variant and then its subject, which is one of a few here.
    let packed = (0..32_u8).flat_map(|kind| (0..16_u8).map(move |subject| [kind, subject, 1, 2]));
    for question in packed.filter_map(|bytes| PackedQuestion::of(&bytes)?.unpack()) {
        worst.note("question", least_time(|| G::reply(puzzle, scribbled, &question, settings)));
    }
    let start = G::start(puzzle);
    for phrase in game.phrases {
        for length in [100, MAX_LINE_CHARS] {
            let line = phrase.repeat(length / phrase.chars().count());
            let read = || command::read_line::<G>(puzzle, &start, &line, settings);
            worst.note("typed line", least_time(read));
        }
    }
    worst.note("exports", least_time(|| G::exports(puzzle)));
    let (draft, refused) = (G::draft_of(puzzle), &Fields::default());
    let state = &EditorState {
        error: None,
        settings,
        path: "",
        revision: 0,
        notes: &Notes::default(),
        refused,
        fields: PageFields::new(refused, refused, false),
        reply: None,
    };
    let editor = EditorView { draft: &draft, studied: Some(studied), state };
    worst.note("editor page", least_time(|| (G::finish(&draft).is_ok(), G::editor(&editor))));
}
