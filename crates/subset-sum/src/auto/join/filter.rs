//! A Bloom filter that keeps each member's bits in one word, so that a look-up is one load.

/// Even a tiny set gets this many words, which makes false hits very rare.
const MIN_WORDS: usize = 64;

#[derive(Default)]
pub(super) struct Filter {
    words: Vec<u64>,
}

impl Filter {
    /// Keeps every one of `hashes` that is among `members`, and about one in a thousand others.
    #[inline(always)]
    pub(crate) fn keep_likely_members(&mut self, hashes: &mut Vec<u64>, members: &[u64]) {
        if members.is_empty() {
            return hashes.clear();
        }
        let size = members.len().next_power_of_two().max(MIN_WORDS);
        self.words.clear();
        self.words.resize(size, 0);
        // The high bits of a product are the well mixed ones.
        let word = |hash: u64| (hash >> 40) as usize & (size - 1);
        let bits =
            |hash: u64| 1u64 << (hash >> 58) | 1 << (hash >> 34 & 63) | 1 << (hash >> 28 & 63);
        let words = &mut self.words[..size];
        for &member in members {
            words[word(member)] |= bits(member);
        }
        hashes.retain(|&hash| words[word(hash)] & bits(hash) == bits(hash));
    }
}
