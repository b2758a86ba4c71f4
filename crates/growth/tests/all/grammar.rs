//! Classes and claims as people type them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use thetalab_growth::{Claim, Class};

/// Each class as it is displayed, and other ways to type it.
const SPELLINGS: &[(&str, &[&str])] = &[
    ("1", &["42", "n^0", "constant", "(1)", "n/n", "1 + 1/n"]),
    ("log n", &["lgN", "ln(n)", "log2 n", "log_2(n)", "log₂n", "log10(n)", "log(n^2)", "log 2n"]),
    ("log log n", &["loglogn", "lg lg n", "log(log(n))"]),
    ("√n", &["sqrt n", "SQRT(N)", "n^0.5", "n^(1/2)", "n^.5", "n^0,5", "\\sqrt{n}"]),
    ("n^(1/3)", &["cbrt n", "∛n"]),
    ("n / log n", &["n/log n", "n log^(-1) n", "n (ln n)^-1"]),
    ("n", &["N", "3n + 7", "n/2", "linear", "2^lg n", "(n+1)^2 - n^2", "log(2^n)"]),
    ("n log n", &["nlogn", "n*log(n)", "N lg N", "n·ln n", "log(n!)", "log n!", "$n \\log n$"]),
    ("S log S", &["S*log(S)", "SlogS"]),
    ("n log² n", &["n log^2 n", "n (log n)^2", "n*log(n)**2", "n log n log n", "nlog²n"]),
    ("n log n log log n", &["nlognloglogn"]),
    ("n^1.5", &["n^(3/2)", "n sqrt n", "n√n", "n^{3/2}", "sqrt(n^3)"]),
    ("n^log₂3", &["n^log2(3)", "n^lg 3", "3^log2(n)", "n^(ln 3/ln 2)", "n^{\\log_2 3}", "n^lg3"]),
    ("n²", &["N^2", "n**2", "n*n", "n(n-1)/2", "n^2/2", "n^2 + n log n", "Quadratic"]),
    ("b³", &["b^3"]),
    ("2^(n/2)", &["sqrt(2)^n", "2^(0.5n)", "sqrt(2^n)", "2^((n+1)/2)"]),
    ("φ^n", &["phi^n", "((1+sqrt 5)/2)^n"]),
    ("2^n", &["2ⁿ", "2^(n+1)", "2**N", "2^n - 1", "2^n + n^9"]),
    ("n² 2^n", &["n^2*2^n", "2^n n^2", "n²2ⁿ"]),
    ("e^n", &["exp(n)"]),
    ("4^n", &["2^(2n)"]),
    ("5.828^n / √n", &["5.828^n n^-0.5", "5.828^n/sqrt(n)"]),
    ("n!", &["N!", "n (n-1)!"]),
    ("n n!", &["(n+1)!", "n*n!"]),
    ("n^n", &["2^(n log n)"]),
    ("(n/2)^(n/2)", &["(0.5n)^(0.5n)"]),
];

#[test]
fn spellings_of_a_class_agree() {
    for &(shown, others) in SPELLINGS {
        let class: Class = shown.parse().unwrap();
        for text in others.iter().chain([&shown]) {
            let read: Class = text.parse().unwrap_or_else(|error| panic!("{error}"));
            assert_eq!((read, read.to_string().as_str()), (class, shown), "{text}");
        }
    }
}

#[test]
fn bounds_are_read_by_symbol_or_name() {
    let cases = [
        ("n^2", "Θ(n²)"),
        (" theta (n) ", "Θ(n)"),
        ("\\Theta(n \\cdot \\log n)", "Θ(n log n)"),
        ("O(1)", "O(1)"),
        ("\\mathcal{O}(T)", "O(T)"),
        ("Omega(2^n)", "Ω(2^n)"),
        ("Ω(n!)", "Ω(n!)"),
    ];
    for (text, shown) in cases {
        assert_eq!(text.parse::<Claim>().unwrap().to_string(), shown);
    }
}

#[test]
fn errors_quote_the_text_and_name_the_cause() {
    let cases = [
        ("n^^2", "'^' is out of place"),
        ("", "ends too early"),
        ("O(n log", "ends too early"),
        ("n2", "'2' is out of place"),
        ("O(nm)", "two sizes, n and m"),
        ("2^n/2", "2^(n/2)"),
        ("2^2n", "2^(2n)"),
        ("n^3/2", "n^(3/2)"),
        ("log n^2", "(log n)^2"),
        ("o(n)", "little-o"),
        ("n - n", "not positive"),
        ("n/0", "not positive"),
        ("2^(n^2)", "not a product"),
        ("n^log n", "not a product"),
        ("log log log n", "not a product"),
        ("log* n", "'*' is out of place"),
    ];
    for (text, cause) in cases {
        let message = text.parse::<Claim>().unwrap_err().to_string();
        assert!(message.contains(&format!("'{text}'")) && message.contains(cause), "{message}");
    }
    assert!("(".repeat(100_000).parse::<Claim>().unwrap_err().to_string().contains("longer than"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_parses_is_finite_and_reads_back(
        text in r"\PC{0,12}|(n|n|log|ln|sqrt|exp|[0-9]|[-+*/^^!(). _²₂]){1,9}",
    ) {
        if let Ok(claim) = text.parse::<Claim>() {
            prop_assert!(claim.class.ln_at(100.0).is_finite());
            let again: Claim = claim.to_string().parse().unwrap();
            prop_assert!((again.class.ln_at(100.0) - claim.class.ln_at(100.0)).abs() < 1e-2);
        }
    }
}
