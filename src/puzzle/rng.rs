//! Seeded randomness that never changes: ChaCha8, with sampling of our own, because `rand` is
//! free to change its ranges and shuffles in any release.

use rand::rngs::ChaCha8Rng;
use rand::{Rng as _, SeedableRng};
use sha2::{Digest, Sha256};

pub struct Rng(ChaCha8Rng);

impl Rng {
    pub fn from_text(seed: &str) -> Self {
        Self(ChaCha8Rng::from_seed(Sha256::digest(seed).into()))
    }

    /// A number in `0..bound`. Its bias, at most `bound` in 2³², is of no matter to a puzzle.
    pub fn below(&mut self, bound: usize) -> usize {
        debug_assert!(bound > 0 && u32::try_from(bound).is_ok());
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn chance(&mut self, times: usize, out_of: usize) -> bool {
        self.below(out_of) < times
    }

    /// # Panics
    /// If there is nothing to pick from.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// An index, with odds in proportion to its weight; `None` if all weights are 0.
    pub fn weighted(&mut self, weights: &[usize]) -> Option<usize> {
        let total: usize = weights.iter().sum();
        let mut left = self.below(total.max(1));
        weights.iter().position(|&weight| {
            let hit = left < weight;
            left = left.saturating_sub(weight);
            hit
        })
    }
}

/// Tells things apart, and is the same in every release.
pub fn short_hash(bytes: impl AsRef<[u8]>) -> u32 {
    Sha256::digest(bytes)[..4].iter().fold(0, |number, &byte| number << 8 | u32::from(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_the_same_numbers_for_ever() {
        let mut rng = Rng::from_text("pawzles");
        let mut items = [0, 1, 2, 3, 4, 5];
        let numbers = [rng.below(1000), rng.below(1000), rng.below(1000)];
        rng.shuffle(&mut items);
        assert_eq!((numbers, items), ([99, 714, 901], [3, 2, 5, 0, 4, 1]));
    }

    #[test]
    fn a_weight_of_zero_is_never_drawn() {
        let mut rng = Rng::from_text("weights");
        assert_eq!(rng.weighted(&[0, 0]), None);
        let mut drawn = [0; 4];
        for _ in 0..400 {
            drawn[rng.weighted(&[0, 3, 0, 1]).unwrap()] += 1;
        }
        assert_eq!((drawn[0], drawn[2]), (0, 0));
        assert!(drawn[1] > 2 * drawn[3] && drawn[3] > 50, "{drawn:?}");
    }
}
