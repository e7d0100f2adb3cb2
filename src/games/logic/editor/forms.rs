//! Reads the editor's forms into changes to a draft, and says where the focus goes.

use super::{Correction, Draft, WrittenCategory};
use crate::games::logic::Logic;
use crate::games::logic::model::clue::Kind;
use crate::games::logic::model::item::{Item, MAX_SIDE, Size};
use crate::puzzle::draft::Drafts;
use crate::puzzle::edit::{Edited, EditorForm, Edits};
use crate::puzzle::{Fields, Rng, words};

/// The fields that hold a clue's items, in the order of `Clue::new`. A list repeats the first.
pub const ROLES: [&str; 4] = ["a", "b", "c", "d"];

impl Edits for Logic {
    const FORM: EditorForm = EditorForm {
        guide: "Write your own categories and items, then add clues until one answer is \
            left. The first category is in order, for clues such as “before”.",
        pastes: "a line for each category, such as “pet: cat, dog and fish”, and then the \
            clues in English, as they were printed",
        commands: &[
            "Ann sits next to Bo",
            "clue 2",
            "correct 2",
            "remove 2",
            "categories",
            "clues",
            "questions",
        ],
        word_boxes: &["story", "name-", "items-"],
        waiting_fields: &["a", "b", "c", "d", "n"],
        waiting_buttons: &["add", "also", "correct", "supply", "cancel"],
        ..EditorForm::PLAIN
    };

    fn edit(draft: &mut Draft, form: &Fields, _rng: &mut Rng) -> Result<Edited, String> {
        let puzzle = Logic::finish(draft)?;
        let kind = |name| Kind::named(name).ok_or("Choose one of the kinds of clue.");
        let (clues, unread) = (puzzle.clues().len(), draft.unread.len());
        let index = |key, count| form.get(key).map(|number| index_of(number, count)).transpose();
        // Enter among the menus adds their clue.
        let is_entered = form.get("action") == Some("enter");
        let entered = (is_entered && form.get(ROLES[0]).is_some()).then(|| draft.kind.name());
        let (said, focus) = if saves_words(form) {
            let removed =
                form.get("remove").and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
            form.get("story").map(|story| draft.set_story(story)).transpose()?;
            (draft.rename(&categories(form), removed)?, "save-words".to_owned())
        } else if let Some(name) = form.get("kind") {
            draft.kind = kind(name)?;
            let (label, pattern) = draft.kind.offer();
            (format!("{label}: {pattern}"), format!("kind-{}", draft.kind as usize))
        } else if let Some(name) = form.get("add").or(form.get("also")).or(entered) {
            let (kind, n) = (kind(name)?, form.get("n").and_then(|n| n.parse().ok()));
            let items = chosen_items(puzzle.size(), kind, form);
            let was_correcting = draft.correcting.is_some();
            let said = draft.add_clue(kind, &items, n, form.get("also").is_some())?;
            (
                said,
                if was_correcting {
                    "clue-list".to_owned()
                } else {
                    format!("kind-{}", draft.kind as usize)
                },
            )
        } else if let Some(clue) = index("drop", clues)? {
            let focus = match (clue + 1).min(clues - 1) {
                0 => "clue-list".to_owned(),
                next => format!("drop-{next}"),
            };
            (draft.remove_clue(clue)?, focus)
        } else if let Some(clue) = index("correct", clues)? {
            (draft.correct(&puzzle, Correction::Clue(clue)), "builder".to_owned())
        } else if let Some(sentence) = index("supply", unread)? {
            (draft.correct(&puzzle, Correction::Unread(sentence)), "builder".to_owned())
        } else if let Some(sentence) = index("discard", unread)? {
            (draft.discard(sentence), "clue-list".to_owned())
        } else if let Some(answer) = form.get("answer") {
            let (question, choice) = answer.split_once('-').unwrap_or_default();
            let index =
                |number: &str| number.parse::<usize>().map_or(usize::MAX, |it| it.wrapping_sub(1));
            let said = draft.answer(index(question), index(choice))?;
            (said, if draft.questions().is_empty() { "clue-list" } else { "question-1" }.to_owned())
        } else if form.get("cancel").is_some() {
            draft.correcting = None;
            ("Left as it was.".to_owned(), "clue-list".to_owned())
        } else if is_entered {
            ("Nothing has changed.".to_owned(), "clue-list".to_owned())
        } else {
            return Err("Press one of the editor's buttons.".to_owned());
        };
        Ok(Edited { said, focus })
    }

    /// Any line but these few is a clue.
    fn edit_by_line(draft: &mut Draft, line: &str, _rng: &mut Rng) -> Result<String, String> {
        let puzzle = Logic::finish(draft)?;
        let lowered = line.to_lowercase();
        let words: Vec<&str> = lowered.trim_end_matches(['.', '?']).split_whitespace().collect();
        let clue = |number| index_of(number, puzzle.clues().len());
        let is_number = |word: &str| word.parse::<usize>().is_ok();
        let said = |index: usize| format!("Clue {}: {}", index + 1, puzzle.quote(index));
        let listed = || {
            let each = puzzle
                .categories()
                .iter()
                .map(|it| format!("{}: {}.", words::capitalised(&it.name), words::list(&it.items)));
            each.collect::<Vec<_>>().join(" ")
        };
        match words[..] {
            ["remove" | "delete", number] | ["remove" | "delete", "clue", number]
                if is_number(number) =>
            {
                draft.remove_clue(clue(number)?)
            }
            ["correct", number] | ["correct", "clue", number] if is_number(number) => {
                Ok(draft.correct(&puzzle, Correction::Clue(clue(number)?)))
            }
            ["clue", number] if is_number(number) => {
                let index = clue(number)?;
                let reading =
                    puzzle.own_sentence(index).map(|_| puzzle.sentence(&puzzle.clues()[index]));
                Ok(said(index)
                    + &reading.map_or(String::new(), |reading| format!(" Read as: {reading}")))
            }
            ["categories" | "items"] => Ok(listed()),
            ["board"] => Ok(format!(
                "{} {}: type “clues”.",
                listed(),
                words::count(puzzle.clues().len(), "clue")
            )),
            ["question" | "questions"] => Ok(draft.tell_questions()),
            ["clues"] if puzzle.clues().is_empty() => Ok("No clues yet.".to_owned()),
            ["clues"] => Ok((0..puzzle.clues().len()).map(said).collect::<Vec<_>>().join(" ")),
            _ => match draft.choice_named(line) {
                Some(choice) => {
                    let said = draft.answer(0, choice)?;
                    Ok(if draft.questions().is_empty() {
                        said
                    } else {
                        format!("{said} {}", draft.tell_questions())
                    })
                }
                None => draft.add_sentence(line),
            },
        }
    }

    fn save_words(draft: &mut Draft, form: &Fields) -> Result<Option<String>, String> {
        if saves_words(form) || form.get("name-1").is_none() {
            return Ok(None);
        }
        let has_new_story =
            form.get("story").map(|story| draft.set_story(story)).transpose()? == Some(true);
        if draft.has_words(&categories(form)) {
            return Ok(has_new_story.then(|| "Saved the story.".to_owned()));
        }
        draft.rename(&categories(form), None).map(Some)
    }
}

fn index_of(number: &str, count: usize) -> Result<usize, String> {
    let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    index
        .filter(|&index| index < count)
        .ok_or_else(|| format!("There is no clue {}.", words::quoted(number)))
}

/// Whether the words are what the form was sent for.
fn saves_words(form: &Fields) -> bool {
    let is_pressed = form.get("words").or(form.get("remove")).is_some();
    is_pressed && form.get("name-1").is_some()
}

fn categories(form: &Fields) -> Vec<WrittenCategory<'_>> {
    let field =
        |name: &str, number: usize| form.get(&format!("{name}-{number}")).unwrap_or_default();
    let category =
        |number| WrittenCategory { name: field("name", number), items: field("items", number) };
    (1..=MAX_SIDE).map(category).collect()
}

fn chosen_items(size: Size, kind: Kind, form: &Fields) -> Vec<Option<Item>> {
    let item = |name| size.item_named(name);
    match kind.arity() {
        Some(arity) => ROLES[..arity].iter().map(|role| form.get(role).and_then(item)).collect(),
        // One too many is enough to be refused for.
        None => form.all(ROLES[0]).filter_map(item).take(size.items + 1).map(Some).collect(),
    }
}
