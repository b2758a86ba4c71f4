//! Curves on a pair of axes, laid out as a scene.

mod data;
mod frame;
mod layout;
mod legend;
mod marks;
mod ruler;
mod style;
mod turns;

pub(crate) use data::{Guide, Plot, SHORT, TALL, Trace};
pub(crate) use style::Style;
