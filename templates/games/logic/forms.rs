//! Reads the editor's forms into changes to a draft, and says where the focus goes.

use crate::games::logic::Logic;
use crate::games::logic::editor::{Draft, WrittenCategory};
use crate::games::logic::model::clue::Kind;
use crate::games::logic::model::item::{Item, MAX_SIDE, Size};
use crate::puzzle::draft::Drafts;
use crate::puzzle::{Fields, words};
use crate::templates::editors::Edited;

/// The fields that hold a clue's items, in the order of `Clue::new`. A list repeats the first.
pub const ROLES: [&str; 4] = ["a", "b", "c", "d"];

pub fn apply(draft: &mut Draft, form: &Fields) -> Result<Edited, String> {
    let puzzle = Logic::finish(draft)?;
    let kind = |name| Kind::named(name).ok_or("Choose one of the kinds of clue.");
    let (said, focus) = if form.get("name-1").is_some() {
        let removed =
            form.get("remove").and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
        (draft.rename(&categories(form), removed)?, "save-words".to_owned())
    } else if let Some(name) = form.get("kind") {
        draft.kind = kind(name)?;
        let (label, pattern) = draft.kind.offer();
        (format!("{label}: {pattern}"), format!("kind-{}", draft.kind as usize))
    } else if let Some(name) = form.get("add") {
        let (kind, n) = (kind(name)?, form.get("n").and_then(|n| n.parse().ok()));
        let said = draft.add_clue(kind, &chosen_items(puzzle.size(), kind, form), n)?;
        (said, format!("kind-{}", draft.kind as usize))
    } else if let Some(number) = form.get("drop") {
        let count = puzzle.clues().len();
        let number = (number.parse().ok().filter(|number| (1..=count).contains(number)))
            .ok_or_else(|| format!("There is no clue {}.", words::quoted(number)))?;
        let focus = match number.min(count - 1) {
            0 => "clue-list".to_owned(),
            next => format!("drop-{next}"),
        };
        (draft.remove_clue(number - 1)?, focus)
    } else {
        return Err("Press one of the editor's buttons.".to_owned());
    };
    Ok(Edited { said, focus })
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
