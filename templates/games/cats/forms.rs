//! Reads the editor's forms into changes to a draft, and says where the focus goes.

use crate::games::cats::Draft;
use crate::puzzle::Fields;
use crate::templates::editors::{Edited, is_whole_page};

pub fn apply(draft: &mut Draft, form: &Fields) -> Result<Edited, String> {
    let is_resized = form.get("do") == Some("resize")
        || !is_whole_page(form)
        || (form.get("action") == Some("enter")
            && form.get("size") != Some(&draft.size().to_string()));
    if let Some(size) = form.get("size").filter(|_| is_resized) {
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
    let (names, focus) = match form.get("cell") {
        Some(cell) => (cell, cell),
        None => (form.get("drag").or(form.get("cells")).unwrap_or_default(), "paint"),
    };
    Ok(Edited { said: draft.paint_named(names)?, focus: focus.to_owned() })
}
