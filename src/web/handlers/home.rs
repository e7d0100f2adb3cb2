//! The home page: today's dailies, and games to resume.

use axum::extract::State;
use axum::response::Response;

use super::dyn_game::Halls;
use crate::play::daily::Solved;
use crate::templates::pages::home::{self, DailyCard, Progress, Unfinished};
use crate::web::http::response::page;
use crate::web::state::site::{GAMES, listing};
use crate::web::state::visitor::Visit;

const MOST_TO_RESUME: usize = 8;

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
