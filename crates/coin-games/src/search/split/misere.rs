//! `last-loses`, with the components that play like Nim heaps replaced by those heaps.
//!
//! Three theorems are used. Each holds beside any other game, except the last, which ends a search.
//! 1. The misère mex rule: a game whose options are all heaps, one of them of size 0 or 1, equals
//!    the heap of the least size missing (Conway, *On Numbers and Games*).
//! 2. A heap of k beside a heap of 1 equals a heap of k xor 1, which follows from the first.
//! 3. Heaps alone are misère Nim: lost when their sizes xor to 0, or to 1 if none exceeds 1
//!    (Bouton 1901).

use smallvec::SmallVec;

use crate::hash::FastMap;
use crate::search::memo::Keying;
use crate::shape::{Shape, ShapeKey};
use crate::{Board, Coins};

/// Larger components are hardly ever heaps, so they are not examined.
const LARGEST_EXAMINED: usize = 6;

pub(crate) struct MisereHeaps<'a> {
    board: &'a Board,
    /// Some hundreds of small shapes at most, so it is not held to the memory limit.
    heaps: FastMap<Shape, Option<u8>>,
}

impl<'a> MisereHeaps<'a> {
    pub(crate) fn new(board: &'a Board) -> Self {
        Self { board, heaps: FastMap::default() }
    }

    /// The heap that a component equals, by the mex rule.
    fn heap(&mut self, component: Coins, shape: Shape) -> Option<u8> {
        match component.len() {
            1 => return Some(1),
            coins if coins > LARGEST_EXAMINED => return None,
            _ => {}
        }
        if let Some(&known) = self.heaps.get(&shape) {
            return known;
        }
        let options = self.board.moves(component).into_iter().try_fold(0u64, |sizes, taken| {
            match self.key(component - taken).heaps()? {
                [] => Some(sizes | 1),
                [size] => Some(sizes | 1 << size),
                _ => None,
            }
        });
        let heap =
            options.filter(|sizes| sizes & 0b11 != 0).map(|sizes| sizes.trailing_ones() as u8);
        self.heaps.insert(shape, heap);
        heap
    }
}

impl Keying for MisereHeaps<'_> {
    type Key = ShapeKey;

    fn key(&mut self, position: Coins) -> ShapeKey {
        let mut shapes = SmallVec::<[Shape; 16]>::new();
        let mut heaps = SmallVec::<[u8; 16]>::new();
        // Every heap gives up its odd coin, and at most one odd coin is left after they cancel.
        let mut odd = 0;
        for component in self.board.components(position) {
            let shape = self.board.shape(component);
            match self.heap(component, shape) {
                Some(size) => {
                    odd ^= size & 1;
                    heaps.extend((size > 1).then_some(size & !1));
                }
                None => shapes.push(shape),
            }
        }
        match heaps.iter_mut().max() {
            Some(largest) => *largest |= odd,
            None => heaps.extend((odd == 1).then_some(1)),
        }
        shapes.into_iter().chain(heaps.into_iter().map(Shape::heap)).collect()
    }

    fn verdict(&self, key: &ShapeKey) -> Option<bool> {
        let heaps = key.heaps()?;
        let losing_sum = u8::from(heaps.iter().all(|&size| size <= 1));
        Some(heaps.iter().fold(0, |sum, size| sum ^ size) != losing_sum)
    }

    fn skips_isomorphic_moves(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::board;

    #[test]
    fn knows_which_small_components_are_heaps() {
        let board = board("triangle:5");
        let heaps = |text| {
            let key = MisereHeaps::new(&board).key(board.parse_position(text).unwrap());
            key.heaps().map(<[u8]>::to_vec)
        };
        assert_eq!(heaps("./../.../oooo/....."), Some(vec![4]));
        assert_eq!(heaps("o/oo/.../..../....."), Some(vec![]));
        assert_eq!(heaps("o/../oo./..../o.o.o"), Some(vec![2]));
        // Taking the middle of five leaves two heaps of two, which no single heap equals.
        assert_eq!(heaps("./../.../..../ooooo"), None);
    }
}
