//! The pages that span the games.

use std::sync::Arc;

use async_trait::async_trait;
use axum::extract::State;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use maud::Markup;

use super::form::Fields;
use super::hall::Hall;
use super::prefs::all_settings;
use super::problem::{Answer, Problem};
use super::site::{GAMES, listing, or_default};
use super::visit::{Visit, page, query_of};
use super::workers::Lane;
use super::{game_pages, unlimited};
use crate::play::Prepared;
use crate::play::course::Text;
use crate::play::daily::{FIRST_DAY, Solved};
use crate::play::outcome::Highlight;
use crate::puzzle::settings::Settings;
use crate::puzzle::words::quoted;
use crate::templates::boards::{Draw, View};
use crate::templates::home::{self, DailyCard, Progress, Unfinished};
use crate::templates::{assets, help, reading, settings};

const MOST_TO_RESUME: usize = 8;

#[derive(Clone, Copy)]
pub enum Door {
    Play,
    Daily,
    Unlimited,
}

/// A hall, whatever its game.
#[async_trait]
pub trait AnyHall: Send + Sync {
    async fn enter(self: Arc<Self>, door: Door, visit: Visit) -> Answer;

    /// Today's daily: its code, its class and a small picture.
    async fn preview(&self) -> Option<(String, String, Markup)>;

    /// A small picture of a stored edition.
    async fn thumbnail(&self, edition: &str) -> Option<Markup>;
}

/// In the order of `GAMES`.
pub type Halls = Arc<Vec<Arc<dyn AnyHall>>>;

#[async_trait]
impl<G: Draw> AnyHall for Hall<G> {
    async fn enter(self: Arc<Self>, door: Door, visit: Visit) -> Answer {
        match door {
            Door::Play => game_pages::current_level(State(self), visit).await,
            Door::Daily => game_pages::todays_daily(State(self), visit).await,
            Door::Unlimited => unlimited::play(State(self), visit).await,
        }
    }

    async fn preview(&self) -> Option<(String, String, Markup)> {
        let today = Some(self.site.today()).filter(|&today| today >= FIRST_DAY)?;
        let prepared = self.daily(today).await.ok()?;
        Some((prepared.code.clone(), prepared.class(), thumbnail(&prepared)))
    }

    async fn thumbnail(&self, edition: &str) -> Option<Markup> {
        Some(thumbnail(&*self.puzzle(edition, Lane::Studying).await.ok()?))
    }
}

fn thumbnail<G: Draw>(prepared: &Prepared<G>) -> Markup {
    let (start, settings) = (G::start(&prepared.puzzle), Settings::default());
    G::thumbnail(&View::picture(prepared, &start, &settings, &Highlight::default()))
}

/// That board of the game last played.
pub async fn last_game(State(halls): State<Halls>, visit: Visit, door: Door) -> Answer {
    let index = GAMES.iter().position(|game| Some(game.slug) == visit.prefs.last_game);
    halls[index.unwrap_or(0)].clone().enter(door, visit).await
}

pub async fn home(State(halls): State<Halls>, visit: Visit) -> Response {
    let (store, today, player) =
        (&visit.site.store, visit.site.today(), visit.known_player().await);
    let mut begun = match player {
        Some(player) => or_default(store.in_progress(player).await),
        None => Vec::new(),
    };
    let mut cards = Vec::new();
    for (game, hall) in GAMES.iter().zip(halls.iter()) {
        let solved = match player {
            Some(player) => or_default(store.solved_dailies(player, game.slug).await),
            None => Solved::default(),
        };
        let (code, preview) =
            hall.preview().await.map(|(code, class, picture)| (code, (class, picture))).unzip();
        let at =
            begun.iter().position(|row| row.game == game.slug && Some(&row.board) == code.as_ref());
        let progress = match at.map(|at| begun.remove(at)) {
            _ if solved.has(today) => Progress::Solved,
            Some(_) => Progress::Begun,
            None => Progress::New,
        };
        cards.push(DailyCard { game, preview, progress, streak: solved.streak(today) });
    }
    let unfinished: Vec<Unfinished<'_>> = (begun.iter().take(MOST_TO_RESUME))
        .filter_map(|row| {
            Some(Unfinished { game: listing(&row.game)?, title: &row.title, path: &row.path })
        })
        .collect();
    page(home::render(&visit.chrome(), today, &cards, &unfinished))
}

pub async fn rules(visit: Visit) -> Response {
    page(reading::contents(&visit.chrome(), false))
}

pub async fn tips(visit: Visit) -> Response {
    page(reading::contents(&visit.chrome(), true))
}

pub async fn help(visit: Visit) -> Answer {
    let text = Text::load("help").ok_or_else(|| Problem::fault("help.md is missing"))?;
    Ok(page(help::render(&visit.chrome(), text)))
}

/// The `back` field, if it is a path under one of the games; anything else could lead off the site.
fn way_back(fields: &Fields) -> Option<&str> {
    let is_plain =
        |path: &&str| path.bytes().all(|c| c.is_ascii_alphanumeric() || b"/-_".contains(&c));
    let is_a_games =
        |path: &&str| path.strip_prefix('/').and_then(|p| listing(p.split('/').next()?)).is_some();
    fields.get("back").filter(is_plain).filter(is_a_games)
}

pub async fn settings(visit: Visit) -> Response {
    let status = visit.query.get("saved").map(|_| match visit.cookie_prefs {
        Some(_) => "Settings saved.",
        None => "Settings were not saved, because your browser refused the cookie.",
    });
    page(settings::render(&visit.chrome(), status, way_back(&visit.query)))
}

pub async fn save_settings(mut visit: Visit, form: Fields) -> Answer {
    for setting in all_settings() {
        if let Some(value) =
            form.get(setting.key).filter(|value| !visit.prefs.set(setting.key, value))
        {
            let message = format!(
                "{} is not a choice for “{}”. Nothing was saved.",
                quoted(value),
                setting.label
            );
            return Err(Problem::unreadable(message).then("Back to the settings", "/settings"));
        }
    }
    let back = way_back(&form).map(|path| format!("back={path}"));
    Ok(visit.redirect(&format!("/settings{}", query_of([Some("saved".to_owned()), back]))))
}

/// Tells a live server from one that can also reach its database.
pub async fn health(visit: Visit) -> Response {
    let (status, database) = match visit.site.store.ping().await {
        Ok(()) => (StatusCode::OK, "ok"),
        Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "unreachable"),
    };
    let body = serde_json::json!({ "server": "ok", "database": database }).to_string();
    (status, [(header::CONTENT_TYPE, "application/json")], body).into_response()
}

pub async fn asset(uri: Uri) -> Response {
    let Some(body) = assets::find(uri.path()) else { return StatusCode::NOT_FOUND.into_response() };
    let kind = match uri.path().rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("png") => "image/png",
        _ => "image/svg+xml",
    };
    let for_good = "public, max-age=31536000, immutable";
    ([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, for_good)], body).into_response()
}
