//! A link or an ID, as a chat message carries it.

use percent_encoding::percent_decode_str;

use crate::paths::{self, BoardId, Tab};

/// Programs whose links hold puzzles that are none of ours, by a part of the address.
const OTHER_PROGRAMS: [(&str, &str); 4] = [
    ("penpa", "Penpa"),
    ("netslide", "Netslide"),
    ("sudokupad", "SudokuPad"),
    ("f-puzzles", "f-puzzles"),
];

/// What the address of a page of a Pawzles site stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SiteLink {
    Board(BoardId),
    TodaysDaily,
    /// A tip's practice board, by the tip's slug.
    Practice(String),
    /// A published puzzle or a draft, by its id.
    Work(String),
    /// With that game's slug.
    OtherGame(String),
}

/// Whether a text is short enough to be a message, and not a file that cites its source.
pub fn is_message(text: &str) -> bool {
    text.lines().filter(|line| !line.trim().is_empty()).count() <= 3 && !text.contains('{')
}

/// Its words, without the brackets, quotation marks and punctuation round them.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |letter: char| letter.is_whitespace() || "<>()[]\"“”‘’«»`|".contains(letter);
    let is_mark = |letter: char| "'*.,;:!?…".contains(letter);
    text.split(is_gap).map(move |word| word.trim_matches(is_mark)).filter(|word| !word.is_empty())
}

/// The different links in a message, without escapes, redirectors and tracking.
pub fn links(text: &str) -> Vec<String> {
    let is_link = |word: &&str| {
        let (host, path) = word.split_once('/').unwrap_or_default();
        let ending = host.rsplit_once('.').map_or("", |(_, ending)| ending);
        word.contains("://")
            || (ending.len() > 1 && ending.bytes().all(|letter| letter.is_ascii_lowercase()))
            || (host.is_empty() && path.trim_matches('/').contains('/'))
            || host.starts_with("localhost")
    };
    let clean = |word: &str| {
        let link = percent_decode_str(word).decode_utf8_lossy().replace('\\', "");
        let start = ["http://", "https://"].iter().filter_map(|scheme| link.rfind(scheme)).max();
        let link = &link[start.unwrap_or(0)..];
        let (address, fragment) = link.split_at(link.find('#').unwrap_or(link.len()));
        let untracked = |part: &str| {
            let kept = part.split('&').next().unwrap_or_default();
            kept.split("?utm_").next().unwrap_or_default().to_owned()
        };
        untracked(address) + &untracked(fragment)
    };
    let mut links: Vec<String> = words(text).filter(is_link).take(8).map(clean).collect();
    // Markdown may repeat a link as its own text.
    links.dedup();
    links
}

/// The one word of a message that could be an ID or a code, and whether other words stand by it.
pub fn lone_id(text: &str) -> Option<(&str, bool)> {
    let could_be_id = |word: &&str| word.len() >= 8 && word.contains(|c: char| c.is_ascii_digit());
    let mut ids = words(text).filter(could_be_id);
    ids.next().filter(|_| ids.next().is_none()).map(|id| (id, words(text).nth(1).is_some()))
}

pub fn other_program(link: &str) -> Option<&'static str> {
    let address = link.split('#').next().unwrap_or_default().to_lowercase();
    let address = address.split("/p/").next().unwrap_or_default();
    OTHER_PROGRAMS.iter().find(|(mark, _)| address.contains(mark)).map(|&(_, name)| name)
}

impl SiteLink {
    /// Any host will do, since anyone can run the site.
    pub fn of(game: &str, link: &str) -> Option<Self> {
        if let Some(code) = paths::code_in_link(game, link) {
            return Some(Self::Board(BoardId::Code(code.to_owned())));
        }
        let address = link.split_once("://").map_or(link, |(_, address)| address);
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let path = path.split('#').next()?;
        let parts: Vec<&str> = path.split('/').skip(1).filter(|part| !part.is_empty()).collect();
        let (&first, second, third) = (parts.first()?, parts.get(1), parts.get(2).copied());
        let section = format!("/{first}/{}", second?);
        let is_tab = |tab| section == paths::tab(first, tab);
        if section == paths::work(second?) {
            return Some(Self::Work((*second?).to_owned()));
        }
        let link = match third {
            Some(number) if is_tab(Tab::Levels) => {
                Self::Board(BoardId::Level(number.parse().ok()?))
            }
            Some(slug) if is_tab(Tab::Tips) => {
                let page = format!("{section}/{slug}/{}", parts.get(3)?);
                match parts.get(4) {
                    Some(&code) if page == paths::drills(first, slug) => {
                        Self::Board(BoardId::Code(code.to_owned()))
                    }
                    None if page == paths::practice(&paths::tip(first, slug)) => {
                        Self::Practice(slug.to_owned())
                    }
                    _ => return None,
                }
            }
            Some(id) if is_tab(Tab::Make) => Self::Work(id.to_owned()),
            Some(code) if paths::puzzle(first, "") == section.clone() + "/" && code.len() > 7 => {
                Self::Board(BoardId::Code(code.to_owned()))
            }
            None if is_tab(Tab::Make) => Self::Board(BoardId::Code(
                query.strip_prefix("copy=")?.split('#').next()?.to_owned(),
            )),
            day if is_tab(Tab::Daily) => (day.and_then(paths::parse_day))
                .map_or(Self::TodaysDaily, |day| Self::Board(BoardId::Daily(day))),
            _ => return None,
        };
        Some(if first == game { link } else { Self::OtherGame(first.to_owned()) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_found_however_a_message_carries_it() {
        const LINK: &str = "https://example.org/p?a_b/5#x";
        for message in [
            "[mine](https://example.org/p?a_b/5#x)",
            "[https://example.org/p?a_b/5#x](https://example.org/p?a_b/5#x)",
            "Try this: <https://example.org/p?a\\_b/5#x>.",
            "Monday\n“https://example.org/p?a_b/5&amp;fbclid=1#x”!",
            "<https://example.org/p?a_b/5#x|mine>",
            "https://out.example/url?q=https%3A%2F%2Fexample.org%2Fp%3Fa_b%2F5%23x&sa=D",
        ] {
            assert_eq!(links(message), [LINK], "{message}");
        }
        assert!(links("AABB/AABB/CCDD/CCDD").is_empty() && links("5x1.AAB").is_empty());
    }

    #[test]
    fn every_address_of_a_puzzle_is_known() {
        let day = paths::parse_day("2026-12-25").unwrap();
        for (path, expected) in [
            ("/cats/p/1Kya/answer?n=3#A1", SiteLink::Board(BoardId::Code("1Kya".into()))),
            ("/cats/make?copy=1Kya", SiteLink::Board(BoardId::Code("1Kya".into()))),
            ("/cats/levels/7?s=2", SiteLink::Board(BoardId::Level(7))),
            ("/cats/daily/2026-12-25/", SiteLink::Board(BoardId::Daily(day))),
            ("/cats/tips/squeeze/drill/1Kya/AAb", SiteLink::Board(BoardId::Code("1Kya".into()))),
            ("/cats/tips/squeeze/practice", SiteLink::Practice("squeeze".into())),
            ("/cats/daily", SiteLink::TodaysDaily),
            ("/gallery/abc?done=published", SiteLink::Work("abc".into())),
            ("/cats/make/abc", SiteLink::Work("abc".into())),
            ("/logic/levels/7", SiteLink::OtherGame("logic".into())),
        ] {
            assert_eq!(SiteLink::of("cats", &format!("https://example.org{path}")), Some(expected));
        }
        assert_eq!(SiteLink::of("cats", "https://example.org/cats/rules"), None);
    }
}
