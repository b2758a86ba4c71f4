//! What `thetalab run rocks` measures, and what is claimed about it.

use std::convert::Infallible;

use thetalab_results::ladder::{doublings, half_doublings, powers, steps};
use thetalab_results::{Claim, Depth, Evidence, Exhibit, Experiment, Findings, Ruling, Study};
use thetalab_rocks::internal::tabulate;
use thetalab_rocks::{
    Game, Move, NoMeter, Options, Outcome, Piles, Rule, Solution, SolveError, Variant, solve,
};
use thetalab_sweep::{Workload, metered};

use super::lesson::{LESSON, PARITY_CARRIES_OVER, PARITY_RULE};
use super::{picture, words};
use crate::study::{Cost, SizeAxis, claim_listed};

pub const NAME: &str = "rocks";
const ABOUT: &str = "\
    Two players share two piles, of n and m rocks. A turn takes one rock from either pile or one \
    from each, and whoever takes the last rock wins. Does the player to move win? A table answers \
    for any set of moves, in nm steps. This game also has a shortcut, by parity, and a program \
    can find such shortcuts and prove them.";

const EQUAL: &str = "equal";
const SMALL: &str = "small";
const BOTH: &str = "both-piles";
const HUGE: &str = "huge";
const HUGE_OTHER: &str = "huge-other-game";

/// The parity rule is tried on every position up to this.
const SEARCHED: Piles = Piles(1000, 1000);

pub fn study(_: Depth) -> Study {
    let study = LESSON
        .open::<Variant>(Study::new(NAME, ABOUT))
        .illustration(|_| Ok::<_, Infallible>(vec![picture::draw(&standard(), Piles(7, 9))]))
        .experiment(equal_piles())
        .experiment(small_piles())
        .experiment(both_piles())
        .experiment(huge_piles(HUGE, standard(), &[Variant::Periodic, Variant::Parity]))
        .experiment(huge_piles(HUGE_OTHER, other_game(), &[Variant::Periodic]))
        .inquiry("last-wins", |_| try_parity(PARITY_RULE, Rule::LastWins))
        .inquiry("last-loses", |_| try_parity(PARITY_CARRIES_OVER, Rule::LastLoses));
    let equal = [SizeAxis::new(EQUAL, "on equal piles").with(&[("min(n, m)", "n"), ("m", "n")])];
    let huge = [
        SizeAxis::new(HUGE, "in the standard game"),
        SizeAxis::new(HUGE_OTHER, "in a game with other moves"),
    ];
    claim_listed(study, &[&[SizeAxis::new(BOTH, "")], &equal, &huge], |variant, cost| {
        use Variant::{BitParallel, Memo, Parity, Periodic, Row};
        matches!(
            (variant, cost),
            (Memo | BitParallel, _) | (Row, Cost::Time) | (Parity | Periodic, Cost::Space)
        )
    })
    .claim(Claim::new(PARITY_RULE, "the mover loses exactly when both piles are even"))
    .claim(Claim::new(PARITY_CARRIES_OVER, "the same rule holds when the last rock loses"))
}

fn standard() -> Game {
    Game::standard(Rule::LastWins)
}

/// A game whose pattern is not parity.
fn other_game() -> Game {
    Game::new([Move(1, 0), Move(3, 0), Move(4, 0), Move(0, 1)], Rule::LastWins)
        .expect("these moves make a game")
}

type Found = Result<Solution, SolveError>;

/// The answer to agree on has every winning move.
fn answer(_: &Piles, found: &Found) -> Result<String, String> {
    let found = found.as_ref().map_err(SolveError::to_string)?;
    Ok(format!("{} [{}]", found.outcome, words::moves(&found.winning_moves)))
}

/// A variant on the positions of one game.
fn solver(
    game: Game,
    positions: Workload<Piles, Found>,
    variant: Variant,
) -> thetalab_results::Variant {
    let options = Options { variant, ..Options::default() };
    positions.saved_by(|piles, out| writeln!(out, "{} {}", piles.0, piles.1)).variant(
        variant.to_string(),
        metered!(|piles, meter| solve(&game, *piles, &options, meter)),
    )
}

fn equal() -> Workload<Piles, Found> {
    Workload::new(|n, _seed| Piles(n, n), answer)
}

fn equal_piles() -> Experiment {
    let measured = |variant, counted: Vec<u64>, last_timed| {
        solver(standard(), equal(), variant).counted(counted).timed(half_doublings(8, last_timed))
    };
    Experiment::new(EQUAL, "Equal piles")
        .design(
            "The standard game from (n, n). n is even, so the mover loses and a search has to try \
             every move. The other variants do the same work whoever wins. row and bit-parallel \
             are counted at larger sizes, because their few bytes a rock start out below the \
             fixed cost of the stack.",
        )
        .size_label("rocks in each pile, n")
        .operation_label("positions, calls or words")
        .variants([
            measured(Variant::Table, doublings(8, 4096), 16384),
            measured(Variant::Memo, doublings(8, 1024), 2048),
            measured(Variant::Row, doublings(64, 16384), 32768),
            measured(Variant::BitParallel, doublings(64, 65536), 1 << 20),
        ])
}

fn small_piles() -> Experiment {
    let measured = |variant| {
        solver(standard(), equal(), variant).counted(steps(2, 12, 2)).timed(steps(2, 16, 2))
    };
    Experiment::new(SMALL, "What a memo saves")
        .design(
            "The standard game from (n, n) with n even, at sizes that plain recursion can reach.",
        )
        .size_label("rocks in each pile, n")
        .operation_label("calls")
        .semi_log()
        .variants([Variant::Recursive, Variant::Memo].map(measured))
}

fn both_piles() -> Experiment {
    let positions = Workload::two_sizes(|n, m, _seed| Piles(n, m), answer);
    let (counted, timed) = (doublings(32, 2048), doublings(32, 16384));
    let table = solver(standard(), positions, Variant::Table);
    Experiment::new(BOTH, "Piles of any two sizes")
        .design(
            "The standard game from (n, m), counted at every pair of sizes. Growing one pile at a \
             time cannot tell nm from n + m; growing both together does.",
        )
        .size_label("rocks in the first pile, n")
        .second_size("m", timed.clone())
        .second_label("rocks in the second pile, m")
        .second_counted(counted.clone())
        .operation_label("positions")
        .variant(table.counted(counted).timed(timed))
}

fn huge_piles(id: &str, game: Game, variants: &[Variant]) -> Experiment {
    let sizes = powers(10, Piles::MAX, 10);
    let measured = |&variant| {
        solver(game.clone(), equal(), variant).counted(sizes.clone()).timed(sizes.clone())
    };
    Experiment::new(id, format!("Huge piles, with the moves {}", words::moves(game.moves())))
        .design(
            "Equal piles at every power of ten that is allowed. periodic finds and proves the \
             pattern afresh in every call, and that work is counted.",
        )
        .size_label("rocks in each pile, n")
        .operation_label("positions")
        .variants(variants.iter().map(measured))
}

/// Holds "the mover loses exactly when both piles are even" against a table of the game.
fn try_parity(claim: &str, rule: Rule) -> Result<Findings, SolveError> {
    let game = Game::standard(rule);
    let table = tabulate(&game, SEARCHED, u64::MAX, &mut NoMeter)?;
    let mut exceptions: Vec<_> = table
        .iter()
        .filter(|&(piles, outcome)| {
            (outcome == Outcome::Loss) != (piles.0 % 2 == 0 && piles.1 % 2 == 0)
        })
        .collect();
    exceptions.sort_by_key(|&(piles, _)| (piles.0 + piles.1, piles));

    let cases = SEARCHED.positions() as u64;
    let evidence = Evidence::Search { cases, counterexamples: exceptions.len() as u64 };
    let tried = format!("{cases} positions up to {SEARCHED}");
    let ruling = match exceptions.first() {
        None => {
            let reason = format!("The rule agrees with the table on all {tried}.");
            Ruling::from_evidence(claim, evidence, format!("no exception up to {SEARCHED}"), reason)
        }
        Some((piles, outcome)) => {
            let reason = format!(
                "The rule is wrong on {} of the {tried}. The smallest is {piles}, a {outcome} for \
                 the mover.",
                exceptions.len()
            );
            let flag = if rule == Rule::LastLoses { " --rule last-loses" } else { "" };
            let command = format!("thetalab solve rocks {} {}{flag}", piles.0, piles.1);
            let mut drawing = picture::draw(&game, Piles(6, 8));
            drawing.id = "exceptions".into();
            Ruling::from_evidence(claim, evidence, format!("{piles} is a {outcome}"), reason)
                .show(Exhibit::Commands(vec![command]))
                .show(drawing)
        }
    };
    let periodic = Options { variant: Variant::Periodic, ..Options::default() };
    let pattern = solve(&game, SEARCHED, &periodic, &mut NoMeter)?.pattern;
    let proved =
        pattern.iter().map(|pattern| Exhibit::Text(words::pattern(pattern).replace('\n', " ")));
    Ok(Findings::default().rule(proved.fold(ruling, Ruling::show)))
}
