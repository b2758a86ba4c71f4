//! Finds one of many solutions that have a given number of items.
//!
//! Swaps bring a random subset of that size close to the target. Each member may then be traded
//! for one of the free weights nearest to it. Trades keep the count and change the sum only a
//! little, so their combinations crowd round the target, and they are searched exactly. A failure
//! proves nothing.

use std::collections::BTreeSet;

use super::differencing;
use super::join::Core;
use super::search::Search;
use crate::Meter;
use crate::positive::Positive;

pub(super) const NAME: &str = "neighbours";

/// Each member is offered a swap this many times.
const PASSES: usize = 3;

/// The weights outside the subset, with their positions.
struct Free(BTreeSet<(u128, usize)>);

impl Free {
    /// Removes the weight nearest to `wanted`, other than `wanted` itself if it must differ.
    fn take_nearest(&mut self, wanted: u128, must_differ: bool) -> Option<usize> {
        let below = self.0.range(..(wanted, 0)).next_back();
        let above = self.0.range((wanted + u128::from(must_differ), 0)..).next();
        let nearest = *below.into_iter().chain(above).min_by_key(|free| free.0.abs_diff(wanted))?;
        self.0.remove(&nearest);
        Some(nearest.1)
    }
}

pub(super) fn find<M: Meter>(
    weights: &[u128],
    target: u128,
    count: usize,
    core: Core,
    search: &mut Search<M>,
) -> Option<Vec<usize>> {
    let mut members: Vec<usize> = (0..weights.len()).collect();
    search.rng.shuffle(&mut members);
    let mut free = Free(members.drain(count..).map(|free| (weights[free], free)).collect());
    let mut lacking = target as i128 - members.iter().map(|&it| weights[it] as i128).sum::<i128>();
    for pass in 0..PASSES {
        for (done, member) in members.iter_mut().enumerate() {
            search.meter.tick();
            // At first the members share the correction, so that they do not pile up at one end.
            let sharers = if pass == 0 { (count - done).div_ceil(2) } else { 1 };
            let old = weights[*member];
            free.0.insert((old, *member));
            *member =
                free.take_nearest(old.saturating_add_signed(lacking / sharers as i128), false)?;
            lacking -= weights[*member] as i128 - old as i128;
        }
    }
    if lacking == 0 {
        Some(members)
    } else if count > core.bits as usize {
        trade_in_pairs(weights, members, free, lacking, core, search)
    } else {
        trade_in_groups(weights, &members, free, target, core, search)
    }
}

/// With many members, one trade each is plenty: which to make is a subset sum of differences.
fn trade_in_pairs<M: Meter>(
    weights: &[u128],
    mut members: Vec<usize>,
    mut free: Free,
    lacking: i128,
    core: Core,
    search: &mut Search<M>,
) -> Option<Vec<usize>> {
    let partners: Vec<usize> =
        members.iter().map(|&it| free.take_nearest(weights[it], true).unwrap_or(it)).collect();
    let gain =
        |(&member, &partner): (&usize, &usize)| weights[partner] as i128 - weights[member] as i128;
    let gains: Vec<i128> = members.iter().zip(&partners).map(gain).collect();
    let trades = Positive::new(&gains, lacking)?;
    for trade in trades.lift(differencing::find(&trades.weights, trades.target, core, search)?) {
        members[trade] = partners[trade];
    }
    Some(members)
}

/// With few members, each gets as many alternatives as the core has room for.
fn trade_in_groups<M: Meter>(
    weights: &[u128],
    members: &[usize],
    mut free: Free,
    target: u128,
    core: Core,
    search: &mut Search<M>,
) -> Option<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = members.iter().map(|&member| vec![member]).collect();
    // An odd group out would leave one half of the join with most of the work.
    let grown = if groups.len() > 1 { groups.len() & !1 } else { 1 };
    let mut bits = 0.0;
    for turn in (0..grown).cycle() {
        let group = &mut groups[turn];
        bits += ((group.len() + 1) as f64 / group.len() as f64).log2();
        let is_full = bits > f64::from(core.bits);
        let Some(next) = free.take_nearest(weights[group[0]], true).filter(|_| !is_full) else {
            break;
        };
        group.push(next);
    }
    let choices: Vec<Vec<u128>> =
        groups.iter().map(|group| group.iter().map(|&it| weights[it]).collect()).collect();
    let chosen = Core::solve(&choices, target, search)?;
    Some(groups.iter().zip(chosen).map(|(group, choice)| group[choice]).collect())
}
