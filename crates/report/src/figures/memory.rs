//! The choices as the flags that a folder remembers in its `run.json`.

use std::collections::BTreeMap;
use std::path::Path;

use thetalab_results::internal::{figure_flags, set_figure_flags};

use super::{Axes, Figures, SizeRange};
use crate::error::Error;

const AXES: [(Axes, &str); 3] =
    [(Axes::Linear, "linear"), (Axes::Log, "log"), (Axes::SemiLog, "semi-log")];

#[doc(hidden)]
impl Figures {
    /// What a folder was last drawn with, apart from the flags that are `forgotten`.
    pub fn recall(folder: &Path, forgotten: impl Fn(&str) -> bool) -> Result<Self, Error> {
        let mut figures = Self::default();
        for (flag, values) in figure_flags(folder)?.into_iter().filter(|(flag, _)| !forgotten(flag))
        {
            figures
                .set(&flag, &values)
                .ok_or(Error::RememberedFlag { folder: folder.to_owned(), flag })?;
        }
        Ok(figures)
    }

    /// Has the folder remember these choices, and says whether it can. One of an earlier format cannot.
    pub fn remember(&self, folder: &Path) -> Result<bool, Error> {
        Ok(set_figure_flags(folder, self.flags())?)
    }

    fn flags(&self) -> BTreeMap<String, Vec<String>> {
        let Self { title, x_label, y_label, size, x_range, renames, plain, greyscale, axes, pdf } =
            self;
        let axes = AXES.iter().find(|(known, _)| Some(*known) == *axes);
        // Names may hold `=`, so each old name and each new one is a value of its own.
        let renames = Vec::from_iter(renames.iter().flat_map(|(old, new)| [old, new]).cloned());
        let flags = [
            ("title", title.clone().map(|it| vec![it])),
            ("x-label", x_label.clone().map(|it| vec![it])),
            ("y-label", y_label.clone().map(|it| vec![it])),
            ("figure-size", size.map(|it| vec![it.to_string()])),
            ("x-range", x_range.map(|it| vec![it.to_string()])),
            ("rename", (!renames.is_empty()).then_some(renames)),
            ("plain", plain.then(Vec::new)),
            ("greyscale", greyscale.then(Vec::new)),
            ("axes", axes.map(|&(_, name)| vec![name.to_owned()])),
            ("format", pdf.then(|| vec!["pdf".to_owned()])),
        ];
        flags.into_iter().filter_map(|(flag, values)| Some((flag.to_owned(), values?))).collect()
    }

    /// Nothing, if the flag or its values make no sense.
    fn set(&mut self, flag: &str, values: &[String]) -> Option<()> {
        match (flag, values) {
            ("title", [text]) => self.title = Some(text.clone()),
            ("x-label", [text]) => self.x_label = Some(text.clone()),
            ("y-label", [text]) => self.y_label = Some(text.clone()),
            ("figure-size", [size]) => self.size = Some(size.parse().ok()?),
            ("x-range", [range]) => {
                self.x_range = Some(SizeRange::parse(range, |it| it.parse().ok()).ok()?)
            }
            ("rename", names) if names.len() % 2 == 0 => {
                self.renames = names.chunks(2).map(|it| (it[0].clone(), it[1].clone())).collect();
            }
            ("plain", []) => self.plain = true,
            ("greyscale", []) => self.greyscale = true,
            ("axes", [name]) => self.axes = Some(AXES.iter().find(|(_, known)| known == name)?.0),
            ("format", formats) => self.pdf = formats.iter().any(|format| format == "pdf"),
            _ => return None,
        }
        Some(())
    }
}

#[cfg(test)]
#[test]
fn every_choice_reads_back_from_its_flag() {
    let chosen = Figures {
        title: Some(String::new()),
        x_label: Some("items".into()),
        y_label: Some("swaps".into()),
        size: "8.5cmx6cm".parse().ok(),
        x_range: Some(SizeRange { from: Some(0.5), to: None }),
        renames: [("a=1".into(), "b=2".into()), ("c".into(), "d".into())].into(),
        plain: true,
        greyscale: true,
        axes: Some(Axes::SemiLog),
        pdf: true,
    };
    let mut read = Figures::default();
    assert!(read.flags().is_empty());
    chosen.flags().iter().for_each(|(flag, values)| read.set(flag, values).unwrap());
    assert_eq!(read, chosen);
}
