//! The lookup of `docs/format.md`, to the letter.

/// The section and the index within it, or `None` if the goal is unreachable.
pub fn locate(start: &[u8], goal: &[u8], cols: usize) -> Option<(usize, usize)> {
    type Grid = Vec<Vec<u8>>;
    let transpose = |grid: &mut Grid| {
        *grid = (0..grid[0].len()).map(|c| grid.iter().map(|row| row[c]).collect()).collect()
    };
    let blank = |grid: &Grid| grid.concat().iter().position(|&tile| tile == 0).unwrap();
    let mut grids: [Grid; 2] =
        [start, goal].map(|cells| cells.chunks(cols).map(<[u8]>::to_vec).collect());
    if grids[1].len() > cols {
        grids.iter_mut().for_each(transpose);
    }
    let (rows, cols) = (grids[1].len(), grids[1][0].len());
    if 2 * (blank(&grids[1]) / cols) + 1 < rows {
        grids.iter_mut().for_each(|grid| grid.reverse());
    }
    if 2 * (blank(&grids[1]) % cols) + 1 < cols {
        grids.iter_mut().flatten().for_each(|row| row.reverse());
    }
    if rows == cols && blank(&grids[1]) / cols < blank(&grids[1]) % cols {
        grids.iter_mut().for_each(transpose);
    }
    let homes: &[usize] = match (rows, cols) {
        (3, 3) => &[8, 7, 4],
        (4, 4) => &[15, 14, 10],
        (3, 4) => &[11, 10, 7, 6],
        _ => &[1, 2, 3].map(|from_end| 2 * cols - from_end),
    };
    let section = homes.iter().position(|&home| home == blank(&grids[1])).unwrap();
    let [tiles, goal_tiles] = [0, 1].map(|which| {
        grids[which].concat().into_iter().filter(|&tile| tile != 0).collect::<Vec<_>>()
    });
    let names: Vec<_> =
        tiles.iter().map(|tile| goal_tiles.iter().position(|other| other == tile)).collect();
    let (n, factorial) = (start.len(), |n: usize| (1..=n).product::<usize>());
    let digit = |i: usize| names[i..].iter().filter(|&&later| later < names[i]).count();
    let rank: usize = (0..n - 1).map(|i| digit(i) * factorial(n - 2 - i)).sum();
    let blank_rows =
        if cols % 2 == 0 { blank(&grids[0]) / cols + homes[section] / cols } else { 0 };
    let is_reachable = ((0..n - 1).map(digit).sum::<usize>() + blank_rows) % 2 == 0;
    is_reachable.then(|| (section, blank(&grids[0]) * factorial(n - 1) / 2 + rank / 2))
}
