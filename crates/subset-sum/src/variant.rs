//! The list of variants.

thetalab_meter::variants! {
    /// The ways to solve subset sum.
    pub enum Variant {
        BruteForce => ("brute-force", "2^n", "n", "every subset"),
        Table => ("table", "nT", "nT", "the n x T Boolean table"),
        Row => ("row", "nT", "T", "one row, remembering which item first reached each sum"),
        Bitset => ("bitset", "nT/64", "T", "one row, 64 sums to a word"),
        MeetInTheMiddle => ("meet-in-the-middle", "2^(n/2)", "2^(n/2)", "sorted half sums, built by merging"),
        SchroeppelShamir => ("schroeppel-shamir", "O(n 2^(n/2))", "2^(n/4)", "four quarters and two heaps"),
        Fft => ("fft", "S log S log n", "O(S log n)", "sumsets by divide and conquer"),
        Balancing => ("balancing", "O(nW)", "O(nW)", "Pisinger's balanced dynamic program"),
        Auto => ("auto", "min(nT/64, nW, 2^(n/2))", "varies", "reductions, small cores, then the cheapest exact method"),
    }
}
