//! What a series says when nothing is claimed.

use crate::class::Class;
use crate::measured::Growth;
use crate::model::Model;
use crate::rule::interval::Family;
use crate::series::Series;

/// The common classes as a series ranks them. None is named if the series has a [`Series::flaw`].
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Survey {
    /// The simplest textbook class that the series allows, or else the measured power or base.
    pub best_fit: Option<Class>,
    /// The classes that the series does not refute, slowest first.
    pub not_ruled_out: Vec<Class>,
    /// The growth that was measured.
    pub measured: Option<Growth>,
}

/// Judges some thirty textbook classes as tight claims.
pub fn survey(series: &Series) -> Survey {
    let Some(analysis) = &series.analysis else { return Survey::default() };
    let parts = series.deciding_parts(analysis);
    let best = parts.map_or_else(|| analysis.best_class(), |it| it.classes().best).rounded();
    let measured = Some(match parts {
        Some(parts) => parts.growth(Class::ONE),
        None => analysis.growth(Family::of(best), Class::ONE),
    });
    if series.flaw.is_some() {
        return Survey { measured, ..Survey::default() };
    }
    let mut not_ruled_out = match parts {
        Some(parts) => parts.not_refuted(),
        None => analysis.not_refuted().map(|(class, _)| class).collect(),
    };
    if !not_ruled_out.contains(&best) {
        not_ruled_out.insert(not_ruled_out.partition_point(|&class| class < best), best);
    }
    Survey { best_fit: Some(best), not_ruled_out, measured }
}

impl Model {
    /// The formula of the class that fits a series best, if it has three sizes that can be fitted.
    #[doc(hidden)]
    pub fn of(series: &Series) -> Option<Self> {
        let analysis = series.analysis.as_ref()?;
        Some(match series.deciding_parts(analysis) {
            Some(parts) => parts.model(Class::N.variable),
            None => analysis.model(analysis.best_class()),
        })
    }

    /// The formula of a class that is known from other evidence, such as counts beside these times.
    #[doc(hidden)]
    pub fn in_class(series: &Series, class: Class) -> Option<Self> {
        Some(series.analysis.as_ref()?.model(class))
    }
}
