//! Searches against programs whose cost is a formula, so that no clock is read.

use thetalab_growth::Class;
use thetalab_inputs::{Candidates, Shape, SourceFile, Values};
use thetalab_results::Error;

use super::search::{Finding, Goal, search};
use super::trial::{Bench, Outcome, Trial};

const BUDGET: f64 = 30.0;
const SECONDS_A_STEP: f64 = 1e-7;

/// The steps that a program takes on an input, or nothing if it crashes.
type Steps = fn(&Values) -> Option<f64>;

struct Model {
    steps: Steps,
    spent: f64,
    runs: u32,
}

impl Bench for Model {
    fn run(&mut self, trials: &[Trial]) -> Result<Vec<Outcome>, Error> {
        let Trial { shape, size, limit } = trials[0];
        self.runs += 1;
        // Most runs are a little slow, one in 37 is held up, and one in 151 stalls.
        let noise =
            if self.runs.is_multiple_of(37) { 5.0 } else { 1.0 + f64::from(self.runs % 7) / 20.0 };
        let steps = (self.steps)(&shape.values(size, 1).unwrap());
        let seconds = steps.map(|steps| noise * SECONDS_A_STEP * (100.0 + steps));
        self.spent += seconds.unwrap_or(0.0).min(limit) + 0.002;
        Ok(vec![match seconds {
            None => Outcome::Crashed,
            Some(seconds) if seconds > limit || self.runs.is_multiple_of(151) => Outcome::Stopped,
            Some(seconds) => Outcome::Finished { seconds },
        }])
    }

    fn spent(&self) -> f64 {
        self.spent
    }
}

fn find(input: &str, source: &str, steps: Steps) -> Finding {
    find_with_seed(input, source, steps, 1)
}

fn find_with_seed(input: &str, source: &str, steps: Steps, seed: u64) -> Finding {
    let ordinary = Shape::named(input, Some("let x = [1, 2];\n")).unwrap();
    let sources = [SourceFile { text: source.into(), has_hash_comments: true }];
    let candidates = Candidates::new(&ordinary, &sources, None, seed);
    let goal = Goal { ordinary, bound: Some(Class::N), sizes: 4..=1 << 24, seconds: BUDGET };
    let mut model = Model { steps, spent: 0.0, runs: 0 };
    let finding = search(&goal, candidates, &mut model).unwrap();
    assert!(model.spent < BUDGET + 0.01, "{}", model.spent);
    finding
}

fn lead(input: &str, source: &str, steps: Steps) -> String {
    let finding = find(input, source, steps);
    assert!(finding.is_lead, "{}", finding.shape.description());
    finding.shape.description()
}

fn ints(values: &Values) -> &[u64] {
    if let Values::Ints(ints) = values { ints } else { &[] }
}

fn text(values: &Values) -> &str {
    if let Values::Text(text) = values { text } else { "" }
}

/// Ten steps for each of `all` items, and one for each pair of the `slow` ones.
fn with_pairs(all: usize, slow: usize) -> Option<f64> {
    Some(10.0 * all as f64 + (slow as f64).powi(2) / 2.0)
}

#[test]
fn a_factor_is_taken_from_the_programs_own_numbers() {
    let found = lead("ints", "BUCKETS = 7919", |values| {
        let is_multiple = |value: &u64| value.is_multiple_of(7919);
        let all = ints(values);
        with_pairs(all.len(), if all.iter().all(is_multiple) { all.len() } else { 0 })
    });
    assert_eq!(found, "n multiples of 7919, in rising order");
}

#[test]
fn growth_wins_over_a_large_constant_and_the_winner_is_shrunk() {
    let found = lead("text", r#"re.compile(r"^kw<(?:ab)*>")"#, |values| {
        let text = text(values);
        let after = text.split_once("kw<").map_or("", |(_, after)| after);
        let turns = (after.len() - after.trim_start_matches("ab").len()) / 2;
        with_pairs(text.len() + 100 * text.matches('[').count(), turns)
    });
    assert_eq!(found, r#""kw<", then "ab" repeated n times"#);
}

#[test]
fn a_hang_is_a_lead() {
    let found = lead("text", "", |values| {
        let stars = text(values).matches('*').count();
        Some(10.0 * text(values).len() as f64 + 2f64.powi(stars.min(100) as i32))
    });
    assert_eq!(found, r#""*" repeated n times"#);
}

#[test]
fn a_crash_is_a_lead_only_where_ordinary_input_works() {
    let when_sorted: Steps = |it| {
        with_pairs(ints(it).len(), 0).filter(|_| ints(it).len() < 1000 || !ints(it).is_sorted())
    };
    assert_eq!(lead("ints", "", when_sorted), "n integers, in rising order");
    let when_long: Steps = |it| with_pairs(ints(it).len(), 0).filter(|_| ints(it).len() < 1000);
    let when_wide: Steps = |it| {
        with_pairs(ints(it).len(), 0).filter(|_| ints(it).iter().all(|&value| value < 1 << 31))
    };
    assert!(!find("ints", "", when_long).is_lead && !find("ints", "", when_wide).is_lead);
}

#[test]
fn noise_and_growth_that_ends_are_no_leads() {
    let finding = find("text", "", |values| {
        let text = text(values);
        with_pairs(text.len(), text.matches('(').count().min(300))
    });
    assert!(!finding.is_lead && finding.tried > 500, "{}", finding.tried);
}

#[test]
fn a_jump_at_a_shapes_own_parameter_does_not_displace_a_square() {
    // Each 1 walks along all the values that follow on from it.
    let walks: Steps = |values| {
        let all = ints(values);
        let mut is_present = vec![false; all.len() + 2];
        for &value in all.iter().filter(|&&value| value <= all.len() as u64) {
            is_present[value as usize] = true;
        }
        let length = is_present[1..].iter().take_while(|&&it| it).count();
        let ones = all.iter().filter(|&&value| value == 1).count();
        Some((10 * all.len() + ones * length) as f64)
    };
    for seed in 0..100 {
        let shape = find_with_seed("ints", "", walks, seed).shape;
        let steps = |size| walks(&shape.values(size, 1).unwrap()).unwrap();
        assert!(steps(100_000) > 3.0 * steps(50_000), "{seed}: {}", shape.description());
    }
}
