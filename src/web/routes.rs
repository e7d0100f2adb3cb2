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
use crate::templates::dynamic::GameInfo;
use crate::web::handlers::editor::{edit, publish, start, view};
use crate::web::handlers::last_game;
use crate::web::handlers::packs::{joining, managing, tables};
use crate::web::handlers::play::{act, show, unlimited};
use crate::web::handlers::{
    gallery, health, home, learn, levels_and_dailies, me, miniatures, reading, robots, settings,
    static_files, walkthrough, worksheet,
};
use crate::web::http::compression;
use crate::web::http::error::PageError;
use crate::web::state::game::{GameState, Games};
use crate::web::state::prefs::COOKIE_LIFE;
use crate::web::state::site::{GAMES, Site};

fn game_routes(game: &GameInfo) -> Router<Arc<GameState>> {
    let (tab, draft) = (|tab| paths::tab(game.slug, tab), &paths::draft(game.slug, "{id}"));
    let mut router = Router::new()
        .route(&tab(Tab::Play), get(levels_and_dailies::current_level))
        .route(&tab(Tab::Levels), get(levels_and_dailies::levels))
        .route(&tab(Tab::Daily), get(levels_and_dailies::todays_daily))
        .route(&paths::archive(game.slug), get(levels_and_dailies::archive))
        .route(&paths::miniature(&paths::level(game.slug, "{number}")), get(miniatures::of_level))
        .route(&paths::miniature(&paths::daily(game.slug, "{day}")), get(miniatures::of_daily))
        .route(&tab(Tab::Unlimited), get(unlimited::play).post(unlimited::new_puzzle))
        .route(&paths::learn(game.slug), get(learn::learn))
        .route(&tab(Tab::Tips), get(reading::game_tips))
        .route(&paths::tip(game.slug, "{tip}"), get(reading::tip))
        .route(
            &paths::example_steps(&paths::tip(game.slug, "{tip}"), "{example}"),
            get(reading::steps),
        )
        .route(&paths::course(game.slug), get(reading::whole_course))
        .route(&paths::drills(game.slug, "{tip}"), get(reading::drill).post(reading::drill))
        .route(&tab(Tab::Print), get(worksheet::form).post(worksheet::make))
        .route(&paths::worksheet(game.slug, "{codes}"), get(worksheet::sheet))
        .route(&paths::worksheet_text(game.slug, "{codes}"), get(worksheet::text))
        .route(&tab(Tab::Make), get(start::start).post(start::create))
        .route(draft, get(view::show).post(edit::edit))
        .route(&paths::walkthrough(draft), get(view::walkthrough))
        .route(&paths::export(draft), get(view::export))
        .route(&paths::publish(draft), post(publish::publish));
    for board in BoardId::routes(game.slug) {
        let page =
            if board == tab(Tab::Rules) { get(reading::game_rules) } else { get(show::show) };
        router = router
            .route(&board, page.post(act::act))
            .route(&paths::walkthrough(&board), get(walkthrough::walkthrough));
        if let Some((slug, _)) = game.spoiler {
            router = router.route(&paths::spoiler(&board, slug), get(walkthrough::spoiler));
        }
    }
    if let Some((slug, _)) = game.spoiler {
        router = router.route(&paths::spoiler(draft, slug), get(view::spoiler));
    }
    for page in game.spoiler.map(|(slug, _)| slug).into_iter().chain([paths::WALKTHROUGH]) {
        for board in [Tab::Play, Tab::Daily] {
            let redirect = move |game, visitor, query| {
                levels_and_dailies::page_of_board(game, visitor, query, board, page)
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
            router.route(path, get(move |games, visitor| last_game::board(games, visitor, tab)));
        if tab != Tab::Unlimited {
            let redirect = move |visitor, uri| last_game::page_of_board(visitor, uri, tab);
            router = router.route(&paths::spoiler(path, "{page}"), get(redirect));
        }
    }
    router
}

pub fn router(site: Arc<Site>) -> Result<Router, String> {
    let (mut games, mut game_router) = (Vec::new(), Router::new());
    for info in GAMES.iter() {
        let game = Arc::new(GameState::new(info, site.clone()));
        game.pool.refill(&info.menu.first_request().for_play());
        game_router = game_router.merge(game_routes(info).with_state(game.clone()));
        games.push(game);
    }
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
        .with_state(Arc::new(games))
        .merge(game_router)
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
