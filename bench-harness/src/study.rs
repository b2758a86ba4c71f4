//! What every problem's study has in common: its variants come from its crate's list, and so do
//! their claims.

use thetalab_growth::AnyClaim;
use thetalab_meter::Variants;
use thetalab_results::{Claim, Experiment, Study};

/// Makes a function from a listed variant to its entry in an experiment on this workload. The
/// solver is an expression, since it is compiled once with a counter and once without.
macro_rules! solvers {
    ($workload:expr, |$variant:ident: $list:ty, $input:pat_param, $meter:ident| $solve:expr) => {{
        let workload = $workload;
        move |$variant: $list| {
            workload
                .variant($variant.to_string(), thetalab_sweep::metered!(|$input, $meter| $solve))
        }
    }};
}
pub(crate) use solvers;

/// What [`solvers!`] makes.
pub trait Solvers<V>: Fn(V) -> thetalab_results::Variant {}
impl<V, F: Fn(V) -> thetalab_results::Variant> Solvers<V> for F {}

/// The value of a letter that does not grow. It is not 1, whose logarithm would be a factor of 0.
pub const FIXED: &str = "2";

/// The two bounds of a listed variant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cost {
    Time,
    Space,
}

/// An experiment as a test of bounds.
pub struct SizeAxis<'a> {
    pub experiment: &'a str,
    /// What a claim that is tested here adds, like `on equal piles`.
    pub condition: &'a str,
    /// What the bounds' letters are in terms of the experiment's sizes. They are filled in
    /// in this order, so one that becomes n follows n itself.
    pub letters: &'a [(&'a str, &'a str)],
}

impl<'a> SizeAxis<'a> {
    /// An experiment whose size is the n of the bounds.
    pub const fn new(experiment: &'a str, condition: &'a str) -> Self {
        Self { experiment, condition, letters: &[] }
    }

    pub const fn with(self, letters: &'a [(&'a str, &'a str)]) -> Self {
        Self { letters, ..self }
    }
}

/// Claims the listed time and space of every variant that is counted, but for the `unclaimed`. A
/// bound is tested in the first of the `groups` that counts the variant along a size in that bound.
pub fn claim_listed<V: Variants>(
    study: Study,
    groups: &[&[SizeAxis]],
    unclaimed: fn(V, Cost) -> bool,
) -> Study {
    let bounds = V::ALL.iter().flat_map(|&variant| [(variant, Cost::Time), (variant, Cost::Space)]);
    bounds.filter(|&(variant, cost)| !unclaimed(variant, cost)).fold(
        study,
        |study, (variant, cost)| match groups
            .iter()
            .find_map(|axes| listed_claim(&study, variant.name(), variant, cost, axes))
        {
            Some(claim) => study.claim(claim),
            None => study,
        },
    )
}

/// The claim on one listed bound of a variant that is measured as `name`, if any of `axes` tests it.
pub fn listed_claim(
    study: &Study,
    name: &str,
    variant: impl Variants,
    cost: Cost,
    axes: &[SizeAxis],
) -> Option<Claim> {
    let (noun, bound) = match cost {
        Cost::Time => ("time", variant.datasheet().time),
        Cost::Space => ("space", variant.datasheet().space),
    };
    let is_counted = |axis: &&SizeAxis| {
        let experiment = study.experiments.iter().find(|it| it.id == axis.experiment);
        experiment.and_then(|it| it.find(name)).is_some_and(|it| !it.counted.is_empty())
    };
    let tests = axes.iter().filter(is_counted).map(|axis| (axis, class(bound, axis.letters)));
    let tests = Vec::from_iter(tests.filter(|(_, class)| bound == "1" || class.contains('n')));
    let stated = match (&tests[..], axes) {
        ([], _) => return None,
        ([(axis, class)], [_]) if is_in_n(study.find(axis.experiment)?) => class.clone(),
        _ if bound.starts_with("O(") => bound.to_owned(),
        _ => format!("Θ({bound})"),
    };
    let conditions = Vec::from_iter(tests.iter().map(|(axis, _)| axis.condition)).join(" and ");
    let statement = format!("{name} takes {stated} {noun} {conditions}");
    let claim = Claim::new(format!("{}.{name}.{noun}", study.name), statement.trim_end());
    Some(tests.iter().fold(claim, |claim, (axis, class)| match cost {
        Cost::Time => claim.time(axis.experiment, name, class),
        Cost::Space => claim.space(axis.experiment, name, class),
    }))
}

fn is_in_n(experiment: &Experiment) -> bool {
    experiment.letter.is_none() && experiment.second_size.is_none()
}

/// What is left of a listed bound once its `letters` are filled in, like `Θ(n log n)`.
pub fn class(bound: &str, letters: &[(&str, &str)]) -> String {
    let filled = letters.iter().fold(bound.to_owned(), |text, (letter, value)| {
        text.replace(letter, &format!("({value})"))
    });
    let class: AnyClaim =
        filled.parse().unwrap_or_else(|error| panic!("the listed bound {bound}: {error}"));
    class.to_string()
}

#[cfg(test)]
mod tests {
    use thetalab_sweep::Workload;

    use super::*;

    thetalab_meter::variants! {
        enum Variant {
            Table => ("table", "nT/64", "T", ""),
            Sort => ("sort", "O(T log T log n)", "1", ""),
            Timed => ("timed", "n", "n", ""),
        }
    }

    #[test]
    fn a_counted_variant_gets_its_claims_along_the_sizes_in_its_bounds() {
        let workload = Workload::new(|n, _| n, |_, _: &()| Ok(String::new()));
        let solver = solvers!(workload, |variant: Variant, _, _meter| ());
        let experiment = |id| {
            let counted = [Variant::Table, Variant::Sort].map(|it| solver(it).counted([8]));
            Experiment::new(id, "").variants(counted).variant(solver(Variant::Timed).timed([8]))
        };
        let study = Study::new("p", "").experiment(experiment("a")).experiment(experiment("b"));
        let axes = [
            SizeAxis::new("a", "in n").with(&[("T", FIXED)]),
            SizeAxis::new("b", "in T").with(&[("n", FIXED), ("T", "n")]),
        ];
        let study = claim_listed(study, &[&axes], |variant, cost| {
            (variant, cost) == (Variant::Sort, Cost::Space)
        });
        let claims = study.claims.iter().map(|claim| {
            let classes =
                Vec::from_iter(claim.tests.iter().map(|test| test.class.to_string())).join(", ");
            format!("{}: {}: {classes}", claim.id, claim.statement)
        });
        let expected = [
            "p.table.time: table takes Θ(nT/64) time in n and in T: Θ(n), Θ(n)",
            "p.table.space: table takes Θ(T) space in T: Θ(n)",
            "p.sort.time: sort takes O(T log T log n) time in n and in T: O(log n), O(n log n)",
        ];
        assert_eq!(Vec::from_iter(claims), expected);
    }
}
