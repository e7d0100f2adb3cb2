//! A game played by typed lines, for the pages on playing by ear. The replies are the site's own.

use crate::play::action::{Action, ActionContext, Circumstances};
use crate::play::notice::Notice;
use crate::play::supposition::Supposition;
use crate::play::{Attempt, outcome};
use crate::puzzle::settings::Settings;
use crate::puzzle::{Game, code};

pub struct Transcript<G: Game> {
    puzzle: G::Puzzle,
    attempt: Attempt,
    /// What the last reply told, which the next line may lean on.
    said: Option<Notice>,
}

impl<G: Game> Transcript<G> {
    /// Each typed line of a block, with its reply. A block that names no puzzle goes on with `game`.
    pub fn follow(
        game: &mut Option<Self>,
        script: &'static str,
    ) -> Result<Vec<(&'static str, String)>, String> {
        let mut exchanges = Vec::new();
        for line in script.lines() {
            if let Some(code) = line.strip_prefix("puzzle: ") {
                let puzzle = code::read::<G>(code)?;
                *game = Some(Self { attempt: Attempt::new(G::start(&puzzle)), puzzle, said: None });
                continue;
            }
            let game = game.as_mut().ok_or("The first transcript needs a puzzle.")?;
            let typed = line.strip_prefix("> ").ok_or(format!("“{line}” is no instruction."))?;
            exchanges.push((typed, game.reply(typed).map_err(|why| format!("“{typed}”: {why}"))?));
        }
        Ok(exchanges)
    }

    pub fn is_solved(&self) -> bool {
        self.attempt.is_finished()
    }

    fn reply(&mut self, typed: &str) -> Result<String, String> {
        let (start, settings, seen) =
            (&G::start(&self.puzzle), &Settings::default(), self.attempt.revision());
        let circumstances = Circumstances {
            start,
            exercise: None,
            judges_moves: false,
            settings,
            seen,
            request: seen,
            viewing: Default::default(),
            now: 0,
            forgets_reveal: false,
        };
        let follows_move = self.said.is_some_and(Notice::is_move);
        let action = Action::Line { text: typed.to_owned(), follows_move, said: self.said };
        let context = ActionContext::<G> { puzzle: &self.puzzle, study: None, circumstances };
        let done = context.take(&self.attempt, &action).map_err(|_| "It asks for help.")?;
        (self.attempt, self.said) = (done.attempt, Some(done.notice.map_err(|misread| misread.0)?));
        // A replay takes no time, so the clock's words would be false.
        if self.is_solved() {
            return Ok("Solved.".to_owned());
        }
        let told = outcome::tell::<G>(&self.puzzle, None, &self.attempt, self.said, settings);
        let is_supposed_move = self.said.is_some_and(Notice::is_move)
            && Supposition::of::<G>(&self.puzzle, &self.attempt.history).is_some();
        Ok(match G::dead_end(&self.puzzle, &self.attempt.marks()).filter(|_| is_supposed_move) {
            Some(dead_end) => format!("{} {}", told.status, dead_end.sentence()),
            None => told.status,
        })
    }
}
