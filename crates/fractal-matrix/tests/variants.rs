//! Every variant against the triple loop, and its counts against the solved recurrences.

use proptest::prelude::*;
use thetalab_fractal_matrix::Shape::{Delta, Dense, Nabla, Subset};
use thetalab_fractal_matrix::internal::Multiplication;
use thetalab_fractal_matrix::*;
use thetalab_meter::Variants;
use thetalab_meter::internal::InstructionSet;

/// Small whole numbers, on which every variant is exact in every scalar type.
fn random<T: Scalar>(shape: Shape, size: usize, seed: u64, scalar: fn(i8) -> T) -> Matrix<T> {
    let mut rng = fastrand::Rng::with_seed(seed);
    Matrix::from_fn(shape, size, |_, _| scalar(rng.i8(-9..=9)))
}

fn product<T: Scalar>(x: &Matrix<T>, y: &Matrix<T>, options: impl Into<Options>) -> Matrix<T> {
    multiply(x, y, options, &mut NoMeter).unwrap()
}

/// The multiplications and additions, once the meter and the scalars have agreed on them.
fn counts(y: Shape, size: usize, options: impl Into<Options>) -> (u64, u64) {
    let [x, y] = [Delta, y].map(|shape| random(shape, size, 1, |v| Counted(i64::from(v))));
    let (options, mut counter) = (options.into(), Counter::default());
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let (_, done) =
        one_thread.install(|| count_arithmetic(|| multiply(&x, &y, options, &mut counter)));
    let tallied = (counter.tallied(MULTIPLICATIONS), counter.tallied(ADDITIONS));
    assert_eq!(tallied, (done.multiplications, done.additions), "{options:?}");
    assert_eq!(counter.ticks(), done.total());
    tallied
}

#[test]
fn the_triple_loop_gives_a_known_product() {
    let matrix = |cells: [[i64; 2]; 2]| Matrix::from_fn(Dense, 2, |i, j| cells[i][j]);
    let z = product(&matrix([[1, 2], [3, 4]]), &matrix([[5, 6], [7, 8]]), Variant::Dense);
    assert_eq!(z.cells(), [19, 22, 43, 50]);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn every_variant_matches_the_triple_loop(
        size in prop_oneof![0..10usize, 10..70usize],
        shape in prop::sample::select(&[Dense, Delta, Nabla, Subset]),
        seed: u64,
    ) {
        let (x, y) = (random(Delta, size, seed, i64::from), random(shape, size, !seed, i64::from));
        let expected = product(&x, &y, Variant::Dense);
        for &variant in Variant::ALL {
            prop_assert_eq!(&product(&x, &y, variant), &expected, "{}", variant);
        }
    }

    #[test]
    fn the_control_multiplies_any_matrices(size in 0..17usize, seed: u64) {
        let (x, y) = (random(Dense, size, seed, i64::from), random(Dense, size, !seed, i64::from));
        for variant in [Variant::Recursive, Variant::RecursiveInPlace, Variant::Strassen] {
            let options = Options { ignore_shapes: true, ..variant.into() };
            prop_assert_eq!(product(&x, &y, options), product(&x, &y, Variant::Dense));
        }
    }
}

#[test]
fn tuned_is_right_on_every_instruction_set_and_at_every_edge() {
    let three_threads = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let sizes = [32, 33, 63, 64, 65, 100, 128, 129, 256, 389];
    let cases = sizes.into_iter().flat_map(|size| Shape::OPERANDS.map(|shape| (shape, size)));
    for (shape, size) in cases.chain([(Nabla, 2048)]) {
        let (x, y) = (random(Delta, size, 2, f64::from), random(shape, size, 3, f64::from));
        let expected = product(&x, &y, Variant::Iterative);
        for instruction_set in InstructionSet::available() {
            let options = Options { instruction_set, ..Variant::Tuned.into() };
            let z = three_threads.install(|| product(&x, &y, options));
            assert!(z == expected, "{shape} at {size} on {instruction_set}");
        }
    }
}

#[test]
fn counts_solve_the_recurrences() {
    for k in 0..=5u32 {
        let power = |base: u64| base.pow(k);
        let counts = |y, variant: Variant| counts(y, 1 << k, variant);
        for (y, plain, strassen) in [(Dense, 6, 6), (Delta, 5, 5), (Nabla, 4, 5)] {
            assert_eq!(counts(y, Variant::Dense), (power(8), power(8)));
            assert_eq!(counts(y, Variant::Iterative), (power(plain), power(plain)));
            assert_eq!(counts(y, Variant::RecursiveInPlace), (power(plain), power(plain)));
            assert_eq!(counts(y, Variant::Strassen).0, power(strassen));
        }
        assert_eq!(counts(Dense, Variant::Recursive), (power(6), power(6) - power(4)));
        assert_eq!(counts(Delta, Variant::Recursive), (power(5), power(5) - power(4)));
        assert_eq!(counts(Nabla, Variant::Recursive), (power(4), u64::from(k) * power(4) / 4));

        let additions = |y| counts(y, Variant::Strassen).1;
        assert_eq!(additions(Dense), 2 * (power(6) - power(3)) / 3 + 5 * (power(6) - power(4)));
        assert_eq!(additions(Delta), 5 * power(5) - 4 * power(4) - power(3));
        assert_eq!(additions(Nabla), 9 * (power(5) - power(3)) / 2);
    }
}

#[test]
fn the_control_counts_strassens_own_figures() {
    let options = Options { ignore_shapes: true, ..Variant::Strassen.into() };
    assert_eq!(counts(Dense, 2, options), (7, 18));
    assert_eq!(counts(Dense, 16, options), (7u64.pow(4), 6 * (7u64.pow(4) - 4u64.pow(4))));
}

#[test]
fn tuned_counts_every_lane() {
    assert_eq!(counts(Dense, 64, Variant::Tuned).0, 6u64.pow(6));
    assert_eq!(counts(Delta, 64, Variant::Tuned).0, 5u64.pow(4) * 6 * 6);
    assert_eq!(counts(Nabla, 64, Variant::Tuned).0, 4u64.pow(6));
}

#[test]
fn delta_times_nabla_stays_packed() {
    let (x, y) = (random(Delta, 64, 4, f64::from), random(Nabla, 64, 5, f64::from));
    for &variant in Variant::ALL.iter().filter(|&&variant| variant != Variant::Dense) {
        let z = product(&x, &y, variant);
        assert_eq!((z.shape(), z.cells().len()), (Subset, 3usize.pow(6)), "{variant}");
    }
}

#[test]
fn only_the_triple_loop_takes_any_x() {
    let x = Matrix::from_fn(Dense, 4, |i, j| i64::from((i, j) != (1, 1)));
    let chosen = Multiplication::new(&x, &x, Options::default()).unwrap().variant();
    assert_eq!(chosen, Variant::Dense);
    for &variant in Variant::ALL.iter().filter(|v| ![Variant::Dense, Variant::Auto].contains(v)) {
        let refusal = multiply(&x, &x, variant, &mut NoMeter);
        assert_eq!(refusal, Err(Error::NotDelta { variant, row: 1, column: 3 }));
    }
}

#[test]
fn a_delta_matrix_may_be_stored_dense() {
    let (x, y) = (random(Delta, 20, 6, i64::from), random(Dense, 20, 7, i64::from));
    let stored_dense = Matrix::from_fn(Dense, 20, |i, j| x.get(i, j));
    for &variant in Variant::ALL {
        assert_eq!(product(&stored_dense, &y, variant), product(&x, &y, Variant::Dense));
    }
}

#[test]
fn refuses_different_sizes() {
    let (x, y) = (random(Delta, 4, 0, i64::from), random(Delta, 3, 0, i64::from));
    let refusal = multiply(&x, &y, Options::default(), &mut NoMeter);
    assert_eq!(refusal, Err(Error::SizesDiffer { x: 4, y: 3 }));
}
