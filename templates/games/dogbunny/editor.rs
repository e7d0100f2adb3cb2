use maud::{Markup, html};

use super::board::map::sketch;
use crate::games::dogbunny::editor::forms::TOOLS;
use crate::games::dogbunny::editor::{Draft, Tool};
use crate::games::dogbunny::{COLUMNS, Dogbunny, LONGEST_NAME, Place, Puzzle, ROWS, Spot};
use crate::puzzle::edit::Edits;
use crate::puzzle::short_hash;
use crate::templates::components::{Field, picture, segment};
use crate::templates::editors::{Editor, EditorView};

impl Editor for Dogbunny {
    fn draft_picture(draft: &Self::Draft) -> Markup {
        draft.map().map(|map| sketch(&map, draft.goals(&map))).unwrap_or_default()
    }

    fn editor(view: &EditorView<'_, Self>) -> Markup {
        let (draft, map) = (view.draft, view.draft.map());
        let in_hand = view.value("tool", TOOLS[draft.tool as usize].1);
        html! {
            h2.visually-hidden { "Your map" }
            (plot(view, map.as_ref()))
            fieldset.switch.chips.field {
                legend { "Tool" }
                @for (_, name, label) in TOOLS { (segment("tool", name, label, name == in_hand)) }
            }
            (view.command_box("Type a command"))
            @if let Some(map) = &map {
                @if let Some(place) = place_being_named(draft) {
                    .card.menus #naming { (naming(view, map, place)) }
                }
                @if let Some(index) = draft.open_path.filter(|&index| index < map.paths().len()) {
                    .card.menus #conditions { (path_form(view, map, index)) }
                }
                @if !map.paths().is_empty() { .card.listed #paths { (path_list(map)) } }
            }
        }
    }
}

fn place_being_named(draft: &Draft) -> Option<Place> {
    let exists = |&place: &Place| usize::from(place) < draft.setup().places.len();
    draft.chosen.filter(|place| draft.tool == Tool::Place && exists(place))
}

/// The map, with a button lying over each square.
fn plot(view: &EditorView<'_, Dogbunny>, map: Option<&Puzzle>) -> Markup {
    html! {
        .map-editor {
            @if let Some(map) = map { (sketch(map, view.draft.goals(map))) }
            table aria-label="Squares of the map" {
                @for row in 0..ROWS {
                    tr { @for col in 0..COLUMNS { td { (square(view, map, Spot { col, row })) } } }
                }
            }
        }
    }
}

fn square(view: &EditorView<'_, Dogbunny>, map: Option<&Puzzle>, spot: Spot) -> Markup {
    let (draft, place) = (view.draft, view.draft.place_at(spot));
    let name = map.zip(place).map(|(map, place)| map.name(place));
    let (is_chosen, is_free) =
        (place.is_some() && place == draft.chosen, place.is_none() && draft.has_room_at(spot));
    let state = match name {
        Some(name) => draft.about(name),
        None if is_free => "empty".to_owned(),
        None => "no room".to_owned(),
    };
    html! {
        button.cell.cause[is_chosen].empty-square[is_free].named-square[name.is_some()] name="cell" value=(spot) id=(spot) autofocus[view.has_refused(spot)]
            aria-label={ @if is_chosen { "chosen, " } (state) ", " (spot) } {
            span.text-only { (name.map_or(spot.to_string(), str::to_owned)) }
        }
    }
}

/// A radio button or tick box that shows a place.
fn chip(input: Markup, name: &str, emoji: Option<&str>) -> Markup {
    html! { label { (input) span { @if let Some(emoji) = emoji { (picture(emoji)) } (name) } } " " }
}

fn naming(view: &EditorView<'_, Dogbunny>, map: &Puzzle, place: Place) -> Markup {
    let now = map.name(place);
    let help = format!("Up to {LONGEST_NAME} characters. It has no picture.");
    let (pictured, own) = if map.picture(place).is_some() { (now, "") } else { ("", now) };
    let is_same_place = view.refused.get("naming") == Some(now);
    let [pictured, own] = [("pictured", pictured), ("own", own)]
        .map(|(name, saved)| view.fields.values(name, &[saved], is_same_place).concat());
    html! {
        h2 { "Name this place" }
        input type="hidden" name="naming" value=(now);
        fieldset.switch.chips.field {
            legend { "With a picture" }
            @for (name, emoji) in view.draft.free_names(now) {
                (chip(html! { input type="radio" name="pictured" value=(name) checked[name == pictured]; }, name, Some(emoji)))
            }
        }
        (Field { id: "own", label: "Or in your own words", help: Some(&help), error: None }.text(&own))
        (view.error_of("rename", None))
        button.button #save-words name="rename" value=(place) { "Set the name" }
    }
}

fn path_form(view: &EditorView<'_, Dogbunny>, map: &Puzzle, index: usize) -> Markup {
    let path = &map.paths()[index];
    let (a, b) = (map.name(path.a), map.name(path.b));
    let (on, back) = (format!("Only {a} to {b}"), format!("Only {b} to {a}"));
    let ways = [("both", "Both ways"), ("on", on.as_str()), ("back", back.as_str())];
    // The ticks are numbers of places, so they mean the same only among the same places.
    let subject = short_hash(format!("{a:?} {b:?} {:?}", view.draft.setup().places)).to_string();
    let is_same_path = view.refused.get("path") == Some(&subject);
    let way = view.fields.values("way", &[if path.two_way { "both" } else { "on" }], is_same_path);
    let numbers: Vec<String> = map.places().map(|place| place.to_string()).collect();
    html! {
        h2 #path tabindex="-1" { "Path: " (a) " and " (b) }
        input type="hidden" name="path" value=(subject);
        (Field { id: "way", label: "Direction", help: None, error: None }.choices(ways, &way.concat()))
        @for (key, saved) in [("somebody", path.somebody_at), ("nobody", path.nobody_at)] {
            @let saved: Vec<&str> = saved.iter().map(|place| numbers[usize::from(place)].as_str()).collect();
            @let ticked = view.fields.values(key, &saved, is_same_path);
            fieldset.switch.chips.field {
                legend { "Open only while " (key) " is at" }
                @for (place, number) in map.places().zip(&numbers) {
                    @let input = html! { input type="checkbox" name=(key) value=(number) checked[ticked.contains(&number.as_str())]; };
                    (chip(input, map.name(place), map.picture(place)))
                }
            }
        }
        (view.error_of("save", None))
        .buttons {
            button.button.primary id=[place_being_named(view.draft).is_none().then_some(Dogbunny::FORM.save_button)] name="save" value=(index) { "Save the path" } " "
            button.button name="drop" value=(index) { "Remove the path" }
        }
    }
}

fn path_list(map: &Puzzle) -> Markup {
    html! {
        h2 { "Paths" }
        ol {
            @for (index, path) in map.paths().iter().enumerate() {
                li {
                    span id={ "path-" (index) } { (map.rule_of(path)) } " "
                    button.button id={ "open-" (index) } name="open" value=(index) aria-describedby={ "path-" (index) } { "Change" }
                }
            }
        }
    }
}
