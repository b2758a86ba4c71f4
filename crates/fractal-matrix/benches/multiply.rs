//! Every variant on every shape of Y, and `tuned` on every instruction set at full size.

use criterion::{BenchmarkId, Criterion};
use thetalab_fractal_matrix::internal::Multiplication;
use thetalab_fractal_matrix::*;
use thetalab_meter::Variants;
use thetalab_meter::internal::InstructionSet;

fn time(criterion: &mut Criterion, size: usize, contenders: &[(String, Options)]) {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut random = |shape| Matrix::from_fn(shape, size, |_, _| rng.f64() - 0.5);
    let x = random(Shape::Delta);
    for shape in Shape::OPERANDS {
        let y = random(shape);
        let mut group = criterion.benchmark_group(format!("fractal-matrix/{shape}"));
        for (name, options) in contenders {
            let multiplication = Multiplication::new(&x, &y, *options).expect("X is Δ");
            group.bench_function(BenchmarkId::new(name, size), |bencher| {
                bencher.iter(|| multiplication.run(&mut NoMeter));
            });
        }
        group.finish();
    }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let variants = Variant::ALL.iter().map(|&variant| (variant.to_string(), variant.into()));
    time(&mut criterion, 256, &variants.collect::<Vec<_>>());
    let tuned = InstructionSet::available().map(|instruction_set| {
        (format!("tuned-{instruction_set}"), Options { instruction_set, ..Variant::Tuned.into() })
    });
    time(&mut criterion, 4096, &tuned.collect::<Vec<_>>());
    criterion.final_summary();
}
