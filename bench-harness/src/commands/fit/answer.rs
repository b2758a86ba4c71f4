//! What `fit` prints.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;
use thetalab_growth::{Claim, Scale, Series, Verdict, judge};
use thetalab_import::Data;

use crate::commands::assessment::Assessment;
use crate::console;
use crate::failure::Failure;

#[derive(Serialize)]
struct Fitted {
    name: String,
    /// What was subtracted from each value.
    start_up: f64,
    #[serde(flatten)]
    assessment: Assessment,
}

pub struct Answer<'a> {
    data: &'a Data,
    series: Vec<Fitted>,
    pub report: Option<PathBuf>,
}

impl<'a> Answer<'a> {
    pub fn new(data: &'a Data, claim: Option<&Claim>) -> Self {
        let series = data.series.iter().map(|named| {
            let series = Series::new(data.measure.kind(), named.samples.iter().copied());
            let judged = claim.map(|claim| (claim, judge(&series, claim)));
            Fitted {
                name: named.name.clone(),
                start_up: series.start_up(),
                assessment: Assessment::new(&series, judged),
            }
        });
        Self { data, series: series.collect(), report: None }
    }

    pub fn is_exponential(&self) -> bool {
        let mut measured = self.assessments().filter_map(|assessment| assessment.measured);
        measured.any(|growth| growth.scale == Scale::Base)
    }

    pub fn print(&self, json: bool) -> Result<(), Failure> {
        if json {
            let mut object = json!(Assessment::worst(self.assessments()));
            object["format"] = json!(self.data.format);
            object["series"] = json!(self.series);
            object["notices"] = json!(self.data.notices);
            object["report"] = json!(self.report.as_ref().map(|path| path.display().to_string()));
            return console::print_json(&object);
        }
        let described = self.series.iter().map(|fitted| fitted.assessment.describe(&fitted.name));
        let parts = described.chain(self.report.as_deref().map(thetalab_report::location));
        console::print(&Vec::from_iter(parts).join("\n\n"))
    }

    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.assessments().filter_map(|assessment| assessment.verdict)
    }

    fn assessments(&self) -> impl Iterator<Item = &Assessment> {
        self.series.iter().map(|fitted| &fitted.assessment)
    }
}
