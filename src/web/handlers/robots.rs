//! Keeps crawlers on the reading pages: boards are endless, and some cost a solver's time.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use maud::{PreEscaped, html};

use crate::paths::{self, Tab};
use crate::web::state::site::GAMES;
use crate::web::state::visitor::Visitor;

fn reading_paths() -> impl Iterator<Item = String> {
    let of_games = GAMES.iter().flat_map(|game| {
        let tips = game.tips.iter().map(|tip| paths::tip(game.slug, tip));
        let pages = [Tab::Rules, Tab::Tips].map(|tab| paths::tab(game.slug, tab));
        [paths::learn(game.slug)].into_iter().chain(pages).chain(tips)
    });
    [paths::HOME, paths::RULES, paths::TIPS, paths::HELP]
        .map(str::to_owned)
        .into_iter()
        .chain(of_games)
}

pub async fn robots(visitor: Visitor) -> String {
    let allowed: String = reading_paths().map(|path| format!("Allow: {path}$\n")).collect();
    let (origin, files, sitemap) = (&visitor.origin, paths::static_file(""), paths::SITEMAP);
    format!(
        "User-agent: *\n{allowed}Allow: {files}\nAllow: {sitemap}\nDisallow: /\n\nSitemap: {origin}{sitemap}\n"
    )
}

pub async fn sitemap(visitor: Visitor) -> Response {
    let xml = html! {
        (PreEscaped(r#"<?xml version="1.0" encoding="UTF-8"?>"#))
        urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" {
            @for path in reading_paths() { url { loc { (visitor.origin) (path) } } }
        }
    };
    ([(header::CONTENT_TYPE, "application/xml")], xml.into_string()).into_response()
}
