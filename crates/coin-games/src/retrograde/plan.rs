//! The moves of a position, sorted by how far they reach in the table.
//!
//! From the lowest bits up, an index picks a position within a *vector*, a vector within a *block*
//! (which stays in the first-level cache), a block within a *slab* (one task) and a slab.

use std::ops::Range;

use super::layout::{BLOCK_COINS, Layout};
use super::slabs::Division;
use crate::{Board, Coins, Rule};

pub(crate) const MAX_VECTOR_BYTES: usize = 64;

/// Puts a move's low coins back: carries each position of a vector that lacks them to the position
/// that has them.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Lift {
    /// The byte that each byte comes from.
    pub sources: [u8; MAX_VECTOR_BYTES],
    /// The positions that have the coins.
    pub mask: [u8; MAX_VECTOR_BYTES],
    /// The shift within a byte.
    pub shift: u32,
}

impl Lift {
    fn new(coins: usize) -> Self {
        let (across, within) = (coins / 8, coins % 8);
        let bits = (0..8).filter(|bit| bit & within == within).fold(0, |bits, bit| bits | 1 << bit);
        Self {
            sources: std::array::from_fn(|byte| (byte & !across) as u8),
            mask: std::array::from_fn(|byte| if byte & across == across { bits } else { 0 }),
            shift: within as u32,
        }
    }
}

/// The coins that a move takes above the block.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    /// All of them, as a block number.
    pub blocks: usize,
    /// Those above the slab, if there are any, as an index into [`Plan::top_parts`].
    pub top_part: Option<usize>,
}

/// A move that leads to another block.
pub(crate) struct FarMove {
    pub reach: Reach,
    /// Its coins within the block but above the vector, as a byte offset.
    pub offset: usize,
    /// Its coins within the vector, if it has any, as an index into [`Plan::lifts`].
    pub lift: Option<usize>,
}

/// One vector of a block, and the vectors of that block which its moves lead to.
pub(crate) struct Step {
    pub offset: usize,
    /// A range of [`Plan::plain`].
    pub plain: Range<usize>,
    /// A range of [`Plan::lifted`].
    pub lifted: Range<usize>,
}

pub(crate) struct Plan {
    pub layout: Layout,
    pub rule: Rule,
    pub position: Coins,
    pub slab_coins: usize,
    /// The different sets of top coins that moves take, as slab numbers.
    pub top_parts: Vec<usize>,
    pub block_bytes: usize,
    pub lifts: Vec<Lift>,
    /// The moves that stay within a vector.
    pub near: Vec<Lift>,
    /// The moves that take only coins above the block.
    pub whole_blocks: Vec<Reach>,
    /// The other moves that leave the block.
    pub far: Vec<FarMove>,
    /// The vectors of a block, each after those that it depends on.
    pub steps: Vec<Step>,
    /// Byte offsets of source vectors, for moves that take no coin of the vector.
    pub plain: Vec<u16>,
    /// Byte offsets of source vectors, each with an index into [`Plan::lifts`].
    pub lifted: Vec<(u16, u16)>,
}

impl Plan {
    pub(crate) fn new(
        board: &Board,
        position: Coins,
        rule: Rule,
        division: &Division,
        vector_bytes: usize,
    ) -> Self {
        let moves = board.moves(position);
        let layout =
            Layout::new(position, division.top, &moves, (8 * vector_bytes).ilog2() as usize);
        let coins = position.len();
        let block_bytes = ((1 << coins.min(BLOCK_COINS)) / 8).max(vector_bytes);
        let mut plan = Self {
            layout,
            rule,
            position,
            slab_coins: division.slab_coins,
            top_parts: vec![],
            block_bytes,
            lifts: vec![],
            near: vec![],
            whole_blocks: vec![],
            far: vec![],
            steps: vec![],
            plain: vec![],
            lifted: vec![],
        };
        let mut lifted_coins = Vec::new();
        let mut in_block = Vec::new();
        for taken in moves {
            let taken = layout.index(taken);
            let low = (taken % (8 * vector_bytes as u64)) as usize;
            let byte = ((taken - low as u64) / 8) as usize;
            if byte == 0 {
                plan.near.push(Lift::new(low));
                continue;
            }
            let lift = (low != 0).then(|| place_in(&mut lifted_coins, low));
            let top = (taken >> plan.slab_coins) as usize;
            let top_part = (top != 0).then(|| place_in(&mut plan.top_parts, top));
            let (reach, offset) =
                (Reach { blocks: byte / block_bytes, top_part }, byte % block_bytes);
            match reach.blocks {
                0 => in_block.push((byte, lift)),
                _ if lift.is_none() && offset == 0 => plan.whole_blocks.push(reach),
                _ => plan.far.push(FarMove { reach, offset, lift }),
            }
        }
        plan.lifts = lifted_coins.into_iter().map(Lift::new).collect();
        // Moves that read the same block follow one another, while it is in the cache.
        plan.far.sort_by_key(|far| (far.reach.blocks, far.offset));
        plan.list_steps(&in_block, vector_bytes);
        plan
    }

    fn list_steps(&mut self, in_block: &[(usize, Option<usize>)], vector_bytes: usize) {
        let mut offsets: Vec<_> = (0..self.block_bytes).step_by(vector_bytes).collect();
        // Vectors with equally many coins are independent, so the processor can overlap them.
        offsets.sort_by_key(|offset| offset.count_ones());
        for offset in offsets {
            let (plain, lifted) = (self.plain.len(), self.lifted.len());
            for &(taken, lift) in in_block.iter().filter(|&&(taken, _)| offset & taken == taken) {
                let source = (offset - taken) as u16;
                match lift {
                    None => self.plain.push(source),
                    Some(lift) => self.lifted.push((source, lift as u16)),
                }
            }
            let (plain, lifted) = (plain..self.plain.len(), lifted..self.lifted.len());
            self.steps.push(Step { offset, plain, lifted });
        }
    }

    pub(crate) fn slab_bytes(&self) -> usize {
        (1 << self.slab_coins.saturating_sub(3)).max(self.block_bytes)
    }
}

/// The place of `coins` in a list, to which they are added if they are new.
fn place_in(list: &mut Vec<usize>, coins: usize) -> usize {
    list.iter().position(|&known| known == coins).unwrap_or_else(|| {
        list.push(coins);
        list.len() - 1
    })
}
