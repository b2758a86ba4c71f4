//! Rocks by whole anti-diagonals, 64 positions to a word.
//!
//! - Idea: every move lowers the total of the piles, so the positions with one total do not depend
//!   on each other. Let bit `j` of `L[d]` say that `(d-j, j)` loses.
//! - Recurrence: `L[d] = !(OR over the moves (a,b) of L[d-a-b] << b)`. An illegal move shifts in
//!   a zero, so it never wins.
//! - Ticks: one a word.
//! - Tested: answers against `recursive` and `table` on every instruction set, also at word edges.

use std::ops::Range;

use thetalab_meter::internal::InstructionSet;

use crate::cost::Cost;
use crate::game::Upright;
use crate::{Game, Meter, Move, Outcome, Piles, Rule};

const WORD: u64 = u64::BITS as u64;

/// Starting on a diagonal takes about as long as this many of its words.
const WORDS_OF_OVERHEAD: u128 = 16;

/// The diagonals in the ring: the one being worked out, and those that a move can reach.
fn ring_length(game: &Game) -> u64 {
    game.moves().iter().map(|taken| taken.0 + taken.1).max().unwrap_or(0) + 1
}

/// The word that holds a bit. Word 0 stays empty, for shifts to draw zeros from.
fn word_of(bit: u64) -> usize {
    (bit / WORD + 1) as usize
}

pub(crate) fn cost(game: &Game, piles: Piles) -> Cost {
    let Upright { game, piles, .. } = Upright::new(game, piles);
    let diagonals = u128::from(piles.0 + piles.1 + 1);
    let words = piles.positions() / u128::from(WORD) + diagonals * WORDS_OF_OVERHEAD;
    let bytes_a_diagonal = u128::from(piles.1 / WORD + 2) * 8 + size_of::<Vec<u64>>() as u128;
    Cost::of_trying(&game, words, u128::from(ring_length(&game)) * bytes_a_diagonal)
}

pub(crate) fn winning_moves(
    game: &Game,
    piles: Piles,
    instruction_set: InstructionSet,
    meter: &mut impl Meter,
) -> Vec<Move> {
    // The loops are plain; compiled for an instruction set, they take a vector of words at a time.
    fearless_simd::dispatch!(instruction_set.level(), _ => sweep(game, piles, meter))
}

#[inline(always)]
fn sweep(game: &Game, piles: Piles, meter: &mut impl Meter) -> Vec<Move> {
    let upright = Upright::new(game, piles);
    let Piles(long, short) = upright.piles;
    let mut ring = vec![vec![0; word_of(short) + 1]; ring_length(&upright.game) as usize];
    // Diagonal `total` is at `newest`, and the one `age` before it is at `slot(newest, age)`.
    let length = ring.len();
    let slot = |newest: usize, age: u64| {
        newest.checked_sub(age as usize).unwrap_or_else(|| newest + length - age as usize)
    };
    let mut newest = 0;

    for total in 0..=long + short {
        newest = if newest + 1 == length { 0 } else { newest + 1 };
        let mut diagonal = std::mem::take(&mut ring[newest]);
        let bits = total.saturating_sub(long)..total.min(short) + 1;
        let words = word_of(bits.start)..word_of(bits.end - 1) + 1;
        let moves = || upright.game.moves().iter().filter(|taken| taken.0 + taken.1 <= total);

        diagonal[words.clone()].fill(u64::MAX);
        for taken in moves() {
            let earlier = &ring[slot(newest, taken.0 + taken.1)];
            strike_shifted(&mut diagonal, earlier, taken.1, words.clone());
        }
        // Bits past the end stand for a first pile below zero, which must not look like a loss.
        clear(&mut diagonal, bits.end..bits.end.next_multiple_of(WORD));
        if game.rule() == Rule::LastLoses {
            // A move is legal from bit `b` to bit `total - a`. Where none is, the mover wins.
            let mut end = bits.end;
            for taken in moves() {
                clear(&mut diagonal, (total - taken.0 + 1).max(bits.start)..end);
                end = end.min(taken.1);
            }
            clear(&mut diagonal, bits.start..end);
        }
        meter.add(words.len() as u64);
        ring[newest] = diagonal;
    }

    game.winning_moves(piles, |left| {
        let Piles(first, second) = upright.turn(left);
        let diagonal = &ring[slot(newest, long + short - first - second)];
        Outcome::loss_if(diagonal[word_of(second)] >> (second % WORD) & 1 == 1)
    })
}

/// `losses &= !(earlier << shift)`, on some of the words.
#[inline(always)]
fn strike_shifted(losses: &mut [u64], earlier: &[u64], shift: u64, words: Range<usize>) {
    let (whole, part) = ((shift / WORD) as usize, shift % WORD);
    let start = words.start.max(whole + 1);
    if start >= words.end {
        return;
    }
    let sources = earlier[start - whole..].iter().zip(&earlier[start - whole - 1..]);
    for (word, (high, low)) in losses[start..words.end].iter_mut().zip(sources) {
        // Two shifts down, because one of 64 would overflow.
        *word &= !(high << part | low >> 1 >> (WORD - 1 - part));
    }
}

#[inline]
fn clear(words: &mut [u64], bits: Range<u64>) {
    let mut start = bits.start;
    while start < bits.end {
        let count = (bits.end - start).min(WORD - start % WORD);
        words[word_of(start)] &= !(u64::MAX >> (WORD - count) << (start % WORD));
        start += count;
    }
}
