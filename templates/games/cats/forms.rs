//! Reads the editor's forms into changes to a draft, and says where the focus goes.

use crate::games::cats::Draft;
use crate::puzzle::Fields;
use crate::templates::editors::Edited;

pub fn apply(draft: &mut Draft, form: &Fields) -> Result<Edited, String> {
    if let Some(size) = form.get("size") {
        return Ok(Edited {
            said: draft.resize(size.trim().parse().ok())?,
            focus: "resize".into(),
        });
    }
    if let Some(stars) = form.get("stars") {
        let said = draft.set_quota(stars.trim().parse().ok())?;
        return Ok(Edited { said, focus: "set-stars".into() });
    }
    draft.brush = form.get("brush").unwrap_or(&draft.brush).to_owned();
    // Enter in the field or on a brush presses Paint, which is the form's first button.
    let (names, focus) = match form.get("cell") {
        Some(cell) => (cell, cell),
        None => (form.get("cells").unwrap_or_default(), "paint"),
    };
    Ok(Edited { said: draft.paint_named(names)?, focus: focus.to_owned() })
}
