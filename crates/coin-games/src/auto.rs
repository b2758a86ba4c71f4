//! Choosing a solver.

use crate::hash::{FastMap, FastSet};
use crate::retrograde::Table;
use crate::{Coins, Options, Question, Rule, Variant};

/// Up to here a table takes about a millisecond, and there is nothing to gain.
const ALWAYS_A_TABLE: usize = 22;
/// How many positions `retrograde` decides while `split` expands one.
const TABLE_ADVANTAGE: f64 = 4096.0;
/// The most keys that `split` is given when no table fits. It expands a small share of them.
const MOST_KEYS: f64 = 1e9;
/// Up to here, the different things that can be left of a component are counted one by one.
const LARGEST_COUNTED: usize = 10;

impl Variant {
    /// The variant that really runs. For `auto`, that is `split` if the position is already in small
    /// pieces, else `retrograde`. If neither would do, it is `retrograde`, which refuses at once and
    /// says how much memory it needs.
    #[doc(hidden)]
    pub fn resolve(self, question: &Question, options: &Options) -> Self {
        if self != Self::Auto {
            return self;
        }
        let coins = question.position.len();
        let fits = Table::bytes_for(question.board, question.position) <= options.memory_limit;
        let on_board = question.board.check(question.position).is_ok();
        if question.census || !on_board || fits && coins <= ALWAYS_A_TABLE {
            return Self::Retrograde;
        }
        let affordable = if fits {
            (coins as f64).exp2() / TABLE_ADVANTAGE
        } else {
            MOST_KEYS.min(options.memory_limit as f64 / 16.0)
        };
        if most_keys(question) <= affordable { Self::Split } else { Self::Retrograde }
    }
}

/// A rough bound on the keys that `split` can meet.
fn most_keys(question: &Question) -> f64 {
    let board = question.board;
    let mut copies = FastMap::default();
    for component in board.components(question.position) {
        copies.entry(board.shape(component)).or_insert((component, 0)).1 += 1;
    }
    let keys = copies.into_values().map(|(component, copies)| {
        let remnants = remnants(question, component);
        match question.rule {
            Rule::LastWins => remnants,
            // Copies of one shape are interchangeable, so count multisets of their remnants.
            Rule::LastLoses => {
                (0..copies).map(f64::from).map(|i| (remnants + i) / (i + 1.0)).product()
            }
        }
    });
    if question.rule == Rule::LastWins { keys.sum() } else { keys.product() }
}

/// A bound on the different things that can be left of a component.
fn remnants(question: &Question, component: Coins) -> f64 {
    let (board, coins) = (question.board, component.len() as f64);
    if board.is_legal(component, component) {
        // What is left of a line is lines. Each is solved alone, or else with the others, as one of
        // the partitions that Hardy and Ramanujan's formula bounds.
        let partitions = (std::f64::consts::PI * (2.0 * coins / 3.0).sqrt()).exp() / coins.sqrt();
        if question.rule == Rule::LastWins {
            return coins * coins;
        } else if component.len() > LARGEST_COUNTED {
            return partitions;
        }
    }
    if component.len() > LARGEST_COUNTED {
        return coins.exp2();
    }
    component.subsets().map(|left| board.shape_key(left)).collect::<FastSet<_>>().len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::board;
    use crate::{NoMeter, solve};

    #[test]
    fn picks_split_only_for_positions_in_pieces() {
        let (board, options) = (board("square:8"), Options::default());
        let blocks = "oo.oo.oo/oo.oo.oo/......../oo.oo.oo/oo.oo.oo/......../oo.oo.oo/oo.oo.oo";
        for rule in Rule::ALL {
            let question = Question::new(&board, board.parse_position(blocks).unwrap(), rule);
            assert_eq!(Variant::Auto.resolve(&question, &options), Variant::Split);
            assert!(solve(Variant::Split, &question, &options, &mut NoMeter).is_ok());
            let census = Question { census: true, ..question };
            assert_eq!(Variant::Auto.resolve(&census, &options), Variant::Retrograde);
            for coins in [10, 28, 36, 64] {
                let solid = Question::new(&board, Coins::first(coins), rule);
                assert_eq!(Variant::Auto.resolve(&solid, &options), Variant::Retrograde);
            }
        }
    }
}
