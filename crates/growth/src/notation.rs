//! The two notations in which formulas are printed. This file holds all that differs between them.

use crate::class::same;

/// How a formula is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Unicode text, such as `Θ(n² log n)`.
    Text,
    /// The inside of LaTeX's math mode, such as `\Theta(n^{2} \log n)`. It needs no package.
    Latex,
}

/// A sign that is not in ASCII.
#[derive(Clone, Copy)]
pub(crate) enum Symbol {
    Theta,
    Omega,
    Phi,
    Times,
    Minus,
}

/// One term of a fitted formula, ready to be written.
pub(crate) struct Summand {
    pub(crate) coefficient: f64,
    /// The class as it is written. A constant term has none.
    pub(crate) class: Option<String>,
    /// Whether the class holds a subtraction, and so needs brackets after its coefficient.
    pub(crate) is_difference: bool,
}

impl Notation {
    /// Such as `3.1 ns · n² + 0.2 s`. `write` gives a coefficient its unit.
    pub(crate) fn sum(
        self,
        terms: impl IntoIterator<Item = Summand>,
        write: impl Fn(f64) -> String,
    ) -> String {
        let times = self.symbol(Symbol::Times);
        let mut text = String::new();
        for Summand { coefficient, class, is_difference } in terms {
            let minus = self.symbol(Symbol::Minus);
            text += &match (text.is_empty(), coefficient < 0.0) {
                (true, false) => String::new(),
                (true, true) => minus.to_owned(),
                (false, false) => " + ".to_owned(),
                (false, true) => format!(" {minus} "),
            };
            let constant = write(coefficient.abs());
            text += &match class {
                None => constant,
                Some(class) if constant == "1" => class,
                Some(class) if is_difference => format!("{constant} {times} ({class})"),
                Some(class) => product(&constant, &format!(" {times} "), &class),
            };
        }
        text
    }

    pub(crate) fn symbol(self, symbol: Symbol) -> &'static str {
        let (text, latex) = match symbol {
            Symbol::Theta => ("Θ", r"\Theta"),
            Symbol::Omega => ("Ω", r"\Omega"),
            Symbol::Phi => ("φ", r"\varphi"),
            Symbol::Times => ("·", r"\cdot"),
            Symbol::Minus => ("−", "-"),
        };
        match self {
            Self::Text => text,
            Self::Latex => latex,
        }
    }

    /// The name of a function that LaTeX knows, such as `log` or `min`.
    pub(crate) fn function(self, name: &str) -> String {
        match self {
            Self::Text => name.to_owned(),
            Self::Latex => format!(r"\{name}"),
        }
    }

    /// `log` with a base.
    pub(crate) fn log_to(self, base: f64) -> String {
        match self {
            Self::Text if base == 2.0 => "log₂".to_owned(),
            Self::Text => format!("log_{}", decimal(base)),
            Self::Latex => format!(r"\log_{{{}}}", decimal(base)),
        }
    }

    /// Words within a formula. They must need no escaping.
    pub(crate) fn words(self, words: &str) -> String {
        match self {
            Self::Text => words.to_owned(),
            Self::Latex => format!(r"\mbox{{{words}}}"),
        }
    }

    /// A space at which a line may break.
    pub(crate) fn gap(self) -> &'static str {
        match self {
            Self::Text => " ",
            Self::Latex => r"\allowbreak\ ",
        }
    }

    /// An exponent or the inside of a root, when it is more than one symbol. Text needs brackets
    /// to show where it ends.
    pub(crate) fn group(self, inner: &str) -> String {
        match self {
            Self::Text => format!("({inner})"),
            Self::Latex => inner.to_owned(),
        }
    }

    pub(crate) fn root(self, inner: &str) -> String {
        match self {
            Self::Text => format!("√{inner}"),
            Self::Latex => format!(r"\sqrt{{{inner}}}"),
        }
    }

    pub(crate) fn power(self, base: &str, exponent: &str) -> String {
        match self {
            Self::Text => format!("{base}^{exponent}"),
            Self::Latex => format!("{base}^{{{exponent}}}"),
        }
    }

    /// `base` to a constant power. A power of 1 is left out.
    pub(crate) fn raised(self, base: &str, exponent: f64) -> String {
        match superscript(exponent) {
            Some(digit) if self == Self::Text || digit.is_empty() => format!("{base}{digit}"),
            _ => self.power(base, &decimal(exponent)),
        }
    }
}

/// Two written factors with `joint` between them. A reciprocal divides instead: `3 / n`, and not
/// `3 · 1 / n`.
pub(crate) fn product(first: &str, joint: &str, second: &str) -> String {
    match second.strip_prefix("1 / ") {
        Some(divisor) => format!("{first} / {divisor}"),
        None => format!("{first}{joint}{second}"),
    }
}

/// A whole exponent of one digit, as it is raised in text.
pub(crate) fn superscript(exponent: f64) -> Option<&'static str> {
    const SUPERSCRIPTS: [&str; 9] = ["", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"];
    (1_u8..)
        .zip(SUPERSCRIPTS)
        .find_map(|(whole, digit)| same(exponent, whole.into()).then_some(digit))
}

/// A number to six decimals, without trailing zeros.
pub(crate) fn decimal(number: f64) -> String {
    format!("{number:.6}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

#[cfg(test)]
mod tests {
    use super::Notation::{Latex, Text};
    use super::Summand;
    use crate::{AnyClaim, Kind, Series, judge};

    #[test]
    fn claims_are_written_as_latex() {
        for (typed, latex) in [
            ("n^2 phi^n", r"\Theta(n^{2} \varphi^{n})"),
            ("Omega(n^log2(6))", r"\Omega(n^{\log_{2}6})"),
            ("O(n^(1/3) log^2 n)", r"O(n^{1/3} \log^{2} n)"),
            ("5.828^n / sqrt n", r"\Theta(5.828^{n} / \sqrt{n})"),
            ("(n/2)^(n/2)", r"\Theta((n/2)^{n/2})"),
            ("O(min(n, m) / sqrt(n + m))", r"O(\min(n, m) / \sqrt{n + m})"),
            ("n 2^(k/2) + log10(n)", r"\Theta(n \cdot 2^{k / 2} + \log_{10} n)"),
            ("(n^2)^3 m", r"\Theta((n^{2})^{3} m)"),
        ] {
            assert_eq!(typed.parse::<AnyClaim>().unwrap().written_in(Latex), latex);
        }
    }

    #[test]
    fn a_sum_keeps_its_first_sign_and_divides_by_a_reciprocal() {
        let terms = [(-5.0, None), (3.0, Some("1 / n")), (-2.0, Some("n"))];
        let terms = terms.map(|(coefficient, class)| Summand {
            coefficient,
            class: class.map(String::from),
            is_difference: false,
        });
        assert_eq!(Text.sum(terms, |value| value.to_string()), "−5 + 3 / n − 2 · n");
    }

    #[test]
    fn figures_and_formulas_are_written_as_latex() {
        let sizes = || (4..14).map(|power| f64::from(1 << power));
        let times = Series::new(Kind::Timings, sizes().map(|n| (n, 3.0 * n * n)));
        let found = judge(&times, &"n^2".parse().unwrap());
        let figure = found.figure_in(Latex).unwrap();
        assert!(figure.starts_with(r"n^{2.00}\allowbreak\ (1.9"), "{figure}");
        assert!(figure.contains(r"\mbox{ to }2.0"), "{figure}");

        let counts = Series::new(Kind::Counts, sizes().map(|n| (n, 3.0 * n * n - n)));
        let model = judge(&counts, &"n^2".parse().unwrap()).model.unwrap();
        assert_eq!(model.formula_in(Latex, |value| format!("{value:.0}")), r"3 \cdot n^{2} - n");
    }
}
