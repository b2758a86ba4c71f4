//! The data inside a frame: curves, error bars, markers and their labels.

use std::collections::BTreeSet;

use thetalab_results::Point;

use super::data::{Plot, Trace};
use super::frame::Frame;
use super::style::Style;
use super::turns::take_turns;
use crate::scene::{At, Lettering, Pen, Scene, font};
use crate::text::Text;

const LABEL: Lettering = Lettering::centred(22);

/// The width of a marker. It would hide a shorter error bar.
const MARKER: i32 = 14;

/// A curve of more points than this has dots, since its markers would cover each other. One dot in so
/// many units across still gets its marker, to tell it from other curves.
const CROWD: usize = 64;
const MARKER_SPACING: i32 = 56;
const DOT: i32 = 5;

type Spot<'a> = (At, &'a Point);

pub(super) fn draw(plot: &Plot, frame: &Frame, scene: &mut Scene) {
    for guide in &plot.guides {
        frame.draw_clipped(scene, guide.pen, &guide.points);
    }
    let spots: Vec<Vec<Spot>> = plot.traces.iter().map(|trace| spots(frame, trace)).collect();
    for (trace, spots) in plot.traces.iter().zip(&spots) {
        match trace.fit.first() {
            Some(&(start, _)) => {
                let before = spots.partition_point(|(_, point)| point.x <= start);
                scene.line(trace.style.stray(), &outline(&spots[..before]));
                frame.draw_clipped(scene, trace.style.line(), &trace.fit);
            }
            None => scene.line(trace.style.line(), &outline(spots)),
        }
        if spots.len() > CROWD {
            let dots = BTreeSet::from_iter(spots.iter().map(|&((x, y), _)| (x & !1, y & !1)));
            dots.into_iter().for_each(|at| scene.line(Pen::solid(trace.style.color, DOT), &[at]));
        }
    }
    let marked = marked(&spots);
    for (trace, spots) in plot.traces.iter().zip(&marked) {
        spots.iter().for_each(|spot| draw_spread(frame, scene, trace.style, spot));
    }
    for (trace, spots) in plot.traces.iter().zip(&marked) {
        spots.iter().for_each(|&(at, _)| trace.style.mark(scene, at));
        for at in trace.lower_bounds.iter().filter_map(|&(x, y)| frame.at(x, y)) {
            trace.style.mark_lower_bound(scene, at);
        }
    }
    if spots.iter().flatten().any(|(_, point)| point.label.is_some()) {
        let mut taken: Vec<[At; 2]> = spots.iter().flat_map(|spots| footprint(spots)).collect();
        spots.iter().flatten().for_each(|spot| draw_label(frame, scene, spot, &mut taken));
    }
}

/// The spots of each curve that get its marker.
fn marked<'a>(curves: &[Vec<Spot<'a>>]) -> Vec<Vec<Spot<'a>>> {
    let thinned = curves.iter().map(|spots| {
        let mut kept = spots.clone();
        if spots.len() > CROWD {
            kept.dedup_by_key(|&mut ((x, _), _)| x / MARKER_SPACING);
        }
        kept
    });
    take_turns(&Vec::from_iter(thinned), |&(at, _)| at)
}

/// Boxes that a label should keep off: a large one on each marker, and small ones along the line.
fn footprint(spots: &[Spot]) -> Vec<[At; 2]> {
    let around = |(x, y): At, reach: i32| [(x - reach, y - reach), (x + reach, y + reach)];
    let along = spots.windows(2).flat_map(|pair| {
        let ((x, y), (across, down)) =
            (pair[0].0, (pair[1].0.0 - pair[0].0.0, pair[1].0.1 - pair[0].0.1));
        let steps = across.abs().max(down.abs()) / MARKER;
        (1..steps).map(move |step| around((x + across * step / steps, y + down * step / steps), 1))
    });
    spots.iter().map(|spot| around(spot.0, MARKER / 2)).chain(along).collect()
}

fn spots<'a>(frame: &Frame, trace: &'a Trace) -> Vec<Spot<'a>> {
    trace.points.iter().filter_map(|point| Some((frame.at(point.x, point.y)?, point))).collect()
}

/// The corners of the line. Of many spots in one column of units, only the outermost show.
fn outline(spots: &[Spot]) -> Vec<At> {
    let columns = spots.chunk_by(|a, b| a.0.0 == b.0.0).flat_map(|column| {
        let places = column.iter().map(|spot| spot.0);
        [
            places.clone().next(),
            places.clone().min(),
            places.clone().max(),
            places.clone().next_back(),
        ]
    });
    let mut line: Vec<At> = columns.flatten().collect();
    line.dedup();
    line
}

/// An end of the bar that lies outside the frame gets no cap.
fn draw_spread(frame: &Frame, scene: &mut Scene, style: Style, &((x, _), point): &Spot) {
    let Some((low, high)) = point.spread else { return };
    let [(_, ceiling), (_, floor)] = frame.corners();
    let [low, high] = [low, high]
        .map(|end| frame.at(point.x, end).map_or(floor, |at| at.1.clamp(ceiling, floor)));
    if low - high > MARKER {
        scene.line(style.thin(), &[(x, low), (x, high)]);
        for end in [low, high].into_iter().filter(|&end| ceiling < end && end < floor) {
            scene.line(style.thin(), &[(x - 4, end), (x + 4, end)]);
        }
    }
}

/// Writes a point's label on the first side of it that is free.
fn draw_label(frame: &Frame, scene: &mut Scene, &((x, y), point): &Spot, taken: &mut Vec<[At; 2]>) {
    let Some(label) = &point.label else { return };
    let text = font::fitted(&Text::math(label), LABEL.size, scene.size.0 / 3);
    let (width, height) = (font::width(&text, LABEL.size), LABEL.size);
    let (left, centred, right) = (x - 10 - width, x - width / 2, x + 10);
    let (above, level, below) = (y - 8 - height, y - height / 2, y + 8);
    #[rustfmt::skip]
    let corners = [
        (right, above), (left, below), (right, level), (left, level),
        (right, below), (left, above), (centred, above), (centred, below),
    ];
    let boxes = corners.map(|(x, y)| [(x, y), (x + width, y + height)]);
    let [(wall, ceiling), (_, floor)] = frame.corners();
    let cost = |[near, far]: &[At; 2]| {
        let overlaps =
            |[a, b]: &&[At; 2]| a.0 < far.0 && near.0 < b.0 && a.1 < far.1 && near.1 < b.1;
        let outside = near.0 < wall || far.0 > scene.size.0 || near.1 < ceiling || far.1 > floor;
        (outside, taken.iter().filter(overlaps).count())
    };
    let [near, far] = boxes.into_iter().min_by_key(cost).unwrap_or(boxes[0]);
    scene.write(LABEL, (near.0.midpoint(far.0), near.1.midpoint(far.1) + LABEL.drop()), text);
    taken.push([near, far]);
}
