//! Claims in two sizes, and claims in either one or two.

use std::fmt;
use std::str::FromStr;

use super::line::Line;
use crate::claim::{Bound, Claim};
use crate::class::{Class, EPSILON};
use crate::grammar::expression::Expression;
use crate::grammar::fault::Fault;
use crate::grammar::{ParseError, two_size_claim};
use crate::notation::Notation;

/// The powers k for which two terms of a claim may grow alike along `m = n^k`.
const SLOPES: [f64; 9] = [1.0, 2.0, 0.5, 1.5, 2.0 / 3.0, 3.0, 1.0 / 3.0, 4.0, 0.25];

/// A step from one of those powers that is too small to reach another. The closest are 1/4 and 1/3.
const NEARBY: f64 = 0.04;

/// A statement such as `Θ(nm)`, `O((V + E) log V)` or `min(n, T)`. Get one from [`AnyClaim`].
///
/// ```
/// use thetalab_growth::{AnyClaim, Kind, TwoSizeSeries, Verdict};
///
/// let sizes = [16.0, 32.0, 64.0, 128.0, 256.0, 512.0];
/// let grid = sizes.iter().flat_map(|&n| sizes.map(|m| ([n, m], (n + 1.0) * (m + 1.0))));
/// let cells = TwoSizeSeries::new(Kind::Counts, ['n', 'm'], grid);
/// let claim = "O(n + m)".parse::<AnyClaim>()?.in_sizes(cells.letters())?;
/// assert_eq!(claim.judge(&cells).verdict, Verdict::Refuted);
/// # Ok::<(), thetalab_growth::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TwoSizeClaim {
    pub(super) bound: Bound,
    pub(super) letters: [char; 2],
    pub(super) expression: Expression,
}

impl TwoSizeClaim {
    /// Which sides are claimed.
    pub fn bound(&self) -> Bound {
        self.bound
    }

    /// The claim in a notation. `Display` gives the text.
    #[doc(hidden)]
    pub fn written_in(&self, notation: Notation) -> String {
        self.bound.around(&self.expression.write(self.letters, notation), notation)
    }

    /// The claimed formula at these sizes.
    #[doc(hidden)]
    pub fn at(&self, sizes: [f64; 2]) -> f64 {
        self.expression.at(sizes)
    }

    /// The diagonals among `points` that a verdict takes, as far as there are any.
    #[doc(hidden)]
    pub fn diagonals(&self, points: &[[f64; 2]]) -> Vec<Line> {
        let find = |slope| Line::diagonal(points, self.letters, slope);
        self.slopes().into_iter().filter_map(find).collect()
    }

    /// Each k for which the claim changes its leading term at `m = n^k`. Between these diagonals
    /// and the axes the claim is a single product, so a cost that outgrows it anywhere does so on one
    /// of them. If there is no such k, the one entry is `None`, which stands for any diagonal.
    pub(super) fn slopes(&self) -> Vec<Option<f64>> {
        let power = |slope| Some(self.expression.leading_along([1.0, slope]).ok()?.power);
        let bend = |slope: f64| {
            Some(power(slope - NEARBY)? + power(slope + NEARBY)? - 2.0 * power(slope)?)
        };
        let is_kink = |&slope: &f64| bend(slope).is_some_and(|bend| bend.abs() > EPSILON);
        match Vec::from_iter(SLOPES.into_iter().filter(is_kink).map(Some)) {
            // An exponential has a class only where the sizes keep their ratio.
            none if none.is_empty() => vec![power(1.0 + NEARBY).is_none().then_some(1.0)],
            kinks => kinks,
        }
    }
}

/// Whether `term` grows no faster than `ceiling`, in every direction.
pub(super) fn bounds(ceiling: &Expression, term: &Expression) -> bool {
    let diagonals = SLOPES.iter().map(|&slope| [1.0, slope]);
    diagonals.chain([[1.0, 0.0], [0.0, 1.0]]).all(|powers| {
        let both = term.leading_along(powers).ok().zip(ceiling.leading_along(powers).ok());
        both.is_none_or(|(term, ceiling)| term <= ceiling)
    })
}

impl fmt::Display for TwoSizeClaim {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.written_in(Notation::Text))
    }
}

/// A claim as it was typed, in as many sizes as it has letters.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum AnyClaim {
    /// One letter or none.
    OneSize(Claim),
    /// Two letters, in the order in which they were typed.
    TwoSizes(TwoSizeClaim),
}

impl AnyClaim {
    /// Which sides are claimed.
    #[doc(hidden)]
    pub fn bound(&self) -> Bound {
        match self {
            Self::OneSize(claim) => claim.bound,
            Self::TwoSizes(claim) => claim.bound,
        }
    }

    /// The claim that the cost grows no faster than this class.
    #[doc(hidden)]
    pub fn as_upper_bound(&self) -> Self {
        match self.clone() {
            Self::OneSize(claim) => Self::OneSize(Claim { bound: Bound::Upper, ..claim }),
            Self::TwoSizes(claim) => Self::TwoSizes(TwoSizeClaim { bound: Bound::Upper, ..claim }),
        }
    }

    /// The claim in a notation. `Display` gives the text.
    #[doc(hidden)]
    pub fn written_in(&self, notation: Notation) -> String {
        match self {
            Self::OneSize(claim) => claim.written_in(notation),
            Self::TwoSizes(claim) => claim.written_in(notation),
        }
    }

    /// The letters that it names. A constant has none.
    #[doc(hidden)]
    pub fn letters(&self) -> Vec<char> {
        match self {
            Self::OneSize(claim) if claim.class == Class::ONE => Vec::new(),
            Self::OneSize(claim) => vec![claim.class.variable],
            Self::TwoSizes(claim) => claim.letters.into(),
        }
    }

    /// The claim, if it is in one size.
    #[doc(hidden)]
    pub fn one_size(&self) -> Option<Claim> {
        match self {
            Self::OneSize(claim) => Some(*claim),
            Self::TwoSizes(_) => None,
        }
    }

    /// The claim about a cost in these two sizes. It is constant in one that it does not name.
    ///
    /// # Errors
    /// If it names any other.
    pub fn in_sizes(&self, letters: [char; 2]) -> Result<TwoSizeClaim, ParseError> {
        let expression = self
            .expression_in(letters)
            .map_err(|fault| ParseError::new(&self.to_string(), fault))?;
        Ok(TwoSizeClaim { bound: self.bound(), letters, expression })
    }

    fn expression_in(&self, letters: [char; 2]) -> Result<Expression, Fault> {
        let [first, second] = letters;
        let index_of = |letter: char| {
            let index = letters.iter().position(|known| known.eq_ignore_ascii_case(&letter));
            index.ok_or(Fault::ThirdSize(first, second, letter))
        };
        let expression = match self {
            Self::OneSize(Claim { class, .. }) => {
                Expression::of_class(*class, 0).map_sizes(&|_| index_of(class.variable))?
            }
            Self::TwoSizes(claim) => {
                claim.expression.map_sizes(&|index| index_of(claim.letters[index]))?
            }
        };
        expression.check_axes()?;
        Ok(expression)
    }
}

impl FromStr for AnyClaim {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut letters = Vec::new();
        // Two sizes go first, since `v + e` also reads as v plus Euler's number.
        match (two_size_claim(text, &mut letters), &letters[..], text.parse::<Claim>()) {
            (Ok((bound, expression)), &[one, other], _) => {
                Ok(Self::TwoSizes(TwoSizeClaim { bound, letters: [one, other], expression }))
            }
            (Err(error), [_, _], Err(first)) if first.names_two_sizes() => Err(error),
            (.., claim) => claim.map(Self::OneSize),
        }
    }
}

impl fmt::Display for AnyClaim {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.written_in(Notation::Text))
    }
}
