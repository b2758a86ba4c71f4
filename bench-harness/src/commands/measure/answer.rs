//! What `measure` prints.

use std::path::Path;

use serde::Serialize;
use serde_json::json;
use thetalab_report::{Summary, location, notices};
use thetalab_results::{Metric, Results, StudyResult, Variant};

use crate::commands::publish::AnswerFlags;
use crate::console;
use crate::failure::Failure;

#[derive(Serialize)]
struct Measured {
    name: String,
    command: Option<String>,
    time: Summary,
    space: Summary,
    /// The clock's view of the time claim, when a count has decided it.
    clock: Option<Summary>,
}

pub fn print(
    results: &Results,
    time: &Metric,
    folder: &Path,
    flags: &AnswerFlags,
) -> Result<(), Failure> {
    let mut commands = Vec::new();
    for study in results.studies() {
        for experiment in &study.study.experiments {
            let measured =
                |variant| Measured::new(study, &experiment.id, variant, time, &flags.predict);
            commands.extend(experiment.variants.iter().filter_map(measured));
        }
    }
    if !flags.json {
        let text: String = commands.iter().map(Measured::describe).collect();
        return console::print(&(text + &location(folder)));
    }
    // With several commands, the top of the JSON speaks for the one that fared worst.
    console::print_json(&json!({
        "time": Summary::worst(commands.iter().map(|command| &command.time)),
        "space": Summary::worst(commands.iter().map(|command| &command.space)),
        "commands": commands,
        "notices": notices(results),
        "report": folder.display().to_string(),
    }))
}

impl Measured {
    fn new(
        study: &StudyResult,
        experiment: &str,
        variant: &Variant,
        time: &Metric,
        predict: &[f64],
    ) -> Option<Self> {
        let name = &variant.name;
        let test =
            |metric| study.tests().find(|it| (&it.test.variant, &it.test.metric) == (name, metric));
        let summary = |metric, judged| {
            Some(Summary::new(study.find(experiment, name, metric)?, judged, predict))
        };
        let of = |metric| summary(metric, test(metric).map(|it| (&it.claim, &it.judgement)));
        let clock = test(time).and_then(|it| Some((&it.claim, it.clock.as_ref()?)));
        Some(Self {
            name: name.clone(),
            command: variant.command.as_ref().map(|command| command.template.clone()),
            time: of(time)?,
            space: of(&Metric::Space)?,
            clock: clock.and_then(|judged| summary(&Metric::Seconds, Some(judged))),
        })
    }

    fn describe(&self) -> String {
        let clock = self.clock.as_ref().map(|clock| clock.describe("time, by the clock"));
        let space = self.space.is_of_interest().then(|| self.space.describe("space"));
        let parts = [Some(self.time.describe("time")), clock, space];
        let text = parts.into_iter().flatten().collect::<Vec<_>>().join("\n");
        format!("{}\n  {}\n\n", self.name, text.replace('\n', "\n  "))
    }
}
