//! The title, the frame and the legend of a plot, one above the other.

use super::data::Plot;
use super::frame::{EDGE, Frame, LEAST_HEIGHT};
use super::legend::Legend;
use super::marks;
use crate::figures::FigureSize;
use crate::scene::{At, Lettering, Scene, font};

const WIDTH: i32 = 820;
const TITLE_SIZE: i32 = 28;
/// With room below it for the label of a tick at the very top of the axis.
const TITLE_HEIGHT: i32 = 52;
const TALLEST_LEGEND: i32 = 700;

/// A report has a hundred plots or more. Their PNGs are sharp at this, and a quarter lighter than at 1.
const DETAIL: f32 = 0.875;

/// In print this gives ticks and legends 8 points, the size of a paper's captions.
const UNITS_A_POINT: f64 = 3.0;

/// A figure of the user's size in pixels has at least this many units each way.
const LEAST_ROOM: At = (WIDTH, 560);

impl Plot {
    /// Lays the plot out: at its natural size, which grows with the legend, or at a given one.
    pub fn scene(&self, size: Option<FigureSize>) -> Scene {
        let given = size.map(units);
        let top = EDGE + if self.title.is_empty() { 0 } else { TITLE_HEIGHT };
        let legend_room = given.map_or((WIDTH, TALLEST_LEGEND), |(width, height)| {
            (width, (height * 2 / 5).min(height - top - LEAST_HEIGHT - EDGE))
        });
        let (width, legend) = (legend_room.0, Legend::new(self, legend_room));
        let below = legend.height() + EDGE;
        let height = given.map_or(top + self.height + below, |size| size.1);

        let mut scene = Scene { given: size, detail: DETAIL, ..Scene::new((width, height)) };
        let frame = Frame::draw(self, &mut scene, top, below);
        marks::draw(self, &frame, &mut scene);
        legend.draw(&mut scene, height - below + EDGE / 2);
        let (size, title) = font::shrunk(&self.title, TITLE_SIZE, width - 2 * EDGE);
        scene.write(Lettering::centred(size), (width / 2, EDGE + TITLE_SIZE), title);
        scene
    }
}

fn units(size: FigureSize) -> At {
    let (width, height, zoom) = match size {
        FigureSize::Points { width, height } => (width, height, UNITS_A_POINT),
        FigureSize::Pixels { width, height } => {
            let (width, height) = (f64::from(width), f64::from(height));
            (width, height, (f64::from(LEAST_ROOM.0) / width).max(f64::from(LEAST_ROOM.1) / height))
        }
    };
    ((width * zoom).round() as i32, (height * zoom).round() as i32)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use resvg::usvg::{Group, Node, Rect};
    use thetalab_results::{Axis, Point, Unit};

    use super::*;
    use crate::plot::{Style, Trace};
    use crate::scene::export;
    use crate::text::Text;

    /// An axis and the two ends of its values, which lie from a thousandth to a billion times apart.
    fn axes() -> impl Strategy<Value = (Axis, [f64; 2])> {
        let units = [Unit::Count, Unit::Seconds, Unit::Bytes, Unit::Ratio];
        let axes = units.map(|unit| [Axis::log("label", unit), Axis::linear("label", unit)]);
        (select(axes.concat()), -20..45, -3.0..9.0).prop_map(|(axis, power, spread)| {
            let low = 2f64.powi(power);
            (axis, [low, low * (1.0 + 10f64.powf(spread))])
        })
    }

    fn sizes() -> impl Strategy<Value = Option<FigureSize>> {
        let points = || *FigureSize::POINTS.start()..400.0;
        prop_oneof![
            1 => Just(None),
            4 => (points(), points()).prop_map(|(width, height)| Some(FigureSize::Points { width, height })),
        ]
    }

    /// The box around the ink of each text, as the renderer sets it.
    fn inked(group: &Group) -> Vec<Rect> {
        let boxes = group.children().iter().flat_map(|node| match node {
            Node::Text(text) => vec![text.abs_stroke_bounding_box()],
            Node::Group(inner) => inked(inner),
            _ => Vec::new(),
        });
        boxes.collect()
    }

    proptest! {
        #[test]
        fn no_label_touches_another_or_leaves_the_figure(
            (x, xs) in axes(), (y, ys) in axes(), size in sizes(), title in "(gy(py){0,30})?", series in 1..9usize,
        ) {
            let mut plot = Plot::new(Text::plain(title), x, y);
            for index in 0..series {
                let points = xs.into_iter().zip(ys).map(Point::from).collect();
                let name = Text::plain(format!("{index}{}", " name".repeat(index)));
                plot.traces.push(Trace::new(name, Style::nth(index, false), points));
            }
            let tree = export::parse(&plot.scene(size).svg()).unwrap();
            let (boxes, page) = (inked(tree.root()), tree.size());
            // The name of each axis, a tick on each, and the legend.
            prop_assert!(boxes.len() >= 5);
            for (index, one) in boxes.iter().enumerate() {
                prop_assert!(one.left() >= 0.0 && one.right() <= page.width(), "{one:?}");
                prop_assert!(one.top() >= 0.0 && one.bottom() <= page.height(), "{one:?}");
                let with_air = one.outset(0.5, 0.5).unwrap();
                let touched = boxes[..index].iter().find(|other| other.intersect(&with_air).is_some());
                prop_assert!(touched.is_none(), "{one:?} touches {touched:?}");
            }
        }
    }
}
