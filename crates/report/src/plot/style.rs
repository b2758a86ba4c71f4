//! How a curve looks. Any two differ in marker or dashes as well as in colour.

use thetalab_results::picture::Color;

use crate::scene::{At, Layer, Pen, Scene};

/// Okabe and Ito's hues that show on white, then three of Paul Tol's muted ones.
const COLORS: [Color; 10] = [
    Color::BLUE,
    Color::RED,
    Color::GREEN,
    Color::VIOLET,
    Color::ORANGE,
    Color::INK,
    Color::SKY,
    Color(136, 34, 85),
    Color(153, 153, 51),
    Color(51, 34, 136),
];

const DASHES: [&[u8]; 5] = [&[], &[14, 9], &[1, 7], &[16, 8, 1, 8], &[6, 8]];

/// The corners of each marker around its centre. The first is a disc.
const MARKERS: [&[At]; 7] = [
    &[],
    &[(-5, -5), (5, -5), (5, 5), (-5, 5)],
    &[(0, -8), (7, 5), (-7, 5)],
    &[(0, -8), (7, 0), (0, 8), (-7, 0)],
    &[(-7, -5), (7, -5), (0, 8)],
    &[(-5, -7), (8, 0), (-5, 7)],
    &[(5, -7), (5, 7), (-8, 0)],
];

const RADIUS: i32 = 6;
const LINE_WIDTH: i32 = 3;
const THIN: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub color: Color,
    dashes: &'static [u8],
    marker: &'static [At],
    hollow: bool,
}

impl Style {
    /// A second opinion, such as the clock's, that stays in the background.
    pub const ASIDE: Self =
        Self { color: Color(119, 119, 119), dashes: &[6, 8], marker: &[], hollow: true };

    pub fn nth(index: usize, greyscale: bool) -> Self {
        let greys = [Color::INK, Color(102, 102, 102)];
        let colors: &[Color] = if greyscale { &greys } else { &COLORS };
        Self {
            color: colors[index % colors.len()],
            dashes: DASHES[index % DASHES.len()],
            marker: MARKERS[index % MARKERS.len()],
            hollow: index % 2 == 1,
        }
    }

    pub fn line(self) -> Pen {
        Pen { color: self.color, width: LINE_WIDTH, dashes: self.dashes }
    }

    pub fn thin(self) -> Pen {
        Pen::solid(self.color, THIN)
    }

    /// A slope that the curve does not follow, or the way from point to point beside a fit.
    pub fn stray(self) -> Pen {
        Pen::solid(self.color.toward(Color::WHITE, 0.4), THIN)
    }

    pub(super) fn mark(self, scene: &mut Scene, (x, y): At) {
        let fill = if self.hollow { Color::WHITE } else { self.color };
        let corners = self.marker.iter().map(|&(dx, dy)| (x + dx, y + dy));
        scene.add(match self.marker {
            [] => Layer::circle(fill, self.thin(), (x, y), RADIUS),
            _ => Layer::polygon(fill, self.thin(), &Vec::from_iter(corners)),
        });
    }

    /// An arrow up from a marker: the true value lies somewhere above.
    pub fn mark_lower_bound(self, scene: &mut Scene, (x, y): At) {
        let (pen, tip) = (Pen::solid(self.color, LINE_WIDTH), y - Self::ARROW);
        scene.line(pen, &[(x, y), (x, tip)]);
        scene.line(pen, &[(x - 6, tip + 8), (x, tip), (x + 6, tip + 8)]);
        self.mark(scene, (x, y));
    }

    pub const ARROW: i32 = 26;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seventy_curves_differ_without_their_colours() {
        let looks: Vec<_> =
            (0..70).map(|index| Style { color: Color::INK, ..Style::nth(index, false) }).collect();
        assert!(looks.iter().enumerate().all(|(index, look)| !looks[..index].contains(look)));
    }
}
