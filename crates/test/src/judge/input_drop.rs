//! A closure that owns its input also drops it, which is not the work that a claim is about.
//!
//! Counts leave the drop out where it is a function of its own. The clock never can, and nor can
//! counts once the drop is inlined. Then a verdict that the drop may have made is withheld.

use thetalab_growth::Class;
use thetalab_growth::internal::{FunctionCost, PartCosts};

use super::climb::Climb;
use crate::run::{Runner, Work};

/// A drop that takes this share of a call's time may be all that grows in it.
const DEAR: f64 = 1.0 / 3.0;
/// A drop outgrows a class if, between sizes this many times apart, it rises this many times as much.
const SPAN: usize = 64;
const STEEP: f64 = 4.0;
/// A drop of fewer seconds than this is a few cache misses.
const SHORTEST: f64 = 10e-6;

/// The names of the function that drops an input, and of the one to which it leaves most of that
/// work. An optimised closure often calls the second itself.
pub(super) struct Droppers(Vec<String>);

impl Droppers {
    /// `functions` are those of a run that only drops its input.
    pub(super) fn of(functions: &[FunctionCost]) -> Self {
        let outermost = dearest_drop(functions.iter());
        let callees = outermost.iter().flat_map(|it| &it.callees).map(|&index| &functions[index]);
        let both = outermost.into_iter().chain(dearest_drop(callees));
        Self(both.map(|it| it.function.clone()).collect())
    }

    /// Whether a call has the outermost. If not, some of the drop may be inlined in it.
    pub(super) fn are_whole_in(&self, functions: &[FunctionCost]) -> bool {
        self.0.first().is_some_and(|name| functions.iter().any(|it| it.function == *name))
    }

    /// A call's count without the drop. What the drop calls may work for the call too, and how much
    /// is not known, so those functions are in the total only.
    pub(super) fn leave_out(&self, total: f64, functions: &[FunctionCost]) -> PartCosts {
        let place = |name: &String| functions.iter().position(|it| it.function == *name);
        let dropper = self.0.iter().find_map(place);
        let mut kept = Vec::from_iter(functions.iter().map(Some));
        let mut unvisited = Vec::from_iter(dropper);
        while let Some(index) = unvisited.pop() {
            unvisited.extend(kept[index].take().into_iter().flat_map(|it| &it.callees));
        }
        let dropping = dropper.map_or(0.0, |index| functions[index].inclusive);
        PartCosts::by_function(
            total - dropping,
            &Vec::from_iter(kept.into_iter().flatten().cloned()),
        )
    }
}

fn dearest_drop<'a>(functions: impl Iterator<Item = &'a FunctionCost>) -> Option<&'a FunctionCost> {
    let is_drop =
        |name: &str| name.starts_with("core::ptr::drop_") || name.ends_with("Drop>::drop");
    let drops = functions.filter(|it| is_drop(&it.function));
    drops.max_by(|a, b| a.inclusive.total_cmp(&b.inclusive))
}

/// Whether the call drops its input, and that outgrows the class and is a large part of its time.
pub(super) fn hides_the_call(runner: &mut dyn Runner, climb: &mut Climb, class: Class) -> bool {
    let top = climb.top();
    let (call, result_drop) = (top.least(|it| it.seconds), top.least(|it| it.drop_seconds));
    let sizes @ [small_size, large_size] = [climb.limits.least_size.max(top.size / SPAN), top.size];
    let [Ok(small), Ok(large)] = sizes.map(|size| climb.run(runner, Work::Drop, size)) else {
        return false;
    };
    let allowed = class.growth(small_size as f64, large_size as f64);
    let is_returned = result_drop > DEAR * large.seconds;
    large.seconds > STEEP * allowed * small.seconds
        && large.seconds > SHORTEST.max(DEAR * call)
        && !is_returned
}
