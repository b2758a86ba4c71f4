//! What one study's chapter shows, and in which order: the answer first, and the detail in folds.

mod blame;
mod claims;
mod contact;
mod costs;
mod curve;
mod exhibits;
mod families;
mod points;
mod speed_ups;
mod surveys;
mod tallies;
pub(crate) mod title;
mod two_sizes;
mod writer;

use std::path::Path;

use thetalab_results::{Experiment, Introduction, Results, StudyResult};

use crate::blocks::Block;
use crate::figures::Figures;
use crate::names::Names;
use crate::text::Text;
use crate::verdicts::worst::WorstCase;
use crate::verdicts::{comparisons, words};
use writer::{Writer, paragraph, prose};

/// Up to this many claims of a user's own stand above the figure, and up to the next with their reasons.
const CLAIMS_SHOWN: usize = 6;
const REASONS_SHOWN: usize = 2;

pub(crate) fn blocks<'a>(
    results: &'a Results,
    result: &'a StudyResult,
    figures: &Figures,
    names: &mut Names,
) -> Vec<Block<'a>> {
    let study = &result.study;
    let variants = study.variant_names();
    // The page's title names a lone study.
    let level = if results.studies().len() > 1 { 3 } else { 2 };
    let mut writer =
        Writer { results, result, variants, figures, names, level, subject: String::new() };
    let mut blocks =
        Vec::from_iter((level > 2).then(|| Block::Heading(2, Text::plain(&study.name))));
    let compared = results.comparisons().iter().filter(|it| it.study == study.name);
    blocks.extend(comparisons::table(compared).map(Block::Table));
    blocks.extend(match &result.introduction {
        Some(introduction) => writer.lesson(introduction),
        None => writer.own_study(),
    });
    blocks
}

impl<'a> Writer<'a, '_> {
    /// A chapter that teaches.
    fn lesson(&mut self, introduction: &Introduction) -> Vec<Block<'a>> {
        let study = &self.result.study;
        let mut blocks = vec![Block::Answer(self.result)];
        blocks.extend(paragraph(Text::math(&study.about)));
        blocks.extend(self.exhibits(&self.result.illustration));

        let mut evidence = Vec::from_iter(self.claims_fold());
        for experiment in &study.experiments {
            evidence.extend(Block::fold(
                prose(experiment, &experiment.title),
                self.experiment(experiment),
            ));
        }
        evidence.extend(self.findings());

        let name = format!("{}-{}", study.name, introduction.figure);
        blocks.extend(Block::take_figure(&mut evidence, &|figure| figure.name == name));

        let mut method = Vec::from_iter(paragraph(Text::math(&introduction.terms)));
        method.push(Block::Formula(introduction.recurrence.iter().map(Text::math).collect()));
        method.extend(self.exhibits(&introduction.methods));
        blocks.extend(Block::fold(
            Text::plain("How it is solved: the recurrence, and each variant's idea"),
            method,
        ));
        blocks.push(self.heading("Why it comes out so"));
        blocks.extend(self.exhibits(&introduction.explanation));
        blocks.push(self.heading("The evidence"));
        blocks.extend(evidence);
        blocks
    }

    /// A user's verdicts and main figures, and then the rest.
    fn own_study(&mut self) -> Vec<Block<'a>> {
        let (study, claims) = (&self.result.study, &self.result.claims);
        let mut blocks = Vec::from_iter(self.families());
        let mut evidence = Vec::new();
        if blocks.is_empty() && claims.len() <= CLAIMS_SHOWN {
            for claim in claims {
                blocks.push(self.claim(claim));
                let reason =
                    (claims.len() <= REASONS_SHOWN).then(|| Text::math(words::reason(claim)));
                blocks.extend(reason.and_then(paragraph));
            }
        } else {
            evidence.extend(self.claims_fold());
        }
        let found = WorstCase::all_in(self.results).into_iter();
        blocks.extend(found.map(|it| Block::Commands(it.lines(Path::new("")))));
        let mut culprits = Vec::new();
        for experiment in study.experiments.iter().filter(|it| !it.is_answer_check()) {
            let mut inner = self.experiment(experiment);
            blocks.extend(Block::take_figure(&mut inner, &|_| true));
            culprits.extend(self.blame(experiment));
            match study.experiments.len() {
                1 => evidence.extend(inner),
                _ => evidence.extend(Block::fold(prose(experiment, &experiment.title), inner)),
            }
        }
        blocks.extend(culprits);
        blocks.push(self.heading("The evidence"));
        let about = study.experiments.first().map(|first| prose(first, &study.about));
        blocks.extend(paragraph(about.unwrap_or_else(|| Text::math(&study.about))));
        blocks.extend(self.exhibits(&self.result.illustration));
        blocks.extend(evidence);
        blocks.extend(self.findings());
        blocks
    }

    /// Its first figure is its main one.
    fn experiment(&mut self, experiment: &'a Experiment) -> Vec<Block<'a>> {
        self.subject = experiment.family_name();
        let mut blocks = Vec::from_iter(paragraph(prose(experiment, &experiment.design)));
        blocks.extend(commands(experiment));
        // In two sizes, plots along one line are only for setting variants side by side.
        let is_lone_grid = experiment.second_size.is_some() && experiment.variants.len() == 1;
        let mut measured = if is_lone_grid { Vec::new() } else { self.costs(experiment) };
        measured.extend(self.grids(experiment));
        measured.extend(self.speed_ups(experiment));
        // Figures come first, so that they share rows.
        measured.sort_by_key(|block| !matches!(block, Block::Figure(_)));
        blocks.extend(measured);
        blocks.extend(
            [self.tallies(experiment), self.survey(experiment), self.values(experiment)]
                .into_iter()
                .flatten(),
        );
        self.subject.clear();
        blocks
    }
}

/// The commands that were measured, each below its name and its setup.
fn commands<'a>(experiment: &Experiment) -> Option<Block<'a>> {
    let mut lines = Vec::new();
    for variant in &experiment.variants {
        let Some(text) = variant.subject.text() else { continue };
        if variant.name != text {
            lines.push(format!("# {}", Text::plain(&variant.name).flat()));
        }
        lines.extend(variant.setup.iter().map(|setup| format!("{setup}  # outside the clock")));
        lines.push(text.to_owned());
    }
    (!lines.is_empty()).then_some(Block::Commands(lines))
}
