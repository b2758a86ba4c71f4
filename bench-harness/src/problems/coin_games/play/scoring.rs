//! `--scoring`: a preset's name, or a TOML file.

use std::path::Path;

use thetalab_coin_games::internal::{Game, Preset, Scoring};
use toml::Spanned;
use toml::de::DeValue;

use crate::failure::Failure;
use crate::toml_file::Source;
use crate::{console, files};

const LARGEST_FILE: u64 = 64 << 10;
const KEYS: [&str; 3] = ["by_length", "coin_points", "win_bonus"];
const EXAMPLE: &str =
    "write lines like by_length = [1, -2, 4] and win_bonus = 5, with # before a comment";

/// Gives a game the scoring that `source` names. A file comes before a preset of the same name.
pub fn apply(game: Game, source: &Path) -> Result<Game, Failure> {
    let is_bare_word = source.extension().is_none() && source.components().count() == 1;
    if !is_bare_word || files::is_stream(source) || source.is_file() {
        let game = files::parse(source, LARGEST_FILE, |text| read(text, game))?;
        if *game.scoring() == Scoring::default() {
            let name = files::name(source);
            console::note(format_args!(
                "{name} gives no points for anything, so every margin is 0."
            ));
        }
        return Ok(game);
    }
    let name = source.to_string_lossy();
    let spelling = name.to_lowercase().replace('_', "-");
    let preset =
        Preset::ALL.into_iter().find(|preset| preset.name() == spelling).ok_or_else(|| {
            Failure::unknown(
                "coin-games",
                "scoring file or preset",
                &name,
                Preset::ALL.map(Preset::name),
            )
        })?;
    let scoring = preset.scoring(game.board());
    game.scored(scoring).map_err(Failure::input)
}

fn read(text: &str, game: Game) -> Result<Game, Failure> {
    let source = Source(text);
    let table = source.parse(EXAMPLE)?;

    let (mut scoring, mut seen) = (Scoring::default(), [None; KEYS.len()]);
    for (key, value) in &table {
        let (at, name) = (key.span().start, key.get_ref().to_lowercase().replace(['-', ' '], "_"));
        let Some(index) = KEYS.iter().position(|&known| known == name) else {
            let nearest = thetalab_sheet::internal::suggest(&name, KEYS);
            let advice = nearest.map_or(format!("the keys are {}", KEYS.join(", ")), |key| {
                format!("did you mean {key}?")
            });
            return Err(source.fault(
                at,
                format!("a scoring has no key '{}'; {advice}", source.quote(key.span())),
            ));
        };
        if seen[index].replace(at).is_some() {
            return Err(source.fault(at, format!("{name} is given twice; keep one")));
        }
        match KEYS[index] {
            "by_length" => scoring.by_length = list(source, value)?,
            "coin_points" => scoring.coin_points = rows(source, value)?,
            _ => scoring.win_bonus = points(source, value)?,
        }
    }
    // Each value has been checked, so only the number of coins can be wrong.
    let [_, coin_points_at, _] = seen;
    game.scored(scoring).map_err(|error| source.fault(coin_points_at.unwrap_or(0), error))
}

fn points(source: Source, value: &Spanned<DeValue>) -> Result<i32, Failure> {
    let whole = match value.get_ref() {
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix()).ok(),
        DeValue::Float(number) => {
            let number = number.as_str().parse::<f64>().ok();
            number.filter(|number| number.fract() == 0.0).map(|number| number as i64)
        }
        _ => None,
    };
    let (at, text) = (value.span().start, source.quote(value.span()));
    let whole = whole.ok_or_else(|| {
        source.fault(at, format!("{text} is not a whole number of points; write one like 4 or -2, and scale fractions up"))
    })?;
    Scoring::value(whole).map_err(|error| source.fault(at, error))
}

fn list(source: Source, value: &Spanned<DeValue>) -> Result<Vec<i32>, Failure> {
    let items = value.get_ref().as_array().ok_or_else(|| {
        let text = source.quote(value.span());
        source.fault(value.span().start, format!("{text} is not a list; write one like [1, -2, 4]"))
    })?;
    items.iter().map(|item| points(source, item)).collect()
}

/// One list, or a list of the board's rows.
fn rows(source: Source, value: &Spanned<DeValue>) -> Result<Vec<i32>, Failure> {
    match value.get_ref().as_array() {
        Some(rows) if rows.iter().all(|row| row.get_ref().is_array()) => {
            Ok(rows.iter().map(|row| list(source, row)).collect::<Result<Vec<_>, _>>()?.concat())
        }
        _ => list(source, value),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use thetalab_coin_games::Rule;

    use super::*;

    fn scoring(text: &str) -> Result<Scoring, Failure> {
        let game = Game::new("triangle:2".parse().unwrap(), Rule::LastLoses);
        read(text, game).map(|game| game.scoring().clone())
    }

    #[test]
    fn spellings_and_layouts_give_the_same_scoring() {
        let expected =
            Scoring { by_length: vec![1, -2], coin_points: vec![3, 0, 1000], win_bonus: 5 };
        for text in [
            "by_length = [1, -2]\ncoin_points = [3, 0, 1000]\nwin_bonus = 5",
            "# Mine\r\n\r\nWin-Bonus=5.0\r\nBY_LENGTH=[+1,-2,]\r\ncoin_points = [\r\n [3],\r\n [0, 1_000],\r\n]\r\n",
        ] {
            assert_eq!(scoring(text), Ok(expected.clone()), "{text}");
        }
        assert_eq!(scoring(""), Ok(Scoring::default()));
    }

    #[test]
    fn an_error_names_the_line_and_the_cause() {
        for (text, words) in [
            (
                "\nby_lenght = [1]",
                "line 2: a scoring has no key 'by_lenght'; did you mean by_length?",
            ),
            ("by_length = [1,\n2.5]", "line 2: 2.5 is not a whole number"),
            ("by_length = 3", "line 1: 3 is not a list"),
            ("win_bonus = 1e9", "line 1: 1000000000 points is past the limit"),
            ("win_bonus = 1\nWIN_BONUS = 2", "win_bonus is given twice"),
            (
                "win_bonus = 1\ncoin_points = [1, 2]",
                "line 2: coin_points has 2 values, but triangle:2 has 3",
            ),
            ("My scoring\nwin_bonus = 1", "line 1: 'My scoring' is not TOML"),
        ] {
            let message = format!("{:?}", scoring(text).unwrap_err());
            assert!(message.contains(words), "{message}");
        }
    }

    proptest! {
        #[test]
        fn no_text_makes_the_reader_panic(
            text in r#"(?s).{0,40}|((by_length|coin_points|win_bonus|é) ?= ?[\[\]0-9,.e_xé"{} -]{0,24}\n){0,3}"#
        ) {
            if let Ok(scoring) = scoring(&text) {
                prop_assert!(scoring.win_bonus.abs() <= Scoring::MOST_POINTS);
            }
        }
    }
}
