//! The shapes that a search for the worst case tries: new ones, and variations of the best.

mod ints;
mod literals;
mod pieces;
mod regex;
mod simpler;
mod text;

use std::collections::{HashSet, VecDeque};

use fastrand::Rng;

pub use self::literals::SourceFile;
use self::pieces::Pieces;
use crate::shape::Shape;

/// After this many draws that were all seen before, there is taken to be nothing new.
const ATTEMPTS: usize = 50;

/// A seeded supply of shapes, in which none comes twice.
pub struct Candidates {
    /// Those that every search tries, the likeliest first.
    listed: VecDeque<Shape>,
    /// What further texts are made of. Integers have only their list and its variations.
    pieces: Option<Pieces>,
    seen: HashSet<Shape>,
    rng: Rng,
}

impl Candidates {
    /// Shapes of the same kind as the `ordinary` one, for a program with these sources.
    /// `python_function` is the program, if it can face an [`Adversary`](crate::Adversary).
    pub fn new(
        ordinary: &Shape,
        sources: &[SourceFile],
        python_function: Option<&str>,
        seed: u64,
    ) -> Self {
        let sample = match ordinary {
            Shape::Sample(sample) => Some(sample.as_str()),
            Shape::Pattern(_) => Some(crate::text::DEFAULT_SAMPLE),
            Shape::Ints(_) | Shape::Adversary(_) => None,
        };
        let pieces = sample.map(|sample| Pieces::new(sample, sources));
        let listed = match &pieces {
            Some(pieces) => text::listed(pieces).into_iter().map(Shape::Pattern).collect(),
            None => ints::listed(sources, python_function).into(),
        };
        Self { listed, pieces, seen: [ordinary.clone()].into(), rng: Rng::with_seed(seed) }
    }

    /// A shape that owes nothing to the results so far, if one is left.
    pub fn fresh(&mut self) -> Option<Shape> {
        while let Some(shape) = self.listed.pop_front() {
            if self.seen.insert(shape.clone()) {
                return Some(shape);
            }
        }
        self.unseen(|pieces, rng| Some(Shape::Pattern(text::draw(pieces?, rng))))
    }

    /// A shape that differs a little from one of these.
    pub fn variation(&mut self, parents: &[&Shape]) -> Option<Shape> {
        self.unseen(|pieces, rng| match rng.choice(parents)? {
            Shape::Ints(parent) => Some(Shape::Ints(ints::vary(*parent, rng))),
            Shape::Pattern(parent) => Some(Shape::Pattern(text::vary(parent, pieces?, rng))),
            Shape::Adversary(_) | Shape::Sample(_) => None,
        })
    }

    fn unseen(
        &mut self,
        draw: impl Fn(Option<&Pieces>, &mut Rng) -> Option<Shape>,
    ) -> Option<Shape> {
        let mut drawn = (0..ATTEMPTS).filter_map(|_| draw(self.pieces.as_ref(), &mut self.rng));
        drawn.find(|shape| shape.items_a_step() > 0 && self.seen.insert(shape.clone()))
    }
}
