//! What only a puzzle's owner may do: publish, unlist and delete it.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use chrono::Datelike;

use super::STALE;
use super::view::{Occasion, editor_page};
use crate::paths;
use crate::play::zone::Zone;
use crate::puzzle::draft::own_words;
use crate::store::Work;
use crate::templates::dynamic::AnyPuzzle;
use crate::templates::pages::confirm::Confirm;
use crate::templates::pages::editor::{AUTHOR_LENGTH, TITLE_LENGTH};
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::{Fields, number};
use crate::web::http::rate_limit::RateLimit;
use crate::web::http::response::page;
use crate::web::state::game::GameState;
use crate::web::state::open_draft::{OpenDraft, own_work};
use crate::web::state::visitor::Visitor;

const PUBLICATIONS_A_DAY: i64 = 20;

/// The work as the form would publish it, or why it cannot be.
fn described(
    work: &Work,
    studied: &dyn AnyPuzzle,
    form: &Fields,
    has_gallery: bool,
) -> Result<Work, String> {
    let report = studied.report();
    if !report.is_solvable() {
        return Err("Only a puzzle that can be solved can be published.".to_owned());
    }
    if studied.is_solved(&studied.start()) {
        return Err("This puzzle starts out solved, so there is nothing to play.".to_owned());
    }
    let title = own_words(form.get("title").unwrap_or_default(), "the title", TITLE_LENGTH)?;
    let author = own_words(form.get("author").unwrap_or_default(), "the name", AUTHOR_LENGTH)?;
    let is_listed = form.get("where") == Some("gallery");
    if is_listed && !has_gallery {
        return Err("This site has no gallery. You can share the puzzle by its link.".to_owned());
    } else if is_listed && title.is_empty() {
        return Err("A puzzle in the gallery needs a title.".to_owned());
    }
    let (class, has_several_solutions) = (studied.class(), report.has_several_solutions());
    Ok(Work { title, author, class, has_several_solutions, is_listed, ..work.clone() })
}

/// Counts a publication against its address and its player.
async fn take_allowance(visitor: &Visitor, work: &Work, puzzle: &str) -> Result<(), PageError> {
    visitor.check_limit(RateLimit::Publishing)?;
    visitor.check_room(RateLimit::Storing, puzzle.len() + 2000)?;
    let today = visitor.site.today().num_days_from_ce().into();
    if visitor.site.store.spend_publication(work.owner, today, PUBLICATIONS_A_DAY).await? {
        return Ok(());
    }
    let message = format!(
        "You can publish {PUBLICATIONS_A_DAY} times a day. Your draft is saved for tomorrow."
    );
    let wait = 60 * Zone::default().minutes_to_midnight(visitor.site.now()).unsigned_abs();
    Err(PageError::new(StatusCode::TOO_MANY_REQUESTS, message).retry_after(wait))
}

pub async fn publish(
    State(game): State<Arc<GameState>>,
    Path(id): Path<String>,
    visitor: Visitor,
    form: Fields,
) -> PageResult {
    let draft = OpenDraft::open(game.info, &visitor, &id).await?;
    if number(&form, "rev")?.is_some_and(|seen| i64::from(seen) != draft.version) {
        return editor_page(&draft, &game, &visitor, Occasion::Refused(&form, STALE)).await;
    }
    publish_draft(&game, &visitor, &draft, &form).await
}

pub async fn publish_draft(
    game: &GameState,
    visitor: &Visitor,
    draft: &OpenDraft,
    form: &Fields,
) -> PageResult {
    let site = &visitor.site;
    visitor.require_form_token(form).await?;
    let checked = draft.check(game, visitor).await?;
    let described = checked.and_then(|studied| {
        game.left_out(draft.history.draft()).map_or(Ok(()), Err)?;
        Ok((described(&draft.work, &*studied, form, site.has_gallery)?, studied))
    });
    let (mut work, studied) = match described {
        Ok(described) => described,
        Err(error) => {
            return editor_page(draft, game, visitor, Occasion::Refused(form, &error)).await;
        }
    };
    let (puzzle, old) = (studied.json(), &draft.work);
    let published = visitor.redirect(&(paths::work(&work.id) + "?done=published"));
    // A form that comes again changes nothing, so it spends no allowance.
    if (&work.title, &work.author, work.is_listed) == (&old.title, &old.author, old.is_listed)
        && site.store.edition_puzzle(game.slug, &old.edition).await?.as_ref() == Some(&puzzle)
    {
        return Ok(published);
    }
    if let Err(error) = take_allowance(visitor, &work, &puzzle).await {
        let page =
            editor_page(draft, game, visitor, Occasion::Refused(form, &error.message)).await?;
        return Ok(error.on_page(page));
    }
    work.edition = site.store.edition_for(&work, &puzzle, false).await?;
    let grade = studied.grade().map_or("", |grade| grade.name());
    site.store.publish(&work, grade, site.now()).await?;
    Ok(published)
}

pub async fn unlist(Path(id): Path<String>, visitor: Visitor, form: Fields) -> PageResult {
    let work = own_work(&visitor, &id).await?;
    visitor.require_form_token(&form).await?;
    visitor.site.store.unlist(&work).await?;
    Ok(visitor.redirect(&(paths::work(&id) + "?done=unlisted")))
}

pub async fn ask_to_delete(Path(id): Path<String>, visitor: Visitor) -> PageResult {
    let work = own_work(&visitor, &id).await?;
    let name = if work.title.is_empty() {
        "this puzzle".to_owned()
    } else {
        format!("“{}”", work.title)
    };
    let confirm = Confirm {
        question: &format!("Delete {name}?"),
        consequence: "Its draft and every published version go for good, and its link stops working for everyone.",
        action: &paths::delete_work(&id),
        yes: "Delete it",
        way_back: &paths::draft(&work.game, &id),
    };
    Ok(page(confirm.render(&visitor.context(), &visitor.form_token().await)))
}

pub async fn delete(Path(id): Path<String>, visitor: Visitor, form: Fields) -> PageResult {
    let work = match own_work(&visitor, &id).await {
        // The second of two taps finds it gone already.
        Err(error) if error.status == StatusCode::NOT_FOUND => None,
        work => Some(work?),
    };
    visitor.require_form_token(&form).await?;
    if let Some(work) = work {
        visitor.site.store.delete_work(&work).await?;
    }
    Ok(visitor.redirect(&format!("{}?done=deleted", paths::ME)))
}
