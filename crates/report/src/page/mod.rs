//! The report as blocks, from which both `index.html` and `README.md` are written.

pub(crate) mod html;
pub(crate) mod markdown;
mod provenance;

use thetalab_results::{Results, StudyResult};

use crate::blocks::{Block, Figure};
use crate::chapter;
use crate::names::Names;
use crate::notices::{self, Notice};
use crate::options::Options;
use crate::text::Text;
use crate::verdicts::words::{any_clock, claims};

const CLOCK_NOTE: &str = "Counted operations decide a claim about time. The clock's own verdict \
    stands beside them; caches and noise blur timings, so it is often inconclusive.";
const GROWTH_NOTE: &str = "A measured growth is that of the leading term, with its 90% interval. \
    \"Exactly\" names the leading term of a formula that the counts follow without error.";

pub(crate) struct Page<'a> {
    pub title: Text,
    pub studies: &'a [StudyResult],
    pub notices: Vec<Notice>,
    /// All that follows the verdict table.
    pub blocks: Vec<Block<'a>>,
}

impl<'a> Page<'a> {
    pub fn new(results: &'a Results, options: &Options) -> Self {
        let studies = results.studies();
        let mut names = Names::default();
        let mut blocks = Vec::new();
        for study in studies {
            blocks.extend(chapter::blocks(results, study, options, &mut names));
        }
        blocks.extend(provenance::blocks(results));
        let title = match studies {
            [only] => Text::plain(format!("thetalab report: {}", only.study.name)),
            _ => Text::plain("thetalab report"),
        };
        Self { title, studies, notices: notices::gather(results), blocks }
    }

    /// How to read the verdict table.
    fn note(&self) -> Option<String> {
        let tested = claims(self.studies).any(|claim| !claim.tests.is_empty());
        let clock = if any_clock(self.studies) { CLOCK_NOTE } else { "" };
        tested.then(|| format!("{clock} {GROWTH_NOTE}").trim_start().to_owned())
    }

    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        let inner = self.blocks.iter().flat_map(|block| match block {
            Block::Card(blocks) => blocks,
            other => std::slice::from_ref(other),
        });
        inner.filter_map(|block| match block {
            Block::Figure(figure) => Some(figure),
            _ => None,
        })
    }
}
