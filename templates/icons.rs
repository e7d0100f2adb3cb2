//! Line icons for controls. They are part of the page, so they take the text's colour and need no request.

use maud::{Markup, Render, html};

/// The path of a drawing that is 24 units square.
#[derive(Clone, Copy)]
pub struct Icon(pub &'static str);

impl Icon {
    pub const BACK: Self = Self("M15 5l-7 7 7 7");
    pub const CLOSE: Self = Self("M6 6l12 12M18 6L6 18");
    pub const CROSS: Self = Self("M7 7l10 10M17 7L7 17");
    pub const TICK: Self = Self("M5 13l4.5 4.5L19 7");
    pub const ON: Self = Self("M9 5l7 7-7 7");
    pub const MORE: Self = Self("M5 11a1 1 0 1 0 .1 0M12 11a1 1 0 1 0 .1 0M19 11a1 1 0 1 0 .1 0");
    pub const KEYBOARD: Self =
        Self("M2.5 6h19v12h-19zM7 10h.1m3.2 0h.1m3.2 0h.1m3.3 0h.1M8 14.5h8");
    pub const MENU: Self = Self("M4 7h16M4 12h16M4 17h16");
    pub const QUESTION: Self = Self("M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.1.7-1.7 1.3-1.7 2.5m0 4v.1");
    pub const UNDO: Self = Self("M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3");
    pub const REDO: Self = Self("M15 5l5 5-5 5m5-5H9a4.5 4.5 0 0 0 0 9h3");
    pub const BULB: Self =
        Self("M9.5 17c0-2.5-3.5-3.5-3.5-8a6 6 0 0 1 12 0c0 4.5-3.5 5.5-3.5 8zm1 4h3");
    pub const PENCIL: Self = Self("M4 20l1-5L16 4l4 4L9 19zm9-13l4 4");
    pub const LENS: Self = Self("M15 15a6.5 6.5 0 1 1 .1-.1L20 20");
}

impl Render for Icon {
    fn render(&self) -> Markup {
        // The stylesheet gives it a size, so that it is not drawn without one.
        html! { svg.icon viewBox="0 0 24 24" width="0" height="0" aria-hidden="true" { path d=(self.0) {} } }
    }
}
