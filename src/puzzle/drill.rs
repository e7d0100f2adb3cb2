//! Drills: positions in which one technique is the next step, and the verdict on a move in one.

use super::budget::Budget;
use super::code::{Reader, Writer, bits_for};
use super::generation::{self, PuzzleRequest};
use super::hint::{Refutation, Technique};
use super::settings::{EASIEST_STEP, Settings};
use super::{Change, Game, Marks, Rng, Rules, Slot, ToolIndex, Tutor, tutor};

/// One way to apply a technique in a position.
#[derive(Clone, Debug)]
pub struct Use {
    /// As a hint would give it.
    pub reason: String,
    /// Any one of these shows that the player has seen it.
    pub moves: Vec<Change>,
}

/// How one technique is practised.
pub struct DrillPlan {
    /// What to look for and what to do about it, in about 100 characters at most.
    pub task: &'static str,
    /// The tool that is in hand when an exercise opens.
    pub tool: ToolIndex,
    /// A kind of puzzle that often needs the technique.
    pub request: PuzzleRequest,
    /// Another such kind, which half of the drills have.
    pub other_request: Option<PuzzleRequest>,
    /// Under these, the board leaves the technique to the player.
    pub settings: Settings,
}

impl DrillPlan {
    /// A plan with the game's first tool and its settings for teaching.
    pub fn plain<G: Tutor>(task: &'static str, request: PuzzleRequest) -> Self {
        let (tool, settings) = (ToolIndex::default(), G::teaching_settings());
        Self { task, tool, request, other_request: None, settings }
    }
}

/// A game's side of its drills.
pub trait Drills: Tutor {
    fn drill_plan(technique: &Technique) -> DrillPlan;

    /// Every use of the technique, from marks that fit a solution.
    fn uses(
        puzzle: &Self::Puzzle,
        study: &Self::Study,
        marks: &Marks,
        technique: &Technique,
        budget: &mut Budget,
    ) -> Vec<Use>;

    /// Positions that may need the technique. By default, those that the easiest steps pass through.
    fn drill_positions(
        puzzle: &Self::Puzzle,
        study: &Self::Study,
        technique: &Technique,
    ) -> Vec<Marks> {
        let settings = settings::<Self>(technique);
        let steps = tutor::follow::<Self>(puzzle, study, Self::start(puzzle), &settings);
        steps.filter(|(_, hint)| hint.technique == technique).map(|(marks, _)| marks).collect()
    }

    /// Whether a change says that something is so. Clearing a mark says nothing.
    fn is_claim(puzzle: &Self::Puzzle, change: Change) -> bool {
        change.to != 0 && Self::is_on_board(puzzle, change.slot)
    }

    /// Whether two true claims say the same.
    fn is_same_claim(one: Change, other: Change) -> bool {
        one == other
    }

    /// One of the claims, made on `before`, that is wrong, with the reason.
    fn wrong_claim(
        puzzle: &Self::Puzzle,
        study: &Self::Study,
        before: &Marks,
        claims: &[Change],
    ) -> Option<(Change, Refutation)> {
        let fit = tutor::fit::<Self>(puzzle, study, &before.after(claims))?;
        let &claim = claims.iter().find(|claim| fit.wrong.contains(&claim.slot))?;
        Some((claim, tutor::why_not::<Self>(puzzle, study, before, claim)?))
    }
}

pub fn technique<G: Tutor>(slug: &str) -> Option<&'static Technique> {
    G::TECHNIQUES.iter().copied().find(|technique| technique.slug == slug)
}

/// Whether a technique's task is to suppose a mark and follow it.
pub fn is_trial(technique: &Technique) -> bool {
    technique.slug == "trial"
}

/// The settings that a technique's drills are found and played with.
pub fn settings<G: Drills>(technique: &Technique) -> Settings {
    let mut settings = G::drill_plan(technique).settings;
    settings.set(&EASIEST_STEP, "on");
    settings
}

#[derive(Debug)]
pub enum Verdict {
    /// With the reason of that use.
    Used(String),
    /// It is true, but not by this technique.
    Other,
    Wrong(Change, Refutation),
}

/// What a drill or a practice board asks for.
pub struct Task<'a> {
    pub technique: &'static Technique,
    pub start: &'a Marks,
}

impl Task<'_> {
    /// `None` for a move that claims nothing, and on a board with no known solution.
    pub fn judge<G: Drills>(
        &self,
        puzzle: &G::Puzzle,
        study: &G::Study,
        before: &Marks,
        after: &Marks,
    ) -> Option<Verdict> {
        let mut claims = before.changes_to(after);
        claims.retain(|&change| G::is_claim(puzzle, change));
        claims.first()?;
        if let Some((claim, why)) = G::wrong_claim(puzzle, study, before, &claims) {
            return Some(Verdict::Wrong(claim, why));
        }
        tutor::fit::<G>(puzzle, study, before)?;
        // A mark that followed at the start still does, whatever has been marked since.
        let start = Some(self.start).filter(|&start| G::PRESSES_ARE_INDEPENDENT && start != before);
        let is_made = |&made: &Change| claims.iter().any(|&claim| G::is_same_claim(claim, made));
        let used = start.into_iter().chain([before]).find_map(|marks| {
            let sound = tutor::without_wrong::<G>(marks, &tutor::fit::<G>(puzzle, study, marks)?);
            let mut budget = Budget::new(G::HINT_BUDGET);
            let uses = G::uses(puzzle, study, &sound, self.technique, &mut budget);
            uses.into_iter().find(|found| found.moves.iter().any(is_made))
        });
        Some(used.map_or(Verdict::Other, |found| Verdict::Used(found.reason)))
    }
}

/// Whether the technique is the easiest step here, and using it leaves the puzzle unfinished.
pub fn is_drill<G: Drills>(
    puzzle: &G::Puzzle,
    study: &G::Study,
    marks: &Marks,
    technique: &Technique,
) -> bool {
    let hint = G::hint(puzzle, study, marks, &settings::<G>(technique));
    let Some(hint) = hint.filter(|hint| hint.technique == technique) else { return false };
    let uses = G::uses(puzzle, study, marks, technique, &mut Budget::new(G::HINT_BUDGET));
    let is_hinted = |&made: &Change| hint.changes.iter().any(|&it| G::is_same_claim(it, made));
    uses.iter().any(|found| found.moves.iter().any(is_hinted))
        && !G::is_solved(puzzle, &marks.after(&hint.changes))
        && !uses.iter().any(|found| G::is_solved(puzzle, &marks.after(&found.moves)))
}

/// A drill as its address holds it. Neither part depends on an engine, so the address lasts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drill {
    pub code: String,
    pub position: String,
}

/// Makes one puzzle, and gives a drill in it if it has any.
pub fn find<G: Game>(technique: &Technique, seed: &str) -> Option<Drill> {
    let mut rng = Rng::from_text(seed);
    let DrillPlan { request, other_request, .. } = G::drill_plan(technique);
    let request = other_request.filter(|_| rng.chance(1, 2)).unwrap_or(request);
    let recipe = generation::recipe::<G>(&request).ok()?;
    let puzzle = generation::generate::<G>(&recipe, seed).ok()?;
    let study = G::study(&puzzle);
    let mut positions = G::drill_positions(&puzzle, &study, technique);
    // Near the end of a puzzle there is too little left to choose from.
    positions.truncate((2 * positions.len()).div_ceil(3));
    rng.shuffle(&mut positions);
    let marks = positions.iter().find(|marks| is_drill::<G>(&puzzle, &study, marks, technique))?;
    Some(Drill { code: G::encode(&puzzle)?, position: write_position(marks) })
}

const POSITION_VERSION: char = '1';
const WIDTH_BITS: u32 = 4;

/// How many bits a value takes, then each slot's value.
pub fn write_position(marks: &Marks) -> String {
    let highest = marks.values().iter().copied().max().unwrap_or(0);
    let (mut writer, width) = (Writer::default(), bits_for(usize::from(highest) + 1));
    writer.put(width as usize, WIDTH_BITS);
    marks.values().iter().for_each(|&value| writer.put(value.into(), width));
    writer.finish(POSITION_VERSION)
}

/// `None` unless the text is what `write_position` gives for a position of this puzzle.
pub fn read_position<G: Rules>(puzzle: &G::Puzzle, text: &str) -> Option<Marks> {
    let mut reader = Reader::open(text, POSITION_VERSION).ok()?;
    let width = reader.take(WIDTH_BITS).ok()? as u32;
    let value = |slot| {
        let value = u8::try_from(reader.take(width).ok()?).ok()?;
        G::allows(puzzle, Slot(slot), value).then_some(value)
    };
    let values = (0..G::start(puzzle).values().len()).map(value).collect::<Option<_>>()?;
    Some(Marks::new(values)).filter(|marks| write_position(marks) == text)
}
