//! A player's preferences. Games declare their own; the settings page and cookie are shared.

use std::collections::BTreeMap;

use super::Choice;

#[derive(Debug)]
pub struct Setting {
    /// Unique across the site, in lower-case letters and hyphens.
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    /// The first is the default.
    pub choices: &'static [Choice],
    pub role: Option<SettingRole>,
}

/// What the shared pages do with a setting, besides offering it.
#[derive(Debug, PartialEq, Eq)]
pub enum SettingRole {
    /// It changes which step is next, so in an exercise it is not the player's to choose.
    FixedInExercises,
    /// While it is on, the page shows how many mistakes have been made.
    ShowsMistakes,
    /// Players expect it in different ways, so a fresh board asks about it once.
    AskedOnce {
        question: &'static str,
        /// A button's words for each of the choices, in their order.
        answers: &'static [&'static str],
    },
}

impl Setting {
    pub fn is_fixed_in_exercises(&self) -> bool {
        self.role == Some(SettingRole::FixedInExercises)
    }

    pub fn is_asked_once(&self) -> bool {
        matches!(self.role, Some(SettingRole::AskedOnce { .. }))
    }
}

pub const ON_BY_DEFAULT: &[Choice] = &[Choice::new("on", "On"), Choice::new("off", "Off")];
pub const OFF_BY_DEFAULT: &[Choice] = &[Choice::new("off", "Off"), Choice::new("on", "On")];

pub const THEME: Setting = Setting {
    key: "theme",
    label: "Colours",
    help: "High contrast draws black on white, with heavier lines.",
    choices: &[
        Choice::new("auto", "As my device"),
        Choice::new("light", "Light"),
        Choice::new("dark", "Dark"),
        Choice::new("contrast", "High contrast"),
    ],
    role: None,
};

pub const CLOCK: Setting = Setting {
    key: "clock",
    label: "Show the clock",
    help: "A hidden clock still keeps your time, for the end.",
    choices: ON_BY_DEFAULT,
    role: None,
};

pub const SPEECH: Setting = Setting {
    key: "speech",
    label: "Status line",
    help: "Brief shortens every answer. Braille is brief too, in plain lines of 40 characters.",
    choices: &[
        Choice::new("full", "Full"),
        Choice::new("brief", "Brief"),
        Choice::new("braille", "Braille"),
    ],
    role: None,
};

pub const NATO: Setting = Setting {
    key: "nato",
    label: "NATO letters",
    help: "B2 is said as Bravo 2, since B, D, E and G sound alike.",
    choices: OFF_BY_DEFAULT,
    role: None,
};

pub const LAYOUT: Setting = Setting {
    key: "layout",
    label: "Board layout",
    help: "For listening, a board’s page is the last outcome, the command box, the puzzle in words and the grid.",
    choices: &[Choice::new("standard", "Standard"), Choice::new("listening", "For listening")],
    role: None,
};

pub const MARK_SEVERAL: Setting = Setting {
    key: "several",
    label: "Mark several",
    help: "Cells become tick boxes, and one button crosses them all. Good on a slow connection.",
    choices: OFF_BY_DEFAULT,
    role: None,
};

/// No choice of the player's: worked examples and exercises turn it on.
pub const EASIEST_STEP: Setting = Setting {
    key: "easiest",
    label: "Easiest step",
    help: "A hint is the easiest step, whether or not the next gain rests on it.",
    choices: OFF_BY_DEFAULT,
    role: None,
};

impl Settings {
    /// Whether boards are laid out for a screen reader, with the command box first.
    pub fn is_for_listening(&self) -> bool {
        self.get(&LAYOUT) == "listening"
    }
}

pub const SHARED: &[&Setting] = &[&THEME, &LAYOUT, &CLOCK, &SPEECH, &NATO, &MARK_SEVERAL];

/// The choices that differ from the defaults, and those that have been confirmed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings(BTreeMap<&'static str, &'static str>);

impl Settings {
    pub fn get(&self, setting: &Setting) -> &'static str {
        self.0.get(setting.key).copied().unwrap_or(setting.choices[0].value)
    }

    pub fn is_on(&self, setting: &Setting) -> bool {
        self.get(setting) == "on"
    }

    /// Says whether `value` is one of the setting's choices; if not, nothing changes.
    pub fn set(&mut self, setting: &Setting, value: &str) -> bool {
        match setting.choices.iter().position(|choice| choice.value == value) {
            Some(0) => self.0.remove(setting.key),
            Some(index) => self.0.insert(setting.key, setting.choices[index].value),
            None => return false,
        };
        true
    }

    /// Keeps the present choice even if it is the default, so that nobody is asked for it again.
    pub fn confirm(&mut self, setting: &Setting) {
        self.0.insert(setting.key, self.get(setting));
    }

    pub fn is_chosen(&self, setting: &Setting) -> bool {
        self.0.contains_key(setting.key)
    }

    /// These, with the choices that `other` has made on top.
    pub fn overlaid(&self, other: &Self) -> Self {
        Self(self.changed().chain(other.changed()).collect())
    }

    pub fn changed(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.0.iter().map(|(&key, &value)| (key, value))
    }
}
