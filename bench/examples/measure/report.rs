//! Collects each round's figures, and prints them as a Markdown table.

use cuatro_bench::Samples;

/// Figures by row and column, in the order in which they first came.
#[derive(Default)]
pub struct Report {
    rows: Vec<String>,
    columns: Vec<String>,
    figures: Vec<(usize, usize, f64)>,
}

impl Report {
    /// Adds one round's figure, and shows it on standard error as progress.
    pub fn add(&mut self, row: &str, column: &str, figure: f64) {
        eprintln!("{column}: {row}: {}", rounded(figure));
        self.figures.push((place(&mut self.rows, row), place(&mut self.columns, column), figure));
    }

    /// Adds a row or a column of ratios, round by round, so that a slow minute cancels out.
    pub fn add_ratio(&mut self, to: [&str; 2], above: [&str; 2], below: [&str; 2]) {
        let rounds = |[row, column]: [&str; 2]| self.rounds(row, column);
        let ratios: Vec<f64> = rounds(above).zip(rounds(below)).map(|(a, b)| a / b).collect();
        ratios.into_iter().for_each(|ratio| self.add(to[0], to[1], ratio));
    }

    /// Each cell is the median of the rounds, with their least and greatest.
    pub fn print(&self) {
        println!("\n| | {} |", self.columns.join(" | "));
        println!("| --- |{}", " ---: |".repeat(self.columns.len()));
        for row in &self.rows {
            let cells = self.columns.iter().map(|column| summary(&self.cell(row, column)));
            println!("| {row} | {} |", cells.collect::<Vec<_>>().join(" | "));
        }
    }

    fn cell(&self, row: &str, column: &str) -> Samples {
        self.rounds(row, column).collect()
    }

    fn rounds(&self, row: &str, column: &str) -> impl Iterator<Item = f64> + use<'_> {
        let row = self.rows.iter().position(|name| name == row);
        let column = self.columns.iter().position(|name| name == column);
        let here = move |at: &&(usize, usize, f64)| (Some(at.0), Some(at.1)) == (row, column);
        self.figures.iter().filter(here).map(|at| at.2)
    }
}

fn place(names: &mut Vec<String>, name: &str) -> usize {
    names.iter().position(|known| known == name).unwrap_or_else(|| {
        names.push(name.to_owned());
        names.len() - 1
    })
}

fn summary(rounds: &Samples) -> String {
    let [least, median, greatest] = [0.0, 0.5, 1.0].map(|share| rounded(rounds.quantile(share)));
    match rounds.count() {
        0 => String::new(),
        1 => median,
        _ => format!("{median} ({least}–{greatest})"),
    }
}

fn rounded(figure: f64) -> String {
    let decimals = [100.0, 3.0, 0.2].iter().filter(|&&limit| figure.abs() < limit).count();
    format!("{figure:.decimals$}")
}
