//! The chapter on fractal matrices: its claims, and the pictures that open it.

use thetalab_fractal_matrix::{
    ADDITIONS, Error, MULTIPLICATIONS, NoMeter, Options, Shape, Variant, multiply,
};
use thetalab_meter::Variants;
use thetalab_results::picture::Picture;
use thetalab_results::{Claim, Depth, Metric, Study};

use super::experiments::{CELLS, CONTROL, NAME, SHAPES, cells, control, products, random};
use super::exponents;
use super::lesson::LESSON;
use super::picture::{self, symbol};
use crate::study::class;

const ABOUT: &str = "In an n × n Δ matrix the cell (i, j) is zero whenever i and j have a binary \
    digit 1 in the same place, which leaves a Sierpiński triangle of free cells. A ∇ matrix is the \
    same pattern turned half a circle. The task is to compute XY, where X is Δ and Y is dense, Δ \
    or ∇. Skipping blocks of zeros speeds up every method. Is Strassen's still the fastest?";

pub fn study(_: Depth) -> Study {
    let study = LESSON.open::<Variant>(Study::new(NAME, ABOUT)).illustration(illustrate);
    let experiments = SHAPES.map(products).into_iter().chain([control(), cells()]);
    let study = experiments.fold(study, Study::experiment);
    claims().into_iter().fold(study, Study::claim).conclusion(exponents::conclude)
}

fn claims() -> Vec<Claim> {
    let cells = Claim::new(format!("{NAME}.cells"), "a fractal matrix has Θ(n^log₂3) free cells");
    let has_few_cells = |claim: Claim, shape: Shape| {
        claim.test(CELLS, shape.name(), Metric::Operations, "n^log2(3)")
    };
    let mut claims = vec![[Shape::Delta, Shape::Nabla].into_iter().fold(cells, has_few_cells)];
    for &variant in Variant::ALL {
        let bounds = SHAPES.into_iter().zip(variant.datasheet().time.split(", "));
        claims.extend(bounds.filter_map(|(shape, bound)| time_claim(variant, shape, bound)));
    }
    claims.extend([
        Claim::new(
            format!("{NAME}.strassen.control"),
            "strassen takes Θ(n^log₂7) multiplications on dense × dense",
        )
        .test(CONTROL, Variant::Strassen.name(), Metric::tally(MULTIPLICATIONS), "n^log2(7)")
        .clocked(),
        Claim::new(
            exponents::QUESTION,
            "Strassen is asymptotically faster than the recursive algorithm for some shape of Y",
        ),
    ]);
    claims
}

/// The claim on a variant's listed time for one shape of Y.
fn time_claim(variant: Variant, shape: Shape, bound: &str) -> Option<Claim> {
    let tally = match (variant, shape) {
        (Variant::Tuned | Variant::Auto, _)
        | (Variant::RecursiveInPlace, Shape::Dense | Shape::Delta) => return None,
        (Variant::Recursive, Shape::Nabla) => Some(ADDITIONS),
        (Variant::Recursive | Variant::Strassen, _) => Some(MULTIPLICATIONS),
        _ => None,
    };
    let (class, what) = (class(bound, &[]), tally.unwrap_or("time"));
    let statement = format!("{variant} takes {class} {what}");
    let claim = match variant {
        Variant::Dense => Claim::new(format!("{NAME}.{variant}.time"), statement),
        _ => Claim::new(
            format!("{NAME}.{variant}.{shape}.time"),
            format!("{statement} on Δ × {}", symbol(shape)),
        ),
    };
    let metric = tally.map_or(Metric::Operations, Metric::tally);
    let claim = claim.test(shape.name(), variant.name(), metric, &class);
    // The additions outgrow the cost of the calls only far past any size that fits in memory.
    Some(if tally == Some(ADDITIONS) { claim } else { claim.clocked() })
}

fn illustrate(seed: u64) -> Result<Vec<Picture>, Error> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let [x, y] = [Shape::Delta, Shape::Nabla].map(|shape| random(shape, 8, &mut rng));
    let z = multiply(&x, &y, Options::default(), &mut NoMeter)?;
    Ok(vec![picture::patterns(), picture::product(&x, &y, &z)])
}
