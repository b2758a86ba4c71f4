//! The report as blocks, from which both `index.html` and `README.md` are written.

pub(crate) mod html;
pub(crate) mod markdown;
mod provenance;

use thetalab_results::{Introduction, Results, StudyResult};

use crate::blocks::{Block, Figure};
use crate::chapter;
use crate::figures::Figures;
use crate::names::Names;
use crate::notices::{self, Notice};
use crate::text::Text;
use crate::verdicts::standings;

pub(crate) struct Page<'a> {
    pub title: Text,
    pub studies: &'a [StudyResult],
    /// The table of variants and its notes, if there are several variants or families.
    pub standings: Vec<Block<'a>>,
    pub notices: Vec<Notice>,
    /// One list for each study, and one for the last section.
    pub chapters: Vec<Vec<Block<'a>>>,
}

/// One study on the first screen.
pub(crate) struct Overview<'a> {
    pub result: &'a StudyResult,
    pub introduction: &'a Introduction,
    pub picture: Option<&'a Figure>,
}

impl<'a> Page<'a> {
    pub fn new(results: &'a Results, figures: &Figures) -> Self {
        let (studies, mut names) = (results.studies(), Names::default());
        let chapters = studies.iter().map(|it| chapter::blocks(results, it, figures, &mut names));
        let chapters = chapters.chain([provenance::blocks(results)]).collect();
        let title = match (figures.title.as_ref().filter(|it| !it.is_empty()), studies) {
            (Some(title), _) => Text::plain(title),
            (None, [only]) => Text::plain(format!("thetalab report: {}", only.study.name)),
            (None, _) => Text::plain("thetalab report"),
        };
        let mut standings = Vec::new();
        for study in standings::comparing(results, None) {
            standings.push(Block::Table(standings::table(&study, figures)));
            let notes = standings::notes(&study, figures).into_iter().map(Text::plain);
            standings.extend(notes.map(Block::Paragraph));
        }
        Self { title, studies, standings, notices: notices::gather(results), chapters }
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block<'a>> {
        self.chapters.iter().flatten()
    }

    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.blocks().flat_map(Block::figures)
    }

    /// The studies that ask a question. A lone one opens with its own.
    pub fn overview(&self) -> Vec<Overview<'_>> {
        let all = self.studies.iter().zip(&self.chapters).filter(|_| self.studies.len() > 1);
        let entries = all.filter_map(|(result, blocks)| {
            let picture = blocks.iter().flat_map(Block::figures).next();
            Some(Overview { result, introduction: result.introduction.as_ref()?, picture })
        });
        entries.collect()
    }
}
