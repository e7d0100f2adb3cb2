//! What an editor's boxes and choices show, so that nothing typed is lost and nothing newer is
//! overwritten.
//!
//! Every page carries a hash of each field's saved value. That tells what the author changed on a
//! page from what the page merely showed, even after the draft has changed elsewhere.

use std::cell::RefCell;
use std::collections::BTreeSet;

use maud::{Markup, html};

use crate::puzzle::{Fields, short_hash};

/// The hidden field that holds the hashes.
const SAVED: &str = "saved";
/// The choices that say what a press does. Each page keeps its own.
pub const TOOL_FIELDS: [&str; 2] = ["tool", "brush"];

/// Browsers change the line ends of a text area, and an empty box is the same as none.
fn hash(values: &[&str]) -> String {
    format!("{:x}", short_hash(values.join("\n").replace('\r', "").trim_matches('\n')))
}

fn saved_hash<'a>(form: &'a Fields, name: &str) -> Option<&'a str> {
    form.get(SAVED)?.split(' ').find_map(|entry| entry.strip_prefix(name)?.strip_prefix(':'))
}

/// Whether a form sends a field just as its page showed it.
pub fn is_untouched(form: &Fields, name: &str) -> bool {
    saved_hash(form, name) == Some(&hash(&form.all(name).collect::<Vec<_>>()))
}

/// The fields of one page, as it is drawn.
pub struct PageFields<'a> {
    /// What was typed earlier and is not used yet.
    kept: &'a Fields,
    /// The form that was just refused. Otherwise it is empty.
    refused: &'a Fields,
    is_from_older_page: bool,
    hashes: RefCell<BTreeSet<String>>,
    /// The fields that show what the refused form sent.
    restored: RefCell<BTreeSet<String>>,
}

impl<'a> PageFields<'a> {
    pub fn new(kept: &'a Fields, refused: &'a Fields, is_from_older_page: bool) -> Self {
        let (hashes, restored) = Default::default();
        Self { kept, refused, is_from_older_page, hashes, restored }
    }

    /// The values of a field whose saved ones are `saved`. `is_same_subject` is false if the field
    /// was about something else in the refused form, such as another path.
    pub fn values<'v>(
        &'v self,
        name: &str,
        saved: &[&'v str],
        is_same_subject: bool,
    ) -> Vec<&'v str> {
        let kept: Vec<&str> = self.kept.all(name).collect();
        let current = if kept.is_empty() { saved.to_vec() } else { kept };
        let (sent, before) =
            (self.refused.all(name).collect::<Vec<_>>(), saved_hash(self.refused, name));
        let now = hash(&current);
        self.hashes.borrow_mut().insert(format!("{name}:{now}"));
        let is_newer = self.is_from_older_page
            && !TOOL_FIELDS.contains(&name)
            && now != before.map_or_else(|| hash(&[]), str::to_owned)
            && hash(&sent) != now;
        // A group of tick boxes with none ticked sends nothing.
        let was_sent = !sent.is_empty() || before.is_some();
        if is_newer || !was_sent || !is_same_subject {
            return current;
        }
        self.restored.borrow_mut().insert(name.to_owned());
        sent
    }

    /// The words typed on an older page for which this one has no room. Every field must have been drawn.
    pub fn displaced(&self, is_box: impl Fn(&str) -> bool) -> Vec<&'a str> {
        let is_displaced = |&(name, value): &(&str, &str)| {
            self.is_from_older_page
                && is_box(name)
                && !value.trim().is_empty()
                && !is_untouched(self.refused, name)
                && !self.restored.borrow().contains(name)
        };
        self.refused.iter().filter(is_displaced).map(|(_, value)| value).collect()
    }

    /// The hidden field with the hashes. Every field must have been drawn.
    pub fn hidden_field(&self) -> Markup {
        let hashes = self.hashes.borrow().iter().cloned().collect::<Vec<_>>().join(" ");
        html! { input type="hidden" name=(SAVED) value=(hashes); }
    }
}
