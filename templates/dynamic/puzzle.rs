//! A puzzle of any game, with its study once that has been made.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use maud::Markup;

use super::game::{GameInfo, typed};
use crate::content::first_lesson::FirstLesson;
use crate::play::action::{Action, ActionContext, Circumstances, Done, NeedsSolver};
use crate::play::draft_history::Draft;
use crate::play::learning::{self, Reply, Try};
use crate::play::merge::Merger;
use crate::play::notice::Notice;
use crate::play::outcome::{self, Outcome};
use crate::play::record::Rating;
use crate::play::saved::{self, Carried};
use crate::play::supposition::Supposition;
use crate::play::{Attempt, exercise};
use crate::puzzle::draft::Export;
use crate::puzzle::drill::{self, Task};
use crate::puzzle::hint::{DeadEnd, Hint};
use crate::puzzle::report::Analysis;
use crate::puzzle::settings::Settings;
use crate::puzzle::{Difficulty, Marks, Section, StudiedPuzzle, Target};
use crate::templates::boards::{BoardState, Meter, View};
use crate::templates::editors::{self, Editor};
use crate::templates::worksheet::Entry;

pub type Puzzle = Arc<dyn AnyPuzzle>;

pub(super) struct TypedPuzzle<G: Editor> {
    puzzle: G::Puzzle,
    code: String,
    studied: OnceLock<Arc<StudiedPuzzle<G>>>,
}

impl<G: Editor> TypedPuzzle<G> {
    pub fn named(puzzle: G::Puzzle, code: &str) -> Puzzle {
        Arc::new(Self { puzzle, code: code.to_owned(), studied: OnceLock::new() })
    }

    /// A puzzle that has no code gets an empty one.
    pub fn under_its_code(puzzle: G::Puzzle) -> Puzzle {
        let code = G::encode(&puzzle).unwrap_or_default();
        Self::named(puzzle, &code)
    }

    pub fn studied(studied: Arc<StudiedPuzzle<G>>) -> Puzzle {
        let (puzzle, code) = (studied.puzzle.clone(), studied.code.clone());
        Arc::new(Self { puzzle, code, studied: studied.into() })
    }

    /// `None` if the puzzle is of another game, or has not been studied.
    pub fn study_of(puzzle: &dyn AnyPuzzle) -> Option<&StudiedPuzzle<G>> {
        Some((puzzle as &dyn Any).downcast_ref::<Self>()?.studied.get()?)
    }

    /// The first call runs the solvers.
    fn solved(&self) -> &StudiedPuzzle<G> {
        self.studied
            .get_or_init(|| Arc::new(StudiedPuzzle::new(self.puzzle.clone(), self.code.clone())))
    }

    fn study_at_hand(&self) -> Option<&G::Study> {
        self.studied.get().map(|studied| &studied.study)
    }

    fn view<'a>(&'a self, state: &BoardState<'a>) -> View<'a, G> {
        View { puzzle: &self.puzzle, study: self.study_at_hand(), state: *state }
    }
}

forwarding_trait! {
    /// What the site can ask of a puzzle. The methods from `study` on may run the solvers.
    pub trait AnyPuzzle for TypedPuzzle<G> {
        fn game(&self) -> &'static GameInfo {
            const { &GameInfo::of::<G>() }
        }

        /// What stands for it in a URL: its code, or the id of a stored edition.
        fn code(&self) -> &str {
            &self.code
        }

        /// `None` for a puzzle with labels of its author's own.
        fn encode(&self) -> Option<String> {
            G::encode(&self.puzzle)
        }

        fn json(&self) -> String {
            G::to_json(&self.puzzle).to_string()
        }

        /// Every form in which it can be taken away.
        fn exports(&self) -> Vec<Export> {
            let json = Export { name: "JSON", text: self.json() };
            G::exports(&self.puzzle).into_iter().chain([json]).collect()
        }

        fn shape(&self) -> String {
            G::shape(&self.puzzle)
        }

        fn size_and_mode(&self) -> (String, Option<&'static str>) {
            G::size_and_mode(&self.puzzle)
        }

        fn goal(&self) -> &'static str {
            G::goal(&self.puzzle)
        }

        fn start(&self) -> Marks {
            G::start(&self.puzzle)
        }

        fn is_solved(&self, marks: &Marks) -> bool {
            G::is_solved(&self.puzzle, marks)
        }

        fn progress(&self, marks: &Marks, settings: &Settings) -> String {
            G::progress(&self.puzzle, marks, settings)
        }

        fn conclusion(&self, solved: &Marks) -> Option<String> {
            G::conclusion(&self.puzzle, solved)
        }

        fn in_words(&self, marks: &Marks, settings: &Settings) -> Vec<Section> {
            G::in_words(&self.puzzle, marks, settings)
        }

        fn drawing(&self, marks: &Marks) -> String {
            G::drawing(&self.puzzle, marks)
        }

        fn suggestions(&self, marks: &Marks) -> Vec<String> {
            G::suggestions(&self.puzzle, marks)
        }

        fn target(&self, value: &str) -> Option<Target> {
            G::target(&self.puzzle, value)
        }

        fn anchor(&self, target: Target) -> String {
            G::anchor(&self.puzzle, target)
        }

        fn shifted(&self, viewpoint: usize, way: &str) -> Option<usize> {
            G::shifted(&self.puzzle, viewpoint, way)
        }

        fn may_scroll(&self) -> bool {
            G::may_scroll(&self.puzzle)
        }

        fn board(&self, state: &BoardState<'_>) -> Markup {
            G::board(&self.view(state))
        }

        fn aside(&self, state: &BoardState<'_>) -> Markup {
            G::aside(&self.view(state))
        }

        fn meter(&self, state: &BoardState<'_>) -> Meter {
            G::meter(&self.view(state))
        }

        fn dead_end(&self, marks: &Marks) -> Option<DeadEnd> {
            G::dead_end(&self.puzzle, marks)
        }

        fn reworded(&self, settings: &Settings, text: &str) -> String {
            G::reworded(&self.puzzle, settings, text)
        }

        fn miniature(&self) -> Markup {
            G::miniature(&self.puzzle)
        }

        fn thumbnail(&self) -> Markup {
            editors::thumbnail::<G>(&self.puzzle)
        }

        fn bring(&self, attempt: &mut Attempt, position: &Marks) -> bool {
            attempt.bring::<G>(&self.puzzle, position)
        }

        fn read_stored(&self, text: &str) -> Option<Attempt> {
            saved::from_stored::<G>(&self.puzzle, text)
        }

        fn read_carried(&self, text: &str) -> Option<Carried> {
            saved::from_carried::<G>(&self.puzzle, text)
        }

        fn read_position(&self, text: &str) -> Option<Marks> {
            drill::read_position::<G>(&self.puzzle, text)
        }

        /// See `Merger::take_in`.
        fn take_in(&self, start: &Marks, saved: &Attempt, unsaved: &Attempt) -> Option<Attempt> {
            Merger::<G> { puzzle: &self.puzzle, start }.take_in(saved, unsaved)
        }

        /// See `Merger::further`.
        fn further(&self, first: &Attempt, second: &Attempt) -> Attempt {
            Merger::<G> { puzzle: &self.puzzle, start: &self.start() }.further(first, second)
        }

        fn supposition(&self, attempt: &Attempt) -> Option<Supposition> {
            Supposition::of::<G>(&self.puzzle, &attempt.history)
        }

        fn take(&self, circumstances: Circumstances<'_>, attempt: &Attempt, action: &Action) -> Result<Done, NeedsSolver> {
            ActionContext::<G> { puzzle: &self.puzzle, study: None, circumstances }.take(attempt, action)
        }

        fn tell(&self, attempt: &Attempt, notice: Option<Notice>, settings: &Settings) -> Outcome {
            outcome::tell::<G>(&self.puzzle, self.study_at_hand(), attempt, notice, settings)
        }

        fn lesson_reply(&self, lesson: &FirstLesson, at: usize, tried: Try<'_>) -> Option<Reply> {
            learning::reply::<G>(&self.puzzle, lesson, at, tried)
        }

        fn is_studied(&self) -> bool {
            self.studied.get().is_some()
        }

        fn has_walkthrough(&self) -> bool {
            self.studied.get().is_some_and(|studied| studied.has_walkthrough())
        }

        /// `None` until the puzzle has been studied.
        fn rating(&self, start: &Marks) -> Option<Rating> {
            Some(Rating::of::<G>(&self.puzzle, self.study_at_hand()?, start))
        }

        /// Runs the solvers, unless that has been done. The first call of this, `report` and
        /// `walkthrough` belongs on a worker thread, and later ones only read what it found.
        fn study(&self) -> () {
            self.solved();
        }

        fn grade(&self) -> Option<Difficulty> {
            G::grade(&self.solved().study)
        }

        fn class(&self) -> String {
            self.solved().class()
        }

        fn report(&self) -> &Analysis<dyn Send + Sync> {
            self.solved().report()
        }

        fn walkthrough(&self) -> &[(Marks, Hint)] {
            self.solved().walkthrough()
        }

        /// This and the methods after it search at every call, and belong on a worker thread.
        fn take_with_solver(&self, circumstances: Circumstances<'_>, attempt: &Attempt, action: &Action) -> Result<Done, NeedsSolver> {
            let study = Some(&self.solved().study);
            ActionContext::<G> { puzzle: &self.puzzle, study, circumstances }.take(attempt, action)
        }

        /// With a `task`, the verdict on the last move comes first.
        fn tell_with_solver(&self, attempt: &Attempt, notice: Notice, settings: &Settings, task: Option<Task<'_>>) -> Outcome {
            let studied = self.solved();
            let reply = |task| exercise::reply::<G>(&task, (&studied.puzzle, &studied.study), attempt, notice, settings);
            task.and_then(reply).unwrap_or_else(|| outcome::tell_with_solver(studied, attempt, notice, settings))
        }

        /// See `Spoiler::draw`.
        fn spoiler(&self, state: &BoardState<'_>, link: &str, at: Option<usize>) -> Option<Markup> {
            self.study();
            (G::SPOILER?.draw)(&self.view(state), link, at)
        }

        fn worksheet_entry(&self, url: String, shows_answer: bool) -> Entry {
            Entry::new(self.solved(), url, shows_answer)
        }

        fn to_draft(&self) -> Draft {
            Draft::of(&G::draft_of(&self.puzzle))
        }

        /// The draft that "Make it unique" proposes in place of `old`, and the change in words.
        fn repair(&self, old: &Draft) -> Option<(Draft, String)> {
            let repair = G::REPAIR?(&self.puzzle, &self.solved().study)?;
            Some((Draft::of(&G::revised(&typed::<G>(old).ok()?, &repair.puzzle)), repair.said))
        }
    }
}
