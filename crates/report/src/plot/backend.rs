//! Lets plotters draw on a scene.
//!
//! Its own bitmap backend does not smooth wide lines, and its SVG backend spends an element on
//! every tick and dash. Through a scene, both files are small and show the same thing.

use std::convert::Infallible;

use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{BackendColor, BackendStyle, BackendTextStyle};
use plotters_backend::{DrawingBackend, DrawingErrorKind};
use thetalab_results::picture::Color;

use crate::scene::{Anchor, At, Lettering, Pen, Scene, Shape};
use crate::text::Text;

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

pub(super) struct Backend<'a> {
    scene: &'a mut Scene,
    /// Held back until the end, so that labels share layers instead of alternating with ticks.
    labels: Vec<(Lettering, At, Text)>,
}

impl<'a> Backend<'a> {
    pub fn on(scene: &'a mut Scene) -> Self {
        Self { scene, labels: Vec::new() }
    }
}

impl DrawingBackend for Backend<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (self.scene.size.0.unsigned_abs(), self.scene.size.1.unsigned_abs())
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        for (lettering, at, text) in self.labels.drain(..) {
            self.scene.write(lettering, at, text);
        }
        Ok(())
    }

    fn draw_pixel(&mut self, corner: At, fill: BackendColor) -> Drawn {
        self.scene.draw(color(fill), Shape::Rectangle { corner, size: (1, 1) });
        Ok(())
    }

    fn draw_line<S: BackendStyle>(&mut self, from: At, to: At, style: &S) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = At>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        let pen = Pen::solid(color(style.color()), style.stroke_width() as i32);
        self.scene.draw(pen, Shape::Line(path.into_iter().collect()));
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, (x, y): At) -> Drawn {
        let anchor = match style.anchor().h_pos {
            HPos::Left => Anchor::Start,
            HPos::Center => Anchor::Middle,
            HPos::Right => Anchor::End,
        };
        let lettering = Lettering::ink(style.size() as i32, anchor);
        let baseline = match style.anchor().v_pos {
            VPos::Top => y + 2 * lettering.drop(),
            VPos::Center => y + lettering.drop(),
            VPos::Bottom => y,
        };
        self.labels.push((lettering, (x, baseline), Text::math(text)));
        Ok(())
    }
}

fn color(BackendColor { rgb: (red, green, blue), alpha }: BackendColor) -> Color {
    Color::WHITE.toward(Color(red, green, blue), alpha)
}
