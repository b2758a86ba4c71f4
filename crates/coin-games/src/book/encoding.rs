//! A book as bytes.
//!
//! The mark, a byte each for the version, the grid and the rule, the number of positions, the
//! positions, and the CRC-32 of all that. Numbers of four bytes are little-endian. A position is a
//! byte of `2 * coins + wins`, the length of its [`ShapeKey`] in one byte, and that key.

use super::error::VERSION;
use super::{Book, BookError};
use crate::board::Grid;
use crate::shape::ShapeKey;
use crate::{Board, Rule};

const MARK: &[u8] = b"thetalab coin book\n";
/// A grid's or rule's byte is its place in these lists, which therefore only ever grow at the end.
const GRIDS: [Grid; 3] = [Grid::Triangle, Grid::Square, Grid::Tactix];
const RULES: [Rule; 2] = [Rule::LastLoses, Rule::LastWins];

const CUT_SHORT: BookError = BookError::Damaged("it is cut short");
const MALFORMED: BookError = BookError::Damaged("its entries are malformed");

impl Book {
    /// The book as it is saved: versioned, checksummed, and tied to its grid and rule.
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = MARK.to_vec();
        bytes.extend([VERSION, place(&GRIDS, self.grid), place(&RULES, self.rule)]);
        bytes.extend((self.len() as u32).to_le_bytes());
        for (key, entry) in self.entries() {
            bytes.extend([2 * entry.coins + u8::from(entry.wins), key.as_bytes().len() as u8]);
            bytes.extend(key.as_bytes());
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Checks an encoded book and its game, and gives its number of positions without reading them.
    pub fn check(bytes: &[u8], grid: Grid, rule: Rule) -> Result<usize, BookError> {
        open(bytes, (grid, rule)).map(|(positions, _)| positions)
    }

    /// Reads what [`Book::encode`] wrote, if it is whole and belongs to this grid and rule.
    pub fn decode(bytes: &[u8], grid: Grid, rule: Rule) -> Result<Self, BookError> {
        let (positions, mut rest) = open(bytes, (grid, rule))?;
        let mut book = Self::new(grid, rule);
        // Entries come in the order of a map's slots, and would crowd a smaller map as it grew.
        let per_shard = positions / book.shards.len();
        book.shards.iter_mut().for_each(|shard| shard.reserve(per_shard));
        for _ in 0..positions {
            let (&[outcome, length], tail) = rest.split_first_chunk().ok_or(MALFORMED)?;
            let (key, tail) = tail.split_at_checked(length.into()).ok_or(MALFORMED)?;
            let coins = usize::from(outcome / 2);
            if coins > Board::MAX_CELLS {
                return Err(MALFORMED);
            }
            book.insert(ShapeKey::from_bytes(key), coins, outcome % 2 == 1);
            rest = tail;
        }
        if rest.is_empty() { Ok(book) } else { Err(MALFORMED) }
    }
}

fn place<T: PartialEq>(list: &[T], item: T) -> u8 {
    list.iter().take_while(|&listed| *listed != item).count() as u8
}

/// The number of positions and their bytes.
fn open(bytes: &[u8], wanted: (Grid, Rule)) -> Result<(usize, &[u8]), BookError> {
    let unmarked = if MARK.starts_with(bytes) { CUT_SHORT } else { BookError::NotABook };
    let body = bytes.strip_prefix(MARK).ok_or(unmarked)?;
    let (&[version, grid, rule], body) = body.split_first_chunk().ok_or(CUT_SHORT)?;
    if version != VERSION {
        return Err(BookError::Version(version));
    }
    let (&positions, body) = body.split_first_chunk().ok_or(CUT_SHORT)?;
    let (entries, checksum) = body.split_last_chunk::<4>().ok_or(CUT_SHORT)?;
    if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]).to_le_bytes() != *checksum {
        return Err(BookError::Damaged("its checksum is wrong"));
    }
    let found = GRIDS.get(usize::from(grid)).copied().zip(RULES.get(usize::from(rule)).copied());
    let found = found.ok_or(BookError::Damaged("it names no known grid and rule"))?;
    if found != wanted {
        return Err(BookError::OtherGame { found, wanted });
    }
    let positions = u32::from_le_bytes(positions) as usize;
    if positions > Book::MOST_POSITIONS.min(entries.len() / 2) {
        return Err(MALFORMED);
    }
    Ok((positions, entries))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Coins;
    use crate::testing::board;

    fn decode(bytes: &[u8]) -> Result<Book, BookError> {
        Book::decode(bytes, Grid::Square, Rule::LastWins)
    }

    fn sample() -> Book {
        let (board, mut book) = (board("square:2x3"), Book::new(Grid::Square, Rule::LastWins));
        board
            .full()
            .subsets()
            .for_each(|subset| book.record(&board, subset, subset.len() % 2 == 1));
        book
    }

    #[test]
    fn the_format_is_stable() {
        let mut book = Book::new(Grid::Square, Rule::LastWins);
        book.record(&board("square:2"), Coins::at(3), true);
        let bytes = book.encode();
        assert_eq!(
            &bytes[..bytes.len() - 4],
            b"thetalab coin book\n\x01\x01\x01\x01\0\0\0\x03\x01\x40"
        );
    }

    #[test]
    fn what_is_written_can_be_read() {
        assert_eq!(decode(&sample().encode()).unwrap().shards, sample().shards);
    }

    #[test]
    fn every_cut_and_every_flipped_bit_is_noticed() {
        let bytes = sample().encode();
        for at in 0..bytes.len() {
            assert!(matches!(decode(&bytes[..at]), Err(BookError::Damaged(_))), "cut at {at}");
            for bit in 0..8 {
                let mut damaged = bytes.clone();
                damaged[at] ^= 1 << bit;
                assert!(decode(&damaged).is_err(), "bit {bit} of byte {at}");
            }
        }
    }

    #[test]
    fn another_game_is_named() {
        let error = Book::decode(&sample().encode(), Grid::Tactix, Rule::LastLoses).unwrap_err();
        let expected =
            "the book is for square boards under last-wins, not tactix boards under last-loses";
        assert_eq!(error.to_string(), expected);
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(512))]

        #[test]
        fn no_bytes_make_the_reader_panic_even_under_a_right_checksum(
            positions in prop_oneof![0..4u32, any::<u32>()],
            entries in prop::collection::vec(prop_oneof![0..4u8, any::<u8>()], 0..12),
        ) {
            prop_assert!(decode(&entries).is_err());
            let mut bytes = [MARK, &[VERSION, 1, 1], &positions.to_le_bytes(), &entries].concat();
            bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
            if let Ok(book) = decode(&bytes) {
                prop_assert!(book.len() <= positions as usize);
            }
        }
    }
}
