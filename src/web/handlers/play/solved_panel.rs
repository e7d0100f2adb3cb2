//! Gathering what the solved panel shows.

use std::collections::BTreeSet;
use std::time::Duration;

use super::onward::next_puzzle;
use crate::content::levels::Levels;
use crate::paths::{self, BoardId, Tab};
use crate::play::Attempt;
use crate::play::record::Goal;
use crate::store::PlayerId;
use crate::templates::play::{ChapterEnd, KeyStep, SolvedPanel};
use crate::web::http::error::PageError;
use crate::web::state::attempt_storage::{self, LoadedAttempt, SaveReason};
use crate::web::state::board::Board;
use crate::web::state::game::GameState;
use crate::web::state::visitor::Visitor;
use crate::web::state::workers::Lane;

/// After this the panel is shown without its key step, which a later page then has.
const LONGEST_WAIT: Duration = Duration::from_millis(750);

/// `follows_action` is false for a page that is only opened again.
pub async fn gather(
    game: &GameState,
    visitor: &Visitor,
    board: &Board,
    loaded: &LoadedAttempt,
    follows_action: bool,
) -> SolvedPanel {
    let (store, slug) = (&visitor.site.store, game.slug);
    let (result, best_in_class) = match loaded.player() {
        Some(player) if board.goal(&loaded.attempt) == Goal::Record => (
            visitor
                .or_default(store.result_at(attempt_storage::key(player, board)).await)
                .unwrap_or_default(),
            visitor
                .or_default(store.best_in_class(player, slug, &board.class(&loaded.attempt)).await),
        ),
        _ => Default::default(),
    };
    if loaded.attempt.finish.is_some_and(|finish| finish.new_best.is_some()) && visitor.is_looking()
    {
        let announce = |attempt: &mut Attempt| {
            attempt.finish.as_mut().and_then(|finish| finish.new_best.take()).is_some()
        };
        // If this fails, the news is only told twice.
        let _ = LoadedAttempt::amend(visitor, board, SaveReason::Bookkeeping, announce).await;
    }
    let (text, path) = match board.id {
        BoardId::Level(number) if game.levels.level(number + 1).is_some() => {
            ("Next level", paths::level(slug, number + 1))
        }
        BoardId::Example(lesson, _) => ("Read on", lesson.path(slug)),
        BoardId::Tutorial => ("Play the levels", paths::tab(slug, Tab::Play)),
        BoardId::Practice(tip) | BoardId::Drill { slug: tip, .. } => {
            ("Back to the tip", paths::tip(slug, tip))
        }
        _ => ("Next puzzle", next_puzzle(visitor, board, &loaded.attempt)),
    };
    let url = format!("{}{}", visitor.origin, board.path);
    let learner = loaded.player().filter(|_| follows_action && !loaded.attempt.help.revealed);
    let key_step = match board.goal(&loaded.attempt) {
        Goal::Record => key_step(visitor, board, learner).await,
        Goal::Practice | Goal::PlayTest => None,
    };
    let (chapter_end, next) = (chapter_end(&game.levels, &board.id), (text.to_owned(), path));
    SolvedPanel { chapter_end, result, best_in_class, key_step, url, next }
}

fn chapter_end(levels: &Levels, board: &BoardId) -> Option<ChapterEnd> {
    let &BoardId::Level(number) = board else { return None };
    let (chapter, next) = (levels.level(number)?.chapter, levels.level(number + 1));
    next.is_none_or(|next| next.chapter != chapter).then(|| ChapterEnd {
        number: chapter + 1,
        title: levels.chapters[chapter].title,
        next_title: next.map(|next| levels.chapters[next.chapter].title),
    })
}

/// Also notes that `learner` has met the puzzle's techniques, even if the page cannot wait for that.
async fn key_step(visitor: &Visitor, board: &Board, learner: Option<PlayerId>) -> Option<KeyStep> {
    let (game, cached, site) = (board.game, board.cached.clone(), visitor.site.clone());
    // Anyone can make a URL that holds a solved board, and only a stored solve may start a study.
    let is_wanted = learner.is_some() || cached.is_studied();
    let find = async move {
        let studied = cached.studied(&site.workers, Lane::Background).await?;
        if !studied.has_walkthrough() {
            let walked = studied.clone();
            site.workers.run(Lane::Studying, move || walked.walkthrough().len()).await?;
        }
        let steps = studied.walkthrough();
        if let Some(player) = learner {
            let techniques = steps
                .iter()
                .map(|(_, hint)| hint.technique)
                .filter(|it| game.techniques.contains(it));
            let slugs: BTreeSet<String> = techniques.map(|it| it.slug.to_owned()).collect();
            // If this fails, a later solve makes up for it.
            let _ = site.store.meet(player, game.slug, slugs.into_iter().collect()).await;
        }
        let key = |&at: &usize| KeyStep { number: at + 1, technique: steps[at].1.technique };
        Ok::<_, PageError>(game.key_steps(steps).first().map(key))
    };
    let finding = is_wanted.then(|| tokio::spawn(find))?;
    tokio::time::timeout(LONGEST_WAIT, finding).await.ok()?.ok()?.ok()?
}
