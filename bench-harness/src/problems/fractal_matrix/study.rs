//! The chapter on fractal matrices: its claims, and the pictures that open it.

use thetalab_fractal_matrix::{
    ADDITIONS, Error, MULTIPLICATIONS, NoMeter, Options, Shape, Variant, Variants, multiply,
};
use thetalab_sweep::picture::Picture;
use thetalab_sweep::{Claim, Depth, Metric, Study};

use super::experiments::{CELLS, CONTROL, NAME, SHAPES, cells, control, products, random};
use super::exponents;
use super::picture::{self, symbol};

const ABOUT: &str = "In an n × n Δ matrix the cell (i, j) is zero whenever i and j have a binary \
    digit 1 in the same place, which leaves a Sierpiński triangle of free cells. A ∇ matrix is the \
    same pattern turned half a circle. The task is to compute XY, where X is Δ and Y is dense, Δ \
    or ∇. Skipping blocks of zeros speeds up every method. Is Strassen's still the fastest?";

pub fn study(_: Depth) -> Study {
    let study = Study::new(NAME, ABOUT).illustration(illustrate);
    let experiments = SHAPES.map(products).into_iter().chain([control(), cells()]);
    let study = experiments.fold(study, Study::experiment);
    claims().into_iter().fold(study, Study::claim).conclusion(exponents::conclude)
}

fn claims() -> Vec<Claim> {
    use Shape::{Delta, Dense, Nabla};
    use Variant::{Iterative, Recursive, RecursiveInPlace, Strassen};

    let claim = |variant: Variant, shape: Shape, class: &str, counted: Option<&str>| {
        let (id, y) = (format!("{NAME}.{variant}.{shape}.time"), symbol(shape));
        let what = counted.unwrap_or("time");
        let claim = Claim::new(id, format!("{variant} takes Θ({class}) {what} on Δ × {y}"));
        let metric = counted.map_or(Metric::Operations, Metric::tally);
        let claim = claim.test(shape.name(), variant.name(), metric, class);
        // The additions outgrow the cost of the calls only far past any size that fits in memory.
        if counted == Some(ADDITIONS) { claim } else { claim.clocked() }
    };
    let cells = Claim::new(format!("{NAME}.cells"), "a fractal matrix has Θ(n^log2(3)) free cells");
    let has_few_cells = |claim: Claim, shape: Shape| {
        claim.test(CELLS, shape.name(), Metric::Operations, "n^log2(3)")
    };
    vec![
        [Delta, Nabla].into_iter().fold(cells, has_few_cells),
        Claim::new(format!("{NAME}.dense.time"), "dense takes Θ(n^3) time").time(
            Dense.name(),
            Variant::Dense.name(),
            "n^3",
        ),
        claim(Iterative, Dense, "n^log2(6)", None),
        claim(Iterative, Delta, "n^log2(5)", None),
        claim(Iterative, Nabla, "n^2", None),
        claim(Recursive, Dense, "n^log2(6)", Some(MULTIPLICATIONS)),
        claim(Recursive, Delta, "n^log2(5)", Some(MULTIPLICATIONS)),
        claim(Recursive, Nabla, "n^2 log n", Some(ADDITIONS)),
        claim(RecursiveInPlace, Nabla, "n^2", None),
        claim(Strassen, Dense, "n^log2(6)", Some(MULTIPLICATIONS)),
        claim(Strassen, Delta, "n^log2(5)", Some(MULTIPLICATIONS)),
        claim(Strassen, Nabla, "n^log2(5)", Some(MULTIPLICATIONS)),
        Claim::new(
            format!("{NAME}.strassen.control"),
            "strassen takes Θ(n^log2(7)) multiplications on dense × dense",
        )
        .test(CONTROL, Strassen.name(), Metric::tally(MULTIPLICATIONS), "n^log2(7)")
        .clocked(),
        Claim::new(
            exponents::QUESTION,
            "Strassen is asymptotically faster than the recursive algorithm for some shape of Y",
        ),
    ]
}

fn illustrate(seed: u64) -> Result<Vec<Picture>, Error> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let [x, y] = [Shape::Delta, Shape::Nabla].map(|shape| random(shape, 8, &mut rng));
    let z = multiply(&x, &y, Options::default(), &mut NoMeter)?;
    Ok(vec![picture::patterns(), picture::product(&x, &y, &z)])
}
