//! Refuses flags that do not go together, before any time is spent.

use thetalab_results::internal::{Input, Pace, Role, Subject};
use thetalab_sweep::internal::{Scope, fill_line, names};

use super::{Plan, Planned, all_claims, takes};
use crate::commands::claims;
use crate::commands::measure::built_in::NamedInput;
use crate::commands::measure::inputs::Parameter;
use crate::failure::Failure;

impl Plan<'_> {
    pub(super) fn check(&self) -> Result<(), Failure> {
        self.check_variants()?;
        self.check_given()?;
        self.check_flags()?;
        self.check_worst()?;
        self.check_reference()?;
        self.check_values()?;
        self.check_claims()
    }

    fn check_variants(&self) -> Result<(), Failure> {
        if self.variants.is_empty() {
            return Err(Failure::input(
                "there is nothing to measure; give a command like 'python3 sort.py {n}', or --python, --node or --file",
            ));
        }
        let (all_names, letter) = (self.names(), self.inputs.letter.to_string());
        for (index, Planned { variant, .. }) in self.variants.iter().enumerate() {
            let (name, text) = (&variant.name, variant.subject.text().unwrap_or_default());
            let refusal = if Scope::of(&variant.subject) != self.scope() {
                "commands and functions cannot be measured in one run, since only a command's cost has a start-up".to_owned()
            } else if !self.given.is_empty() && !takes(variant, Input::PLACEHOLDER) {
                format!(
                    "'{text}' has no {{file}}, so it would not get the --input; write it like './sort < {{file}}'"
                )
            } else if self.given.is_empty() && !takes(variant, "n") && !takes(variant, &letter) {
                format!(
                    "'{text}' has no {{n}}; quote the whole command and put {{n}} where the size goes, like 'python3 sort.py {{n}}'"
                )
            } else if all_names[..index].contains(&name.as_str()) {
                format!("two commands are called '{name}'; give each its own --name")
            } else {
                continue;
            };
            return Err(Failure::input(refusal));
        }
        Ok(())
    }

    fn check_flags(&self) -> Result<(), Failure> {
        let flags = self.flags;
        let takes_seed =
            !self.given.is_empty() || self.variants.iter().any(|it| takes(&it.variant, "seed"));
        let refusal = if flags.seeds > 1 && !takes_seed {
            "--seeds needs {seed} in a command or its setup"
        } else if flags.sweep.shard.is_some() && self.inputs.pace != Pace::Fixed {
            "--shard needs fixed --sizes, so that all shards divide the same list"
        } else if flags.jobs.is_some() && self.deciding_probe().role != Role::Counting {
            "--jobs needs --instructions, since timed runs would disturb one another"
        } else {
            return Ok(());
        };
        Err(Failure::input(refusal))
    }

    fn check_worst(&self) -> Result<(), Failure> {
        let flags = self.flags;
        let claims_space =
            !flags.space.is_empty() || self.variants.iter().any(|it| !it.claims.space.is_empty());
        let refusal = if !flags.input.worst {
            return Ok(());
        } else if claims_space {
            "--worst searches for slow inputs, so it cannot judge --space; judge that on named shapes, like --input ints:sorted"
        } else if self.inputs.letters().is_some() {
            "--worst works in one size; give the other a single value"
        } else if flags.sweep.shard.is_some() {
            "--worst cannot be sharded, since each shard would find a shape of its own"
        } else if flags.baseline.baseline.is_some() {
            "--worst finds another input for each run, which --baseline cannot compare; give the saved generator as --input"
        } else {
            return Ok(());
        };
        Err(Failure::input(refusal))
    }

    fn check_reference(&self) -> Result<(), Failure> {
        match &self.flags.reference {
            Some(name) if !self.names().contains(&name.as_str()) => {
                let advice = thetalab_sheet::internal::advise(name, self.names());
                Err(Failure::input(format!("--reference: nothing is called '{name}'; {advice}")))
            }
            _ => Ok(()),
        }
    }

    /// Checks that nothing else claims the place of the experiments' inputs.
    fn check_given(&self) -> Result<(), Failure> {
        let Some(NamedInput { name: given, .. }) = self.given.first() else { return Ok(()) };
        let is_built_in = self.given.iter().any(NamedInput::is_built_in);
        for Planned { variant, .. } in &self.variants {
            if matches!(&variant.subject, Subject::Function(it) if it.input.is_some()) {
                let name = &variant.name;
                return Err(Failure::input(format!(
                    "'{name}' has an input of its own, beside --input {given}"
                )));
            }
            for Parameter { name, .. } in &self.flags.parameters {
                let cause = if [Input::PARAMETER, Input::PLACEHOLDER].contains(&name.as_str()) {
                    "--input needs that name"
                } else if is_built_in
                    && self.scope() == Scope::Call
                    && name != "n"
                    && !names(variant, name)
                {
                    "a built-in input takes no parameters"
                } else {
                    continue;
                };
                return Err(Failure::input(format!("--param {name}: {cause}")));
            }
        }
        Ok(())
    }

    /// Checks that each value of a parameter will stay text in every line.
    fn check_values(&self) -> Result<(), Failure> {
        let lines = self.variants.iter().flat_map(|Planned { variant, .. }| {
            let command = variant.subject.text().filter(|_| self.scope() == Scope::Process);
            command.into_iter().chain(variant.setup.as_deref())
        });
        for line in lines {
            for family in &self.inputs.families {
                let values = Vec::from_iter(family.iter().map(|(name, value)| (&**name, &**value)));
                fill_line(line, &values)
                    .map_err(|cause| Failure::input(format!("--param: {cause}")))?;
            }
        }
        Ok(())
    }

    fn check_claims(&self) -> Result<(), Failure> {
        let mut known = self.names();
        for (_, family) in self.inputs.families.iter().flatten() {
            if !known.contains(&family.as_str()) {
                known.push(family);
            }
        }
        let (flags, subjects) = (self.flags, (self.variants.len(), "commands"));
        claims::check("--time", &flags.time, subjects, &known)?;
        claims::check("--space", &flags.space, subjects, &known)?;
        let mut all = all_claims(flags, &self.variants).peekable();
        if flags.strict && all.peek().is_none() && flags.baseline.baseline.is_none() {
            return Err(Failure::input("--strict has nothing to check; add --time or --space"));
        }
        all.try_for_each(|named| claims::check_sizes(&named.claim, self.inputs.letters()))
    }
}
