//! The last technique: suppose a way, follow the edges, and meet a contradiction.

use super::{Clash, Deducer, Fact, LogEntry, Rule};
use crate::games::network::model::tile::{Sides, Ways};
use crate::puzzle::budget::Budget;

/// A trial that failed, as it was followed.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The place in the main log of the step that it proves.
    pub proves: usize,
    pub steps: Vec<LogEntry>,
    pub clash: Clash,
}

/// A trial that leaves its tile unsettled is worth less: about this many steps for each way left.
const PENALTY: usize = 8;

impl Deducer<'_> {
    /// Rules out the one way whose failure is quickest to see.
    pub(super) fn trial(&mut self) {
        let mut best: Option<(usize, Sides, Trial)> = None;
        let mut least = usize::MAX;
        for tile in 0..self.nodes.len() {
            let ways = self.ways(tile);
            for way in ways.iter().filter(|_| ways.are_several()) {
                if self.budget.is_spent() {
                    break;
                }
                let penalty = PENALTY * (ways.len() - 2);
                let Self { log: steps, clash, .. } =
                    self.suppose(tile, way, least.saturating_sub(penalty));
                // Copying the board costs about one step for every 16 tiles.
                let cost = (steps.len() + self.nodes.len() / 16) as u64;
                self.budget.spend(cost);
                self.steps_taken += cost;
                if let Some(clash) = clash.filter(|_| steps.len() + penalty < least) {
                    least = steps.len() + penalty;
                    best = Some((tile, way, Trial { proves: self.log.len(), steps, clash }));
                }
            }
        }
        if let Some((tile, way, trial)) = best {
            self.trials.push(trial);
            self.rule_out(Rule::Trial, tile, way);
        }
    }

    /// Follows settled neighbours and sure edges on a copy, for about `most` steps.
    fn suppose(&self, tile: usize, way: Sides, most: usize) -> Self {
        let mut copy = Self {
            nodes: self.nodes.clone(),
            newly_settled: Vec::new(),
            narrowed: Vec::new(),
            budget: Budget::new(0),
            log: vec![LogEntry { rule: Rule::Trial, tile, fact: Fact::Supposed(way) }],
            trials: Vec::new(),
            ..*self
        };
        copy.narrow(tile, Ways::only(way));
        while copy.log.len() < most && copy.advance(Rule::SureEdge) {}
        copy
    }
}
