//! The memory that a product is said to need, against what it takes.

use thetalab_fractal_matrix::*;
use thetalab_meter::CountingAllocator;
use thetalab_meter::Variants;
use thetalab_meter::internal::heap;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// One test only, because the heap's peak is shared by the whole process.
#[test]
fn the_limit_is_checked_against_what_is_really_used() {
    // The pool's own start-up is not the product's.
    rayon::broadcast(|_| rayon::join(|| (), || ()));
    for (shape, size) in Shape::OPERANDS.into_iter().flat_map(|s| [(s, 100), (s, 128)]) {
        let [x, y] = [Shape::Delta, shape].map(|shape| Matrix::from_fn(shape, size, |_, _| 1.0));
        for &variant in Variant::ALL {
            let within = |memory_limit| {
                multiply(&x, &y, Options { memory_limit, ..variant.into() }, &mut NoMeter)
            };
            let (refusal, used) = heap::peak(|| within(0));
            let Err(Error::MemoryLimit { needed, would_fit: None, .. }) = refusal else {
                panic!("{variant} ran in no memory");
            };
            assert_eq!(used, 0);
            let (z, used) = heap::peak(|| within(needed));
            assert!(
                z.is_ok() && used as u64 <= needed + 4096,
                "{variant} {shape}: {used} of {needed}"
            );
            if variant == Variant::Strassen {
                let refusal = within(needed - 1);
                assert!(matches!(refusal, Err(Error::MemoryLimit { would_fit: Some(_), .. })));
            }
        }
    }
}
