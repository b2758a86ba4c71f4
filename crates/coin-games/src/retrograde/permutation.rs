//! Makes a slab from its image under a symmetry, by permuting the bits of the index.
//!
//! Index bits above the word only move whole words. Each of the six within the word first trades
//! places with the bit that belongs there, in one pass of shifts and masks.

/// An index's lowest bits pick a position within a word.
const WORD_COINS: usize = 6;

/// For each of those bits, the positions of a word whose index lacks it.
const LACKING: [u64; WORD_COINS] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

type Word = [u8; 8];

/// Two bits of the index that trade places. The lower is within the word.
#[derive(Clone, Copy)]
struct Exchange {
    low: usize,
    high: usize,
}

pub(crate) struct Permutation {
    /// The word that each word is copied from.
    sources: Vec<u32>,
    /// These follow the copy, in this order.
    exchanges: Vec<Exchange>,
}

impl Permutation {
    /// Bit `i` of an index in the new slab is bit `bits[i]` of the index in the old one.
    pub(crate) fn new(mut bits: Vec<usize>) -> Self {
        let mut exchanges = Vec::new();
        for low in 0..WORD_COINS {
            let high = bits.iter().position(|&bit| bit == low).expect("every bit has a place");
            if high != low {
                bits.swap(low, high);
                exchanges.insert(0, Exchange { low, high });
            }
        }
        let mut sources = vec![0];
        for bit in &bits[WORD_COINS..] {
            let with_bit =
                Vec::from_iter(sources.iter().map(|word| word | 1 << (bit - WORD_COINS)));
            sources.extend(with_bit);
        }
        Self { sources, exchanges }
    }

    /// Inlined, so that its loops are compiled for the caller's vectors.
    #[inline(always)]
    pub(crate) fn apply(&self, old: &[u8], new: &mut [u8]) {
        let (old, new): (&[Word], &mut [Word]) = (old.as_chunks().0, new.as_chunks_mut().0);
        for (word, &source) in new.iter_mut().zip(&self.sources) {
            *word = old[source as usize];
        }
        for &Exchange { low, high } in &self.exchanges {
            match high.checked_sub(WORD_COINS) {
                None => exchange_within_words(new, low, high),
                Some(above) => exchange_between_words(new, low, 1 << above),
            }
        }
    }
}

#[inline(always)]
fn exchange_within_words(words: &mut [Word], low: usize, high: usize) {
    let (only_low, distance) = (!LACKING[low] & LACKING[high], (1 << high) - (1 << low));
    for word in words {
        let bits = u64::from_le_bytes(*word);
        let differing = (bits ^ bits >> distance) & only_low;
        *word = (bits ^ differing ^ differing << distance).to_le_bytes();
    }
}

/// The higher bit tells apart words that are `distance` from each other.
#[inline(always)]
fn exchange_between_words(words: &mut [Word], low: usize, distance: usize) {
    let (lacking, shift) = (LACKING[low], 1 << low);
    for pair in words.chunks_exact_mut(2 * distance) {
        let (without_high, with_high) = pair.split_at_mut(distance);
        for (first, second) in without_high.iter_mut().zip(with_high) {
            let (a, b) = (u64::from_le_bytes(*first), u64::from_le_bytes(*second));
            let differing = (a >> shift ^ b) & lacking;
            (*first, *second) =
                ((a ^ differing << shift).to_le_bytes(), (b ^ differing).to_le_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const COINS: usize = 10;

    proptest! {
        #[test]
        fn every_position_comes_from_its_permuted_index(
            bits in Just(Vec::from_iter(0..COINS)).prop_shuffle(),
            old in prop::collection::vec(any::<u8>(), (1 << COINS) / 8),
        ) {
            let mut new = vec![0; old.len()];
            Permutation::new(bits.clone()).apply(&old, &mut new);
            let at = |slab: &[u8], index: usize| slab[index / 8] >> (index % 8) & 1;
            for index in 0..1 << COINS {
                let source = (0..COINS).map(|bit| (index >> bit & 1) << bits[bit]).sum();
                prop_assert_eq!(at(&new, index), at(&old, source));
            }
        }
    }
}
