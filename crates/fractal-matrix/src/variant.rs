//! The list of variants.

thetalab_meter::variants! {
    /// The ways to multiply. Where three times are given, Y is dense, Δ and ∇ in turn.
    pub enum Variant {
        Dense => ("dense", "n^3", "n^2", "the triple loop, blind to structure"),
        Iterative => ("iterative", "n^log2(6), n^log2(5), n^2", "n^2", "the triple loop over the free cells"),
        Recursive => ("recursive", "n^log2(6), n^log2(5), n^2 log n", "n^2", "quadrants, through dense temporaries"),
        RecursiveInPlace => ("recursive-in-place", "n^log2(6), n^log2(5), n^2", "n^2", "quadrants, accumulating into the result"),
        Strassen => ("strassen", "n^log2(6), n^log2(5), n^log2(5)", "n^2", "the seven products, skipping zero factors"),
        Tuned => ("tuned", "n^log2(6), n^log2(5), n^2", "n^2", "register tiles with SIMD and FMA, on all threads"),
        Auto => ("auto", "as tuned", "n^2", "tuned if X is Δ, and dense if not"),
    }
}
