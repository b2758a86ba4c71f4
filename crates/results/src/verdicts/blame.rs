//! The functions in which a variant's growth begins.

use thetalab_growth::Class;
use thetalab_growth::internal::{SizeProfile, Suspect, suspects};

use crate::metric::Quantity;
use crate::profile::Profile;

/// Where one variant's growth comes from.
#[derive(Clone, Debug)]
pub struct Blame {
    /// The experiment's id.
    pub experiment: String,
    /// The variant's name.
    pub variant: String,
    /// The class that the functions were held against.
    pub class: Class,
    /// What the costs are.
    pub quantity: Quantity,
    /// Whether the variant as a whole is known to outgrow the class.
    pub is_outgrown: bool,
    /// The user's or a package's functions that outgrow it, the likeliest culprit first.
    pub suspects: Vec<Suspect>,
}

impl Blame {
    /// Ranks the functions of the profiles of one series, if there are enough to show any growth.
    /// `quantity` is what the functions' costs are.
    pub(crate) fn new(
        profiles: Vec<&Profile>,
        class: Class,
        quantity: Quantity,
        is_outgrown: bool,
    ) -> Option<Self> {
        let by_size = profiles.iter().map(|it| SizeProfile {
            size: it.size,
            total: it.total,
            samples: it.samples,
            functions: &it.functions,
        });
        let suspects = suspects(by_size.collect(), class, quantity.kind, is_outgrown)?;
        let Profile { experiment, variant, .. } = profiles.first()?;
        Some(Self {
            experiment: experiment.clone(),
            variant: variant.clone(),
            class,
            quantity,
            is_outgrown,
            suspects,
        })
    }
}
