//! Holds every kernel, and the scalar path, to a plain search.

use std::ops::RangeInclusive;

use super::*;
use crate::{
    Board, Size, Table, Tablebase,
    oracle::{Distances, Random, all_boards, ida_star, neighbours},
};

fn generated(size: Size) -> Table<'static> {
    let mut file = Vec::new();
    Tablebase::new().generate_stream(size, &mut file).unwrap();
    Table::from_bytes(file.leak()).unwrap()
}

fn kernels() -> impl Iterator<Item = Option<Kernel>> {
    Kernel::available().map(Some).chain([None])
}

/// The distances, from one kernel alone: the scalar path may not finish its work for it.
fn distances_with(
    kernel: Option<Kernel>,
    table: &Table,
    size: Size,
    starts: &[u8],
    goals: &[u8],
) -> Vec<u8> {
    let pairs = Pairs::new(size, starts, goals).unwrap();
    let distances = until_bad_row(kernel, table, pairs);
    assert_eq!(distances.len(), pairs.len());
    distances
}

fn until_bad_row(kernel: Option<Kernel>, table: &Table, pairs: Pairs) -> Vec<u8> {
    let Some(kernel) = kernel else {
        let boards = (0..pairs.len()).map_while(|row| pairs.get(row).ok());
        let distance = |(start, goal)| table.distance(&start, &goal).unwrap();
        return boards.map(|pair| distance(pair).unwrap_or(UNREACHABLE)).collect();
    };
    let mut distances = vec![0; pairs.len()];
    let answered = kernel.fetch(table.entries, &pairs, &mut distances);
    distances.truncate(answered);
    distances
}

fn agrees_with_plain_search(table: &Table, size: Size) {
    let starts = all_boards(size.cells());
    for blank in 0..size.cells() {
        let goal = Random(blank as u64).board_with_blank_at(size.cells(), blank);
        let oracle = Distances::from(&goal, size.cols());
        let expected: Vec<u8> = starts
            .chunks(size.cells())
            .map(|start| oracle.of(start).unwrap_or(UNREACHABLE))
            .collect();
        for kernel in kernels() {
            assert!(
                distances_with(kernel, table, size, &starts, &goal) == expected,
                "{size}, {goal:?}, {kernel:?}"
            );
        }
    }
}

#[test]
fn every_3x3_start_agrees_with_plain_search_for_every_goal_blank() {
    agrees_with_plain_search(&Table::builtin(), Size::default());
}

#[test]
fn every_start_of_the_smaller_sizes_agrees_with_plain_search() {
    for size in Size::all().filter(|size| size.cells() < 9) {
        agrees_with_plain_search(&generated(size), size);
    }
}

#[test]
#[ignore = "searches 20 times through 1.8 million boards"]
fn every_ten_cell_start_agrees_with_plain_search() {
    std::thread::scope(|scope| {
        for size in Size::all().filter(|size| size.cells() == 10) {
            scope.spawn(move || agrees_with_plain_search(&generated(size), size));
        }
    });
}

/// Tries both orientations of each size that has this many cells.
fn kernels_agree_on(cells: RangeInclusive<usize>) {
    for stored in Size::all().filter(|&size| size == size.stored() && cells.contains(&size.cells()))
    {
        let table = generated(stored);
        for size in Size::all().filter(|size| size.stored() == stored) {
            near_starts_agree_with_ida_star(&table, size);
            kernels_agree_on_a_goal_for_each_start(&table, size);
        }
    }
}

/// Each start is a short random walk from a goal of its own.
fn near_starts_agree_with_ida_star(table: &Table, size: Size) {
    let mut random = Random(5);
    let [mut starts, mut goals, mut expected] = [const { Vec::new() }; 3];
    for moves in 0..70 {
        let goal = random.board(size.cells());
        let start = (0..moves).fold(goal.clone(), |board, _| {
            let mut next = neighbours(&board, size.cols());
            next.swap_remove(random.below(next.len())).1
        });
        expected.push(ida_star(&start, &goal, size.cols()));
        starts.extend(start);
        goals.extend(goal);
    }
    for kernel in kernels() {
        let found = distances_with(kernel, table, size, &starts, &goals);
        assert_eq!(found, expected, "{size}, {kernel:?}");
    }
}

fn kernels_agree_on_a_goal_for_each_start(table: &Table, size: Size) {
    let mut random = Random(1);
    for rows in [0, 1, 15, 16, 17, 63, 64, 65, 511, 512, 513, 5000] {
        let [starts, goals] = [(); 2]
            .map(|()| (0..rows).flat_map(|_| random.board(size.cells())).collect::<Vec<_>>());
        let expected = distances_with(None, table, size, &starts, &goals);
        for kernel in Kernel::available().map(Some) {
            assert!(
                distances_with(kernel, table, size, &starts, &goals) == expected,
                "{size}, {rows}, {kernel:?}"
            );
        }
    }
}

#[test]
fn kernels_agree_up_to_ten_cells() {
    kernels_agree_on(4..=10);
}

#[test]
#[ignore = "builds gigabyte tables"]
fn kernels_agree_on_twelve_cells() {
    kernels_agree_on(12..=12);
}

#[test]
fn kernels_stop_at_any_wrong_cell() {
    const ROWS: usize = 70;
    for size in Size::all().filter(|size| size.cells() <= 10) {
        let (table, mut random) = (generated(size), Random(2));
        let good: Vec<u8> = (0..ROWS).flat_map(|_| random.board(size.cells())).collect();
        for (cell, wrong) in
            (0..size.cells()).flat_map(|cell| (0..=u8::MAX).map(move |wrong| (cell, wrong)))
        {
            let row = random.below(ROWS);
            let mut bad = good.clone();
            bad[row * size.cells() + cell] = wrong;
            let expected = if bad == good { ROWS } else { row };
            for (starts, goals) in [(&bad, &good), (&good, &bad)] {
                let pairs = Pairs::new(size, starts, goals).unwrap();
                for kernel in kernels() {
                    let answered = until_bad_row(kernel, &table, pairs).len();
                    assert_eq!(answered, expected, "{size}, {wrong}, {kernel:?}");
                }
            }
        }
    }
}

#[test]
fn one_start_serves_many_goals() {
    let (table, size, mut random) = (Table::builtin(), Size::default(), Random(3));
    let start = random.board(9);
    let goals: Vec<u8> = (0..600).flat_map(|_| random.board(9)).collect();
    let oracle = Distances::from(&start, 3);
    let expected: Vec<u8> =
        goals.chunks(9).map(|goal| oracle.of(goal).unwrap_or(UNREACHABLE)).collect();
    for kernel in kernels() {
        assert_eq!(distances_with(kernel, &table, size, &start, &goals), expected, "{kernel:?}");
    }
}

#[test]
fn lines_are_read_as_their_cells_up_to_any_wrong_byte() {
    const ROWS: usize = 70;
    let (table, size, mut random) = (Table::builtin(), Size::default(), Random(4));
    let goal = Board::solved(size);
    for (form, blank) in [("?????????\n", b'0'), ("[???/???/???],?????????\r\n", b'x')] {
        let columns: Vec<usize> = form.match_indices('?').map(|(at, _)| at).collect();
        let mut text = Vec::new();
        let mut expected = Vec::new();
        for _ in 0..ROWS {
            let cells = [random.board(9), random.board(9)].concat();
            let mut line = form.as_bytes().to_vec();
            for (&column, &tile) in columns.iter().zip(&cells) {
                line[column] = if tile == 0 { blank } else { b'0' + tile };
            }
            text.extend(line);
            let goal = if columns.len() > 9 { &cells[9..] } else { goal.cells() };
            expected.extend(distances_with(None, &table, size, &cells[..9], goal));
        }
        let template = Template::new(&text[..form.len()], &columns, &goal).unwrap();
        for (column, wrong) in
            (0..form.len()).flat_map(|column| (0..=u8::MAX).map(move |wrong| (column, wrong)))
        {
            let row = random.below(ROWS);
            let mut bad = text.clone();
            bad[row * form.len() + column] = wrong;
            let expected = &expected[..if bad == text { ROWS } else { row }];
            for kernel in kernels() {
                let found = until_bad_row(kernel, &table, Pairs::in_lines(&template, &bad));
                assert_eq!(found, expected, "{form:?}, {column}, {wrong}, {kernel:?}");
            }
        }
    }
}
