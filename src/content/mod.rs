//! Reading the files of content/: lessons, levels and pinned dailies.

pub mod calendar;
pub mod drills;
pub mod files;
pub mod first_lesson;
pub mod glossary;
pub mod lessons;
pub mod levels;
