//! The route table, and the layers round it.

use std::any::Any;
use std::sync::Arc;

use axum::Router;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::csrf::CsrfLayer;
use tower_sessions::cookie::SameSite;
use tower_sessions::{Expiry, SessionManagerLayer};

use super::middleware;
use crate::paths::{self, BoardId, Tab};
use crate::registry::{self, ForEachGame};
use crate::templates::editors::Editor;
use crate::web::handlers::dyn_game::{self, DynGame, Games};
use crate::web::handlers::editor::{edit, publish, start, view};
use crate::web::handlers::packs::{joining, managing, tables};
use crate::web::handlers::play::{act, show, unlimited};
use crate::web::handlers::{
    gallery, health, home, learn, levels_and_dailies, me, reading, robots, settings, static_files,
    walkthrough, worksheet,
};
use crate::web::http::compression;
use crate::web::http::error::PageError;
use crate::web::state::game::GameState;
use crate::web::state::prefs::COOKIE_LIFE;
use crate::web::state::site::Site;

fn game_routes<G: Editor>() -> Router<Arc<GameState<G>>> {
    let (tab, draft) = (|tab| paths::tab(G::SLUG, tab), &paths::draft(G::SLUG, "{id}"));
    let mut router = Router::new()
        .route(&tab(Tab::Play), get(levels_and_dailies::current_level::<G>))
        .route(&tab(Tab::Levels), get(levels_and_dailies::levels::<G>))
        .route(&tab(Tab::Daily), get(levels_and_dailies::todays_daily::<G>))
        .route(&paths::archive(G::SLUG), get(levels_and_dailies::archive::<G>))
        .route(&tab(Tab::Unlimited), get(unlimited::play::<G>).post(unlimited::new_puzzle::<G>))
        .route(&paths::learn(G::SLUG), get(learn::learn::<G>))
        .route(&tab(Tab::Tips), get(reading::game_tips::<G>))
        .route(&paths::tip(G::SLUG, "{tip}"), get(reading::tip::<G>))
        .route(&paths::drills(G::SLUG, "{tip}"), get(reading::drill::<G>).post(reading::drill::<G>))
        .route(&tab(Tab::Print), get(worksheet::form::<G>).post(worksheet::make::<G>))
        .route(&paths::worksheet(G::SLUG, "{codes}"), get(worksheet::sheet::<G>))
        .route(&paths::worksheet_text(G::SLUG, "{codes}"), get(worksheet::text::<G>))
        .route(&tab(Tab::Make), get(start::start::<G>).post(start::create::<G>))
        .route(draft, get(view::show::<G>).post(edit::edit::<G>))
        .route(&paths::walkthrough(draft), get(view::walkthrough::<G>))
        .route(&paths::export(draft), get(view::export::<G>))
        .route(&paths::publish(draft), post(publish::publish::<G>));
    for board in BoardId::routes(G::SLUG) {
        let page = if board == tab(Tab::Rules) {
            get(reading::game_rules::<G>)
        } else {
            get(show::show::<G>)
        };
        router = router
            .route(&board, page.post(act::act::<G>))
            .route(&paths::walkthrough(&board), get(walkthrough::walkthrough::<G>));
        if let Some(spoiler) = G::SPOILER {
            router =
                router.route(&paths::spoiler(&board, spoiler.slug), get(walkthrough::spoiler::<G>));
        }
    }
    if let Some(spoiler) = G::SPOILER {
        router = router.route(&paths::spoiler(draft, spoiler.slug), get(view::spoiler::<G>));
    }
    for page in G::SPOILER.map(|spoiler| spoiler.slug).into_iter().chain([paths::WALKTHROUGH]) {
        for board in [Tab::Play, Tab::Daily] {
            let redirect = move |game, visitor, query| {
                levels_and_dailies::page_of_board::<G>(game, visitor, query, board, page)
            };
            router = router.route(&paths::spoiler(&tab(board), page), get(redirect));
        }
    }
    router
}

/// The pages that span the games.
fn site_routes() -> Router<Games> {
    let mut router = Router::new()
        .route(paths::HOME, get(home::home))
        .route(paths::RULES, get(reading::rules))
        .route(paths::TIPS, get(reading::tips))
        .route(paths::HELP, get(reading::help))
        .route(paths::SETTINGS, get(settings::settings).post(settings::save_settings))
        .route(paths::ZONES, get(settings::zones))
        .route(paths::GALLERY, get(gallery::list))
        .route(&paths::work("{id}"), get(gallery::show))
        .route(&paths::report_work("{id}"), post(gallery::report))
        .route(&paths::unlist_work("{id}"), post(publish::unlist))
        .route(&paths::delete_work("{id}"), get(publish::ask_to_delete).post(publish::delete))
        .route(paths::ME, get(me::show))
        .route(paths::NEW_CODE, get(me::back_to_me).post(me::new_code))
        .route(paths::RECOVER, get(me::back_to_me).post(me::recover))
        .route(paths::MY_DATA, get(me::data))
        .route(paths::DELETE_ME, get(me::ask_to_delete).post(me::delete))
        .route(paths::DISMISS, get(me::back_to_me).post(home::dismiss))
        .route(paths::PACKS, get(joining::list).post(joining::start))
        .route(&paths::invitation("{invitation}"), get(joining::invitation).post(joining::join))
        .route(&paths::pack("{id}"), get(tables::show))
        .route(&paths::manage_pack("{id}"), get(managing::show).post(managing::change))
        .route(&paths::leave_pack("{id}"), get(managing::ask_to_leave).post(managing::leave))
        .route(&paths::end_pack("{id}"), get(managing::ask_to_end).post(managing::end))
        .route(paths::MANIFEST, get(static_files::manifest))
        .route(paths::ROBOTS, get(robots::robots))
        .route(paths::SITEMAP, get(robots::sitemap))
        .route(paths::HEALTH, get(health::health));
    for (path, tab) in paths::LAST_GAME {
        router =
            router.route(path, get(move |games, visitor| dyn_game::last_game(games, visitor, tab)));
        if tab != Tab::Unlimited {
            let redirect = move |visitor, uri| dyn_game::under_last_game(visitor, uri, tab);
            router = router.route(&paths::spoiler(path, "{page}"), get(redirect));
        }
    }
    router
}

/// Gathers each game's state and routes.
struct RouterBuilder {
    site: Arc<Site>,
    router: Router,
    games: Vec<Arc<dyn DynGame>>,
}

impl ForEachGame for RouterBuilder {
    fn run<G: Editor>(&mut self) {
        let game = Arc::new(GameState::<G>::new(self.site.clone()));
        game.pool.refill(&G::first_request());
        self.games.push(game.clone());
        self.router = std::mem::take(&mut self.router).merge(game_routes::<G>().with_state(game));
    }
}

pub fn router(site: Arc<Site>) -> Result<Router, String> {
    let mut builder =
        RouterBuilder { site: site.clone(), router: Router::new(), games: Vec::new() };
    registry::each_game(&mut builder);
    let sessions = SessionManagerLayer::new(site.store.clone())
        .with_name("pawzles-player")
        // Strict would drop the cookie on a link that a friend has shared.
        .with_same_site(SameSite::Lax)
        // The middleware adds `Secure`, since it knows how each request came.
        .with_secure(false)
        .with_expiry(Expiry::OnInactivity(COOKIE_LIFE));
    let cross_site_check = match &site.gateway.public_url {
        Some(url) => CsrfLayer::new().add_trusted_origin(url).map_err(|error| {
            format!("--public-url must be like https://example.org, with no path: {error}.")
        })?,
        None => CsrfLayer::new(),
    };
    let on_panic = |_: Box<dyn Any + Send>| PageError::fault("a handler panicked").into_response();
    let [gzip, brotli] = compression::layers();
    Ok(site_routes()
        .with_state(Arc::new(builder.games))
        .merge(builder.router)
        .layer(sessions)
        .layer(cross_site_check)
        .route(&paths::static_file("{file}"), get(static_files::asset))
        .layer(CatchPanicLayer::custom(on_panic))
        .layer(axum::middleware::from_fn_with_state(site, middleware::around_every_request))
        .layer(gzip)
        .layer(brotli))
}

/// For an address of its own, so that visitors cannot reach it.
pub fn metrics_router(site: Arc<Site>) -> Router {
    Router::new().route("/metrics", get(health::metrics)).with_state(site)
}
