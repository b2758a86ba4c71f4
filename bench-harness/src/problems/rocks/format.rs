//! Moves as people type them, and the table of wins and losses as text.

use thetalab_rocks::internal::Table;
use thetalab_rocks::{Move, Outcome, Piles};

use crate::quantity;

/// Under another name, because clap would read a `Vec` as a flag that is given many times.
pub type Moves = Vec<Move>;

/// Pairs like `1,0 0,1`, which may have brackets, padding, and commas or semicolons between them.
pub fn moves(text: &str) -> Result<Moves, String> {
    let not_a_move =
        |word: &str| format!("'{word}' is not a move; write two numbers with a comma, like 1,0");
    let is_gap = |c: char| c.is_whitespace() || ";()[]{}".contains(c);
    let mut moves = Vec::new();
    // The start of a pair that has a gap beside its comma.
    let mut pending = String::new();
    for word in text.split(is_gap).filter(|word| !word.is_empty()) {
        if !pending.is_empty() && !pending.ends_with(',') && !word.starts_with(',') {
            return Err(not_a_move(&pending));
        }
        pending += if pending.is_empty() { word.trim_start_matches(',') } else { word };
        if let Some((first, second)) = pending.trim_end_matches(',').split_once(',') {
            if second.contains(',') {
                return Err(not_a_move(&pending));
            }
            moves.push(Move(quantity::whole(first)?, quantity::whole(second)?));
            pending.clear();
        }
    }
    if pending.is_empty() { Ok(moves) } else { Err(not_a_move(&pending)) }
}

pub fn letter(outcome: Outcome) -> char {
    if outcome == Outcome::Win { 'W' } else { 'L' }
}

fn letters(table: &Table, first: u64) -> impl Iterator<Item = char> {
    (0..).map_while(move |second| table.outcome(Piles(first, second))).map(letter)
}

/// A word like `LWLW` for each size of the first pile.
pub fn rows(table: &Table) -> Vec<String> {
    (0..=table.largest().0).map(|first| letters(table, first).collect()).collect()
}

/// The table with its rows and columns numbered.
pub fn grid(table: &Table) -> String {
    let Piles(last_row, last_column) = table.largest();
    let (margin, width) = (last_row.to_string().len().max(3), last_column.to_string().len() + 1);
    let mut text = format!("{:>margin$}", "n\\m");
    text.extend((0..=last_column).map(|second| format!("{second:>width$}")));
    let padding = " ".repeat(width - 1);
    for first in 0..=last_row {
        text += &format!("\n{first:>margin$}");
        for letter in letters(table, first) {
            text += &padding;
            text.push(letter);
        }
    }
    text + "\n"
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn moves_are_read_however_they_are_typed() {
        for text in ["1,0 2,30", " 1, 0;2 ,30 ", "(1,0), (2, 30)", "[[1, 0],[2, 30]]", "1,0, 2,30"]
        {
            assert_eq!(moves(text), Ok(vec![Move(1, 0), Move(2, 30)]), "{text}");
        }
    }

    #[test]
    fn what_is_no_pair_is_named() {
        for (text, named) in [
            ("1,0 2", "'2'"),
            ("1 0", "'1'"),
            ("1,0,2", "'1,0,2'"),
            ("1,x", "'x'"),
            ("-1,0", "'-1'"),
        ] {
            assert!(moves(text).is_err_and(|error| error.contains(named)), "{text}");
        }
    }

    proptest! {
        #[test]
        fn any_text_is_refused_or_has_a_comma_a_move(text in "[0-9,;() e^k.é-]{0,12}|\\PC{0,12}") {
            prop_assert!(moves(&text).unwrap_or_default().len() <= text.matches(',').count());
        }
    }
}
