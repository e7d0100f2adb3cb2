//! Geometry as SVG attributes.

use maud::{Markup, html};

use crate::games::dogbunny::{Curve, Point};
use crate::templates::assets;

pub fn xy(point: Point) -> String {
    format!("{} {}", point.x.round() as i32, point.y.round() as i32)
}

pub fn shift(point: Point) -> String {
    format!("translate({})", xy(point))
}

/// Puts the origin at `point`, with the x axis pointing `ahead`.
pub fn facing(point: Point, ahead: Point) -> String {
    format!("{}rotate({})", shift(point), ahead.y.atan2(ahead.x).to_degrees().round() as i32)
}

pub fn outline(Curve { from, control, to }: Curve) -> String {
    format!("M{}Q{} {}", xy(from), xy(control), xy(to))
}

pub fn circle(class: &str, middle: Point, radius: f64) -> Markup {
    html! { circle class=(class) transform=(shift(middle)) r=(radius) {} }
}

/// An emoji or a file of static/, with its middle `drop` below the origin.
pub fn image(name: &str, size: f64, drop: f64) -> Markup {
    // Twemoji's bone has no outline, and is lost on a light ground.
    let url = assets::picture(if name == "🦴" { "bone.svg" } else { name });
    let half = size / 2.0;
    html! { image href=(url) x=(-half) y=(drop - half) width=(size) height=(size) {} }
}
