//! The title, the frame and the legend of a plot, one above the other.

use super::data::Plot;
use super::frame::{EDGE, Frame};
use super::legend::Legend;
use super::marks;
use crate::scene::{At, Lettering, Scene, font};

const WIDTH: i32 = 820;
const TITLE_SIZE: i32 = 28;
const TITLE_HEIGHT: i32 = 44;
const TALLEST_LEGEND: i32 = 700;

/// A report has a hundred plots or more. Their PNGs are sharp at this, and a quarter lighter than at 1.
const DETAIL: f32 = 0.875;

/// A figure of the user's size has at least this many units each way.
const LEAST_ROOM: At = (WIDTH, 560);

impl Plot {
    /// Lays the plot out: at its natural size, which grows with the legend, or at a given one.
    pub fn scene(&self, pixels: Option<(u32, u32)>) -> Scene {
        let given = pixels.map(units);
        let (width, legend_room) = given.map_or((WIDTH, TALLEST_LEGEND), |(x, y)| (x, y * 2 / 5));
        let legend = Legend::new(self, (width, legend_room));
        let top = EDGE + if self.title.is_empty() { 0 } else { TITLE_HEIGHT };
        let below = legend.height() + EDGE;
        let height = given.map_or(top + self.height + below, |size| size.1);

        let mut scene = Scene { pixels, detail: DETAIL, ..Scene::new((width, height)) };
        let frame = Frame::draw(self, &mut scene, top, below);
        marks::draw(self, &frame, &mut scene);
        legend.draw(&mut scene, height - below + EDGE / 2);
        let (size, title) = font::shrunk(&self.title, TITLE_SIZE, width - 2 * EDGE);
        scene.write(Lettering::centred(size), (width / 2, EDGE + TITLE_SIZE), title);
        scene
    }
}

fn units((width, height): (u32, u32)) -> At {
    let (width, height) = (f64::from(width), f64::from(height));
    let zoom = (width / f64::from(LEAST_ROOM.0)).min(height / f64::from(LEAST_ROOM.1));
    ((width / zoom).round() as i32, (height / zoom).round() as i32)
}
