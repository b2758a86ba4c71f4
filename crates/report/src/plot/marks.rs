//! The data inside a frame: bands, lines, error bars, markers and their labels.

use std::collections::BTreeMap;

use thetalab_results::Point;

use super::data::{Plot, Trace};
use super::frame::Frame;
use super::style::Style;
use crate::scene::{At, Lettering, Scene, font};
use crate::text::Text;

const LABEL: Lettering = Lettering::centred(21);

/// The width of a marker. Closer ones would hide their curve, and a shorter error bar is hidden.
const MARKER: i32 = 14;

/// Of two markers this close, one would hide the other.
const SAME_SPOT: i32 = 4;

/// A curve of more points than this gets one marker in each marker's width, however it jumps.
const CROWD: usize = 64;

type Spot<'a> = (At, &'a Point);

pub(super) fn draw(plot: &Plot, frame: &Frame, scene: &mut Scene) {
    for trace in &plot.traces {
        frame.draw_clipped(scene, trace.style.band(), &trace.band);
    }
    let mut traces: Vec<&Trace> = plot.traces.iter().collect();
    traces.sort_by_key(|trace| trace.style != Style::ASIDE);
    let spots: Vec<Vec<Spot>> = traces.iter().map(|trace| spots(frame, trace)).collect();
    let mut markers: Vec<Vec<Spot>> = spots.iter().map(|spots| thinned(spots)).collect();
    take_turns(&mut markers[traces.partition_point(|trace| trace.style == Style::ASIDE)..]);

    for guide in &plot.guides {
        frame.draw_clipped(scene, guide.pen, &guide.points);
    }
    for (trace, spots) in traces.iter().zip(&spots) {
        scene.line(trace.style.line(), &outline(spots));
        thinned(spots).iter().for_each(|spot| draw_spread(frame, scene, trace.style, spot));
    }
    for (trace, markers) in traces.iter().zip(&markers) {
        trace.style.mark(scene, &Vec::from_iter(markers.iter().map(|spot| spot.0)));
        for at in trace.lower_bounds.iter().filter_map(|&(x, y)| frame.at(x, y)) {
            trace.style.mark_lower_bound(scene, at);
        }
    }
    if spots.iter().flatten().any(|(_, point)| point.label.is_some()) {
        let mut taken: Vec<[At; 2]> = spots.iter().flat_map(|spots| footprint(spots)).collect();
        spots.iter().flatten().for_each(|spot| draw_label(frame, scene, spot, &mut taken));
    }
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

/// The spots that have room for a marker.
fn thinned<'a>(spots: &[Spot<'a>]) -> Vec<Spot<'a>> {
    let mut kept = spots.to_vec();
    let crowded = spots.len() > CROWD;
    kept.dedup_by(|(next, point), (last, _)| {
        let level = crowded || (next.1 - last.1).abs() < MARKER;
        point.label.is_none() && (next.0 - last.0).abs() < MARKER && level
    });
    kept
}

/// Where curves coincide, they take turns to show a marker, so that none of them vanishes.
fn take_turns(markers: &mut [Vec<Spot>]) {
    let mut columns = BTreeMap::<i32, Vec<(i32, usize)>>::new();
    for (curve, spots) in markers.iter().enumerate() {
        spots.iter().for_each(|&((x, y), _)| columns.entry(x).or_default().push((y, curve)));
    }
    let mut last_turn = vec![None; markers.len()];
    for (x, mut column) in columns {
        column.sort_by_key(|&(_, curve)| last_turn[curve]);
        let mut shown: Vec<(i32, usize)> = Vec::new();
        for (y, curve) in column {
            let rival =
                |&&(other, by): &&(i32, usize)| by != curve && (other - y).abs() <= SAME_SPOT;
            match shown.iter().find(rival).filter(|_| markers[curve].len() > 1) {
                Some(&(_, winner)) => {
                    last_turn[winner] = Some(x);
                    markers[curve].retain(|spot| spot.0 != (x, y));
                }
                None => shown.push((y, curve)),
            }
        }
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn curves_that_coincide_share_the_markers() {
        let point = Point::from((0.0, 0.0));
        let curve = |y| Vec::from_iter((0..6).map(|step| ((step * 50, y), &point)));
        let mut markers = [curve(100), curve(101), curve(100), curve(300)];
        take_turns(&mut markers);
        assert_eq!(markers.map(|spots| spots.len()), [2, 2, 2, 6]);
    }
}
