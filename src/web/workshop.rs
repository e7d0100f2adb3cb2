//! The editors' routes, the same for every game.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;

use super::form::{Fields, number};
use super::hall::Hall;
use super::limits::Costly;
use super::prefs::is_word;
use super::problem::{Answer, Problem};
use super::unlimited::{self, read_order};
use super::visit::{Visit, download, page, page_with};
use super::workers::Lane;
use super::{answers, help_taken, owner};
use crate::play::workpiece::Workpiece;
use crate::play::{Attempt, Prepared};
use crate::puzzle::draft::Export;
use crate::puzzle::{Rng, code, input};
use crate::store::{Work, random_id};
use crate::templates::editors::{Desk, Edited, Editor};
use crate::templates::walkthrough::About;
use crate::templates::workshop::{EditorPage, Proposal, StartPage};

/// Drafts and published puzzles together.
const MOST_WORKS: usize = 200;

type InHall<G> = State<Arc<Hall<G>>>;

async fn start_page<G: Editor>(visit: &Visit, form: &Fields, error: Option<&str>) -> Answer {
    let mut works = match visit.known_player().await {
        Some(player) => visit.or_default(visit.site.store.works_of(player).await),
        None => Vec::new(),
    };
    works.retain(|work| work.game == G::SLUG);
    let order = read_order::<G>(form, &visit.prefs);
    let start = StartPage {
        works: &works,
        copy: visit.query.get("copy"),
        pasted: form.get("puzzle"),
        order,
        error,
    };
    Ok(page(start.render::<G>(&visit.chrome())))
}

pub async fn start<G: Editor>(visit: Visit) -> Answer {
    start_page::<G>(&visit, &Fields::default(), None).await
}

pub async fn create<G: Editor>(State(hall): InHall<G>, visit: Visit, form: Fields) -> Answer {
    match begin(&hall, &visit, &form).await {
        Ok(id) => Ok(visit.redirect(&format!("/{}/make/{id}?said=1#main", G::SLUG))),
        Err(problem) => {
            let page = start_page::<G>(&visit, &form, Some(&problem.message)).await?;
            Ok(problem.on_page(page))
        }
    }
}

/// Saves a new draft, and returns its id.
async fn begin<G: Editor>(
    hall: &Arc<Hall<G>>,
    visit: &Visit,
    form: &Fields,
) -> Result<String, Problem> {
    visit.admit(Costly::Checking)?;
    // With the codes under which the same puzzle can be played.
    let (draft, said, codes) = if let Some(text) = form.get("puzzle") {
        let puzzle = read_paste(hall, visit, text).await?;
        (G::draft_of(&puzzle), "Puzzle read.", [G::encode(&puzzle), None])
    } else if let Some(code) = form.get("copy") {
        let original = hall.puzzle(code).await?;
        hall.edition(code).await?;
        if help_taken::is_withheld(hall, visit, &original.puzzle).await? {
            return Err(withheld());
        }
        let codes = [G::encode(&original.puzzle), Some(code.to_owned())];
        (G::draft_of(&original.puzzle), "This is your own copy.", codes)
    } else if form.get("action") == Some("generate") {
        let order = read_order::<G>(form, &visit.prefs);
        if let Some(error) = order.error {
            return Err(Problem::unreadable(error.message));
        }
        let generated = hall.puzzle(&unlimited::fresh(hall, visit, &order.order).await?).await?;
        (G::draft_of(&generated.puzzle), "Generated.", [None, None])
    } else {
        (G::blank(), "A blank draft.", [None, None])
    };
    let stored = Workpiece::<G>::new(draft, said).map_err(Problem::unreadable)?.to_stored();
    let id = save_new::<G>(visit, &stored).await?;
    for code in codes {
        count_as_help(hall, visit, code).await?;
    }
    Ok(id)
}

async fn save_new<G: Editor>(visit: &Visit, draft: &str) -> Result<String, Problem> {
    let store = &visit.site.store;
    // Twice, in case the session's player has just been deleted.
    for _ in 0..2 {
        let player = visit.player_or_new().await?;
        if store.works_of(player).await?.len() >= MOST_WORKS {
            let error =
                format!("You have {MOST_WORKS} puzzles, which is the limit. Delete one first.");
            return Err(Problem::unreadable(error));
        }
        match store.new_work(player, G::SLUG, draft, visit.site.now()).await? {
            Some(id) => return Ok(id),
            None => visit.forget_player(),
        }
    }
    Err(Problem::busy())
}

fn withheld() -> Problem {
    help_taken::withheld("the editor opens it")
}

async fn read_paste<G: Editor>(
    hall: &Hall<G>,
    visit: &Visit,
    text: &str,
) -> Result<G::Puzzle, Problem> {
    let text = text.to_owned();
    let read = visit.site.workers.run(Lane::Playing, move || input::read::<G>(&text));
    let puzzle = read.await?.map_err(Problem::unreadable)?;
    if help_taken::is_withheld(hall, visit, &puzzle).await? { Err(withheld()) } else { Ok(puzzle) }
}

/// The editor gives a puzzle's answer away.
async fn count_as_help<G: Editor>(
    hall: &Hall<G>,
    visit: &Visit,
    code: Option<String>,
) -> Result<(), Problem> {
    match code {
        Some(code) => help_taken::amend_at(hall, visit, &code, help_taken::mark_spoiled).await,
        None => Ok(()),
    }
}

/// A work of the visitor's own, opened.
pub struct Bench<G: Editor> {
    pub work: Work,
    pub path: String,
    version: i64,
    piece: Workpiece<G>,
}

impl<G: Editor> Bench<G> {
    pub async fn open(visit: &Visit, id: &str) -> Result<Self, Problem> {
        let work = owner::own_work(visit, id).await?;
        let (version, text) = visit.site.store.draft(&work).await?;
        let piece =
            Workpiece::from_stored(&text).filter(|_| work.game == G::SLUG).ok_or_else(|| {
                Problem::not_found(format!("This draft cannot be read as a puzzle of {}.", G::NAME))
                    .then("See your puzzles", "/me#puzzles")
            })?;
        Ok(Self { path: format!("/{}/make/{id}", G::SLUG), work, version, piece })
    }

    fn about(&self) -> About<'_> {
        About { heading: "Your draft", tab: "/make", path: &self.path, query: "" }
    }

    /// The draft as a checked puzzle, or what is malformed.
    pub async fn check(
        &self,
        hall: &Hall<G>,
        visit: &Visit,
    ) -> Result<Result<Arc<Prepared<G>>, String>, Problem> {
        match G::finish(self.piece.draft()) {
            Ok(puzzle) if help_taken::is_withheld(hall, visit, &puzzle).await? => {
                Ok(Err(withheld().message))
            }
            Ok(puzzle) => hall.check(visit, puzzle).await.map(Ok),
            Err(flaw) => Ok(Err(flaw)),
        }
    }

    async fn checked(&self, hall: &Hall<G>, visit: &Visit) -> Result<Arc<Prepared<G>>, Problem> {
        let malformed = |flaw| Problem::unreadable(flaw).then("Back to the editor", &self.path);
        self.check(hall, visit).await?.map_err(malformed)
    }

    /// With `refusal`, a form that was refused and the reason.
    pub async fn page(
        &self,
        hall: &Hall<G>,
        visit: &Visit,
        refusal: Option<(&Fields, &str)>,
    ) -> Answer {
        let checked = self.check(hall, visit).await?;
        let proposal = match &checked {
            Ok(prepared) if G::REPAIRS && visit.query.get("unique").is_some() => {
                repair(visit, prepared.clone())
                    .await?
                    .map_or(Proposal::NoneFound, |(_, said)| Proposal::Found(said))
            }
            _ => Proposal::NotAsked,
        };
        let spoiler = match &checked {
            Ok(prepared) => answers::draw_spoiler(visit, &self.about(), prepared, None).await?,
            Err(_) => None,
        };
        let (nothing, revision) = (Fields::default(), self.version as u32);
        let desk = Desk {
            draft: self.piece.draft(),
            prepared: checked.as_deref().ok(),
            settings: &visit.prefs.settings,
            path: &self.path,
            revision,
            refused: refusal.map_or(&nothing, |(form, _)| form),
        };
        let is_fresh = number(&visit.query, "said")? == Some(revision);
        let editor = EditorPage {
            desk,
            work: &self.work,
            flaw: checked.as_ref().err().map(String::as_str),
            said: is_fresh.then_some(&self.piece.said).map(String::as_str),
            error: refusal.map(|(_, error)| error),
            exports: checked
                .as_ref()
                .map(|prepared| exports::<G>(&prepared.puzzle))
                .unwrap_or_default(),
            proposal,
            spoiler,
            token: &visit.form_token().await,
            has_gallery: visit.site.has_gallery,
        };
        let status =
            if refusal.is_some() { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::OK };
        Ok(page_with(status, editor.render(&visit.chrome())))
    }
}

fn exports<G: Editor>(puzzle: &G::Puzzle) -> Vec<Export> {
    let mut exports = G::exports(puzzle);
    exports.push(Export { name: "JSON", text: G::to_json(puzzle).to_string() });
    exports
}

/// The draft that "Make it unique" proposes, and the change in words.
async fn repair<G: Editor>(
    visit: &Visit,
    prepared: Arc<Prepared<G>>,
) -> Result<Option<(G::Draft, String)>, Problem> {
    visit.admit(Costly::Checking)?;
    let search = move || G::repair(&prepared.puzzle, &prepared.study);
    let found = visit.site.workers.run(Lane::Studying, search).await?;
    Ok(found.map(|repair| (G::draft_of(&repair.puzzle), repair.said)))
}

pub async fn show<G: Editor>(
    State(hall): InHall<G>,
    Path(id): Path<String>,
    visit: Visit,
) -> Answer {
    Bench::open(&visit, &id).await?.page(&hall, &visit, None).await
}

pub async fn edit<G: Editor>(
    State(hall): InHall<G>,
    Path(id): Path<String>,
    visit: Visit,
    form: Fields,
) -> Answer {
    const STALE: &str = "That came from an older page of this draft, so it changed nothing.";
    let mut bench = Bench::<G>::open(&visit, &id).await?;
    if number(&form, "rev")?.is_some_and(|seen| i64::from(seen) != bench.version) {
        return bench.page(&hall, &visit, Some((&form, STALE))).await;
    }
    let done = |said: &str| Edited { said: said.to_owned(), focus: "verdict".to_owned() };
    let change = match (form.get("action"), form.get("puzzle")) {
        (Some("undo"), _) => {
            bench.piece.undo();
            Ok((None, "undo".to_owned()))
        }
        (Some("redo"), _) => {
            bench.piece.redo();
            Ok((None, "redo".to_owned()))
        }
        (Some("unique"), _) => {
            return Ok(visit.redirect(&format!("{}?unique#proposal", bench.path)));
        }
        (Some("try"), _) => return play_test(&hall, &visit, &bench).await,
        (action, pasted) => {
            let edited = if action == Some("repair") {
                let repaired = repair(&visit, bench.checked(&hall, &visit).await?).await?;
                let repaired = repaired.ok_or_else(|| "There is no change to make.".to_owned());
                repaired.map(|(draft, _)| (draft, done("Changed.")))
            } else if let Some(text) = pasted {
                match read_paste(&hall, &visit, text).await {
                    Ok(puzzle) => {
                        count_as_help(&hall, &visit, G::encode(&puzzle)).await?;
                        Ok((G::draft_of(&puzzle), done("Puzzle read.")))
                    }
                    Err(problem) => Err(problem.message),
                }
            } else {
                let (mut draft, form) = (bench.piece.draft().clone(), form.clone());
                let edit = move || {
                    G::edit(&mut draft, &form, &mut Rng::from_text(&random_id()))
                        .map(|edited| (draft, edited))
                };
                visit.site.workers.run(Lane::Playing, edit).await?
            };
            edited.map(|(draft, Edited { said, focus })| (Some((draft, said)), focus))
        }
    };
    let changed = change.and_then(|(change, focus)| match change {
        Some((draft, said)) => bench.piece.change(draft, said).map(|()| focus),
        None => Ok(focus),
    });
    let focus = match changed {
        Ok(focus) if is_word(&focus) => focus,
        Ok(_) => "verdict".to_owned(),
        Err(error) => return bench.page(&hall, &visit, Some((&form, &error))).await,
    };
    visit.renew().await;
    let (stored, now) = (bench.piece.to_stored(), visit.site.now());
    if !visit.site.store.save_draft(&bench.work, bench.version, &stored, now).await? {
        return Bench::open(&visit, &id).await?.page(&hall, &visit, Some((&form, STALE))).await;
    }
    Ok(visit.redirect(&format!("{}?said={}#{focus}", bench.path, bench.version + 1)))
}

/// A puzzle with its author's own words has no code, so it is stored to be tried.
async fn play_test<G: Editor>(hall: &Hall<G>, visit: &Visit, bench: &Bench<G>) -> Answer {
    let puzzle = &bench.checked(hall, visit).await?.puzzle;
    let code = match G::encode(puzzle) {
        Some(code) => {
            let mark = |attempt: &mut Attempt| {
                // A solve that is on record stays one.
                let is_open = !attempt.is_finished();
                attempt.is_play_test |= is_open;
                attempt.help.saw_spoiler |= is_open;
                is_open
            };
            help_taken::amend_at(hall, visit, &code, mark).await?;
            code
        }
        None => {
            visit.site.store.edition_for(&bench.work, &G::to_json(puzzle).to_string(), true).await?
        }
    };
    Ok(visit.redirect(&code::path(G::SLUG, &code)))
}

pub async fn answer<G: Editor>(
    State(hall): InHall<G>,
    Path(id): Path<String>,
    visit: Visit,
) -> Answer {
    let bench = Bench::<G>::open(&visit, &id).await?;
    let prepared = bench.checked(&hall, &visit).await?;
    count_as_help(&hall, &visit, G::encode(&prepared.puzzle)).await?;
    answers::answer_page(&visit, &bench.about(), &prepared).await
}

pub async fn spoiler<G: Editor>(
    State(hall): InHall<G>,
    Path(id): Path<String>,
    visit: Visit,
) -> Answer {
    let bench = Bench::<G>::open(&visit, &id).await?;
    let prepared = bench.checked(&hall, &visit).await?;
    count_as_help(&hall, &visit, G::encode(&prepared.puzzle)).await?;
    answers::spoiler_page(&visit, &bench.about(), &prepared).await
}

pub async fn export<G: Editor>(
    State(hall): InHall<G>,
    Path(id): Path<String>,
    visit: Visit,
) -> Answer {
    let prepared = Bench::<G>::open(&visit, &id).await?.checked(&hall, &visit).await?;
    let nth = number(&visit.query, "as")?.unwrap_or(0) as usize;
    let export = exports::<G>(&prepared.puzzle).into_iter().nth(nth);
    let Export { name, text } =
        export.ok_or_else(|| Problem::not_found("This puzzle has no such form."))?;
    // The file's name holds nothing of the author's.
    let ending = if name == "JSON" { "json" } else { "txt" };
    Ok(download(&format!("pawzles-{}.{ending}", G::SLUG), text + "\n"))
}
