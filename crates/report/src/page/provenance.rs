//! The last section: where the measurements were made.

use std::iter;

use thetalab_results::Results;
use thetalab_results::internal::{Environment, Source};

use crate::blocks::Block;
use crate::text::Text;
use crate::units::counted;

pub(super) fn blocks<'a>(results: &Results) -> Vec<Block<'a>> {
    let manifest = results.manifest();
    let mut sources =
        manifest.studies.iter().flat_map(|study| &study.experiments).map(|it| it.source);
    let has = |wanted| sources.clone().any(|source| source == wanted);
    let (imported, commands) = (has(Source::Table), has(Source::Program));
    let rows = counted(results.rows().len(), "measurement");
    let mut paragraphs = Vec::new();
    if imported && sources.all(|source| source == Source::Table) {
        paragraphs
            .push(format!("{rows}, imported from a table. Where they were made is not known."));
    } else {
        let seed = if commands { String::new() } else { format!(", from seed {}", manifest.seed) };
        paragraphs.push(format!("{rows}{seed}, each in a process of its own."));
        let mut all = Vec::from_iter(manifest.environments());
        all.sort_by_key(|it| manifest.environments().position(|first| first.machine == it.machine));
        let machines = all.chunk_by(|a, b| a.machine == b.machine);
        paragraphs.extend(machines.map(|builds| describe(builds, !commands)));
    }
    paragraphs.push(
        "No experiment proves a limit: a verdict holds for these inputs, over these sizes. The \
         measurements are in results.csv, results.md and results.tex, the verdicts in claims.json, \
         verdicts.md and verdicts.tex, and each figure in plots/ as SVG and PNG."
            .to_owned(),
    );
    let paragraphs = paragraphs.into_iter().map(|text| Block::Paragraph(Text::plain(text)));
    iter::once(Block::Heading(2, Text::plain("About these results"))).chain(paragraphs).collect()
}

/// One machine, and the builds that ran on it.
fn describe(builds: &[&Environment], in_full: bool) -> String {
    let build = |Environment { id, version, compiler, commit, .. }: &&Environment| {
        let commit = commit.as_ref().map(|it| format!(" at commit {it}")).unwrap_or_default();
        let details =
            if in_full { format!("{commit}, built by {compiler}") } else { String::new() };
        format!(" Rows marked {id} are from thetalab {version}{details}.")
    };
    let (machine, builds) = (&builds[0].machine, builds.iter().map(build).collect::<String>());
    let cores = counted(machine.cores, "core");
    format!("Machine: {}, {cores}, {}.{builds}", machine.cpu, machine.system)
}
