//! The end of what a program printed, fit to be shown: whole lines, with repeats folded.

/// The most that is shown, in bytes.
const SHOWN: usize = 2000;
/// The longest run of lines whose repeats are folded. A cycle of three calls takes nine in Python.
const LONGEST_CYCLE: usize = 12;
/// Fewer repeats than this are left as they are.
const FEWEST_REPEATS: usize = 3;

/// `is_cut` tells that `text` may begin in the middle of a line. Control characters are left out, so
/// that they cannot reach a terminal.
pub(super) fn readable(text: &str, is_cut: bool) -> String {
    let text = text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "");
    let lines = Vec::from_iter(text.trim_end().lines());
    let whole = if is_cut && lines.len() > 1 { &lines[1..] } else { &lines[..] };
    let folded = fold(whole).join("\n");
    let start = folded.ceil_char_boundary(folded.len().saturating_sub(SHOWN));
    let tail = match (start, folded[start..].split_once('\n')) {
        (1.., Some((_, rest))) => rest,
        _ => &folded[start..],
    };
    tail.trim_start_matches('\n').to_owned()
}

/// Keeps one of each run of repeated lines or cycles of lines, as in the traceback of a recursion.
fn fold(mut lines: &[&str]) -> Vec<String> {
    let mut kept = Vec::new();
    while !lines.is_empty() {
        let repeats = |length: usize| {
            lines.chunks_exact(length).take_while(|cycle| *cycle == &lines[..length]).count()
        };
        let length = (1..=LONGEST_CYCLE).find(|&length| repeats(length) >= FEWEST_REPEATS);
        let (length, count) = length.map_or((1, 1), |length| (length, repeats(length)));
        kept.extend(lines[..length].iter().map(|&line| line.to_owned()));
        if count > 1 {
            let what = if length == 1 { "line".to_owned() } else { format!("{length} lines") };
            kept.push(format!("[the last {what} again, {} more times]", count - 1));
        }
        lines = &lines[length * count..];
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cycle_of_frames_is_shown_once() {
        let text = format!("Traceback\n{}RecursionError\n", "  in even\n  in odd\n".repeat(500));
        let expected = "Traceback\n  in even\n  in odd\n[the last 2 lines again, 499 more times]\nRecursionError";
        assert_eq!(readable(&text, false), expected);
    }

    #[test]
    fn what_is_shown_starts_with_a_whole_line() {
        assert_eq!(readable("ken line\nlast\x1b\n", true), "last");
        let text = String::from_iter((0..900).map(|number| format!("line {number}\n")));
        let shown = readable(&text, false);
        assert!(shown.starts_with("line 6") && shown.ends_with("line 899") && shown.len() <= SHOWN);
        assert_eq!(readable(&"é".repeat(5000), true), "é".repeat(SHOWN / 2));
    }
}
