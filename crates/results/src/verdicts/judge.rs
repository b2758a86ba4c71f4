//! The one function that judges a claim. The size search, blame, the gate and the report all call it.

use thetalab_growth::internal::Excess;
use thetalab_growth::{
    AnyClaim, Bound, Claim, Class, Judgement, TwoSizeClaim, TwoSizeJudgement, Verdict,
};

use super::doubt::Doubt;
use crate::metric::Unit;
use crate::series::Series;

/// What a series says of a claim.
pub(crate) struct Judged {
    /// The claim in one size. In two, it is what the claim comes to along the series' line.
    pub claim: Claim,
    pub judgement: Judgement,
    /// What keeps the series from deciding.
    pub doubt: Option<Doubt>,
    /// Whether a run was stopped far above the claim.
    pub was_stopped: bool,
    /// The whole claim and its grounds, if there are two sizes.
    pub two_sizes: Option<(TwoSizeClaim, TwoSizeJudgement)>,
}

/// Judges the rows that finished, and then holds the others against that verdict. Nothing, if the
/// claim is not in the series' sizes.
pub(crate) fn judge(series: &Series, class: &AnyClaim) -> Option<Judged> {
    let mut judged = by_finished_rows(series, class)?;
    let Judged { claim, judgement, doubt, was_stopped, two_sizes } = &mut judged;
    let ceiling = |sizes: [f64; 2]| match &*two_sizes {
        Some((whole, _)) => whole.at(sizes).ln(),
        None => claim.class.ln_at(sizes[0]),
    };
    let excess = (class.bound() != Bound::Lower).then(|| series.stops.excess(ceiling)).flatten();
    *was_stopped = excess.is_some();
    doubt.clone_from(&series.doubt);
    match excess.filter(|_| doubt.is_none() && judgement.verdict != Verdict::Refuted) {
        Some(excess) if excess.refutes => {
            judgement.verdict = Verdict::Refuted;
            let cost = if series.quantity.unit == Unit::Bytes { "memory" } else { "time" };
            judgement.reason = excess.refutation(cost);
            judgement.needs_a_count = false;
        }
        Some(Excess { size, .. }) if judgement.verdict == Verdict::Confirmed => {
            *doubt = Some(Doubt::StoppedFarAbove { size });
        }
        _ => {}
    }
    if let Some(doubt) = doubt {
        (judgement.verdict, judgement.reason) = (Verdict::Inconclusive, doubt.to_string());
    }
    if let Some(crash) = &series.crash {
        judgement.reason += &format!(" {crash}");
    }
    Some(judged)
}

fn by_finished_rows(series: &Series, class: &AnyClaim) -> Option<Judged> {
    let Some(grid) = &series.two_sizes else {
        let mut claim = class.one_size()?;
        claim.class = series.letter.map_or(claim.class, |letter| claim.class.in_variable(letter));
        let judgement = thetalab_growth::judge(&series.fit, &claim);
        return Some(Judged { claim, judgement, doubt: None, was_stopped: false, two_sizes: None });
    };
    let whole = class.in_sizes(grid.letters()).ok()?;
    let grounds = whole.judge(grid);
    let constant = Claim { bound: whole.bound(), class: Class::ONE };
    let claim = series.line.as_ref().and_then(|line| whole.along(line)).unwrap_or(constant);
    let judgement = grounds.on_line(&series.fit, &claim);
    let two_sizes = Some((whole, grounds));
    Some(Judged { claim, judgement, doubt: None, was_stopped: false, two_sizes })
}
