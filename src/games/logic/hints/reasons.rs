//! Deductions in words. Each reason quotes its clue and names the marks that it uses.

use crate::games::logic::model::Puzzle;
use crate::games::logic::model::clue::{Clue, Link};
use crate::games::logic::model::item::{Fact, Item, ItemSet, ORDERED};
use crate::games::logic::solver::deduction::{Finding, Grid, Inference, Trial, Why};
use crate::puzzle::words;

/// Tells steps as they are seen from one grid.
pub struct Explainer<'a> {
    pub puzzle: &'a Puzzle,
    pub grid: Grid,
    /// The grid holds marks that the board does not show.
    pub is_supposing: bool,
}

impl Explainer<'_> {
    pub fn reason(&self, step: &Inference) -> String {
        let puzzle = self.puzzle;
        let follows = match (step.why, step.facts.as_slice()) {
            (Why::Reading { clue }, &[fact]) if self.says_it_outright(clue) => {
                let mark = if fact.together { "a yes" } else { "a cross" };
                format!("{} get {mark}", puzzle.cell_name(fact))
            }
            _ => puzzle.statement(&with_fewest_subjects(&step.facts)),
        };
        format!("{} So {follows}.", self.grounds(step))
    }

    /// A step's reason. Its marks are then known to the steps that follow.
    pub fn taken(&mut self, step: &Inference) -> String {
        let reason = self.reason(step);
        step.facts.iter().for_each(|&fact| self.grid.mark(fact));
        reason
    }

    /// A trial's sentence, and its steps up to the contradiction.
    pub fn trial(mut self, trial: &Trial) -> (String, Vec<String>) {
        let puzzle = self.puzzle;
        let (supposed, result) = (trial.supposed, trial.supposed.opposite());
        let reason = format!(
            "Suppose that {}: these steps then end in a contradiction, so {}.",
            puzzle.clause(supposed),
            puzzle.clause(result)
        );
        self.grid.mark(supposed);
        self.is_supposing = true;
        let mark = if supposed.together { "a yes" } else { "a cross" };
        let mut chain = vec![format!("Suppose {mark} for {}.", puzzle.cell_name(supposed))];
        chain.extend(trial.chain.iter().map(|step| self.taken(step)));
        chain.push(self.contradiction(trial.clash));
        (reason, chain)
    }

    fn contradiction(&self, Finding { why, fact }: Finding) -> String {
        let puzzle = self.puzzle;
        let step = Inference { why, facts: vec![fact] };
        if let Why::LastCell { item, category } = why {
            let (name, who) = (puzzle.category_noun(category), puzzle.subject(item));
            return format!("Now every {name} is crossed out for {who}, and that cannot be.");
        }
        if fact.subject.is_rival_of(fact.object) {
            return format!("{} These cannot all be true.", self.grounds(&step));
        }
        let known = self.plainest(fact.opposite());
        format!("{} But {}, so that cannot be.", self.reason(&step), puzzle.clause(known))
    }

    /// A cross in the line of a yes is better told as that yes.
    fn plainest(&self, fact: Fact) -> Fact {
        let yes = [fact, fact.turned()].into_iter().find_map(|Fact { subject, object, .. }| {
            Some(Fact::yes(subject, self.grid.certain(subject).within(object.category()).first()?))
        });
        yes.filter(|yes| yes.implies(fact)).unwrap_or(fact)
    }

    fn says_it_outright(&self, clue: usize) -> bool {
        match &self.puzzle.clues()[clue] {
            Clue::Same(..) => true,
            Clue::AllDifferent(items) => items.len() == 2,
            _ => false,
        }
    }

    /// The sentences that come before "So".
    fn grounds(&self, step: &Inference) -> String {
        let puzzle = self.puzzle;
        let premises = step.premises(puzzle.size());
        let known = || self.sentence(&puzzle.statement(&premises));
        let one_of =
            |item, options| format!("{} {}", puzzle.subject(item), puzzle.predicate(true, options));
        let own = match step.why {
            Why::Reading { clue } => self.gloss(&puzzle.clues()[clue], &step.facts),
            Why::LastCell { category, .. } => {
                format!("{} Only one {} is left.", known(), puzzle.category_noun(category))
            }
            Why::CarryYes { .. } | Why::CarryNo { .. } => known(),
            Why::Bounds { link, .. } => self.room(link, &premises),
            Why::OtherWay { ruled_out, .. } => {
                let told = self.plainest(ruled_out);
                let way = if told.together { "rules out one way" } else { "leaves only one way" };
                self.sentence(&format!("{}, which {way}", puzzle.clause(told)))
            }
            Why::NeitherOption { outsider, options: [a, b], .. } => {
                let [who, a, b] = [outsider, a, b].map(|item| puzzle.subject(item));
                format!("{} {who} is neither {a} nor {b}.", self.source())
            }
            Why::RollCall { .. } => {
                format!("That names all of the {}. {}", puzzle.people(), known())
            }
            Why::NoPartner { item, other, category, options } => {
                let not = format!("{} {}", puzzle.subject(other), puzzle.predicate(false, options));
                let both = self.sentence(&format!("{}, but {not}", one_of(item, options)));
                format!("{both} They have no {} in common.", puzzle.category_noun(category))
            }
            Why::TwoForTwo { items: [a, b], options, .. } => {
                let both =
                    self.sentence(&format!("{}, and {}", one_of(a, options), one_of(b, options)));
                let differ = if a.is_rival_of(b) { "" } else { " They are not the same." };
                // That a rival of both is neither of them goes without saying.
                let others: ItemSet = (step.facts.iter().map(|fact| fact.subject))
                    .filter(|other| !(other.is_rival_of(a) && other.is_rival_of(b)))
                    .collect();
                let neither = match others.iter().collect::<Vec<Item>>().as_slice() {
                    [] => String::new(),
                    &[other] => format!(", and {} is neither of them", puzzle.subject(other)),
                    many => format!(", and neither is {}", puzzle.subjects(many, "or")),
                };
                format!("{both}{differ} Between them they use up both{neither}.")
            }
        };
        let quote =
            step.why.clue().map(|clue| format!("Clue {} says: “{}”", clue + 1, puzzle.quote(clue)));
        format!("{} {own}", quote.unwrap_or_default()).trim().to_owned()
    }

    fn sentence(&self, clauses: &str) -> String {
        if clauses.is_empty() {
            String::new()
        } else {
            format!("{}.", self.puzzle.opening(clauses))
        }
    }

    /// Why a clue means crosses that it does not spell out.
    fn gloss(&self, clue: &Clue, facts: &[Fact]) -> String {
        let people = self.puzzle.people();
        match *clue {
            Clue::Before(..) | Clue::Offset(..) | Clue::Distance(..) => {
                format!("That takes two different {people}.")
            }
            Clue::Between(..) => format!("That takes three different {people}."),
            Clue::Either(_, [b, c]) if facts == [Fact::no(b, c)] => {
                format!("The two cannot both be true, so they are about different {people}.")
            }
            Clue::Pairs(..) => format!("Each half of it names the same two {people}."),
            _ => String::new(),
        }
    }

    /// Where the other item of an order clue can stand, or that the order itself runs out.
    fn room(&self, link: Link, premises: &[Fact]) -> String {
        let puzzle = self.puzzle;
        let who = puzzle.subject(link.from);
        if premises.is_empty() {
            return match puzzle.scale() {
                Some(_) => format!("There must be room on the scale for {who}."),
                None => format!("There must be room left for {who}."),
            };
        }
        let ranks = self.grid.possible(link.from).within(ORDERED);
        // Halfway through a trial the line may be empty.
        if ranks.is_empty() {
            return self.sentence(&puzzle.statement(premises));
        }
        let causes = self.places_taken(link.from, premises);
        let cause = if causes.is_empty() { causes } else { format!("{causes}, so ") };
        format!("{} {cause}{who} {}.", self.source(), puzzle.predicate(true, ranks))
    }

    /// In a trial the crosses that follow from a yes have no step of their own, so this names the yes.
    fn places_taken(&self, item: Item, premises: &[Fact]) -> String {
        if !self.is_supposing || !self.grid.certain(item).within(ORDERED).is_empty() {
            return String::new();
        }
        let named = premises.iter().flat_map(|fact| [fact.subject, fact.object]);
        let taken = named.collect::<ItemSet>().within(ORDERED).iter().filter_map(|rank| {
            let rival = self.grid.certain(rank).within(item.category()).without(item).first()?;
            Some(self.puzzle.clause(Fact::yes(rival, rank)))
        });
        words::list(taken)
    }

    fn source(&self) -> &'static str {
        if self.is_supposing { "By now" } else { "The grid shows that" }
    }
}

/// The facts as they are or all turned round, whichever takes fewer clauses to tell.
fn with_fewest_subjects(facts: &[Fact]) -> Vec<Fact> {
    let turned: Vec<Fact> = facts.iter().map(|fact| fact.turned()).collect();
    let subjects = |facts: &[Fact]| facts.iter().map(|f| f.subject).collect::<ItemSet>().len();
    if subjects(&turned) < subjects(facts) { turned } else { facts.to_vec() }
}
