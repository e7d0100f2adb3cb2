//! The home page: today's dailies, and games to resume.

use axum::extract::State;
use axum::response::Response;

use super::dyn_game::Games;
use crate::play::daily::Solved;
use crate::templates::pages::home::{self, DailyCard, Progress, Unfinished};
use crate::web::http::response::page;
use crate::web::state::site::{GAMES, game_info};
use crate::web::state::visitor::Visitor;

const MOST_TO_RESUME: usize = 8;

pub async fn home(State(games): State<Games>, visitor: Visitor) -> Response {
    let (store, today, player) =
        (&visitor.site.store, visitor.site.today(), visitor.known_player().await);
    let mut begun = match player {
        Some(player) => visitor.or_default(store.in_progress(player).await),
        None => Vec::new(),
    };
    let mut cards = Vec::new();
    for (info, game) in GAMES.iter().zip(games.iter()) {
        let solved = match player {
            Some(player) => visitor.or_default(store.solved_dailies(player, info.slug).await),
            None => Solved::default(),
        };
        let (code, class) = game.preview().await.unzip();
        let at =
            begun.iter().position(|row| row.game == info.slug && Some(&row.board) == code.as_ref());
        let progress = match at.map(|at| begun.remove(at)) {
            _ if solved.has(today) => Progress::Solved,
            Some(_) => Progress::Begun,
            None => Progress::New,
        };
        cards.push(DailyCard { game: info, class, progress, streak: solved.streak(today) });
    }
    let unfinished: Vec<Unfinished<'_>> = (begun.iter().take(MOST_TO_RESUME))
        .filter_map(|row| {
            Some(Unfinished { game: game_info(&row.game)?, title: &row.title, path: &row.path })
        })
        .collect();
    page(home::render(&visitor.context(), today, &cards, &unfinished, player.is_none()))
}
