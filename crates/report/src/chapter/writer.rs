//! What the sections of a chapter share: its results, its looks and its figures' names.

use thetalab_results::internal::Source;
use thetalab_results::{Axis, Experiment, Results, Scale, Series, StudyResult, Unit};

use crate::blocks::{Block, Figure};
use crate::figures::Figures;
use crate::names::Names;
use crate::plot::{Plot, Style};
use crate::scene::Scene;
use crate::text::Text;

/// Writes one chapter. Each of this folder's other files gives it one kind of section.
pub(super) struct Writer<'a, 'b> {
    pub results: &'a Results,
    pub result: &'a StudyResult,
    /// In the order that gives each its look.
    pub variants: Vec<&'a str>,
    pub figures: &'b Figures,
    pub names: &'b mut Names,
    /// That of the chapter's own headings.
    pub level: usize,
    /// The variant or family that is being drawn, which a title of the user's must not hide.
    pub subject: String,
}

impl<'a> Writer<'a, '_> {
    pub fn heading(&self, title: &str) -> Block<'a> {
        Block::Heading(self.level, Text::plain(title))
    }

    /// Whether an experiment is one of many, and so keeps to the figures that bear on a claim or a comparison.
    pub fn is_brief(&self, experiment: &Experiment) -> bool {
        self.result.introduction.is_some() || !experiment.family.is_empty()
    }

    /// What tells one variant's plot from the others', if there are any.
    pub fn variant_subject(&self, experiment: &Experiment, variant: &str) -> String {
        if self.variants.len() > 1 {
            experiment.label(self.figures.name(variant))
        } else {
            experiment.family_name()
        }
    }

    /// By metric, then by variant.
    pub fn series(&self, experiment: &Experiment) -> impl Iterator<Item = &'a Series> {
        self.result
            .series
            .iter()
            .map(|series| &**series)
            .filter(|it| it.experiment == experiment.id)
    }

    pub fn size_axis(&self, experiment: &Experiment) -> Axis {
        let label = self.figures.x_label.as_ref().unwrap_or(&experiment.size_label);
        let mut axis = Axis::log(label, Unit::Count);
        // Nobody has chosen a scale for a user's measurements, so an exponential gets its own.
        let is_exponential =
            |it: &Series| it.survey().best_fit.is_some_and(|class| class.is_exponential());
        axis.scale = match experiment.source != Source::Code
            && self.series(experiment).any(is_exponential)
        {
            true => Scale::Linear,
            false => experiment.size_scale,
        };
        axis
    }

    /// The look that a variant has throughout the chapter.
    pub fn style(&self, variant: &str) -> Style {
        let index = self.variants.iter().position(|name| *name == variant);
        Style::nth(index.unwrap_or(0), self.figures.greyscale)
    }

    /// The same as [`Self::plot`], for one against the size.
    pub fn size_plot(&mut self, name: &str, mut plot: Plot, caption: Text) -> Option<Block<'a>> {
        if let Some(range) = self.figures.x_range {
            plot.crop(range);
        }
        self.plot(name, plot, caption)
    }

    /// Lays a plot out as the user asked, unless it has too little to show.
    pub fn plot(&mut self, name: &str, mut plot: Plot, mut caption: Text) -> Option<Block<'a>> {
        let has_chosen_end = self.figures.x_range.is_some_and(|range| range.to.is_some());
        if self.figures.axes.is_some_and(|axes| plot.rescale(axes, has_chosen_end)) {
            caption = caption + Text::plain(" The largest sizes of the fastest are left out.");
        }
        if plot.drop_unplaceable() > 0 {
            caption = caption + Text::plain(" Values of zero or less are not drawn.");
        }
        if plot.point_count() < 2 {
            return None;
        }
        let description =
            format!("{} ({} against {})", plot.title.flat(), plot.y.label, plot.x.label);
        if let Some(title) = &self.figures.title {
            let joint = if title.is_empty() || self.subject.is_empty() { None } else { Some(": ") };
            plot.title = Text::plain(
                joint.map_or(title.clone(), |it| format!("{title}{it}{}", self.subject)),
            );
        }
        Some(self.figure(name, description, caption, plot.scene(self.figures.size)))
    }

    pub fn figure(
        &mut self,
        name: &str,
        description: String,
        caption: Text,
        mut scene: Scene,
    ) -> Block<'a> {
        if self.figures.greyscale {
            scene.fade_to_grey();
        }
        let study = &self.result.study.name;
        let own_name = name.strip_prefix(study).filter(|rest| rest.starts_with(['.', '-', ' ']));
        let name = self.names.fresh(&format!("{study} {}", own_name.unwrap_or(name)));
        Block::Figure(Figure { name, description, caption, scene })
    }
}

/// A user's command or file name is shown as typed; only an experiment's author writes formulas.
pub(super) fn prose(experiment: &Experiment, text: &str) -> Text {
    if experiment.source == Source::Code { Text::math(text) } else { Text::plain(text) }
}

pub(super) fn paragraph<'a>(text: Text) -> Option<Block<'a>> {
    (!text.is_empty()).then_some(Block::Paragraph(text))
}
