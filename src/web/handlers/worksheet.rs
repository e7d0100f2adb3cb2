//! Worksheets: the form that makes one, and the address that holds its puzzles.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::{IntoResponse, Redirect, Response};

use super::order_form::read_order;
use crate::paths::{self, BoardId};
use crate::puzzle::Difficulty;
use crate::puzzle::generation::PuzzleRequest;
use crate::puzzle::words::quoted;
use crate::templates::dynamic::GameInfo;
use crate::templates::worksheet::form::{PrintForm, RISING};
use crate::templates::worksheet::{MOST_PUZZLES, Options, Worksheet};
use crate::web::http::error::{PageError, PageResult};
use crate::web::http::form::Fields;
use crate::web::http::rate_limit::RateLimit;
use crate::web::http::response::page;
use crate::web::state::board::Board;
use crate::web::state::game::GameState;
use crate::web::state::request_budget::RequestBudget;
use crate::web::state::spoilers;
use crate::web::state::visitor::Visitor;
use crate::web::state::workers::Lane;

const USUAL_COUNT: &str = "6";

fn options(fields: &Fields) -> Options {
    Options {
        has_key: fields.get("key") != Some("off"),
        is_large: fields.get("large") == Some("on"),
    }
}

/// The form as it was filled in and, unless it has an error, a request for each puzzle.
fn read(game: &GameInfo, visitor: &Visitor, fields: &Fields) -> (PrintForm, Vec<PuzzleRequest>) {
    let is_rising =
        fields.get("difficulty").is_some_and(|it| it.trim().eq_ignore_ascii_case(RISING.value));
    let of_grade = |grade: Difficulty| {
        read_order(game, &fields.with("difficulty", grade.name()), &visitor.prefs)
    };
    // Some sizes cannot be had in every grade.
    let mut possible =
        Difficulty::ALL.into_iter().map(of_grade).filter(|form| form.error.is_none());
    let order = match is_rising {
        true => possible.next().unwrap_or_else(|| of_grade(Difficulty::Easy)),
        false => read_order(game, fields, &visitor.prefs),
    };
    let mut steps = vec![order.order.clone()];
    steps.extend(possible.filter(|_| is_rising).map(|form| form.order));

    let typed = fields.get("count").unwrap_or(USUAL_COUNT);
    let count = typed.trim().parse().ok().filter(|count| (1..=MOST_PUZZLES).contains(count));
    let refusal =
        || format!("A sheet has from 1 to {MOST_PUZZLES} puzzles, and not {}.", quoted(typed));
    let count_error = count.is_none().then(refusal);
    let count: usize = count.unwrap_or(0);
    let step = |nth: usize| match count >= steps.len() {
        true => nth * steps.len() / count,
        false => nth * (steps.len() - 1) / (count - 1).max(1),
    };
    let requests = (0..count).map(|nth| steps[step(nth)].clone()).collect();
    (
        PrintForm {
            count: typed.to_owned(),
            count_error,
            is_rising,
            order,
            options: options(fields),
        },
        requests,
    )
}

/// With a `count`, the query is the form filled in.
pub async fn form(game: State<Arc<GameState>>, visitor: Visitor) -> Response {
    let fields = visitor.query.clone();
    if fields.get("count").is_some() {
        return make(game, visitor, fields).await;
    }
    let (form, _) = read(&game, &visitor, &fields);
    page(form.render(&game, &visitor.context(), form.error()))
}

/// The address at which a further request makes the rest of a sheet, when one has had its share of
/// the solvers' time.
fn continuation(slug: &str, fields: &Fields, count: &str, codes: &[String]) -> String {
    let asked = ["size", "difficulty", "mode", "custom", "custom-was", "key", "large"].into_iter();
    let mut query: Vec<_> = asked.filter_map(|key| Some((key, fields.get(key)?))).collect();
    let made = codes.join(".");
    query.extend([("count", count), ("made", &made)]);
    format!("{}?{}", paths::print(slug), serde_urlencoded::to_string(query).unwrap_or_default())
}

pub async fn make(
    State(game): State<Arc<GameState>>,
    visitor: Visitor,
    fields: Fields,
) -> Response {
    let (form, requests) = read(&game, &visitor, &fields);
    let make = async {
        form.error().map_or(Ok(()), |message| Err(PageError::unreadable(message)))?;
        let made = fields
            .get("made")
            .unwrap_or_default()
            .split('.')
            .filter(|code| game.read_code(code).is_ok());
        let mut codes: Vec<String> = made.take(requests.len()).map(str::to_owned).collect();
        for request in &requests[codes.len()..] {
            if RequestBudget::is_half_spent() {
                return Ok(continuation(game.slug, &fields, &form.count, &codes));
            }
            codes.push(game.new_puzzle(&visitor, &request.for_play()).await?.code().to_owned());
        }
        Ok::<_, PageError>(paths::worksheet(game.slug, &codes.join(".")) + &form.options.query())
    };
    match make.await {
        Ok(path) => Redirect::to(&path).into_response(),
        Err(error) => {
            let page = page(form.render(&game, &visitor.context(), Some(&error.message)));
            error.on_page(page)
        }
    }
}

async fn gather<'a>(
    game: &GameState,
    visitor: &Visitor,
    codes: &'a str,
) -> Result<Worksheet<'a>, PageError> {
    let with_way_on = |error: PageError| error.with_link("Make a sheet", paths::print(game.slug));
    if codes.split('.').count() > MOST_PUZZLES {
        return Err(with_way_on(PageError::bad_request(format!(
            "A sheet has at most {MOST_PUZZLES} puzzles."
        ))));
    }
    visitor.check_limit(RateLimit::Printing)?;
    let (options, mut puzzles) = (options(&visitor.query), Vec::new());
    for (number, code) in (1..).zip(codes.split('.')) {
        let board =
            Board::find(game, visitor, BoardId::Code(code.to_owned())).await.map_err(|error| {
                with_way_on(PageError {
                    message: format!("Puzzle {number} of this sheet: {}", error.message),
                    ..error
                })
            })?;
        let shows_answer =
            options.has_key && !spoilers::is_withheld(game, visitor, board.puzzle()).await?;
        if shows_answer {
            spoilers::count(visitor, &board).await?;
        }
        puzzles.push((
            board.study(visitor).await?,
            format!("{}{}", visitor.origin, board.path),
            shows_answer,
        ));
    }
    let draw = move || {
        puzzles
            .into_iter()
            .map(|(studied, url, shown)| studied.worksheet_entry(url, shown))
            .collect()
    };
    let entries = visitor.site.workers.run(Lane::Studying, draw).await?;
    Ok(Worksheet { slug: game.slug, name: game.name, codes, options, entries })
}

pub async fn sheet(
    State(game): State<Arc<GameState>>,
    Path(codes): Path<String>,
    visitor: Visitor,
) -> PageResult {
    Ok(page(gather(&game, &visitor, &codes).await?.render(&visitor.context())))
}

pub async fn text(
    State(game): State<Arc<GameState>>,
    Path(codes): Path<String>,
    visitor: Visitor,
) -> PageResult {
    Ok(gather(&game, &visitor, &codes).await?.text().into_response())
}
