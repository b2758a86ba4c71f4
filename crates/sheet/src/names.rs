//! Comparing names as people mean them.

/// The candidate that `word` is most likely a slip for, in any letter case, if any is close.
///
/// ```
/// use thetalab_sheet::internal::suggest;
///
/// assert_eq!(suggest("tabel", ["row", "table"]), Some("table"));
/// assert_eq!(suggest("pink", ["row", "table"]), None);
/// ```
pub fn suggest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = letters(word).collect();
    let length = word.chars().count();
    let allowed = (length / 3).max(1);
    let slips = |candidate: &str| {
        let candidate: String = letters(candidate).collect();
        if length >= 3 && candidate != word && candidate.starts_with(&word) {
            return Some(allowed);
        }
        (candidate.chars().count().abs_diff(length) <= allowed)
            .then(|| strsim::osa_distance(&word, &candidate))
            .filter(|&slips| slips <= allowed && slips < length)
    };
    let close = candidates.into_iter().filter_map(|name| Some((slips(name)?, name)));
    close.min_by_key(|&(slips, _)| slips).map(|(_, name)| name)
}

/// What to tell someone whose `word` is none of the candidates: the nearest, or else all of them.
pub fn advise<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let candidates = Vec::from_iter(candidates);
    match suggest(word, candidates.iter().copied()) {
        Some(nearest) => format!("did you mean '{nearest}'?"),
        None => format!("choose from {}", candidates.join(", ")),
    }
}

/// Whether two names differ only in case, spacing and punctuation.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    a == b || (letters(a).next().is_some() && letters(a).eq(letters(b)))
}

/// `Time` from `Time (ms)`.
pub(crate) fn without_unit(name: &str) -> &str {
    name.split(['(', '[', '（']).next().unwrap_or(name)
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().map(narrow).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// The ASCII form of a full-width character.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        _ => c,
    }
}
