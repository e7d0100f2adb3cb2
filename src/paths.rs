//! Every path of the site, built and parsed in one place. The router builds its patterns with the
//! same functions, from placeholders such as `{id}`.

use std::fmt::Display;

use chrono::NaiveDate;

pub const HOME: &str = "/";
pub const RULES: &str = "/rules";
pub const TIPS: &str = "/tips";
pub const HELP: &str = "/help";
pub const SETTINGS: &str = "/settings";
pub const ZONES: &str = "/settings/zones";
pub const GALLERY: &str = "/gallery";
pub const ME: &str = "/me";
pub const NEW_CODE: &str = "/me/code";
pub const RECOVER: &str = "/me/recover";
pub const MY_DATA: &str = "/me/data";
pub const DELETE_ME: &str = "/me/delete";
pub const DISMISS: &str = "/me/dismiss";
pub const PACKS: &str = "/packs";
pub const MANIFEST: &str = "/manifest.webmanifest";
pub const ROBOTS: &str = "/robots.txt";
pub const SITEMAP: &str = "/sitemap.xml";
pub const HEALTH: &str = "/healthz";

/// The tabs of a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Play,
    Daily,
    Unlimited,
    Levels,
    Rules,
    Tips,
    Make,
    /// It is linked from the footer, since a phone has no room for another tab.
    Print,
}

pub fn tab(game: &str, tab: Tab) -> String {
    let rest = match tab {
        Tab::Play => "",
        Tab::Daily => "/daily",
        Tab::Unlimited => "/unlimited",
        Tab::Levels => "/levels",
        Tab::Rules => "/rules",
        Tab::Tips => "/tips",
        Tab::Make => "/make",
        Tab::Print => "/print",
    };
    format!("/{game}{rest}")
}

/// These lead to a tab of the game last played.
pub const LAST_GAME: [(&str, Tab); 3] =
    [("/play", Tab::Play), ("/daily", Tab::Daily), ("/unlimited", Tab::Unlimited)];

pub fn learn(game: &str) -> String {
    format!("/{game}/learn")
}

pub fn level(game: &str, number: impl Display) -> String {
    format!("/{game}/levels/{number}")
}

pub fn daily(game: &str, day: impl Display) -> String {
    format!("/{game}/daily/{day}")
}

/// Home as it is for another day than today.
pub fn round(day: NaiveDate) -> String {
    format!("{HOME}?day={day}")
}

/// The small picture of a level or of a past daily.
pub fn miniature(board_path: &str) -> String {
    format!("{board_path}/picture.svg")
}

pub fn archive(game: &str) -> String {
    format!("/{game}/archive")
}

/// The permanent link of the puzzle with this code, or of the edition with this id.
pub fn puzzle(game: &str, code: &str) -> String {
    format!("/{game}/p/{code}")
}

pub fn fresh_puzzle(game: &str) -> String {
    tab(game, Tab::Unlimited) + "?fresh"
}

pub fn tip(game: &str, slug: &str) -> String {
    format!("/{game}/tips/{slug}")
}

pub fn practice(tip_path: &str) -> String {
    format!("{tip_path}/practice")
}

/// The board of one of a page's examples, which are numbered from 1.
pub fn example(page_path: &str, number: impl Display) -> String {
    format!("{page_path}/examples/{number}")
}

pub fn example_steps(page_path: &str, number: impl Display) -> String {
    example(page_path, number) + "/steps"
}

/// The rules and all the tips on one page.
pub fn course(game: &str) -> String {
    format!("/{game}/course")
}

/// It leads to a fresh drill.
pub fn drills(game: &str, slug: &str) -> String {
    format!("{}/drill", tip(game, slug))
}

fn drill(game: &str, slug: &str, code: &str, position: &str) -> String {
    format!("{}/{code}/{position}", drills(game, slug))
}

/// The form that asks for a worksheet.
pub fn print(game: &str) -> String {
    tab(game, Tab::Print)
}

/// `codes` are the puzzles' codes or editions' ids, with a full stop between.
pub fn worksheet(game: &str, codes: &str) -> String {
    format!("{}/{codes}", print(game))
}

pub fn worksheet_text(game: &str, codes: &str) -> String {
    worksheet(game, codes) + "/text"
}

pub fn draft(game: &str, id: &str) -> String {
    format!("/{game}/make/{id}")
}

/// Where a puzzle from elsewhere is pasted, to be played.
pub fn stuck(game: &str) -> String {
    format!("{}?stuck", tab(game, Tab::Make))
}

/// A redirect to the visitor's draft of the puzzle that they are play-testing.
pub fn tested_draft(game: &str, code: &str) -> String {
    format!("{}?tested={code}", tab(game, Tab::Make))
}

pub fn copy_into_editor(game: &str, code: &str) -> String {
    format!("{}?copy={code}", tab(game, Tab::Make))
}

pub fn export(draft_path: &str) -> String {
    format!("{draft_path}/export")
}

pub fn publish(draft_path: &str) -> String {
    format!("{draft_path}/publish")
}

pub const WALKTHROUGH: &str = "answer";

/// Of a board or a draft.
pub fn walkthrough(path: &str) -> String {
    format!("{path}/{WALKTHROUGH}")
}

/// A game's own page about a board or a draft, such as its state tree.
pub fn spoiler(path: &str, slug: &str) -> String {
    format!("{path}/{slug}")
}

/// A published puzzle's page.
pub fn work(id: &str) -> String {
    format!("{GALLERY}/{id}")
}

pub fn report_work(id: &str) -> String {
    work(id) + "/report"
}

pub fn unlist_work(id: &str) -> String {
    work(id) + "/unlist"
}

pub fn delete_work(id: &str) -> String {
    work(id) + "/delete"
}

pub fn pack(id: &str) -> String {
    format!("{PACKS}/{id}")
}

pub fn invitation(invitation: &str) -> String {
    format!("{PACKS}/join/{invitation}")
}

pub fn manage_pack(id: &str) -> String {
    pack(id) + "/manage"
}

pub fn leave_pack(id: &str) -> String {
    pack(id) + "/leave"
}

pub fn end_pack(id: &str) -> String {
    pack(id) + "/end"
}

/// Whether a path is of an editor, a worksheet or a player's own pages, which may each load megabytes.
pub fn is_large_page(path: &str) -> bool {
    let mut parts = path.split('/').skip(1);
    matches!((parts.next(), parts.next()), (Some("me"), _) | (_, Some("make" | "print")))
}

pub fn static_file(name: &str) -> String {
    format!("/static/{name}")
}

/// `?a=1&b=2`, or nothing. The parameters must be URL-safe.
pub fn query(parameters: impl IntoIterator<Item = Option<String>>) -> String {
    let joined = parameters.into_iter().flatten().collect::<Vec<_>>().join("&");
    if joined.is_empty() { joined } else { format!("?{joined}") }
}

/// A `query` with one more parameter.
pub fn query_with(query: &str, parameter: impl Display) -> String {
    format!("{query}{}{parameter}", if query.is_empty() { '?' } else { '&' })
}

/// One of a game's reading pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LessonId {
    Rules,
    Tips,
    Tip(&'static str),
}

impl LessonId {
    /// This is also the path of its file in content/.
    pub fn path(self, game: &str) -> String {
        match self {
            Self::Rules => tab(game, Tab::Rules),
            Self::Tips => tab(game, Tab::Tips),
            Self::Tip(slug) => tip(game, slug),
        }
    }
}

/// Which board of a game a path leads to, and so what kind of board that is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BoardId {
    Level(usize),
    Daily(NaiveDate),
    /// A puzzle's code, or an edition's id.
    Code(String),
    /// The practice board of the tip with this slug.
    Practice(&'static str),
    /// A drill of the technique with this slug.
    Drill {
        slug: &'static str,
        code: String,
        position: String,
    },
    /// One of the examples of a reading page, counted from 1.
    Example(LessonId, usize),
    /// The board that the rules page once had. Its forms are still answered there too.
    Tutorial,
}

#[derive(Debug, PartialEq, Eq)]
pub enum BadBoardPath {
    NotADate,
    NoSuchTip,
}

impl BoardId {
    /// The router's patterns for every kind of board.
    pub fn routes(game: &str) -> [String; 10] {
        [
            level(game, "{level}"),
            daily(game, "{day}"),
            puzzle(game, "{code}"),
            practice(&tip(game, "{tip}")),
            drill(game, "{tip}", "{code}", "{position}"),
            example(&tip(game, "{tip}"), "{example}"),
            example(&tab(game, Tab::Rules), "{example}"),
            example(&tab(game, Tab::Tips), "{first_tip}"),
            Self::Tutorial.path(game),
            tab(game, Tab::Rules),
        ]
    }

    /// From the values of the placeholders in one of the `routes`.
    pub fn parse<'a>(
        value_of: impl Fn(&str) -> Option<&'a str>,
        mut tips: impl Iterator<Item = &'static str>,
    ) -> Result<Self, BadBoardPath> {
        let known = |slug| tips.find(|&tip| tip == slug).ok_or(BadBoardPath::NoSuchTip);
        let tip = value_of("tip").map(known).transpose()?;
        if let Some(number) = value_of("level") {
            // There is no level 0.
            return Ok(Self::Level(number.parse().unwrap_or(0)));
        } else if let Some(number) = value_of("example") {
            return Ok(Self::Example(
                tip.map_or(LessonId::Rules, LessonId::Tip),
                number.parse().unwrap_or(0),
            ));
        } else if let Some(number) = value_of("first_tip") {
            return Ok(Self::Example(LessonId::Tips, number.parse().unwrap_or(0)));
        } else if let Some(day) = value_of("day") {
            return parse_day(day).map(Self::Daily).ok_or(BadBoardPath::NotADate);
        }
        let [code, position] = ["code", "position"].map(|name| value_of(name).map(str::to_owned));
        Ok(match (tip, code, position) {
            (Some(slug), Some(code), Some(position)) => Self::Drill { slug, code, position },
            (Some(slug), ..) => Self::Practice(slug),
            (None, Some(code), _) => Self::Code(code),
            (None, None, _) => Self::Tutorial,
        })
    }

    pub fn path(&self, game: &str) -> String {
        match self {
            Self::Level(number) => level(game, number),
            Self::Daily(day) => daily(game, day),
            Self::Code(code) => puzzle(game, code),
            Self::Practice(slug) => practice(&tip(game, slug)),
            Self::Drill { slug, code, position } => drill(game, slug, code, position),
            Self::Example(lesson, number) => example(&lesson.path(game), number),
            Self::Tutorial => practice(&tab(game, Tab::Rules)),
        }
    }

    pub fn tab(&self) -> Tab {
        match self {
            Self::Level(_) => Tab::Play,
            Self::Daily(_) => Tab::Daily,
            Self::Code(_) => Tab::Unlimited,
            Self::Tutorial | Self::Example(LessonId::Rules, _) => Tab::Rules,
            Self::Practice(_) | Self::Drill { .. } | Self::Example(..) => Tab::Tips,
        }
    }
}

/// Reads `2026-12-25`, and no other spelling of it.
pub fn parse_day(text: &str) -> Option<NaiveDate> {
    text.parse().ok().filter(|day: &NaiveDate| day.to_string() == text)
}

/// The code in a permanent link to one of a game's puzzles, on any Pawzles site.
pub fn code_in_link<'a>(game: &str, text: &'a str) -> Option<&'a str> {
    let (site, rest) = text.split_once(&puzzle(game, ""))?;
    let is_link = !site.contains(char::is_whitespace) && !site.contains('{');
    rest.split(['?', '#', '/']).next().filter(|_| is_link)
}

/// The first part of a path, which for a game's page is the game's slug.
pub fn first_part(path: &str) -> Option<&str> {
    path.strip_prefix('/')?.split('/').next()
}

/// The id in the address of a published puzzle or of one of its editions, or an id by itself.
pub fn work_id(address: &str) -> &str {
    let path = address.trim().split(['?', '#']).next().unwrap_or_default();
    let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
    let named = parts.windows(2).rfind(|pair| ["gallery", "p"].contains(&pair[0]));
    named.map(|pair| pair[1]).or(parts.last().copied()).unwrap_or_default()
}

/// The id or the invitation in the address of any of a pack's pages.
pub fn pack_key(address: &str) -> Option<&str> {
    let rest = address.split_once(&pack(""))?.1;
    rest.strip_prefix("join/").unwrap_or(rest).split(['/', '?', '#']).next()
}

/// A path for the log, with `*` for each code, id or invitation, since those open what is private.
/// Even a mistyped path may hold one, and none of the site's own words is as long.
pub fn without_ids(path: &str) -> String {
    const SHORTEST_ID: usize = 20;
    let mut parts: Vec<&str> = path.split('/').take(6).collect();
    for at in (1..parts.len()).rev() {
        let is_id = ["gallery", "make", "p", "print", "join"].contains(&parts[at - 1])
            || parts[at].split(['-', '.']).any(|word| word.len() >= SHORTEST_ID);
        if is_id {
            parts[at] = "*";
        }
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_boards_path_is_parsed_back_by_its_route() {
        let day = parse_day("2026-12-25").unwrap();
        let code = "1Kya".to_owned();
        let boards = [
            BoardId::Level(7),
            BoardId::Daily(day),
            BoardId::Code(code.clone()),
            BoardId::Practice("trial"),
            BoardId::Drill { slug: "trial", code, position: "1AA".to_owned() },
            BoardId::Example(LessonId::Tip("trial"), 2),
            BoardId::Example(LessonId::Rules, 1),
            BoardId::Example(LessonId::Tips, 1),
            BoardId::Tutorial,
        ];
        for (board, route) in boards.into_iter().zip(BoardId::routes("cats")) {
            let path = board.path("cats");
            let value_of = |name: &str| {
                let mut parts = route.split('/').zip(path.split('/'));
                parts.find(|(pattern, _)| *pattern == format!("{{{name}}}")).map(|(_, part)| part)
            };
            assert_eq!(BoardId::parse(value_of, ["trial"].into_iter()), Ok(board));
        }
    }

    #[test]
    fn a_date_has_one_spelling() {
        assert_eq!(["2026-12-1", "+2026-12-01", "2027-02-29"].map(parse_day), [None; 3]);
    }
}
