//! The sentences that explain a verdict by parts.

use super::breakdown::Breakdown;
use crate::claim::{Claim, Verdict};
use crate::class::Class;
use crate::reason::advised_size;

impl Breakdown {
    pub(crate) fn reason(&self, claim: &Claim) -> String {
        let class = claim.class;
        let named = |other: Class| other.rounded().in_variable(class.variable);
        let (best, largest) = (named(self.classes().best), self.table.largest_size());
        let sides = self.sides(class);
        if sides.verdict(claim.bound) == Verdict::Inconclusive {
            let obstacle = match &self.doubt {
                _ if self.lacks_work && (!sides.slower || self.doubt.is_none()) => {
                    "Nearly all of the count is start-up, which could hide faster growth.".into()
                }
                Some(doubt) if doubt.class.compare(class).is_ge() && best <= class => format!(
                    "{} may be starting to grow faster than {best}.",
                    subject(doubt.name.as_deref()),
                ),
                _ if best == class => format!("The counts may grow more slowly than {class}."),
                _ => format!("The counts cannot tell {class} from {best}."),
            };
            return format!("{obstacle} Count up to {}.", advised_size(best, largest));
        }
        if let Some(part) = self.steep_parts(class).first() {
            let (name, size) = (subject(Some(&part.name)), class.variable);
            let mut text = format!(
                "{name} grows as {}, which is faster than {class}. It is {} of the count at \
                 {size} = {largest}",
                named(part.class),
                percentage(part.share),
            );
            if part.dominates_at > largest && part.dominates_at.is_finite() {
                let rounded: f64 = format!("{:.1e}", part.dominates_at).parse().unwrap_or(largest);
                text += &format!(", and would be half of it near {size} = {rounded}");
            }
            return text + ".";
        }
        match (sides.slower, sides.same, sides.faster) {
            (false, false, _) => {
                format!("The count grows as {best}, which is faster than {class}.")
            }
            (_, false, false) => format!("The count grows as {best}, more slowly than {class}."),
            (true, ..) => format!("No part of the count grows faster than {class}."),
            (.., true) => format!("The count grows no more slowly than {class}."),
            _ if class == Class::ONE => "No part of the count keeps growing.".into(),
            _ => format!("The count grows as {class}, and no part of it grows faster."),
        }
    }
}

fn subject(name: Option<&str>) -> String {
    name.map_or("The count".into(), |name| format!("The work in {name}"))
}

fn percentage(share: f64) -> String {
    let decimals = usize::from(share < 0.1);
    format!("{:.decimals$}%", 100.0 * share)
}
