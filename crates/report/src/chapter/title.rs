//! What a plot or a table of one experiment is called.

use thetalab_results::Experiment;
use thetalab_results::internal::{Source, Subject};

use crate::figures::Figures;
use crate::text::Text;

/// Names of more letters than this would crowd the rest out of a title.
const LONGEST: usize = 40;

/// Such as `insertion and merge on sorted: time`. An experiment's author has given it a title, and a
/// user's is called by the variants that are shown.
pub(crate) fn title(
    experiment: &Experiment,
    shown: &[&str],
    figures: &Figures,
    quantity: &str,
) -> Text {
    let subject = match experiment.source {
        Source::Code => Text::math(&experiment.title),
        _ => Text::plain(experiment.label(&measured(experiment, shown, figures))),
    };
    subject + Text::plain(format!(": {quantity}"))
}

fn measured(experiment: &Experiment, shown: &[&str], figures: &Figures) -> String {
    let names = Vec::from_iter(shown.iter().map(|variant| figures.name(variant)));
    let listed = match &names[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    };
    let is_short = listed.chars().count() <= LONGEST;
    let is_table = experiment.source == Source::Table;
    match &experiment.variants[..] {
        // A table's only series is called after its column, like `seconds`. Its file says more.
        [only] if is_table && only.name == listed => experiment.title.clone(),
        _ if is_short => listed,
        _ if names.len() == 1 => Text::plain(listed).elided(LONGEST).flat(),
        _ if is_table => experiment.title.clone(),
        [first, ..] if matches!(first.subject, Subject::Function(_)) => {
            format!("{} functions", names.len())
        }
        _ => format!("{} commands", names.len()),
    }
}

#[cfg(test)]
#[test]
fn a_users_plot_is_called_by_what_was_measured() {
    let titled = |names: &[&str]| {
        let variant = |name: &&str| {
            thetalab_results::Variant::new(*name, Subject::Command("job".into()), Vec::new())
        };
        let experiment = Experiment::new("", "Commands").family("order", "sorted");
        let figures =
            Figures { renames: [("b".into(), "Ours".into())].into(), ..Figures::default() };
        title(&experiment.variants(names.iter().map(variant)), names, &figures, "time").flat()
    };
    assert_eq!(titled(&["./job {n}"]), "./job {n} on sorted: time");
    assert_eq!(titled(&["a", "b", "c"]), "a, Ours and c on sorted: time");
    assert_eq!(titled(&["a long name"; 4]), "4 commands on sorted: time");
}
