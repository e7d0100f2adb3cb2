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
use super::site::{GAMES, listing};
use super::visit::{Visit, page, query_of, reading_page};
use super::workers::Lane;
use super::{game_pages, recovery, unlimited};
use crate::play::course::Text;
use crate::play::daily::{FIRST_DAY, Solved};
use crate::play::outcome::Highlight;
use crate::puzzle::settings::Settings;
use crate::puzzle::words::quoted;
use crate::store::{Health, PlayerId, SharedBoard};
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

    /// See `recovery::merge_games`.
    async fn merge_games(
        &self,
        shared: &SharedBoard,
        from: PlayerId,
        into: PlayerId,
    ) -> Result<bool, Problem>;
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
        let daily = self.daily(today).await.ok()?;
        let class = daily.study(&self.site.workers, Lane::Content).await.ok()?.class();
        Some((daily.code.clone(), class, thumbnail::<G>(&daily.puzzle)))
    }

    async fn thumbnail(&self, edition: &str) -> Option<Markup> {
        Some(thumbnail::<G>(&self.puzzle(edition).await.ok()?.puzzle))
    }

    async fn merge_games(
        &self,
        shared: &SharedBoard,
        from: PlayerId,
        into: PlayerId,
    ) -> Result<bool, Problem> {
        recovery::merge_games(self, shared, from, into).await
    }
}

fn thumbnail<G: Draw>(puzzle: &G::Puzzle) -> Markup {
    let (start, settings) = (G::start(puzzle), Settings::default());
    G::thumbnail(&View::unstudied(puzzle, &start, &settings, &Highlight::default()))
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
        Some(player) => visit.or_default(store.in_progress(player).await),
        None => Vec::new(),
    };
    let mut cards = Vec::new();
    for (game, hall) in GAMES.iter().zip(halls.iter()) {
        let solved = match player {
            Some(player) => visit.or_default(store.solved_dailies(player, game.slug).await),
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
    reading_page(reading::contents(&visit.chrome(), false))
}

pub async fn tips(visit: Visit) -> Response {
    reading_page(reading::contents(&visit.chrome(), true))
}

pub async fn help(visit: Visit) -> Answer {
    let text = Text::load("help").ok_or_else(|| Problem::fault("help.md is missing"))?;
    Ok(reading_page(help::render(&visit.chrome(), text)))
}

/// The board that the player came from: its path, if that is under one of the games, and its game
/// if that lives in the URL. Anything else could lead off the site.
fn way_back(fields: &Fields) -> (Option<&str>, Option<&str>) {
    let is_plain =
        |text: &&str| text.bytes().all(|c| c.is_ascii_alphanumeric() || b"/-_".contains(&c));
    let is_a_games =
        |path: &&str| path.strip_prefix('/').and_then(|p| listing(p.split('/').next()?)).is_some();
    (fields.get("back").filter(is_plain).filter(is_a_games), fields.get("s").filter(is_plain))
}

pub async fn settings(visit: Visit) -> Response {
    let (back, state) = way_back(&visit.query);
    let status = visit.query.get("saved").map(|_| match (&visit.cookie_prefs, back) {
        (Some(_), _) => "Settings saved.",
        (None, Some(_)) => {
            "Your browser refused the cookie, so the settings are in your puzzle’s address, and apply only there."
        }
        (None, None) => "Settings were not saved, because your browser refused the cookie.",
    });
    let query = &query_of([state.map(|state| format!("s={state}")), visit.prefs_parameter()]);
    page(settings::render(&visit.chrome(), status, back, query))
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
    visit.store_changed_settings().await;
    let back = way_back(&form).0.map(|path| format!("back={path}"));
    let state = way_back(&visit.query).1.map(|state| format!("s={state}"));
    let prefs = visit.prefs_parameter().filter(|_| back.is_some());
    Ok(visit.redirect(&format!(
        "/settings{}",
        query_of([Some("saved".to_owned()), back, state, prefs])
    )))
}

/// Tells a live server from one that can also save a move.
pub async fn health(visit: Visit) -> Response {
    let (status, database) = match visit.site.store.health().await {
        Health::Ok => (StatusCode::OK, "ok"),
        Health::Unwritable => (StatusCode::SERVICE_UNAVAILABLE, "unwritable"),
        Health::Unreachable => (StatusCode::SERVICE_UNAVAILABLE, "unreachable"),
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
