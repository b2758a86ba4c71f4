//! From results to the verdicts on screen.

use std::path::Path;

use clap::Args;
use thetalab_report::internal::{
    comparison_table, describe_worst_cases, variant_table, verdict_summary,
};
use thetalab_report::verdict_table;
use thetalab_results::Results;

use super::detail::Detail;
use crate::failure::Failure;
use crate::{console, quantity};

/// What `measure` and `fit` print.
#[derive(Args)]
pub struct AnswerFlags {
    /// Predict the cost at this size, like 1e6 or n=1e6,m=1e4. May be repeated
    #[arg(long, value_name = "SIZE")]
    pub predict: Vec<String>,

    /// Print one JSON object
    #[arg(long)]
    pub json: bool,

    /// Show each variant on each family in full, however many there are
    #[arg(long, short)]
    pub verbose: bool,
}

impl AnswerFlags {
    /// The table has no room for predictions, and JSON has no table to stand for the notices.
    pub fn detail(&self, results: &Results) -> Detail {
        Detail::of(results, self.verbose || self.json || !self.predict.is_empty())
    }

    /// The sizes to predict at, for a cost in one size or in two with these letters.
    pub fn predicted(&self, letters: Option<[char; 2]>) -> Result<Vec<[f64; 2]>, Failure> {
        let read = |text: &String| {
            predicted_size(text, letters)
                .map_err(|cause| Failure::input(format!("--predict {text}: {cause}")))
        };
        self.predict.iter().map(read).collect()
    }
}

fn predicted_size(text: &str, letters: Option<[char; 2]>) -> Result<[f64; 2], String> {
    let size = |text: &str| match quantity::whole(text)? {
        0 => Err("a size is 1 or more".to_owned()),
        size => Ok(size as f64),
    };
    let Some([first, second]) = letters else {
        return Ok([size(text.split_once('=').map_or(text, |(_, size)| size))?, 0.0]);
    };
    let named = |letter: char| {
        let mut pairs = text.split([',', ';']).map(|part| part.split_once('='));
        let is_wanted =
            |pair: &(&str, &str)| pair.0.trim().eq_ignore_ascii_case(&letter.to_string());
        let found =
            pairs.clone().flatten().find(is_wanted).filter(|_| pairs.all(|it| it.is_some()));
        size(found.ok_or(format!("give both sizes, like {first}=1e6,{second}=1e4"))?.1)
    };
    Ok([named(first)?, named(second)?])
}

/// What `run` and `report` print.
#[derive(Args)]
pub struct VerdictFlags {
    /// List every claim with its measured growth, in place of a summary
    #[arg(long, visible_aliases = ["all", "verbose"])]
    all_claims: bool,
}

impl VerdictFlags {
    /// Prints the notices, the verdicts and where the report is.
    pub fn print(&self, results: &Results, folder: &Path) -> Result<(), Failure> {
        let is_catalogue = results.studies().iter().all(|study| study.introduction.is_some());
        let detail = Detail::of(results, self.all_claims);
        detail.tell_notices(results);
        let verdicts = match is_catalogue && !self.all_claims {
            true => Some(verdict_summary(results) + " --all-claims lists them all."),
            false => (detail == Detail::Full).then(|| verdict_table(results)),
        };
        let (compared, table) = (comparison_table(results), variant_table(results, None));
        let worst = describe_worst_cases(results, folder, detail != Detail::Full);
        let parts = [verdicts, compared, table, worst, detail.closing(Some(folder))];
        console::print(&Vec::from_iter(parts.into_iter().flatten()).join("\n\n"))
    }
}
