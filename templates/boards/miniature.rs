//! A board's picture for lists. It is a file of its own, which no stylesheet reaches.

use maud::{Markup, html};

/// A square picture of a drawing that begins at the origin, centred on a ground of one colour.
pub fn miniature([width, height]: [f64; 2], ground: &str, drawing: Markup) -> Markup {
    let side = width.max(height);
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (side) " " (side) } fill="none" stroke-linecap="round" {
            rect width="100%" height="100%" fill=(ground) {}
            g transform={ "translate(" ((side - width) / 2.0) " " ((side - height) / 2.0) ")" } { (drawing) }
        }
    }
}
