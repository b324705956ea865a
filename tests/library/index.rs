//! The index and the symmetries, at every size, against the steps of `docs/format.md`.

use tilebase::{Order, Table, rank, unrank};

use crate::{
    all_sizes, board,
    oracle::{Distances, Random, neighbours},
    size, specification,
};

#[test]
fn rank_is_the_specified_index_and_unrank_undoes_it() {
    let mut random = Random(8);
    for size in all_sizes().chain(cfg!(target_pointer_width = "64").then(|| size("4x4"))) {
        let count: usize = (3..=size.cells()).product();
        for blank in (0..size.cells()).cycle().take(8 * size.cells()) {
            let goal = random.board_with_blank_at(size.cells(), blank);
            let mut start = random.board(size.cells());
            let expected =
                specification::locate(&start, &goal, size.cols()).map(|(_, index)| index);
            assert_eq!(rank(&board(size, &start), &board(size, &goal)), Ok(expected));
            assert!(expected.is_none_or(
                |index| unrank(index, &board(size, &goal)) == Some(board(size, &start))
            ));
            // A move never changes whether the goal is reachable.
            start = neighbours(&start, size.cols()).remove(0).1;
            assert_eq!(
                rank(&board(size, &start), &board(size, &goal)).unwrap().is_some(),
                expected.is_some()
            );
            assert_eq!(
                [count - 1, count].map(|index| unrank(index, &board(size, &goal)).is_some()),
                [true, false]
            );
        }
    }
}

#[test]
fn every_entry_of_the_smallest_sizes_has_its_distance_and_its_moves() {
    let mut random = Random(7);
    for size in ["2x2", "2x3", "3x2"].map(size) {
        let table = crate::generated(size);
        crate::alone().verify(size).unwrap();
        for blank in 0..size.cells() {
            let goal = board(size, &random.board_with_blank_at(size.cells(), blank));
            let oracle = Distances::from(goal.cells(), size.cols());
            for (index, start) in (0..).map_while(|index| Some((index, unrank(index, &goal)?))) {
                assert_eq!(rank(&start, &goal), Ok(Some(index)));
                assert_eq!(
                    table.distance(&start, &goal),
                    Ok(Some(oracle.of(start.cells()).unwrap()))
                );
                let closer: String =
                    oracle.closer(start.cells()).iter().map(|&(letter, _)| letter).collect();
                assert_eq!(
                    table.hint(&start, &goal, Order::default()).unwrap().unwrap().to_string(),
                    closer
                );
            }
        }
    }
}

#[test]
fn every_3x3_symmetry_finds_its_entry() {
    let (table, file, size, mut random) =
        (Table::builtin(), include_bytes!("../../data/3x3.tbl"), size("3x3"), Random(15));
    let [starts, goals] =
        [(); 2].map(|()| (0..200).flat_map(|_| random.board(9)).collect::<Vec<_>>());
    let mut in_batch = [0; 200];
    table.distances(size, &starts, &goals, &mut in_batch).unwrap();
    for ((start, goal), in_batch) in starts.chunks(9).zip(goals.chunks(9)).zip(in_batch) {
        let expected = specification::locate(start, goal, 3)
            .map(|(section, index)| file[64 + section * 181_440 + index]);
        let (start, goal) = (board(size, start), board(size, goal));
        assert_eq!(
            (table.distance(&start, &goal), in_batch),
            (Ok(expected), expected.unwrap_or(255))
        );
        let solution = table.solve(&start, &goal, Order::default()).unwrap();
        assert_eq!(solution.and_then(|solution| solution.boards().last()), expected.map(|_| goal));
    }
}
