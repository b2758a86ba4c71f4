//! A tournament's results as tables of text.

use std::fmt;

use comfy_table::presets::NOTHING;
use comfy_table::{CellAlignment, Table};

use super::{Estimate, Pairing, Standing, Summary};

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, seed) = (self.games_per_pair, self.seed);
        writeln!(f, "{games} games for each pair, half from each seat; seed {seed}.")?;
        self.tables()
            .iter()
            .try_for_each(|(caption, rows)| writeln!(f, "\n{caption}:\n{}", aligned(rows)))
    }
}

impl Summary {
    /// The standings and the cross tables, each as a caption and rows of text, the header first.
    #[doc(hidden)]
    pub fn tables(&self) -> Vec<(&'static str, Vec<Vec<String>>)> {
        let mut tables = vec![
            ("Standings, with 95% intervals", self.standings()),
            (
                "Share of games won by the row against the column, a draw counting as half",
                self.cross_table(|cell| cell.win_share.percent()),
            ),
        ];
        if self.keeps_score {
            let margins = self.cross_table(|cell| cell.margin.plus_or_minus(1.0));
            tables.push(("Points a game by which the row leads the column", margins));
        }
        tables
    }

    fn standings(&self) -> Vec<Vec<String>> {
        let refereed = self.players.iter().any(|player| player.won_positions.is_some());
        type Column = (&'static str, bool, fn(&Standing) -> String);
        let columns: [Column; 10] = [
            ("player", true, |p| p.name.clone()),
            ("games", true, |p| p.games.to_string()),
            ("won", true, |p| p.wins.to_string()),
            ("drawn", true, |p| p.draws.to_string()),
            ("lost", true, |p| p.losses.to_string()),
            ("share", true, |p| p.win_share.percent()),
            ("points a game", self.keeps_score, |p| p.points_per_game.plus_or_minus(1.0)),
            ("time a move", true, |p| duration(p.seconds_per_move)),
            ("nodes a move", true, |p| format!("{:.0}", p.nodes_per_move.mean)),
            ("wins thrown away", refereed, |p| {
                format!("{} of {}", p.thrown_away.unwrap_or(0), p.won_positions.unwrap_or(0))
            }),
        ];
        let shown = || columns.iter().filter(|column| column.1);
        let mut ranked: Vec<&Standing> = self.players.iter().collect();
        ranked.sort_by(|a, b| b.win_share.mean.total_cmp(&a.win_share.mean));

        let mut rows = vec![shown().map(|column| column.0.to_owned()).collect()];
        rows.extend(ranked.iter().map(|player| shown().map(|column| column.2(player)).collect()));
        rows
    }

    fn cross_table(&self, write: impl Fn(&Pairing) -> String) -> Vec<Vec<String>> {
        let names = || self.players.iter().map(|player| player.name.clone());
        let mut rows = vec![std::iter::once(String::new()).chain(names()).collect()];
        for player in names() {
            let cell = |other: String| self.pairing(&player, &other).map_or("-".into(), &write);
            rows.push(std::iter::once(player.clone()).chain(names().map(cell)).collect());
        }
        rows
    }
}

impl Estimate {
    /// As a share, like `62% (45-78)`.
    #[doc(hidden)]
    pub fn percent(self) -> String {
        let [low, high] = self.interval.unwrap_or([0.0, 1.0]);
        format!("{:.0}% ({:.0}-{:.0})", 100.0 * self.mean, 100.0 * low, 100.0 * high)
    }

    /// In multiples of `unit`, like `3.1 ± 0.4`.
    #[doc(hidden)]
    pub fn plus_or_minus(self, unit: f64) -> String {
        let mean = self.mean;
        match self.interval {
            Some([_, high]) => format!("{:.1} ± {:.1}", mean / unit, (high - mean) / unit),
            None => format!("{:.1}", mean / unit),
        }
    }
}

/// A mean and its error share one unit, which a formatter of single values cannot give.
fn duration(seconds: Estimate) -> String {
    let (unit, name) = match seconds.mean {
        1.0.. => (1.0, "s"),
        1e-3.. => (1e-3, "ms"),
        _ => (1e-6, "µs"),
    };
    format!("{} {name}", seconds.plus_or_minus(unit))
}

/// The first column flush left and the others flush right.
fn aligned(rows: &[Vec<String>]) -> Table {
    let mut table = Table::new();
    table.load_style(NOTHING).add_rows(rows);
    for column in table.column_iter_mut() {
        match column.index {
            0 => _ = column.set_padding((0, 0)),
            _ => column.set_padding((2, 0)).set_cell_alignment(CellAlignment::Right),
        }
    }
    table
}
