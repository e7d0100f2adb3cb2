//! The route table, and the layers round it.

use std::any::Any;
use std::sync::Arc;

use axum::Router;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use tower_http::CompressionLevel;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;
use tower_http::csrf::CsrfLayer;
use tower_sessions::cookie::SameSite;
use tower_sessions::{Expiry, SessionManagerLayer};

use super::middleware;
use crate::registry::{self, ForEachGame};
use crate::templates::editors::Editor;
use crate::web::handlers::dyn_game::{self, DynGame, Section};
use crate::web::handlers::editor::edit;
use crate::web::handlers::editor::publish;
use crate::web::handlers::editor::start;
use crate::web::handlers::editor::view;
use crate::web::handlers::gallery;
use crate::web::handlers::health;
use crate::web::handlers::home;
use crate::web::handlers::levels_and_dailies;
use crate::web::handlers::me;
use crate::web::handlers::play::act;
use crate::web::handlers::play::show;
use crate::web::handlers::play::unlimited;
use crate::web::handlers::reading;
use crate::web::handlers::robots;
use crate::web::handlers::settings;
use crate::web::handlers::static_files;
use crate::web::handlers::walkthrough;
use crate::web::http::error::PageError;
use crate::web::state::board::BOARD_ROUTES;
use crate::web::state::game::GameState;
use crate::web::state::prefs::COOKIE_LIFE;
use crate::web::state::site::Site;

struct RouterBuilder {
    site: Arc<Site>,
    router: Router,
    games: Vec<Arc<dyn DynGame>>,
}

impl ForEachGame for RouterBuilder {
    fn run<G: Editor>(&mut self) {
        let at = |path: &str| format!("/{}{path}", G::SLUG);
        let mut router = Router::new()
            .route(&at(""), get(levels_and_dailies::current_level::<G>))
            .route(&at("/levels"), get(levels_and_dailies::levels::<G>))
            .route(&at("/daily"), get(levels_and_dailies::todays_daily::<G>))
            .route(&at("/archive"), get(levels_and_dailies::archive::<G>))
            .route(&at("/unlimited"), get(unlimited::play::<G>).post(unlimited::new_puzzle::<G>))
            .route(&at("/make"), get(start::start::<G>).post(start::create::<G>))
            .route(&at("/make/{id}"), get(view::show::<G>).post(edit::edit::<G>))
            .route(&at("/make/{id}/answer"), get(view::answer::<G>))
            .route(&at("/make/{id}/export"), get(view::export::<G>))
            .route(&at("/make/{id}/publish"), post(publish::publish::<G>))
            .route(&at("/tips"), get(reading::game_tips::<G>))
            .route(&at("/tips/{tip}"), get(reading::tip::<G>));
        for route in BOARD_ROUTES {
            // The rules page has a board only in some games.
            let page = if route == "/rules" {
                get(reading::game_rules::<G>)
            } else {
                get(show::show::<G>)
            };
            router = router
                .route(&at(route), page.merge(post(act::act::<G>)))
                .route(&at(&format!("{route}/answer")), get(walkthrough::answer::<G>));
            if let Some(spoiler) = G::SPOILER {
                router = router.route(
                    &at(&format!("{route}/{}", spoiler.slug)),
                    get(walkthrough::spoiler::<G>),
                );
            }
        }
        if let Some(spoiler) = G::SPOILER {
            router = router
                .route(&at(&format!("/make/{{id}}/{}", spoiler.slug)), get(view::spoiler::<G>));
        }
        let game = Arc::new(GameState::<G>::new(self.site.clone()));
        game.pool.refill(&G::first_order());
        self.games.push(game.clone());
        self.router = std::mem::take(&mut self.router).merge(router.with_state(game));
    }
}

pub fn router(site: Arc<Site>) -> Result<Router, String> {
    let mut builder =
        RouterBuilder { site: site.clone(), router: Router::new(), games: Vec::new() };
    registry::each_game(&mut builder);
    let section = |section| get(move |games, visitor| dyn_game::last_game(games, visitor, section));
    let sessions = SessionManagerLayer::new(site.store.clone())
        .with_name("pawzles-player")
        // Strict would drop the cookie on a link that a friend has shared.
        .with_same_site(SameSite::Lax)
        .with_secure(site.is_https())
        .with_expiry(Expiry::OnInactivity(COOKIE_LIFE));
    let cross_site_check = match &site.public_url {
        Some(url) => CsrfLayer::new().add_trusted_origin(url).map_err(|error| {
            format!("--public-url must be like https://example.org, with no path: {error}.")
        })?,
        None => CsrfLayer::new(),
    };
    let on_panic = |_: Box<dyn Any + Send>| PageError::fault("a handler panicked").into_response();
    Ok(Router::new()
        .route("/", get(home::home))
        .route("/play", section(Section::Play))
        .route("/daily", section(Section::Daily))
        .route("/unlimited", section(Section::Unlimited))
        .route("/rules", get(reading::rules))
        .route("/tips", get(reading::tips))
        .route("/help", get(reading::help))
        .route("/settings", get(settings::settings).post(settings::save_settings))
        .route("/gallery", get(gallery::list))
        .route("/gallery/{id}", get(gallery::show))
        .route("/gallery/{id}/report", post(gallery::report))
        .route("/gallery/{id}/unlist", post(publish::unlist))
        .route("/gallery/{id}/delete", get(publish::ask_to_delete).post(publish::delete))
        .route("/me", get(me::show))
        .route("/me/code", get(me::back_to_me).post(me::new_code))
        .route("/me/recover", get(me::back_to_me).post(me::recover))
        .route("/me/data", get(me::data))
        .route("/me/delete", get(me::ask_to_delete).post(me::delete))
        .route("/robots.txt", get(robots::robots))
        .route("/sitemap.xml", get(robots::sitemap))
        .route("/healthz", get(health::health))
        .with_state(Arc::new(builder.games))
        .merge(builder.router)
        .layer(sessions)
        .layer(cross_site_check)
        .route("/static/{file}", get(static_files::asset))
        .layer(CatchPanicLayer::custom(on_panic))
        .layer(axum::middleware::from_fn_with_state(site, middleware::guard))
        // The default, for Brotli, is slow enough to be felt on every move.
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(5))))
}
