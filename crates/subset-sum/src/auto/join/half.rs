//! One half's sums, never stored but dealt out by remainder.

use super::layout::Parts;

/// Multiplying by an odd number mixes the bits and keeps sums: `hash(a + b) = hash(a) + hash(b)`.
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

/// Each sum is an outer sum, of which there are few, plus an inner one, of which there are many.
pub(super) struct Half<'a> {
    parts: &'a Parts,
    modulus: usize,
    outer: Sums,
    /// The inner sums' hashes, ordered by remainder.
    inner_hashes: Vec<u64>,
    /// The combination behind each of them.
    inner_combinations: Vec<u32>,
    /// Where each remainder's run of them starts.
    starts: Vec<u32>,
}

/// Every combination of some groups; the first group's choice is the lowest digit of the index.
struct Sums {
    hashes: Vec<u64>,
    remainders: Vec<u32>,
}

impl Sums {
    fn new(groups: &[Vec<u128>], used: &[usize], modulus: usize, start: i128, sign: i128) -> Self {
        let reduce = |value: i128| {
            ((value as u64).wrapping_mul(MIXER), value.rem_euclid(modulus as i128) as u32)
        };
        let size = used.iter().map(|&group| groups[group].len()).product();
        let (hash, remainder) =
            reduce(used.iter().fold(start, |sum, &it| sum + sign * groups[it][0] as i128));
        let (mut hashes, mut remainders) = (vec![hash; size], vec![remainder; size]);
        let mut made = 1;
        for group in used.iter().map(|&group| &groups[group]) {
            for (choice, &value) in group.iter().enumerate().skip(1) {
                let (hash, remainder) = reduce(sign * (value as i128 - group[0] as i128));
                let (first, copy) = hashes.split_at_mut(choice * made);
                copy.iter_mut()
                    .zip(&first[..made])
                    .for_each(|(new, old)| *new = old.wrapping_add(hash));
                let (first, copy) = remainders.split_at_mut(choice * made);
                for (new, old) in copy.iter_mut().zip(&first[..made]) {
                    *new = (old + remainder).min((old + remainder).wrapping_sub(modulus as u32));
                }
            }
            made *= group.len();
        }
        Self { hashes, remainders }
    }
}

impl<'a> Half<'a> {
    /// The sums `start + sign · (a value from each of this half's groups)`.
    pub(crate) fn new(
        groups: &[Vec<u128>],
        parts: &'a Parts,
        modulus: usize,
        start: i128,
        sign: i128,
    ) -> Self {
        let inner = Sums::new(groups, &parts.inner, modulus, 0, sign);
        // A counting sort, which leaves each run's end moved down to its start.
        let mut starts = vec![0; modulus + 1];
        inner.remainders.iter().for_each(|&remainder| starts[remainder as usize] += 1);
        (0..modulus).for_each(|remainder| starts[remainder + 1] += starts[remainder]);
        let mut inner_hashes = vec![0; inner.hashes.len()];
        let mut inner_combinations = vec![0; inner.hashes.len()];
        for (combination, (&hash, &remainder)) in
            (0..).zip(inner.hashes.iter().zip(&inner.remainders))
        {
            let place: &mut u32 = &mut starts[remainder as usize];
            *place -= 1;
            (inner_hashes[*place as usize], inner_combinations[*place as usize]) =
                (hash, combination);
        }
        let outer = Sums::new(groups, &parts.outer, modulus, start, sign);
        Self { parts, modulus, outer, inner_hashes, inner_combinations, starts }
    }

    /// The places of the inner sums that bring an outer one to `remainder`.
    #[inline(always)]
    fn run(&self, outer: usize, remainder: usize) -> std::ops::Range<usize> {
        let lacking = remainder.wrapping_sub(self.outer.remainders[outer] as usize);
        let lacking = lacking.min(lacking.wrapping_add(self.modulus));
        self.starts[lacking] as usize..self.starts[lacking + 1] as usize
    }

    /// Replaces `hashes` by those of the sums with this remainder.
    #[inline(always)]
    pub(crate) fn write_hashes(&self, remainder: usize, hashes: &mut Vec<u64>) {
        hashes.clear();
        for (outer, &hash) in self.outer.hashes.iter().enumerate() {
            let run = &self.inner_hashes[self.run(outer, remainder)];
            hashes.extend(run.iter().map(|inner| inner.wrapping_add(hash)));
        }
    }

    /// The outer and inner combinations of the sums with this remainder and hash.
    pub(crate) fn sums_with(
        &self,
        remainder: usize,
        hash: u64,
    ) -> impl Iterator<Item = [usize; 2]> {
        self.outer.hashes.iter().enumerate().flat_map(move |(outer, &outer_hash)| {
            self.run(outer, remainder)
                .filter(move |&place| self.inner_hashes[place].wrapping_add(outer_hash) == hash)
                .map(move |place| [outer, self.inner_combinations[place] as usize])
        })
    }

    /// Writes the choice in each of this half's groups.
    pub(crate) fn write_choices(
        &self,
        combinations: [usize; 2],
        groups: &[Vec<u128>],
        choices: &mut [usize],
    ) {
        for (used, mut digits) in
            [&self.parts.outer, &self.parts.inner].into_iter().zip(combinations)
        {
            for &group in used {
                choices[group] = digits % groups[group].len();
                digits /= groups[group].len();
            }
        }
    }
}
