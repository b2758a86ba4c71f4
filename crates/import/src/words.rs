//! The words of a header.

/// Words that head a column of repeats' numbers or, followed by a number, name one repeat.
pub(crate) const REPEAT_WORDS: &[&str] = &[
    "run",
    "trial",
    "repeat",
    "repetition",
    "rep",
    "sample",
    "try",
    "attempt",
    "round",
    "iteration",
];

/// `heap`, `Ops`, `/` and `s` from `heapOps/s`. `MiB` and `kB` stay whole.
pub(crate) fn words(header: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let (mut start, mut lower_run) = (0, 0);
    for (at, c) in header.char_indices() {
        let end = at + c.len_utf8();
        let starts_word = c.is_uppercase()
            && (lower_run >= 3 || lower_run > 0 && header[end..].starts_with(char::is_lowercase));
        if !c.is_alphanumeric() {
            words.extend([&header[start..at], if c == '/' { &header[at..end] } else { "" }]);
            start = end;
        } else if starts_word {
            words.push(&header[start..at]);
            start = at;
        }
        lower_run = if c.is_lowercase() { lower_run + 1 } else { 0 };
    }
    words.push(&header[start..]);
    words.retain(|word| !word.is_empty());
    words
}

pub(crate) fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| word.eq_ignore_ascii_case(known))
}

pub(crate) fn is_per(word: &str) -> bool {
    is_among(word, &["/", "per"])
}

/// Where in `whole` a slice of it starts.
pub(crate) fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}
