//! Which slabs of the table are stored.
//!
//! The top coins number the slabs. If the position's symmetries map those coins to themselves, they
//! also map whole slabs to slabs, and one slab of each class is enough.

use std::cmp::Reverse;

use super::layout::Layout;
use crate::hash::FastSet;
use crate::search::symmetry::images_of;
use crate::{Board, Coins};

/// A smaller slab is not worth handing to another thread.
const MIN_SLAB_COINS: usize = 20;
/// A slab of 8 MiB still finds its own earlier blocks in the last-level cache.
const MAX_SLAB_COINS: usize = 26;
/// With 2^7 slabs, most waves have work for many threads.
const PARALLEL_COINS: usize = 7;

/// Symmetry is used once a whole table would pass 1 GiB.
const LEAST_SYMMETRIC_COINS: usize = 34;
/// With this many top coins few slabs are their own images, and a slab of 36 coins fits the
/// second-level cache while it is permuted.
const SYMMETRIC_TOP_COINS: usize = 16;

/// The cell to which one symmetry sends each cell.
pub(crate) type CellMap = [u8; Board::MAX_CELLS];

/// How a position's table is cut into slabs.
pub(crate) struct Division {
    /// Those that are used, the identity first.
    pub symmetries: Vec<CellMap>,
    /// The coins that must number the slabs. Without a symmetry, any may.
    pub top: Coins,
    /// The coins within a slab.
    pub slab_coins: usize,
}

impl Division {
    pub(crate) fn new(board: &Board, position: Coins) -> Self {
        match position.len() < LEAST_SYMMETRIC_COINS {
            true => Self::plain(position.len()),
            false => Self::symmetric(board, position, SYMMETRIC_TOP_COINS),
        }
    }

    pub(crate) fn plain(coins: usize) -> Self {
        let slab_coins = coins.saturating_sub(PARALLEL_COINS).clamp(MIN_SLAB_COINS, MAX_SLAB_COINS);
        Self { symmetries: vec![identity()], top: Coins::NONE, slab_coins: slab_coins.min(coins) }
    }

    /// The top coins are whole orbits. Long ones leave the fewest slabs. Among those, coins that
    /// seldom share a move leave the fewest images to make.
    pub(crate) fn symmetric(board: &Board, position: Coins, most_top_coins: usize) -> Self {
        let symmetries = symmetries_of(board, position);
        if symmetries.len() == 1 {
            return Self::plain(position.len());
        }
        let (moves, mut top) = (board.moves(position), Coins::NONE);
        let orbit = |cell| Coins::from_iter(symmetries.iter().map(|it| image(it, Coins::at(cell))));
        loop {
            let orbits = (position - top).cells().map(orbit);
            let fitting = orbits.filter(|&orbit| (top | orbit).len() <= most_top_coins);
            let rank = |&orbit: &Coins| (Reverse(orbit.len()), top_parts(&moves, top | orbit));
            let Some(best) = fitting.min_by_key(rank) else { break };
            top |= best;
        }
        Self { symmetries, top, slab_coins: position.len() - top.len() }
    }

    /// How many slabs are stored for a position of this many coins. By Burnside's lemma, that is
    /// the mean number that a symmetry leaves in place.
    pub(crate) fn stored_slabs(&self, coins: usize) -> u64 {
        if self.top.is_empty() {
            return 1 << (coins - self.slab_coins);
        }
        let fixed = |map| self.top.subsets().filter(|&slab| image(map, slab) == slab).count();
        (self.symmetries.iter().map(fixed).sum::<usize>() / self.symmetries.len()) as u64
    }
}

/// How many different sets of the `top` coins a move can take.
pub(crate) fn top_parts(moves: &[Coins], top: Coins) -> usize {
    FastSet::from_iter(moves.iter().map(|&taken| taken & top)).len()
}

fn identity() -> CellMap {
    std::array::from_fn(|cell| cell as u8)
}

fn image(map: &CellMap, coins: Coins) -> Coins {
    coins.cells().map(|cell| Coins::at(map[cell].into())).collect()
}

/// The board's symmetries that map the position to itself, each in a different way.
fn symmetries_of(board: &Board, position: Coins) -> Vec<CellMap> {
    let mut maps = vec![identity(); images_of(board, 0).len()];
    for cell in position.cells() {
        maps.iter_mut().zip(images_of(board, cell)).for_each(|(map, to)| map[cell] = to as u8);
    }
    let mut seen = FastSet::default();
    maps.retain(|map| image(map, position) == position && seen.insert(*map));
    maps
}

/// Where one slab's bits are kept.
#[derive(Clone, Copy)]
pub(crate) struct Home {
    /// The place in the table of the slab that is stored for its class.
    pub place: usize,
    /// The symmetry that takes it to that slab. Zero, if it is that slab.
    pub symmetry: usize,
}

/// A slab that is stored.
#[derive(Clone, Copy)]
pub(crate) struct StoredSlab {
    pub number: usize,
    /// How many slabs it stands for, itself included.
    pub class_size: u64,
}

pub(crate) struct Slabs {
    /// For each symmetry, the layout that gives the index of a subset's image.
    pub layouts: Vec<Layout>,
    /// By the number of a slab.
    pub homes: Vec<Home>,
    /// In the order of the table.
    pub stored: Vec<StoredSlab>,
}

impl Slabs {
    /// The least number of each class is the one that is stored.
    pub(crate) fn new(division: &Division, layout: Layout, position: Coins) -> Self {
        let layouts = Vec::from_iter(division.symmetries.iter().map(|map| layout.after(map)));
        let number_in = |layout: &Layout, top| (layout.index(top) >> division.slab_coins) as usize;
        let is_top = |&cell: &usize| number_in(&layout, Coins::at(cell)) != 0;
        let top = Coins::from_iter(position.cells().filter(is_top).map(Coins::at));
        let mut slabs = Vec::from_iter(top.subsets());
        slabs.sort_unstable_by_key(|&slab| number_in(&layout, slab));

        let (mut homes, mut stored) = (Vec::<Home>::with_capacity(slabs.len()), Vec::new());
        for (number, slab) in slabs.into_iter().enumerate() {
            let images = layouts.iter().map(|layout| number_in(layout, slab));
            let (least, symmetry) = images.zip(0..).min().expect("the identity is a symmetry");
            let place = if least == number { stored.len() } else { homes[least].place };
            if least == number {
                stored.push(StoredSlab { number, class_size: 0 });
            }
            stored[place].class_size += 1;
            homes.push(Home { place, symmetry });
        }
        Self { layouts, homes, stored }
    }
}
