//! Seeded properties of attempts, in every game: for any run of actions, repeats, older pages and
//! outages, the saved forms come back equal and stay small, and no answered move disappears.

use super::action::{Action, ActionContext, Circumstances, Done};
use super::attempt::Merged;
use super::clock::Viewing;
use super::history::MOST_CHANGES;
use super::merge::Merger;
use super::notice::Notice;
use super::{Attempt, Cause, saved};
use crate::puzzle::command::Control;
use crate::puzzle::settings::Settings;
use crate::puzzle::testing::{generated, random_position};
use crate::puzzle::{Game, Marks, Rng, Target, ToolIndex};
use crate::registry::{self, ForEachGame};
use crate::templates::editors::Editor;

const LONGEST_STORED: usize = 32 * 1024;
const LONGEST_CARRIED: usize = 8 * 1024;

/// A player who does anything at all.
struct RandomPlayer<G: Game> {
    puzzle: G::Puzzle,
    study: G::Study,
    start: Marks,
    rng: Rng,
    now: i64,
}

impl<G: Game> RandomPlayer<G> {
    fn new(seed: &str) -> Self {
        let puzzle = generated::<G>(&G::MENU.first_request(), seed);
        let (study, start) = (G::study(&puzzle), G::start(&puzzle));
        Self { puzzle, study, start, rng: Rng::from_text(seed), now: 0 }
    }

    fn action(&mut self, marks: &Marks) -> Action {
        use Control::*;
        let (puzzle, settings) = (&self.puzzle, Settings::default());
        let presses = (0..1000)
            .map(Target)
            .filter(|&target| G::press(puzzle, marks, target, ToolIndex(0), &settings).is_ok());
        let presses: Vec<Target> = presses.chain([Target(0)]).collect();
        let example = G::EXAMPLES[self.rng.below(G::EXAMPLES.len())].command;
        match self.rng.below(40) {
            0 => Action::Reveal,
            1 => Action::Rewind,
            2 => Action::Away,
            3 => line(vec![example; 1900 / (example.len() + 1)].join(",")),
            4 | 5 => line(example.to_owned()),
            6 => Action::Sweep { targets: presses, on: self.rng.chance(1, 2) },
            7..16 => {
                Action::Control(self.rng.pick(&[Undo, Undo, Redo, Restart, Hint, Check, Pause]))
            }
            16..24 => Action::Control(Apply),
            _ => Action::Press { target: self.rng.pick(&presses), tool: Some(ToolIndex(0)) },
        }
    }

    fn take(&mut self, attempt: &Attempt, action: &Action, seen: u32, request: u32) -> Done {
        self.now += self.rng.below(5000) as i64;
        let circumstances = Circumstances {
            exercise: None,
            start: &self.start,
            settings: &Settings::default(),
            seen,
            request,
            viewing: Viewing::default(),
            now: self.now,
            forgets_reveal: true,
            judges_moves: true,
        };
        let (puzzle, study) = (&self.puzzle, Some(&self.study));
        ActionContext::<G> { puzzle, study, circumstances }.take(attempt, action).unwrap()
    }

    fn save(&mut self, attempt: &Attempt, is_stored: bool) -> Attempt {
        let attempt = attempt.saved(is_stored, self.now, 1 + self.rng.below(1 << 30) as u32);
        if is_stored { attempt } else { self.through_url(&attempt) }
    }

    fn through_url(&self, attempt: &Attempt) -> Attempt {
        let text = saved::to_carried(attempt, Some(7));
        assert!(text.len() < LONGEST_CARRIED);
        saved::from_carried::<G>(&self.puzzle, &text).unwrap().attempt
    }

    /// Up to `most` actions, each saved in the database or else in the URL.
    fn play(&mut self, mut attempt: Attempt, most: usize, is_stored: bool) -> Attempt {
        for _ in 0..=self.rng.below(most) {
            let (action, request) = (self.action(&attempt.marks()), self.rng.below(1 << 30) as u32);
            let done = self.take(&attempt, &action, attempt.revision(), request);
            attempt = self.save(&done.attempt, is_stored);
        }
        attempt
    }

    fn merger(&self) -> Merger<'_, G> {
        Merger { puzzle: &self.puzzle, start: &self.start }
    }

    fn saved_forms_come_back_and_a_repeat_changes_nothing(mut self) {
        let mut attempt = Attempt::new(self.start.clone());
        for request in 0..150 {
            let action = self.action(&attempt.marks());
            let age = if self.rng.chance(1, 5) { self.rng.below(4) as u32 } else { 0 };
            let seen = attempt.revision().saturating_sub(age);
            let done = self.take(&attempt, &action, seen, request);
            let again = self.take(&done.attempt, &action, seen, request);
            assert_eq!(again.attempt.history, done.attempt.history, "{action:?}");
            assert_eq!(
                (again.notice.as_ref().map(|it| it.kind()), again.attempt.help),
                (done.notice.as_ref().map(|it| it.kind()), done.attempt.help),
                "{action:?}"
            );
            if attempt.is_finished() && done.notice != Ok(Notice::StartedAgain) {
                assert_eq!(
                    format!("{:?}", done.attempt.solve(0)),
                    format!("{:?}", attempt.solve(0))
                );
            }

            attempt = self.save(&done.attempt, true);
            let stored = saved::to_stored(&attempt);
            assert_eq!(saved::from_stored::<G>(&self.puzzle, &stored).as_ref(), Some(&attempt));
            let carried = self.through_url(&attempt);
            assert_eq!((carried.marks(), carried.moves()), (attempt.marks(), attempt.moves()));
            assert!(self.merger().take_in(&attempt, &carried).is_none());
        }
    }

    fn play_in_an_outage_is_all_taken_in_and_only_once(mut self) {
        let mut stored = self.play(Attempt::new(self.start.clone()), 5, true);
        for _ in 0..12 {
            let in_url = self.play(self.through_url(&stored), 30, false);
            let merged = self.merger().take_in(&stored, &in_url).unwrap();
            assert_eq!(
                (merged.marks(), merged.history.moves()),
                (in_url.marks(), in_url.history.moves())
            );
            assert_eq!((merged.is_finished(), merged.merged), (in_url.is_finished(), None));
            assert!(merged.help.hints >= in_url.help.hints);
            let merged = self.save(&merged, true);
            stored = self.play(merged, 5, true);
            assert!(self.merger().take_in(&stored, &in_url).is_none());
        }
    }

    fn of_two_games_no_move_goes_untold(mut self) {
        for round in 0..30 {
            let blank = Attempt::new(self.start.clone());
            let (stored, in_url) = (self.play(blank.clone(), 8, true), self.play(blank, 8, false));
            let merged = match round % 2 {
                0 => self.merger().take_in(&stored, &in_url).unwrap(),
                _ => self.merger().further(&stored, &in_url),
            };
            let keeps = |attempt: &Attempt| {
                let own = self.start.changes_to(&attempt.marks());
                own.iter().all(|change| merged.marks()[change.slot] == change.to)
                    || merged.history.has_led_through(&attempt.marks())
            };
            let is_whole =
                [&stored, &in_url].iter().any(|attempt| attempt.marks() == merged.marks());
            let is_told_of_loss = merged.merged.is_some_and(|how| how != Merged::Joined);
            assert!((keeps(&stored) && keeps(&in_url)) || (is_whole && is_told_of_loss));
            assert!(
                merged.is_finished()
                    || merged.help.hints >= stored.help.hints.max(in_url.help.hints)
            );
            let merged = self.save(&merged, true);
            assert!(
                [&stored, &in_url]
                    .iter()
                    .all(|part| self.merger().take_in(&merged, part).is_none())
            );
        }
    }

    fn the_longest_game_stays_under_its_limits(mut self) {
        let mut attempt = Attempt::new(self.start.clone());
        let slots = self.start.values().len();
        let positions: Vec<Marks> = [1, 1, 1, 2, slots]
            .map(|slots| random_position::<G>(&self.puzzle, slots, &mut self.rng))
            .into();
        for step in 0..2 * MOST_CHANGES {
            let next = &positions[self.rng.below(if step < 200 { 5 } else { 4 })];
            attempt.history.push::<G>(
                &self.puzzle,
                Cause::Player,
                &attempt.marks().changes_to(next),
            );
        }
        assert!(saved::to_stored(&attempt).len() < LONGEST_STORED);
        assert_eq!(self.through_url(&attempt).marks(), attempt.marks());
    }
}

/// Makes a test that runs a method of `RandomPlayer` for each game, with each of the seeds.
macro_rules! in_every_game {
    ($property:ident, $seeds:expr) => {
        #[test]
        fn $property() {
            struct Each;
            impl ForEachGame for Each {
                fn run<G: Editor>(&mut self) {
                    $seeds.iter().for_each(|seed| RandomPlayer::<G>::new(seed).$property());
                }
            }
            registry::each_game(&mut Each);
        }
    };
}

in_every_game!(saved_forms_come_back_and_a_repeat_changes_nothing, ["a", "b", "c"]);
in_every_game!(play_in_an_outage_is_all_taken_in_and_only_once, ["a", "b", "c"]);
in_every_game!(of_two_games_no_move_goes_untold, ["a", "b", "c"]);
in_every_game!(the_longest_game_stays_under_its_limits, ["a"]);

fn line(text: String) -> Action {
    Action::Line { text, follows_move: true, said: None }
}
