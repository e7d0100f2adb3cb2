//! The frame of every page.

use maud::{DOCTYPE, Markup, html};

use super::assets;
use super::components::picture;
use super::dynamic::GameInfo;
use crate::paths::{self, Tab};
use crate::puzzle::settings::{Settings, THEME};
use crate::templates::focus::Focus;

/// What a page needs to know of the site and the visitor.
pub struct PageContext<'a> {
    pub games: &'a [GameInfo],
    pub settings: &'a Settings,
    /// Scheme and host, for links that leave the site.
    pub origin: &'a str,
    pub has_gallery: bool,
    /// Why the page may not show the visitor's record.
    pub warning: Option<&'a str>,
}

const EDITOR_SCRIPT: &str = "editor.js";
const EXTRAS_SCRIPT: &str = "extras.js";

const TABS: [(Tab, &str); 7] = [
    (Tab::Play, "Play"),
    (Tab::Daily, "Daily"),
    (Tab::Unlimited, "Unlimited"),
    (Tab::Levels, "Levels"),
    (Tab::Rules, "Rules"),
    (Tab::Tips, "Tips"),
    (Tab::Make, "Make"),
];

#[derive(Default)]
pub struct Page<'a> {
    pub title: &'a str,
    pub description: &'a str,
    /// The game's slug, and the tab that the page belongs to.
    pub section: Option<(&'a str, Tab)>,
    /// A page with a live board gets the script, and brings its own bar and menu.
    pub has_board: bool,
    /// The page's first links, in place of the one that skips to its content.
    pub skip_links: Option<Markup>,
    pub main: Markup,
}

impl Page<'_> {
    pub fn render(self, context: &PageContext<'_>) -> Markup {
        let script = self.has_board.then_some("play.js");
        self.document(context, script)
    }

    /// An editor has a script and a stylesheet of its own.
    pub fn render_editor(self, context: &PageContext<'_>) -> Markup {
        self.document(context, Some(EDITOR_SCRIPT))
    }

    /// With the small script that shares texts and offers the browser's time zone.
    pub fn render_with_extras(self, context: &PageContext<'_>) -> Markup {
        self.document(context, Some(EXTRAS_SCRIPT))
    }

    pub fn render_worksheet(self, context: &PageContext<'_>) -> Markup {
        self.document_with(context, Some(EXTRAS_SCRIPT), "worksheet.css")
    }

    /// For a board whose moves are not saved, which leaves the script nothing to do.
    pub fn render_without_script(self, context: &PageContext<'_>) -> Markup {
        self.document(context, None)
    }

    fn document(self, context: &PageContext<'_>, script: Option<&str>) -> Markup {
        let stylesheet = match self.section {
            Some((slug, _)) if self.has_board => format!("board-{slug}.css"),
            Some((slug, _)) if script == Some(EDITOR_SCRIPT) => format!("editor-{slug}.css"),
            _ => "site.css".to_owned(),
        };
        self.document_with(context, script, &stylesheet)
    }

    fn document_with(
        self,
        context: &PageContext<'_>,
        script: Option<&str>,
        stylesheet: &str,
    ) -> Markup {
        let is_editor = script == Some(EDITOR_SCRIPT);
        let slug = self.section.map(|(slug, _)| slug);
        html! {
            (DOCTYPE)
            html #page lang="en" data-theme=(context.settings.get(&THEME)) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) }
                    meta name="description" content=(self.description);
                    meta property="og:site_name" content="Pawzles";
                    meta property="og:type" content="website";
                    meta property="og:title" content=(self.title);
                    meta property="og:description" content=(self.description);
                    meta property="og:image" content={ (context.origin) (assets::url("preview.png")) };
                    meta property="og:image:alt" content="The four games of Pawzles";
                    meta name="twitter:card" content="summary_large_image";
                    link rel="manifest" href=(paths::MANIFEST);
                    link rel="apple-touch-icon" href=(assets::url("icon-192.png"));
                    link rel="icon" href=(assets::url("paw.svg"));
                    link rel="stylesheet" href=(assets::url(stylesheet));
                    @if let Some(script) = script { script type="module" src=(assets::url(script)) {} }
                    @if self.has_board || is_editor {
                        // A frame drawn before the page is whole gives the document the focus
                        // ahead of the fragment's element, and Orca may then say nothing at all.
                        link rel="expect" href="#page" blocking="render";
                    }
                }
                body class=[slug.map(|slug| format!("in-{slug}"))] {
                    nav.skip aria-label="Skip" {
                        @match self.skip_links {
                            Some(links) => (links),
                            None => a href=(Focus::Main.at("")) { "Skip to the content" },
                        }
                    }
                    @if !self.has_board { (header(context, self.section)) }
                    main.full-width[self.has_board] id=(Focus::Main) tabindex="-1" {
                        @if let Some(warning) = context.warning { p.warning #warning { (warning) } }
                        (self.main)
                    }
                    @if !self.has_board { (footer(context.has_gallery, slug)) }
                }
            }
        }
    }
}

fn header(context: &PageContext<'_>, section: Option<(&str, Tab)>) -> Markup {
    let game = context.games.iter().find(|game| section.is_some_and(|(slug, _)| slug == game.slug));
    html! {
        header.site-header {
            nav.games aria-label="Games" {
                a.brand href=(paths::HOME) { (picture("paw.svg")) "Pawzles" } " "
                @for other in context.games {
                    @let is_here = game.is_some_and(|game| game.slug == other.slug);
                    a href=(paths::tab(other.slug, Tab::Play)) aria-current=[is_here.then_some("true")] {
                        (picture(other.picture)) span { (other.name) }
                    } " "
                }
                a.own href=(paths::ME) { (picture("🏅")) span { "Your page" } }
            }
            @if let (Some(game), Some((_, here))) = (game, section) {
                nav.tabs aria-label=(game.name) { (tab_links(game.slug, here)) }
            }
        }
    }
}

/// A game's own pages.
pub fn tab_links(slug: &str, here: Tab) -> Markup {
    html! {
        @for (tab, name) in TABS {
            a href=(paths::tab(slug, tab)) aria-current=[(tab == here).then_some("true")] { (name) } " "
        }
    }
}

fn footer(has_gallery: bool, game: Option<&str>) -> Markup {
    html! {
        footer.site-footer {
            nav aria-label="Site" {
                a href=(paths::HOME) { "Today" } " "
                a href=(paths::RULES) { "All rules" } " "
                a href=(paths::TIPS) { "All tips" } " "
                @if has_gallery { a href=(paths::GALLERY) { "Gallery" } " " }
                @if let Some(slug) = game { a href=(paths::print(slug)) { "Worksheets" } " " }
                a href=(paths::PACKS) { "Packs" } " "
                a href=(paths::ME) { "Your page" } " "
                a href=(paths::SETTINGS) { "Settings" } " "
                a href=(paths::HELP) { "Help" }
            }
            p { "No account, no adverts, no guessing." }
        }
    }
}
