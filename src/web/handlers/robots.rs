//! Keeps crawlers to the reading pages, and to the links that people share, whose previews are
//! fetched by crawlers too. The rest is endless, or private, or costs a solver's time.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use maud::{PreEscaped, html};

use crate::paths::{self, Tab};
use crate::web::state::site::GAMES;
use crate::web::state::visitor::Reader;

/// They fetch only what someone has pasted, and may not know `$` or `*`.
const PREVIEWERS: [&str; 7] = [
    "Twitterbot",
    "facebookexternalhit",
    "Slackbot",
    "Discordbot",
    "TelegramBot",
    "WhatsApp",
    "LinkedInBot",
];

fn reading_paths() -> impl Iterator<Item = String> {
    let of_games = GAMES.iter().flat_map(|game| {
        let tips = game.tips().map(|tip| paths::tip(game.slug, tip));
        let pages = [Tab::Rules, Tab::Tips, Tab::Print].map(|tab| paths::tab(game.slug, tab));
        [paths::learn(game.slug)].into_iter().chain(pages).chain(tips)
    });
    [paths::HOME, paths::RULES, paths::TIPS, paths::HELP]
        .map(str::to_owned)
        .into_iter()
        .chain(of_games)
}

/// What the paths of shared links begin with.
fn shared_paths() -> impl Iterator<Item = String> {
    let of_games = GAMES.iter().flat_map(|game| {
        [
            paths::tab(game.slug, Tab::Daily),
            paths::level(game.slug, ""),
            paths::puzzle(game.slug, ""),
        ]
    });
    of_games.chain([paths::work(""), paths::invitation("")])
}

/// Some crawlers go by the first rule that matches, and others by the longest. Both get the same.
pub async fn robots(Reader(visitor): Reader) -> String {
    let mut rules = String::new();
    for path in shared_paths() {
        let under = if path.ends_with('/') { "*/" } else { "/*/" };
        rules += &format!("Disallow: {path}{under}\nAllow: {path}\n");
    }
    let pages = GAMES.iter().map(|game| paths::tab(game.slug, Tab::Play)).chain(reading_paths());
    rules.extend(pages.map(|path| format!("Allow: {path}$\n")));
    let (origin, files, sitemap) = (&visitor.origin, paths::static_file(""), paths::SITEMAP);
    let previewers: String =
        PREVIEWERS.iter().map(|name| format!("User-agent: {name}\n")).collect();
    format!(
        "{previewers}Allow: /\n\nUser-agent: *\n{rules}Allow: {files}\nAllow: {sitemap}\nDisallow: /\n\n\
         Sitemap: {origin}{sitemap}\n"
    )
}

pub async fn sitemap(Reader(visitor): Reader) -> Response {
    let xml = html! {
        (PreEscaped(r#"<?xml version="1.0" encoding="UTF-8"?>"#))
        urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" {
            @for path in reading_paths() { url { loc { (visitor.origin) (path) } } }
        }
    };
    ([(header::CONTENT_TYPE, "application/xml")], xml.into_string()).into_response()
}
