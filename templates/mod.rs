//! All markup. A template turns a view into HTML; it runs no solver and no query.

pub mod assets;
pub mod boards;
pub mod components;
pub mod dynamic;
pub mod editors;
pub mod focus;
pub mod games;
pub mod icons;
pub mod layout;
pub mod order_form;
pub mod pages;
pub mod paw;
pub mod play;
pub mod results;
pub mod worksheet;
