//! The reading pages: Markdown with example boards that the engine sets up and explains.
//! docs/content.md describes the format.

use std::sync::Arc;

use super::files;
use crate::puzzle::command::{Line, Typed, read_line};
use crate::puzzle::hint::{Hint, Technique};
use crate::puzzle::settings::{EASIEST_STEP, Settings};
use crate::puzzle::{Game, Marks, StudiedPuzzle, code, input, tutor};

/// The tips pages that follow the techniques, in every game.
const CLOSING_TIPS: [&str; 5] = ["mistakes", "example", "masterclass", "by-ear", "glossary"];

/// The slugs of a game's tips pages, in reading order. A technique's page is followed by those that
/// content/GAME/further-tips.txt gives it.
pub fn tip_slugs(game: &str, techniques: &[&Technique]) -> Vec<&'static str> {
    let file = format!("{game}/further-tips.txt");
    let further: Vec<_> = files::entries(&file).filter_map(|line| line.split_once(' ')).collect();
    let with_further = |slug| {
        let own = further.iter().filter(move |&&(technique, _)| technique == slug);
        std::iter::once(slug).chain(own.map(|&(_, page)| page))
    };
    techniques.iter().flat_map(|it| with_further(it.slug)).chain(CLOSING_TIPS).collect()
}

/// A page as written: a `#` title, a paragraph that sums it up, and the rest.
#[derive(Clone, Copy)]
pub struct Text {
    pub title: &'static str,
    pub summary: &'static str,
    pub body: &'static str,
}

impl Text {
    /// `name` is the page's path, or the name of a file in content/ without `.md`.
    pub fn load(name: &str) -> Option<Self> {
        let name = name.trim_start_matches('/');
        let (title, rest) =
            files::text(&format!("{name}.md"))?.strip_prefix("# ")?.split_once('\n')?;
        let (summary, body) = rest.trim_start().split_once("\n\n").unwrap_or((rest.trim(), ""));
        Some(Self { title, summary, body })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Drawn read-only, in the text.
    Board,
    /// Opened by a link, to be played.
    Practice,
    /// Nothing links to it. It answers the forms and links of a rules page that once had a board.
    Tutorial,
}

/// A position in a reading page, and what is said of it.
pub struct Example {
    pub purpose: Purpose,
    pub marks: Marks,
    pub settings: Settings,
    /// The step that it shows, if it is a worked example.
    pub hint: Option<Hint>,
    /// The steps after that one, each with its position, if it has several.
    pub later: Vec<(Marks, Hint)>,
    /// Whether it is labelled right or wrong.
    pub is_right: Option<bool>,
    pub caption: &'static str,
}

pub enum Block<G: Game> {
    Markdown(&'static str),
    /// Typed lines, whose replies are still to be worked out.
    Transcript(&'static str),
    Example(Arc<StudiedPuzzle<G>>, Box<Example>),
}

/// Splits a page's body at its example boards, and replays each through the engine.
pub fn blocks<G: Game>(body: &'static str) -> Result<Vec<Block<G>>, String> {
    const FENCES: [(&str, Option<Purpose>); 4] = [
        ("```board\n", Some(Purpose::Board)),
        ("```practice\n", Some(Purpose::Practice)),
        ("```tutorial\n", Some(Purpose::Tutorial)),
        ("```transcript\n", None),
    ];
    let (mut blocks, mut rest) = (Vec::new(), body);
    loop {
        let fences =
            FENCES.iter().filter_map(|&(fence, purpose)| Some((rest.find(fence)?, fence, purpose)));
        let Some((at, fence, purpose)) = fences.min_by_key(|&(at, ..)| at) else {
            blocks.push(Block::Markdown(rest));
            return Ok(blocks);
        };
        let (script, after) =
            rest[at + fence.len()..].split_once("```").ok_or("An unclosed block.")?;
        blocks.push(Block::Markdown(&rest[..at]));
        rest = after;
        let Some(purpose) = purpose else {
            blocks.push(Block::Transcript(script));
            continue;
        };
        let previous = blocks.iter().rev().find_map(|block| match block {
            Block::Example(studied, example) => Some((studied, &**example)),
            Block::Markdown(_) | Block::Transcript(_) => None,
        });
        let (studied, example) = Example::replay(purpose, script, previous)
            .map_err(|error| format!("{error}\nIn this example:\n{script}"))?;
        blocks.push(Block::Example(studied, Box::new(example)));
    }
}

impl Example {
    /// Each of its hints, with the position in which it is given.
    pub fn steps(&self) -> impl Iterator<Item = (&Marks, &Hint)> {
        let later = self.later.iter().map(|(marks, hint)| (marks, hint));
        self.hint.iter().map(|hint| (&self.marks, hint)).chain(later)
    }

    pub(super) fn replay<G: Game>(
        purpose: Purpose,
        script: &'static str,
        previous: Option<(&Arc<StudiedPuzzle<G>>, &Self)>,
    ) -> Result<(Arc<StudiedPuzzle<G>>, Self), String> {
        let mut lines =
            (script.lines()).map(|line| line.split_once(": ").unwrap_or((line, ""))).peekable();
        let (studied, marks, settings) = match lines.next_if(|(key, _)| *key == "puzzle") {
            Some((_, text)) => {
                let puzzle = code::read::<G>(text).or_else(|_| input::read::<G>(text))?;
                let (code, start) = (G::encode(&puzzle).unwrap_or_default(), G::start(&puzzle));
                let mut settings = match purpose {
                    Purpose::Tutorial => Settings::default(),
                    _ => G::teaching_settings(),
                };
                settings.set(&EASIEST_STEP, "on");
                (Arc::new(StudiedPuzzle::new(puzzle, code)), start, settings)
            }
            None => {
                let (studied, previous) = previous.ok_or("The first example needs a puzzle.")?;
                let end = previous.steps().last().map(|(marks, hint)| marks.after(&hint.changes));
                (
                    studied.clone(),
                    end.unwrap_or_else(|| previous.marks.clone()),
                    previous.settings.clone(),
                )
            }
        };
        let mut example = Self {
            purpose,
            marks,
            settings,
            hint: None,
            later: Vec::new(),
            is_right: None,
            caption: "",
        };
        lines.try_for_each(|(key, value)| example.follow(&studied, key, value))?;
        Ok((studied, example))
    }

    fn follow<G: Game>(
        &mut self,
        studied: &StudiedPuzzle<G>,
        key: &str,
        value: &'static str,
    ) -> Result<(), String> {
        let StudiedPuzzle { puzzle, study, .. } = studied;
        let typed = || match read_line::<G>(puzzle, &self.marks, value, &self.settings) {
            Ok(Line::Typed(Typed::Move(changes))) => Ok(self.marks.after(&changes)),
            Ok(_) => Err(format!("“{value}” is no move.")),
            Err(misread) => Err(misread.0),
        };
        let hints = || tutor::follow::<G>(puzzle, study, self.marks.clone(), &self.settings);
        match key {
            "caption" => self.caption = value,
            "verdict" if ["right", "wrong"].contains(&value) => {
                self.is_right = Some(value == "right")
            }
            "setting" => {
                let (key, value) = value.split_once('=').unwrap_or_default();
                let setting =
                    G::SETTINGS.iter().chain([&&EASIEST_STEP]).find(|setting| setting.key == key);
                if !setting.is_some_and(|setting| self.settings.set(setting, value)) {
                    return Err(format!("There is no setting {key}={value}."));
                }
            }
            "play" => self.marks = typed()?,
            "hints" => {
                let most = value.parse().ok().or((value == "all").then_some(usize::MAX));
                let last = hints().take(most.ok_or("“hints” takes a number, or “all”.")?).last();
                let (marks, hint) = last.ok_or("There is no hint to follow.")?;
                self.marks = marks.after(&hint.changes);
            }
            "until" => {
                let found = hints().find(|(_, hint)| hint.technique.slug == value);
                self.marks = found.ok_or_else(|| format!("No hint uses {value}."))?.0;
            }
            "gives" => {
                let (_, hint) = hints().next().ok_or("There is no hint to show.")?;
                if typed()? != self.marks.after(&hint.changes) {
                    return Err(format!("The hint here is another one: {}", hint.reason));
                }
                self.hint = Some(hint);
            }
            "steps" => {
                // The techniques are listed, so that the prose cannot drift from the engine.
                let slugs: Vec<&str> = value.split(", ").collect();
                let mut steps: Vec<(Marks, Hint)> = hints().take(slugs.len()).collect();
                let found: Vec<&str> = steps.iter().map(|step| step.1.technique.slug).collect();
                if found != slugs {
                    return Err(format!("The steps here are others: {}", found.join(", ")));
                }
                self.later = steps.split_off(1);
                self.hint = steps.pop().map(|step| step.1);
            }
            _ => return Err(format!("“{key}: {value}” is no instruction.")),
        }
        Ok(())
    }
}
