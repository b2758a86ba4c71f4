//! Where markers would cover one another, their curves take turns.
//!
//! No marker is moved, resized or restyled. A point that goes without one lies under another's.

use std::cmp::Reverse;

use crate::scene::At;

/// Of two markers whose centres are closer than this, one would hide most of the other.
const CLEARANCE: i32 = 10;

/// The points of each curve that get a marker. At each place it goes to the curve that has gone
/// without one for longest.
pub(super) fn take_turns<P: Copy>(curves: &[Vec<P>], at: impl Fn(&P) -> At) -> Vec<Vec<P>> {
    let numbered = curves.iter().enumerate();
    let mut all =
        Vec::from_iter(numbered.flat_map(|(curve, own)| own.iter().map(move |it| (curve, it))));
    all.sort_by_key(|&(_, point)| at(point).0);

    let mut marked = vec![Vec::new(); curves.len()];
    let mut missed = vec![0_usize; curves.len()];
    let mut taken: Vec<At> = Vec::new();
    for column in all.chunk_by_mut(|a, b| at(a.1).0 == at(b.1).0) {
        column.sort_by_key(|&(curve, _)| Reverse(missed[curve]));
        for &mut (curve, point) in column {
            let (x, y) = at(point);
            let mut near = taken.iter().rev().take_while(|other| x - other.0 < CLEARANCE);
            if near.any(|other| (x - other.0).pow(2) + (y - other.1).pow(2) < CLEARANCE.pow(2)) {
                missed[curve] += 1;
            } else {
                missed[curve] = 0;
                marked[curve].push(*point);
                taken.push((x, y));
            }
        }
    }
    marked
}

#[cfg(test)]
mod tests {
    use super::*;

    fn level(y: i32) -> Vec<At> {
        (0..6).map(|step| (40 * step, y)).collect()
    }

    #[test]
    fn curves_that_coincide_share_the_sizes_and_others_keep_all_theirs() {
        let marked = take_turns(&[level(100), level(101), level(103), level(120)], |&at| at);
        assert_eq!(marked[0], [(0, 100), (120, 100)]);
        assert_eq!(marked[1], [(40, 101), (160, 101)]);
        assert_eq!(marked[2], [(80, 103), (200, 103)]);
        assert_eq!(marked[3], level(120));
    }
}
