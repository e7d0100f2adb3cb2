//! What the site knows of a game, and can ask of it, before there is a puzzle.

use std::marker::PhantomData;
use std::ops::Deref;

use chrono::NaiveDate;
use maud::Markup;

use super::puzzle::{AnyPuzzle, Puzzle, TypedPuzzle};
use crate::content::first_lesson::FirstLesson;
use crate::content::lessons::{self, Block};
use crate::play::daily;
use crate::play::draft_history::Draft;
use crate::play::notice::Notice;
use crate::play::transcript::Transcript;
use crate::puzzle::command::{Example, Shortcut};
use crate::puzzle::draft::Reading;
use crate::puzzle::drill::{self, Drill, DrillPlan};
use crate::puzzle::edit::{self, Edited, EditorForm};
use crate::puzzle::generation::{self, Menu, PuzzleRequest, RequestError};
use crate::puzzle::hint::{Hint, Technique};
use crate::puzzle::input::bitmap::Bitmap;
use crate::puzzle::input::{self, Read, SiteLink};
use crate::puzzle::settings::{Setting, SettingRole, Settings};
use crate::puzzle::{
    Difficulty, Fields, Marks, Rng, Slot, Sweep, Target, Tool, ToolIndex, code, tutor,
};
use crate::templates::editors::{Editor, EditorState, EditorView};
use crate::templates::pages::reading;

/// A game's constants, each as its trait describes it. It dereferences to the game's functions.
pub struct GameInfo {
    pub slug: &'static str,
    pub name: &'static str,
    pub tagline: &'static str,
    pub picture: &'static str,
    pub settings: &'static [&'static Setting],
    pub techniques: &'static [&'static Technique],
    pub examples: &'static [Example],
    pub shortcuts: &'static [Shortcut],
    pub tools: &'static [Tool],
    pub ticks_use_tool: bool,
    /// `None` in a game that has no sweeps.
    pub sweep_values: Option<[&'static [u8]; 2]>,
    pub has_aside: bool,
    /// Whether play goes from position to position, and so may come round to one again.
    pub can_revisit: bool,
    /// The slug and the title of the game's own page that gives a puzzle away.
    pub spoiler: Option<(&'static str, &'static str)>,
    pub menu: Menu,
    pub form: EditorForm,
    pub can_repair: bool,
    /// Whether it reads a board that is part played, also from a screenshot.
    pub reads_positions: bool,
    functions: &'static dyn AnyGame,
}

impl GameInfo {
    pub const fn of<G: Editor>() -> Self {
        Self {
            slug: G::SLUG,
            name: G::NAME,
            tagline: G::TAGLINE,
            picture: G::PICTURE,
            settings: G::SETTINGS,
            techniques: G::TECHNIQUES,
            examples: G::EXAMPLES,
            shortcuts: G::SHORTCUTS,
            tools: G::TOOLS,
            ticks_use_tool: matches!(G::SWEEP, Some(Sweep { ticks_use_tool: true, .. })),
            sweep_values: match G::SWEEP {
                Some(sweep) => Some(sweep.values),
                None => None,
            },
            has_aside: G::HAS_ASIDE,
            can_revisit: !G::PRESSES_ARE_INDEPENDENT,
            spoiler: match G::SPOILER {
                Some(spoiler) => Some((spoiler.slug, spoiler.title)),
                None => None,
            },
            menu: G::MENU,
            form: G::FORM,
            can_repair: G::REPAIR.is_some(),
            reads_positions: G::POSITIONS.is_some(),
            functions: &TypedGame::<G>(PhantomData),
        }
    }

    /// The slugs of its tips pages, in reading order.
    pub fn tips(&self) -> impl Iterator<Item = &'static str> + use<> {
        lessons::tip_slugs(self.slug, self.techniques).into_iter()
    }

    pub fn shows_mistakes(&self, settings: &Settings) -> bool {
        let is_for_mistakes = |it: &&&Setting| it.role == Some(SettingRole::ShowsMistakes);
        self.settings.iter().filter(is_for_mistakes).any(|setting| settings.is_on(setting))
    }

    pub fn technique(&self, slug: &str) -> Option<&'static Technique> {
        self.techniques.iter().copied().find(|technique| technique.slug == slug)
    }
}

impl Deref for GameInfo {
    type Target = dyn AnyGame;

    fn deref(&self) -> &Self::Target {
        self.functions
    }
}

/// The board of a reading page that can be played.
pub struct ExampleBoard {
    pub puzzle: Puzzle,
    pub example: lessons::Example,
}

impl Deref for ExampleBoard {
    type Target = lessons::Example;

    fn deref(&self) -> &Self::Target {
        &self.example
    }
}

/// What a pasted text holds.
pub enum Paste {
    Whole(Puzzle),
    /// It could be read only in part, and so is no puzzle yet.
    InPart(Draft),
}

const UNREADABLE: &str = "This step of the draft cannot be read.";

pub(super) fn typed<G: Editor>(draft: &Draft) -> Result<G::Draft, String> {
    draft.read().ok_or_else(|| UNREADABLE.to_owned())
}

struct TypedGame<G>(PhantomData<fn() -> G>);

forwarding_trait! {
    /// A game's functions that need no puzzle. Those that say so belong on a worker thread.
    pub trait AnyGame for TypedGame<G> {
        fn read_code(&self, code: &str) -> Result<Puzzle, String> {
            Ok(TypedPuzzle::<G>::named(code::read::<G>(code)?, code))
        }

        fn read_edition(&self, json: &str, id: &str) -> Result<Puzzle, String> {
            Ok(TypedPuzzle::<G>::named(G::parse(json)?, id))
        }

        fn site_link(&self, text: &str) -> Option<SiteLink> {
            input::site_link::<G>(text)
        }

        /// Also gives the warnings. It belongs on a worker thread.
        fn read_picture(&self, bytes: &[u8]) -> Result<(Draft, Vec<String>), String> {
            let positions = G::POSITIONS.ok_or(format!("{} reads text, and no pictures.", G::NAME))?;
            let Reading { draft, warnings, .. } = (positions.of_picture)(&Bitmap::decode(bytes)?)?;
            Ok((Draft::of(&draft), warnings))
        }

        fn code_to_play(&self, draft: &Draft) -> Option<String> {
            (G::POSITIONS?.code)(&typed::<G>(draft).ok()?)
        }

        /// The player's marks in a draft that is well formed.
        fn position(&self, draft: &Draft) -> Option<Marks> {
            Some((G::POSITIONS?.marks)(&typed::<G>(draft).ok()?))
        }

        /// Also gives the warnings. It belongs on a worker thread.
        fn read_paste(&self, text: &str, takes_marks: bool) -> Result<(Paste, Vec<String>), String> {
            let marked = G::POSITIONS.filter(|_| takes_marks).and_then(|it| (it.of_text)(text));
            if let Some((draft, warnings)) = marked.map(|it| (it.draft, it.warnings)).or_else(|| G::read_in_part(text)) {
                return Ok((Paste::InPart(Draft::of(&draft)), warnings));
            }
            let Read { puzzle, warnings } = input::read_with_warnings::<G>(text)?;
            Ok((Paste::Whole(TypedPuzzle::<G>::under_its_code(puzzle)), warnings))
        }

        fn check_request(&self, request: &PuzzleRequest) -> Result<(), RequestError> {
            generation::recipe::<G>(request).map(drop)
        }

        /// It belongs on a worker thread.
        fn generate(&self, request: &PuzzleRequest, seed: &str) -> Result<Puzzle, String> {
            let recipe = generation::recipe::<G>(request).map_err(|error| error.message)?;
            generation::generate::<G>(&recipe, seed).map(TypedPuzzle::<G>::under_its_code)
        }

        /// It belongs on a worker thread.
        fn daily_code(&self, day: NaiveDate) -> Result<String, String> {
            daily::make::<G>(day)
        }

        fn daily_grade(&self, day: NaiveDate) -> Option<Difficulty> {
            daily::grade::<G>(day)
        }

        fn read_notice(&self, token: &str) -> Option<Notice> {
            Notice::read::<G>(token)
        }

        fn slot_pressed(&self, target: Target) -> Option<Slot> {
            G::slot_pressed(target)
        }

        fn tool_picture(&self, tool: ToolIndex) -> Markup {
            G::tool_picture(tool)
        }

        fn teaching_settings(&self) -> Settings {
            G::teaching_settings()
        }

        fn key_steps(&self, steps: &[(Marks, Hint)]) -> Vec<usize> {
            tutor::key_steps::<G>(steps)
        }

        fn drill_plan(&self, technique: &Technique) -> DrillPlan {
            G::drill_plan(technique)
        }

        fn drill_settings(&self, technique: &Technique) -> Settings {
            drill::settings::<G>(technique)
        }

        /// It belongs on a worker thread.
        fn find_drill(&self, technique: &Technique, seed: &str) -> Option<Drill> {
            drill::find::<G>(technique, seed)
        }

        /// The body of the reading page at `path`, with its examples replayed on a worker thread.
        fn article(&self, body: &'static str, path: &str) -> Result<(Markup, Vec<ExampleBoard>), String> {
            let (mut article, mut boards, mut game) = (Markup::default(), Vec::new(), None);
            for block in lessons::blocks::<G>(body)? {
                article.0 += &match block {
                    Block::Markdown(text) => reading::markdown(text).0,
                    Block::Transcript(script) => reading::transcript(&Transcript::<G>::follow(&mut game, script)?).0,
                    Block::Example(studied, example) => {
                        let board = ExampleBoard { puzzle: TypedPuzzle::studied(studied), example: *example };
                        let drawn = reading::example(&board, path, boards.len() + 1).0;
                        boards.push(board);
                        drawn
                    }
                };
            }
            match game.is_none_or(|game| game.is_solved()) {
                true => Ok((article, boards)),
                false => Err("The transcript does not solve its puzzle.".to_owned()),
            }
        }

        /// It belongs on a worker thread.
        fn first_lesson(&self) -> Result<(Puzzle, FirstLesson), String> {
            let (studied, lesson) = FirstLesson::load::<G>()?;
            Ok((TypedPuzzle::studied(studied), lesson))
        }

        fn blank_draft(&self) -> Draft {
            Draft::of(&G::blank())
        }

        /// The draft as this version writes it; `None` if it is no draft of this game.
        fn rewritten(&self, draft: &Draft) -> Option<Draft> {
            typed::<G>(draft).ok().map(|draft| Draft::of(&draft))
        }

        fn finish(&self, draft: &Draft) -> Result<Puzzle, String> {
            G::finish(&typed::<G>(draft)?).map(TypedPuzzle::<G>::under_its_code)
        }

        fn left_out(&self, draft: &Draft) -> Option<String> {
            G::left_out(&typed::<G>(draft).ok()?)
        }

        /// The draft with the form's words in it, and what changed; `None` if nothing did.
        fn save_words(&self, draft: &Draft, form: &Fields) -> Result<Option<(Draft, String)>, String> {
            let mut next = typed::<G>(draft)?;
            Ok(G::save_words(&mut next, form)?.map(|said| (Draft::of(&next), said)))
        }

        /// It belongs on a worker thread.
        fn edit(&self, draft: &Draft, form: &Fields, rng: &mut Rng) -> Result<(Draft, Edited), String> {
            let mut next = typed::<G>(draft)?;
            let edited = edit::apply::<G>(&mut next, form, rng)?;
            Ok((Draft::of(&next), edited))
        }

        fn draft_picture(&self, draft: &Draft) -> Option<Markup> {
            typed::<G>(draft).ok().map(|draft| G::draft_picture(&draft))
        }

        /// The game's own part of the editor, or of the page that confirms a paste.
        fn editor(&self, draft: &Draft, puzzle: Option<&dyn AnyPuzzle>, state: &EditorState<'_>) -> Markup {
            let Ok(draft) = &typed::<G>(draft) else { return Markup::default() };
            let view = EditorView { draft, studied: puzzle.and_then(TypedPuzzle::<G>::study_of), state };
            if state.notes.is_for_play { G::reading(&view) } else { G::editor(&view) }
        }
    }
}
