//! Sizes that are a function of a column or a parameter, like `2^k`.

/// `factor · base^x`, or `factor · x^power`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    factor: f64,
    shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Exponent { base: f64 },
    Base { power: f64 },
}

impl Transform {
    pub(crate) const NONE: Self = Self { factor: 1.0, shape: Shape::Base { power: 1.0 } };

    /// The name in `2^k`, `$((2**{k}))`, `1<<k`, `side^2` or `1000*k`, and what is done to it.
    pub(crate) fn parse(text: &str) -> Option<(String, Self)> {
        let text = text.trim_start_matches(['$', '(']).trim_end_matches(')');
        let text = text.replace("**", "^").replace("<<", "*2^");
        let number = |text: &str| text.trim().parse().ok().filter(|&it: &f64| it > 0.0);
        let (numbers, others): (Vec<_>, Vec<_>) =
            text.split('*').partition(|part| number(part).is_some());
        let [term] = others[..] else { return None };
        let (left, right) = term.split_once('^').unwrap_or((term, "1"));
        let (name, shape) = match (number(left), number(right)) {
            (Some(base), None) => (right, Shape::Exponent { base }),
            (None, Some(power)) => (left, Shape::Base { power }),
            _ => return None,
        };
        let factor = numbers.into_iter().filter_map(number).product();
        Some((name.trim().trim_matches(['{', '}']).to_owned(), Self { factor, shape }))
    }

    /// What is made of a number that follows this text, if it ends in `2**`, `10^`, `1<<` or `1e`.
    pub(crate) fn of_exponent_after(text: &str) -> Option<Self> {
        let is_arithmetic = |c: char| c.is_ascii_digit() || "*^< ".contains(c);
        let (text, tens) = text.strip_suffix('e').map_or((text, ""), |text| (text, "*10^"));
        let before = text.trim_end_matches(is_arithmetic);
        // A space may also end the word before: `-j 4 2**`.
        let words = text[before.len()..].match_indices(' ').map(|(at, _)| before.len() + at);
        let starts = (!before.ends_with(char::is_alphanumeric)).then_some(before.len());
        let parsed = starts.into_iter().chain(words).take(MOST_WORDS).find_map(|start| {
            Self::parse(&format!("{}{tens}x", &text[start..])).filter(|(name, _)| name == "x")
        });
        parsed.map(|(_, found)| found).filter(|it| matches!(it.shape, Shape::Exponent { .. }))
    }

    /// What is made of a number that this text follows, if it starts with zeros as in `{n}000`.
    pub(crate) fn of_zeros_before(text: &str) -> Option<Self> {
        let after = text.trim_start_matches('0');
        let zeros = i32::try_from(text.len() - after.len()).ok()?;
        let is_end = zeros > 0 && !after.starts_with(char::is_numeric);
        is_end.then(|| Self { factor: 10f64.powi(zeros), ..Self::NONE })
    }

    pub(crate) fn apply(self, x: f64) -> f64 {
        self.factor
            * match self.shape {
                Shape::Exponent { base } => base.powf(x),
                Shape::Base { power } => x.powf(power),
            }
    }

    /// The formula, with `name` for the number.
    pub(crate) fn describe(self, name: &str) -> String {
        let term = match self.shape {
            Shape::Exponent { base } => format!("{base}^{name}"),
            Shape::Base { power: 1.0 } => name.to_owned(),
            Shape::Base { power } => format!("{name}^{power}"),
        };
        if self.factor == 1.0 { term } else { format!("{}*{term}", self.factor) }
    }
}

/// The start of a formula is looked for among this many words.
const MOST_WORDS: usize = 8;

/// What `chosen` names, as it stands or inside a formula. Only a formula has a transform.
pub(crate) fn resolve(
    chosen: &str,
    find: impl Fn(&str) -> Option<usize>,
) -> Option<(usize, Option<Transform>)> {
    let in_formula = || {
        let (name, transform) = Transform::parse(chosen)?;
        Some((find(&name)?, Some(transform)))
    };
    find(chosen).map(|found| (found, None)).or_else(in_formula)
}
