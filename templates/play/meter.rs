//! Progress as a picture. It has no text, since the status says the same by ear.

use maud::{Markup, html};

use crate::templates::boards::Meter;
use crate::templates::components::picture;

/// More pictures than this do not fit across a phone.
const MOST_PICTURES: usize = 14;

pub fn render(meter: &Meter) -> Markup {
    html! {
        @if (1..=MOST_PICTURES).contains(&meter.pictures.len()) {
            .meter aria-hidden="true" {
                @for (nth, name) in meter.pictures.iter().enumerate() { span.to-do[nth >= meter.done] { (picture(name)) } }
            }
        } @else {
            svg.meter width="0" height="0" aria-hidden="true" {
                rect width={ (100 * meter.done / meter.all.max(1)) "%" } height="100%" {}
            }
        }
    }
}
