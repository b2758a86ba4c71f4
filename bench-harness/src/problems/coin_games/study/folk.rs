//! The folk claims of fact, judged on every position of the trial board.

use std::collections::BTreeSet;

use thetalab_coin_games::folk::{Atlas, Class, Collisions, Sums, Trial, blocks_claimed_to_win};
use thetalab_coin_games::{Board, Coins, Options, Rule};
use thetalab_results::{Claim, Evidence, Exhibit, Findings, Ruling, Table};

use super::super::picture::{self, Panel};
use super::super::solve::outcome;
use super::costs;
use super::evidence::{Fallible, TRIAL_BOARD, check, id};
use crate::console;

const SMALL_POSITION: usize = 5;

/// The lines of the class table, as folklore orders them.
const CLASS_PAIRS: [[Class; 2]; 10] = {
    use Class::*;
    [
        [FS, SF],
        [SS, FS],
        [SS, SS],
        [FS, FS],
        [SF, SF],
        [FS, FF],
        [SF, FF],
        [SS, SF],
        [SS, FF],
        [FF, FF],
    ]
};
/// The lines of the algebra of blocks, with `true` for W.
const BLOCK_PAIRS: [[bool; 2]; 3] = [[true, false], [true, true], [false, false]];

pub fn claims() -> Vec<Claim> {
    let classes = CLASS_PAIRS.map(|[first, second]| {
        let statement = format!(
            "{first}+{second}, a part of each class side by side, {} on {TRIAL_BOARD}",
            claimed_of(first, second)
        );
        Claim::new(id(&pair_name(first, second)), statement)
    });
    let claim = |(name, statement): (&str, &str)| Claim::new(id(name), statement);
    let before = [
        ("blocks", "parts that are won (W) or lost (L) combine as W+L = L, W+W = W and L+L = W"),
        ("class-moves", "a move takes FS only to SF or FF, SF only to FS or FF, and SS only to FF"),
    ];
    let after = [
        ("small-positions", "up to five coins, the sizes of the components decide the outcome"),
        ("line-counts", "the coins on each line, in three directions, identify a component"),
        ("products", "the size and the product of the coins' numbers identify a component"),
    ];
    before.map(claim).into_iter().chain(classes).chain(after.map(claim)).collect()
}

pub fn inquire() -> Fallible<Findings> {
    let board: Board = TRIAL_BOARD.parse()?;
    let atlas = Atlas::new(&board, &Options::default())?;
    let checker = Checker { board: &board, sums: atlas.sums(), atlas };
    let rulings = [
        checker.blocks(),
        checker.class_moves(),
        checker.small_positions(),
        checker.identity("line-counts", "the same line counts", checker.atlas.line_counts()),
        checker.identity("products", "the same size and product", checker.atlas.products()),
    ];
    let classes = CLASS_PAIRS.map(|[first, second]| {
        let mut ruling = checker.classes(first, second);
        let meanings = BTreeSet::from([first, second]).into_iter().map(meaning);
        ruling.reason = format!("{} {}", Vec::from_iter(meanings).join(" "), ruling.reason);
        ruling
    });
    let findings = Findings::default()
        .show(Exhibit::Heading("Two parts side by side".into()))
        .show(Exhibit::Text(
            "A part is one or more components. Its class has a letter for last-loses and then one \
             for last-wins: F if the first player to move wins, S if the second does. The empty \
             board is FS and one coin is SF. Folklore says that the classes of two parts decide \
             their sum under last-loses."
                .into(),
        ))
        .show(checker.class_table());
    Ok(rulings
        .into_iter()
        .chain(classes)
        .fold(costs::long_moves(&checker.atlas, findings), Findings::rule))
}

fn meaning(class: Class) -> String {
    let [loses, wins] = [Rule::LastLoses, Rule::LastWins].map(|rule| outcome(class.wins(rule)));
    format!(
        "A part of class {class} is a {loses} for its mover under last-loses, and a {wins} under last-wins."
    )
}

fn pair_name(first: Class, second: Class) -> String {
    format!("classes.{first}-{second}").to_lowercase()
}

fn claimed_of(first: Class, second: Class) -> &'static str {
    match first.claimed_to_win_beside(second) {
        Some(true) => "wins",
        Some(false) => "loses",
        None => "can go either way",
    }
}

fn block(wins: bool) -> char {
    if wins { 'W' } else { 'L' }
}

/// The figure for the verdict table.
fn failures(trial: Trial, cases: &str) -> String {
    match trial.counterexamples.count {
        0 => format!("holds for all {} {cases}", console::count(trial.tried)),
        count => format!(
            "fails for {} of {} {cases}",
            console::count(count),
            console::count(trial.tried)
        ),
    }
}

struct Checker<'a> {
    board: &'a Board,
    atlas: Atlas<'a>,
    sums: Sums,
}

impl Checker<'_> {
    fn wins(&self, position: Coins) -> bool {
        self.atlas.class(position).wins(Rule::LastLoses)
    }

    fn ruling(&self, name: &str, trial: Trial, cases: &str) -> Ruling {
        let found = match trial.counterexamples.smallest {
            None => "None contradicts the claim, though that proves nothing of larger boards.",
            Some(_) => "A smallest counterexample is drawn, with the commands that check it.",
        };
        let reason = format!("All such {cases} on {} were tried. {found}", self.board);
        Ruling::from_evidence(
            id(name),
            Evidence::Search { cases: trial.tried, counterexamples: trial.counterexamples.count },
            failures(trial, cases),
            reason,
        )
    }

    /// Draws panels, and lists the commands that solve each of `checks`.
    fn exhibit(
        &self,
        ruling: Ruling,
        (name, caption): (&str, &str),
        panels: &[Panel],
        checks: impl IntoIterator<Item = (Coins, Rule)>,
    ) -> Ruling {
        let command = |(position, rule)| {
            check(self.board, position, rule, self.atlas.class(position).wins(rule))
        };
        let picture = picture::boards(
            &name.replace('.', "-"),
            caption,
            self.board,
            panels,
            Some(["one part", "the other"]),
        );
        ruling.show(picture).show(Exhibit::Commands(checks.into_iter().map(command).collect()))
    }

    /// Shows two parts and their sum. `rules` are those that a part's label depends on.
    fn exhibit_sum(&self, ruling: Ruling, name: &str, parts: [Coins; 2], rules: &[Rule]) -> Ruling {
        let [first, second] = parts.map(|part| match rules {
            [_] => block(self.wins(part)).to_string(),
            _ => self.atlas.class(part).to_string(),
        });
        let sum = parts[0] | parts[1];
        let result = format!("{first}+{second}: a {}", outcome(self.wins(sum)));
        let caption = format!("{result} for the mover under last-loses, with {} coins.", sum.len());
        let panels = [
            Panel::new(first, parts[0], Coins::NONE),
            Panel::new(second, Coins::NONE, parts[1]),
            Panel::new(result, parts[0], parts[1]),
        ];
        let of_parts =
            parts.into_iter().flat_map(|part| rules.iter().map(move |&rule| (part, rule)));
        self.exhibit(ruling, (name, &caption), &panels, of_parts.chain([(sum, Rule::LastLoses)]))
    }

    /// Shows two positions that folklore takes for one.
    fn exhibit_pair(&self, ruling: Ruling, words: (&str, &str), pair: [Coins; 2]) -> Ruling {
        let title = |coins| format!("a {}", outcome(self.wins(coins)));
        let panels = pair.map(|coins| Panel::new(title(coins), coins, Coins::NONE));
        self.exhibit(ruling, words, &panels, pair.map(|coins| (coins, Rule::LastLoses)))
    }

    fn blocks(&self) -> Ruling {
        let trials = BLOCK_PAIRS.map(|[first, second]| self.sums.of_blocks(first, second));
        let mut table = Table::new("The algebra of blocks, line by line", ["claimed", "found"]);
        for ([first, second], trial) in BLOCK_PAIRS.into_iter().zip(trials) {
            let [first, second, sum] =
                [first, second, blocks_claimed_to_win(first, second)].map(block);
            table.push([format!("{first}+{second} = {sum}"), failures(trial, "sums")]);
        }
        let ruling = self.ruling("blocks", trials.into_iter().sum(), "sums").show(table);
        let flaws = trials.into_iter().filter_map(|trial| trial.counterexamples.smallest);
        flaws.enumerate().fold(ruling, |ruling, (line, parts)| {
            self.exhibit_sum(ruling, &format!("blocks-{}", line + 1), parts, &[Rule::LastLoses])
        })
    }

    fn classes(&self, first: Class, second: Class) -> Ruling {
        let (name, outcomes) = (pair_name(first, second), self.sums.of_classes(first, second));
        let in_order =
            |[a, b]: [Coins; 2]| if self.atlas.class(a) == first { [a, b] } else { [b, a] };
        let show =
            |ruling, name: &str, parts| self.exhibit_sum(ruling, name, in_order(parts), &Rule::ALL);
        if let Some(claimed) = first.claimed_to_win_beside(second) {
            let trial = outcomes.trial(claimed);
            let flaw = trial.counterexamples.smallest.into_iter();
            return flaw.fold(self.ruling(&name, trial, "sums"), |ruling, parts| {
                show(ruling, &name, parts)
            });
        }
        let (won, lost) = (outcomes.won, outcomes.lost);
        let measured = format!(
            "{} sums win and {} lose",
            console::count(won.count),
            console::count(lost.count)
        );
        let reason = format!(
            "All such sums on {} were tried. A smallest of each kind is drawn.",
            self.board
        );
        let both = [won, lost].map(|sums| Evidence::exact(sums.count as f64, 1.0..));
        let ruling = Ruling::from_evidence(id(&name), Evidence::All(both.into()), measured, reason);
        [won, lost].into_iter().filter_map(|cases| cases.smallest).fold(ruling, |ruling, parts| {
            show(ruling, &format!("{name}-{}", outcome(self.wins(parts[0] | parts[1]))), parts)
        })
    }

    fn class_table(&self) -> Table {
        let caption = format!("Every sum of two parts on {}, under last-loses", self.board);
        let mut table = Table::new(caption, ["classes", "claimed", "wins", "losses"]);
        for [first, second] in CLASS_PAIRS {
            let outcomes = self.sums.of_classes(first, second);
            let claimed = claimed_of(first, second).into();
            let [won, lost] = [outcomes.won.count, outcomes.lost.count].map(console::count);
            table.push([format!("{first}+{second}"), claimed, won, lost]);
        }
        table
    }

    fn class_moves(&self) -> Ruling {
        let trial = self.atlas.class_moves();
        let ruling = self.ruling("class-moves", trial, "moves");
        let Some([before, after]) = trial.counterexamples.smallest else { return ruling };
        let panels =
            [before, after].map(|it| Panel::new(self.atlas.class(it).to_string(), it, Coins::NONE));
        let checks = Rule::ALL.into_iter().flat_map(|rule| [(before, rule), (after, rule)]);
        self.exhibit(ruling, ("class-moves", "A move that folklore forbids."), &panels, checks)
    }

    fn small_positions(&self) -> Ruling {
        let (name, trial) = ("small-positions", self.atlas.small_positions(SMALL_POSITION));
        let ruling = self.ruling(name, trial, "positions");
        let Some(pair) = trial.counterexamples.smallest else { return ruling };
        let caption = format!(
            "Two positions of {} coins, with components of the same sizes and opposite outcomes.",
            pair[0].len()
        );
        self.exhibit_pair(ruling, (name, &caption), pair)
    }

    fn identity(&self, name: &str, alike: &str, found: Collisions) -> Ruling {
        let trial = Trial { tried: found.tried, counterexamples: found.of_shapes };
        let mut ruling =
            self.ruling(name, trial, &format!("components of up to {} coins", found.coins));
        // A pair with opposite outcomes is the better witness, unless a smaller pair exists.
        let smaller = found.of_shapes.smallest.filter(|pair| {
            found.of_outcomes.smallest.is_none_or(|harmful| pair[0].len() < harmful[0].len())
        });
        for (differing, pair) in [("shapes", smaller), ("outcomes", found.of_outcomes.smallest)] {
            let Some(pair) = pair else { continue };
            let caption = format!(
                "Two components of {} coins, with {alike} but different {differing}.",
                pair[0].len()
            );
            ruling = self.exhibit_pair(ruling, (&format!("{name}-{differing}"), &caption), pair);
        }
        ruling
    }
}
