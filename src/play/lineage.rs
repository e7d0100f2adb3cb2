//! Which saved states an attempt has been through. An attempt can go on in two places at once,
//! such as the database and a URL, and this tells an older copy from one that holds new play.

use super::clock::Moment;

const MOST_ANCESTORS: usize = 6;

/// One state of one branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version {
    /// Random. It is 0 for an attempt that has never been saved, and for those of format 1.
    pub branch: u32,
    pub revision: u32,
    /// When it was saved, but always later than the state before. Not every change raises the revision.
    pub saved_at: Moment,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lineage {
    /// The attempt as it was last saved.
    pub version: Version,
    /// Whether that was in the database, and not only in a URL.
    pub is_stored: bool,
    /// The last states of the branches that it has come from or taken in, oldest first.
    pub ancestors: Vec<Version>,
}

impl Lineage {
    fn versions(&self) -> impl Iterator<Item = Version> {
        self.ancestors.iter().copied().chain([self.version])
    }

    /// Whether it has been through the state that `other` is in.
    pub fn includes(&self, other: &Self) -> bool {
        let Version { branch, revision, saved_at } = other.version;
        other.version == Version::default()
            || (self.versions()).any(|own| {
                own.branch == branch && own.revision >= revision && own.saved_at >= saved_at
            })
    }

    /// The last revision that both have been through; 0 if they have only the start in common.
    pub fn shared_revision(&self, other: &Self) -> u32 {
        let pairs =
            self.versions().flat_map(|own| other.versions().map(move |theirs| (own, theirs)));
        let shared = pairs.filter(|(own, theirs)| own.branch == theirs.branch);
        shared.map(|(own, theirs)| own.revision.min(theirs.revision)).max().unwrap_or(0)
    }

    /// Notes that all of `other` is accounted for here.
    pub fn absorb(&mut self, other: &Self) {
        other.versions().for_each(|version| self.remember(version));
    }

    fn remember(&mut self, version: Version) {
        let is_same_branch = |known: &Version| known.branch == version.branch;
        let is_known = |known: &Version| is_same_branch(known) && known.saved_at > version.saved_at;
        if version != Version::default() && !self.ancestors.iter().any(is_known) {
            self.ancestors.retain(|known| !is_same_branch(known));
            self.ancestors.push(version);
            self.ancestors.drain(..self.ancestors.len().saturating_sub(MOST_ANCESTORS));
        }
    }

    /// The lineage after one more save. Going between the database and a URL starts `new_branch`.
    pub fn next(&self, revision: u32, is_stored: bool, now: Moment, new_branch: u32) -> Self {
        let saved_at = now.max(self.version.saved_at.saturating_add(1));
        let mut next = Self {
            version: Version { revision, saved_at, ..self.version },
            is_stored,
            ..self.clone()
        };
        if self.version.branch == 0 || self.is_stored != is_stored {
            next.remember(self.version);
            next.version.branch = new_branch.max(1);
        }
        next
    }

    pub fn is_within_limits(&self) -> bool {
        self.ancestors.len() <= MOST_ANCESTORS
    }
}
