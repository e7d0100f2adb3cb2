//! The route table, and the layers round it.

use std::any::Any;
use std::sync::Arc;

use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Router, middleware};
use tower_http::CompressionLevel;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::CompressionLayer;
use tower_http::csrf::CsrfLayer;
use tower_sessions::cookie::SameSite;
use tower_sessions::{Expiry, SessionManagerLayer};

use super::board::BOARD_ROUTES;
use super::hall::Hall;
use super::prefs::COOKIE_LIFE;
use super::problem::Problem;
use super::site::Site;
use super::site_pages::{self, AnyHall, Door};
use super::{
    act, answers, gallery, game_pages, guard, me, owner, robots, show, unlimited, workshop,
};
use crate::registry::{self, Visitor};
use crate::templates::editors::Editor;

struct Games {
    site: Arc<Site>,
    router: Router,
    halls: Vec<Arc<dyn AnyHall>>,
}

impl Visitor for Games {
    fn visit<G: Editor>(&mut self) {
        let at = |path: &str| format!("/{}{path}", G::SLUG);
        let mut router = Router::new()
            .route(&at(""), get(game_pages::current_level::<G>))
            .route(&at("/levels"), get(game_pages::levels::<G>))
            .route(&at("/daily"), get(game_pages::todays_daily::<G>))
            .route(&at("/archive"), get(game_pages::archive::<G>))
            .route(&at("/unlimited"), get(unlimited::play::<G>).post(unlimited::new_puzzle::<G>))
            .route(&at("/make"), get(workshop::start::<G>).post(workshop::create::<G>))
            .route(&at("/make/{id}"), get(workshop::show::<G>).post(workshop::edit::<G>))
            .route(&at("/make/{id}/answer"), get(workshop::answer::<G>))
            .route(&at("/make/{id}/export"), get(workshop::export::<G>))
            .route(&at("/make/{id}/publish"), post(owner::publish::<G>))
            .route(&at("/tips"), get(game_pages::tips::<G>))
            .route(&at("/tips/{tip}"), get(game_pages::tip::<G>));
        for route in BOARD_ROUTES {
            // The rules page has a board only in some games.
            let page =
                if route == "/rules" { get(game_pages::rules::<G>) } else { get(show::show::<G>) };
            router = router
                .route(&at(route), page.merge(post(act::act::<G>)))
                .route(&at(&format!("{route}/answer")), get(answers::answer::<G>));
            if let Some(spoiler) = G::SPOILER {
                router = router
                    .route(&at(&format!("{route}/{}", spoiler.slug)), get(answers::spoiler::<G>));
            }
        }
        if let Some(spoiler) = G::SPOILER {
            router = router
                .route(&at(&format!("/make/{{id}}/{}", spoiler.slug)), get(workshop::spoiler::<G>));
        }
        let hall = Arc::new(Hall::<G>::new(self.site.clone()));
        unlimited::restock(hall.clone(), &G::first_order());
        self.halls.push(hall.clone());
        self.router = std::mem::take(&mut self.router).merge(router.with_state(hall));
    }
}

pub fn router(site: Arc<Site>) -> Result<Router, String> {
    let mut games = Games { site: site.clone(), router: Router::new(), halls: Vec::new() };
    registry::each_game(&mut games);
    let door = |door| get(move |halls, visit| site_pages::last_game(halls, visit, door));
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
    let on_panic = |_: Box<dyn Any + Send>| Problem::fault("a handler panicked").into_response();
    Ok(Router::new()
        .route("/", get(site_pages::home))
        .route("/play", door(Door::Play))
        .route("/daily", door(Door::Daily))
        .route("/unlimited", door(Door::Unlimited))
        .route("/rules", get(site_pages::rules))
        .route("/tips", get(site_pages::tips))
        .route("/help", get(site_pages::help))
        .route("/settings", get(site_pages::settings).post(site_pages::save_settings))
        .route("/gallery", get(gallery::list))
        .route("/gallery/{id}", get(gallery::show))
        .route("/gallery/{id}/report", post(gallery::report))
        .route("/gallery/{id}/unlist", post(owner::unlist))
        .route("/gallery/{id}/delete", get(owner::ask_to_delete).post(owner::delete))
        .route("/me", get(me::show))
        .route("/me/code", get(me::back_to_me).post(me::new_code))
        .route("/me/recover", get(me::back_to_me).post(me::recover))
        .route("/me/data", get(me::data))
        .route("/me/delete", get(me::ask_to_delete).post(me::delete))
        .route("/robots.txt", get(robots::robots))
        .route("/sitemap.xml", get(robots::sitemap))
        .route("/healthz", get(site_pages::health))
        .with_state(Arc::new(games.halls))
        .merge(games.router)
        .layer(sessions)
        .layer(cross_site_check)
        .route("/static/{file}", get(site_pages::asset))
        .layer(CatchPanicLayer::custom(on_panic))
        .layer(middleware::from_fn_with_state(site, guard::guard))
        // The default, for Brotli, is slow enough to be felt on every move.
        .layer(CompressionLayer::new().quality(CompressionLevel::Precise(5))))
}
