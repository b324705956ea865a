//! Figures from outside the project.
#![allow(dead_code, reason = "each test program uses its own part")]

use sha2::{Digest, Sha256};

fn rows(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

pub struct Published {
    pub size: &'static str,
    pub start: &'static str,
    pub goal: &'static str,
    pub distance: &'static str,
    /// The order and the solution, where the source prints one.
    pub solution: Option<(&'static str, &'static str)>,
}

pub fn published() -> impl Iterator<Item = Published> {
    rows(include_str!("../data/published.tsv")).map(|row| Published {
        size: row[1],
        start: row[2],
        goal: row[3],
        distance: row[4],
        solution: row.get(5).filter(|order| !order.is_empty()).map(|&order| (order, row[6])),
    })
}

/// Holds the bytes of a table file to the reference, and gives each section's goal and histogram.
pub fn check_sections(size: &str, file: &[u8]) -> Vec<(Vec<u8>, Vec<usize>)> {
    let cells: u8 = size.split('x').map(|side| side.parse::<u8>().unwrap()).product();
    let sections = file[64..].chunks((3..=usize::from(cells)).product());
    let check = |(row, section): (Vec<&str>, &[u8])| {
        assert_eq!(format!("{:x}", Sha256::digest(section)), row[4], "{size}, home {}", row[1]);
        let histogram: Vec<usize> = row[5].split(',').map(|count| count.parse().unwrap()).collect();
        assert_eq!((histogram.len() - 1).to_string(), row[2]);
        let mut goal: Vec<u8> = (1..cells).collect();
        goal.insert(row[1].parse().unwrap(), 0);
        (goal, histogram)
    };
    let checked: Vec<_> = rows(include_str!("../data/sections.tsv"))
        .filter(|row| row[0] == size)
        .zip(sections)
        .map(check)
        .collect();
    assert_eq!(checked.len(), usize::from(file[15]));
    checked
}
