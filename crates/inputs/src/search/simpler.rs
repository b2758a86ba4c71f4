//! The steps by which a slow shape is shrunk to what makes it slow.

use crate::ints::{Ints, Order};
use crate::shape::Shape;
use crate::text::Pattern;

/// The orders that are easiest to reason about, the plainest first.
const PLAIN: [Order; 4] = [Order::Sorted, Order::Reversed, Order::Equal, Order::OrganPipe];
/// A part of up to this many characters is tried without each of them. A longer one is cut in quarters.
const SHORT_PART: usize = 10;

impl Shape {
    /// Shapes that are like it but simpler, the simplest first.
    pub fn simpler(&self) -> Vec<Self> {
        match self {
            Self::Ints(ints) => simpler_ints(*ints).into_iter().map(Self::Ints).collect(),
            Self::Adversary(_) => PLAIN.map(|order| Self::Ints(order.into())).into(),
            Self::Pattern(it) => simpler_patterns(it).into_iter().map(Self::Pattern).collect(),
            Self::Sample(_) => Vec::new(),
        }
    }
}

fn simpler_ints(ints: Ints) -> Vec<Ints> {
    let plainer = PLAIN.into_iter().take_while(|&order| order != ints.order);
    let halves = ints.mixture.map(|mixture| {
        [ints.order, mixture.order()].map(|order| Ints { order, mixture: None, ..ints })
    });
    let mut simpler = Vec::from_iter(ints.factor.map(|_| Ints { factor: None, ..ints }));
    simpler.extend(halves.into_iter().flatten());
    simpler.extend(plainer.map(|order| Ints { order, ..ints }));
    simpler
}

fn simpler_patterns(pattern: &Pattern) -> Vec<Pattern> {
    let parts: [fn(&mut Pattern) -> Option<&mut String>; 6] = [
        |it| Some(&mut it.prefix),
        |it| Some(&mut it.unit),
        |it| it.after_number.as_mut(),
        |it| Some(&mut it.middle),
        |it| Some(&mut it.closer),
        |it| Some(&mut it.suffix),
    ];
    let mut simpler = vec![pattern.clone().between("", ""), pattern.clone().closed("", "")];
    if let Some(after) = &pattern.after_number {
        simpler.push(Pattern {
            unit: pattern.unit.clone() + after,
            after_number: None,
            ..pattern.clone()
        });
    }
    for part in parts {
        for shorter in part(&mut pattern.clone()).map_or(Vec::new(), |text| shortened(text)) {
            let mut changed = pattern.clone();
            part(&mut changed).into_iter().for_each(|text| text.clone_from(&shorter));
            simpler.push(changed);
        }
    }
    // The units weigh most, since they are most of the text.
    let weight = |it: &Pattern| it.text(3).len();
    simpler.retain(|it| it.characters_a_step() > 0 && weight(it) < weight(pattern));
    simpler.sort_by_key(weight);
    simpler.dedup();
    simpler
}

/// The text with all of it, a half, a quarter or one character left out, and its two ends alone.
fn shortened(text: &str) -> Vec<String> {
    let characters = Vec::from_iter(text.chars());
    let length = characters.len();
    let finest = if length <= SHORT_PART { 1 } else { length.div_ceil(4) };
    let mut gaps = vec![0..length.saturating_sub(1), length.min(1)..length];
    for width in [length, length.div_ceil(2), finest] {
        gaps.extend(
            (0..length).step_by(width.max(1)).map(|start| start..length.min(start + width)),
        );
    }
    let without = |gap: std::ops::Range<usize>| {
        String::from_iter(characters[..gap.start].iter().chain(&characters[gap.end..]))
    };
    let mut shorter = Vec::from_iter(gaps.into_iter().map(without));
    shorter.sort();
    shorter.dedup();
    shorter
}
