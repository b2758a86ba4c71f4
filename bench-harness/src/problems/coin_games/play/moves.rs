//! Moves as a person types them, and why one is not legal.

use thetalab_coin_games::{Board, Coins};

const DASHES: [char; 3] = ['-', '–', '−'];

/// Reads the coins' numbers in any order (`1 3 6`, `[1, 3, 6]`), or a line's two ends (`1-6`).
pub fn read(board: &Board, position: Coins, text: &str) -> Result<Coins, String> {
    let is_separator = |c: char| c.is_whitespace() || ",;[]()".contains(c) || DASHES.contains(&c);
    let words: Vec<_> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
    if words.is_empty() || text.starts_with(DASHES) || text.ends_with(DASHES) {
        return Err("type the numbers of the coins to take".into());
    }
    let mut named = Coins::NONE;
    for word in &words {
        let coin = coin(board, word)?;
        if named.contains(coin) {
            return Err(format!("coin {coin} is named twice"));
        }
        named |= coin;
    }

    let lines = board.all_moves().iter().copied().filter(|line| line.contains(named));
    let Some(line) = lines.min_by_key(|line| line.len()) else {
        return Err(format!("{} do not lie on one line of this board", these(named)));
    };
    let (gone, skipped) = (line - position, line - named);
    if !(named - position).is_empty() {
        Err(format!("{} already been taken", have(named - position)))
    } else if !gone.is_empty() {
        Err(format!("there is a gap where {} been taken", have(gone)))
    } else if skipped.is_empty() || words.len() == 2 && text.contains(DASHES) {
        Ok(line)
    } else {
        Err(format!("it skips {}; the whole line is {line}", these(skipped)))
    }
}

fn coin(board: &Board, word: &str) -> Result<Coins, String> {
    let number = word.parse().ok().filter(|number| (1..=board.cells()).contains(number));
    number.map(|number| Coins::at(number - 1)).ok_or_else(|| {
        let word: String = word.chars().take(20).flat_map(char::escape_debug).collect();
        format!("'{word}' is not a coin's number, which is from 1 to {}", board.cells())
    })
}

fn these(coins: Coins) -> String {
    format!("{} {coins}", if coins.len() == 1 { "coin" } else { "coins" })
}

fn have(coins: Coins) -> String {
    format!("{} {}", these(coins), if coins.len() == 1 { "has" } else { "have" })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Reads a move on `triangle:3` without coin 5.
    fn typed(text: &str) -> Result<Coins, String> {
        read(&"triangle:3".parse().unwrap(), Coins(0b101111), text)
    }

    #[test]
    fn a_line_can_be_typed_in_many_ways() {
        for text in ["1 3 6", "6,1,3", "[1, 3, 6]", "1-6", "6 – 1", "1-3-6"] {
            assert_eq!(typed(text), Ok(Coins(0b100101)), "{text}");
        }
    }

    #[test]
    fn each_kind_of_illegal_move_is_explained() {
        for (text, why) in [
            ("7", "'7' is not a coin's number, which is from 1 to 6"),
            ("top", "'top' is not a coin's number, which is from 1 to 6"),
            ("-1", "type the numbers of the coins to take"),
            ("2 2", "coin 2 is named twice"),
            ("2 5", "coin 5 has already been taken"),
            ("4-6", "there is a gap where coin 5 has been taken"),
            ("1 6", "it skips coin 3; the whole line is 1 3 6"),
            ("1 2 3", "coins 1 2 3 do not lie on one line of this board"),
        ] {
            assert_eq!(typed(text), Err(why.into()));
        }
    }

    proptest! {
        #[test]
        fn whatever_is_accepted_is_legal(text in r"(?s).{0,12}|[0-7 ,-]{0,6}") {
            let board: Board = "triangle:3".parse().unwrap();
            prop_assert!(typed(&text).ok().is_none_or(|taken| board.is_legal(Coins(0b101111), taken)));
        }
    }
}
