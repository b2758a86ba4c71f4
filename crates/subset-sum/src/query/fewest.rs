//! The fewest items that make the target.
//!
//! Every count below that of a known solution is tried, from the least that could reach the
//! target. Where that would take longer, a row holds the fewest items for each sum instead, in
//! O(nT) time and O(T) space.

use std::ops::Range;

use fearless_simd::dispatch;

use super::{Solved, Solver};
use crate::auto::gcd_of;
use crate::cost::Cost;
use crate::positive::Positive;
use crate::{Answer, Error, Instance, Meter, Variant};

const NAME: &str = "fewest-row";

/// A named variant cannot give a count up, so it tries none where the row is this cheap.
const CHEAP_STEPS: f64 = 1e8;
/// `auto` gives up a count that would cost more than the row, so it tries all the sooner.
const CHEAP_STEPS_FOR_AUTO: f64 = 1e6;
/// For a sum and an item, with the halving that finds the subset.
const STEPS_PER_CELL: f64 = 0.5;
/// Stands for a sum that cannot be made. It has room to drift by one an item, and to be doubled.
const UNREACHED: i32 = i32::MAX / 4;

/// The goals that take the fewest items, now with that count, and the method behind the first.
pub(super) fn find(
    goals: Vec<Solved>,
    method: &'static str,
    solver: &mut Solver,
) -> Result<(Vec<Solved>, &'static str), Error> {
    let mut shortest = Vec::new();
    for (goal, known) in goals {
        let answer = shorten(&goal, known.len(), solver)?;
        let method = answer.indices.as_ref().map_or(method, |_| answer.method);
        let subset = answer.indices.unwrap_or(known);
        shortest.push(((goal.with_count(subset.len()), subset), method));
    }
    shortest.sort_by_key(|((_, subset), _)| subset.len());
    let (fewest, method) = (shortest[0].0.1.len(), shortest[0].1);
    let goals = shortest.into_iter().map(|(goal, _)| goal);
    Ok((goals.filter(|(_, subset)| subset.len() == fewest).collect(), method))
}

/// A shortest subset, or none if it cannot have fewer than `known` items.
fn shorten(goal: &Instance, known: usize, solver: &mut Solver) -> Result<Answer, Error> {
    let row = Row::new(goal).filter(|row| row.cost().is_feasible(solver.options));
    let row_steps = row.as_ref().map_or(f64::INFINITY, |row| row.cost().steps);
    let start = solver.steps();
    for count in least_count(goal)..known {
        let steps_left = row_steps - (solver.steps() - start);
        let tried = match solver.variant {
            Variant::Auto if row.is_some() => (steps_left > CHEAP_STEPS_FOR_AUTO)
                .then(|| solver.solve_within(goal, count, steps_left)),
            _ => (steps_left > CHEAP_STEPS).then(|| solver.solve(&goal.clone().with_count(count))),
        };
        match (tried, &row) {
            (None | Some(Err(_)), Some(row)) => return Ok(row.solve(solver)),
            (Some(Ok(Answer { indices: None, .. })), _) | (None, None) => {}
            (Some(outcome), _) => return outcome,
        }
    }
    Ok(Answer::new(None, Answer::BOUNDS))
}

/// How many of the largest items it takes to get as far as the target.
fn least_count(goal: &Instance) -> usize {
    let target = goal.twice_target() / 2;
    let mut towards: Vec<i128> = goal.items().iter().map(|item| item * target.signum()).collect();
    towards.sort_unstable_by(|a, b| b.cmp(a));
    let mut sum = 0;
    let needed = towards.iter().take_while(|&item| {
        let is_short = sum < target.abs();
        sum += item;
        is_short
    });
    needed.count().max(usize::from(goal.is_non_empty()))
}

/// The instance in positive weights, each with what picking it does to the number of items.
struct Row {
    positive: Positive,
    changes: Vec<i32>,
}

impl Row {
    /// `None` where the empty subset would win but is ruled out.
    fn new(goal: &Instance) -> Option<Self> {
        let target = goal.target().filter(|&target| target != 0)?;
        let mut positive = Positive::new(goal.items(), target)?;
        let divisor = gcd_of(positive.weights.iter().copied());
        positive.weights.iter_mut().for_each(|weight| *weight /= divisor);
        positive.target /= divisor;
        let signs = goal.items().iter().map(|item| item.signum() as i32);
        let changes: Vec<i32> = signs.filter(|&sign| sign != 0).collect();
        (changes.len() < UNREACHED as usize / 4).then_some(Self { positive, changes })
    }

    fn cost(&self) -> Cost {
        let sums = self.positive.target as f64 + 1.0;
        let bytes = 3.0 * size_of::<i32>() as f64 * sums;
        Cost { steps: STEPS_PER_CELL * sums * self.changes.len() as f64, bytes }
    }

    fn solve(&self, solver: &mut Solver) -> Answer {
        let mut picked = Vec::new();
        self.pick(0..self.changes.len(), self.positive.target as usize, &mut picked, solver);
        Answer::new(Some(self.positive.lift(picked)), NAME)
    }

    /// Finds each half's share of `target`, which these weights can make, and then its weights.
    fn pick(
        &self,
        within: Range<usize>,
        target: usize,
        picked: &mut Vec<usize>,
        solver: &mut Solver,
    ) {
        if target == 0 {
            return;
        }
        if within.len() == 1 {
            return picked.push(within.start);
        }
        let middle = within.start.midpoint(within.end);
        let (front, back) = (within.start..middle, middle..within.end);
        let share = {
            let front = self.least_changes(front.clone(), target, solver);
            let back = self.least_changes(back.clone(), target, solver);
            (0..=target).min_by_key(|&share| front[share] + back[target - share]).unwrap_or(0)
        };
        self.pick(front, share, picked, solver);
        self.pick(back, target - share, picked, solver);
    }

    /// For each sum up to `limit`, the least change with which these weights make it.
    fn least_changes(&self, within: Range<usize>, limit: usize, solver: &mut Solver) -> Vec<i32> {
        let mut row = vec![UNREACHED; limit + 1];
        row[0] = 0;
        let mut next = row.clone();
        for position in within.filter(|&it| self.positive.weights[it] <= limit as u128) {
            let (weight, change) =
                (self.positive.weights[position] as usize, self.changes[position]);
            next[..weight].copy_from_slice(&row[..weight]);
            dispatch!(solver.options.instruction_set.level(), _simd => {
                for ((next, without), with) in next[weight..].iter_mut().zip(&row[weight..]).zip(&row) {
                    *next = (with + change).min(*without);
                }
            });
            solver.counter.add((limit + 1 - weight) as u64);
            std::mem::swap(&mut row, &mut next);
        }
        row
    }
}
