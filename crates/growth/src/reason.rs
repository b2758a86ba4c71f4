//! The sentences that explain a verdict, and the advice that goes with an inconclusive one.

use crate::analysis::Analysis;
use crate::claim::{Bound, Claim, Verdict};
use crate::class::{Class, EPSILON};
use crate::data::{Flaw, SMALLEST_SIZE};
use crate::kind::Kind;
use crate::rule::clock::Doubt;
use crate::rule::constants::MIN_SIZES;
use crate::rule::interval::{Family, Interval};
use crate::rule::sides::{Rivals, Sides, allowance};

/// Advice asks for sizes at which the work is this many times larger.
const MORE_WORK: f64 = 30.0;

/// The search for such a size gives up after this many round sizes, which span two powers of ten.
const MAX_ROUND_SIZES: usize = 200;

/// Start-up or a lower-order term is mentioned once it is this share of the leading term.
const WORTH_MENTIONING: f64 = 0.05;

pub(crate) fn of_flaw(flaw: Flaw, range: Option<(f64, f64)>, class: Class) -> String {
    let (first, last) = range.unwrap_or((1.0, 1.0));
    let further = || advised_size(class, last);
    match flaw {
        Flaw::Size(n) => format!("The size {n} is not a positive number; remove or correct it."),
        Flaw::Value { size: n, value: 0.0 } => {
            format!(
                "The value at size {n} is zero; measure more work at that size, or leave it out."
            )
        }
        Flaw::Value { size: n, value } => {
            let fault = if value.is_finite() { "negative" } else { "not a finite number" };
            format!("The value at size {n} is {fault} ({value}); remove or correct it.")
        }
        Flaw::AllZero => "Every value is zero, so no work was seen; check that the work is \
                          done, and counted."
            .into(),
        Flaw::FewSizes(count) => format!(
            "Too few sizes: {count}, where a verdict takes {MIN_SIZES} (those under 2 do not \
             count). Measure about eight{}.",
            if range.is_some() { format!(", up to {}", further()) } else { String::new() }
        ),
        Flaw::Narrow => format!(
            "The range of sizes, {first} to {last}, is too narrow. Measure up to {}.",
            further()
        ),
        Flaw::OnlyStartUp => format!(
            "The cost never rises clear of start-up, so no work was seen. Check that the program \
             runs and uses its size, and measure up to {} or more.",
            further()
        ),
        Flaw::NoFit => "The values are too far apart for any formula; check the columns.".into(),
    }
}

pub(crate) fn of_verdict(analysis: &Analysis, claim: &Claim, sides: Sides) -> String {
    let class = claim.class;
    let named = |other: Class| other.rounded().in_variable(class.variable);
    if let Some(lead) = analysis.leading_term().map(named) {
        let pace = match (sides.slower, sides.faster) {
            (true, _) => format!(", which grows more slowly than {class}"),
            (_, true) => format!(", which grows faster than {class}"),
            _ => String::new(),
        };
        return match lead == Class::ONE && sides.same {
            true => "The count is the same at every large size.".into(),
            false => format!("The counts follow an exact formula led by {lead}{pace}."),
        };
    }

    let Analysis { data, fit, .. } = analysis;
    let Interval { low, best, high } = analysis.classes(Family::of(class));
    let rivals = Rivals::of(data, fit, class);
    let (below, above) = (named(rivals.below), named(rivals.above));
    let finding = match (sides.verdict(claim.bound), sides.slower, sides.faster) {
        (Verdict::Inconclusive, ..) => {
            let is_above = sides.faster && claim.bound != Bound::Lower;
            let claimed = fit.slope(class);
            let is_excess = data.is_timed() && fit.slope(low) > claimed;
            let doubt = analysis.finding(class).doubt;
            let is_same_family = best.is_exponential() == class.is_exponential();
            let obstacle =
                doubt.map(of_doubt).unwrap_or_else(|| match (is_above, is_same_family) {
                    (_, false) => {
                        format!("The costs bend more like {}.", named(analysis.best_class()))
                    }
                    (true, _)
                        if is_excess && fit.slope(low) > claimed + allowance(data, claimed) =>
                    {
                        "The rise comes late, as it would where a cache runs out.".into()
                    }
                    (true, _) if is_excess => "A machine's caches can add that much.".into(),
                    (true, _) => format!("That cannot tell {class} from {above}."),
                    (false, _) => format!("That cannot tell {class} from {below}."),
                });
            let size = advised_size(if best > class { best } else { class }, data.last().n);
            let or_count = match doubt {
                Some(Doubt::Caches) => " to see whether it levels off, or count instructions",
                _ if data.is_timed() => ", or count operations in place of time",
                _ => "",
            };
            format!("{obstacle} Measure up to {size}{or_count}.")
        }
        (_, true, _) if !sides.same => format!("It grows more slowly than {class}."),
        (_, _, true) if !sides.same => format!("It grows faster than {class}."),
        (_, true, _) => format!("It grows no faster than {class}."),
        (_, _, true) => format!("It grows no more slowly than {class}."),
        _ => format!("It keeps in step with {class}."),
    };

    // An exponential is described by what one more item costs, and anything else by a doubling.
    let (change, per_slope) = match best.is_exponential() {
        true => ("One more in size", fit.slope(Class::EXP).recip()),
        false => ("Twice the size", 2_f64.ln()),
    };
    let [low, best, high, claimed] =
        [low, best, high, class].map(|class| factor((fit.slope(class) * per_slope).exp()));
    let amount = match data.kind {
        Kind::Timings | Kind::ProcessTime => "as long",
        Kind::ProcessMemory => "the memory",
        Kind::Counts | Kind::ProcessCounts => "as much",
    };
    let parts = fit.interval_of(Family::of(class)).best.parts;
    let aside = if parts.lower > WORTH_MENTIONING * parts.lead {
        ", lower-order terms aside"
    } else if parts.start_up > WORTH_MENTIONING * parts.lead {
        ", start-up aside"
    } else {
        ""
    };
    let spread = if low == high { String::new() } else { format!(" ({low} to {high})") };
    let sizes = match analysis.is_plateau {
        true => format!(
            "The cost of an item rises, as it does where caches run out, and levels off from size {}. ",
            data.points[0].n
        ),
        false => String::new(),
    };
    format!(
        "{sizes}{change} takes {best} times {amount}{spread}{aside}, where {class} predicts {claimed}. {finding}"
    )
}

fn of_doubt(doubt: Doubt) -> String {
    match doubt {
        Doubt::Caches => {
            "The memory in use outgrows the caches, which can explain that rise.".into()
        }
        Doubt::OneSize(n) => format!("A verdict would rest on the time at size {n} alone."),
    }
}

fn factor(factor: f64) -> String {
    match factor {
        ..10.0 => format!("{factor:.2}"),
        ..1e6 => format!("{factor:.0}"),
        _ => "over a million".into(),
    }
}

/// A round size at which a class, or a linear cost if that is more, is well above its cost at `last`.
pub(crate) fn advised_size(class: Class, last: f64) -> String {
    let class = if class > Class::N { class } else { Class::N };
    let next =
        |&size: &f64| Some((size + 10_f64.powf((size.log10() - 1.0).floor().max(0.0))).floor());
    let start = format!("{:.1e}", last.max(SMALLEST_SIZE)).parse().unwrap_or(last);
    let mut round_sizes = std::iter::successors(Some(start), next).take(MAX_ROUND_SIZES);
    let is_enough = |&size: &f64| {
        class.ln_at(size) - class.ln_at(last.max(SMALLEST_SIZE)) >= MORE_WORK.ln() - EPSILON
    };
    match round_sizes.find(is_enough).unwrap_or(last * MORE_WORK) {
        size @ ..1e15 => format!("{size:.0}"),
        size => format!("{size:.1e}"),
    }
}
