//! The places that have a picture. Codes hold an index into this list, so it is only added to.

pub const CATALOGUE: &[(&str, &str)] = &[
    ("bone", "🦴"),
    ("carrot", "🥕"),
    ("house", "🏠"),
    ("tree", "🌳"),
    ("well", "⛲"),
    ("boat", "⛵"),
    ("flower", "🌻"),
    ("hill", "🗻"),
    ("pond", "🦆"),
    ("tent", "⛺"),
    ("castle", "🏰"),
    ("apple", "🍎"),
    ("bell", "🔔"),
    ("kite", "🪁"),
];

pub fn id(name: &str) -> Option<usize> {
    CATALOGUE.iter().position(|&(known, _)| known == name)
}
