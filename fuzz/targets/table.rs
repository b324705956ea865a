//! The table loader, on any bytes; and every walk, on a table that is wrong under right checksums.
#![no_main]

#[path = "../../tests/support/reseal.rs"]
mod reseal;

use tilebase::{Board, Notation, Order, Selection, Size, Table};

const WHOLE: &[u8] = include_bytes!("../../data/2x3.tbl");

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    assert_eq!(Table::from_bytes(data).is_ok(), Table::from_vec(data.to_vec()).is_ok());

    let Some((&[query, shape], edits)) = data.split_first_chunk() else { return };
    let mut file = WHOLE.to_vec();
    for &[low, high, byte] in edits.as_chunks().0 {
        file[usize::from(u16::from_le_bytes([low, high])) % WHOLE.len()] = byte;
    }
    reseal::reseal(&mut file);
    let Ok(table) = Table::from_bytes(&file) else { return };
    assert_eq!(table.verify().is_ok(), file == WHOLE);

    let size = if shape % 2 == 0 { Size::new(2, 3) } else { Size::new(3, 2) }.unwrap();
    let goal = tilebase::unrank(usize::from(shape) * 360 / 256, &Board::solved(size)).unwrap();
    let population = table.population(&goal, Selection::Distances(0..=query)).unwrap();
    for start in population.sample(population.len().min(40), query.into()).unwrap() {
        if let Ok(solution) = table.solve(&start, &goal, Order::default()) {
            assert_eq!(solution.unwrap().boards().last(), Some(goal));
        }
        if let Ok(Some(hint)) = table.hint(&start, &goal, Order::default()) {
            assert_eq!(hint.moves().is_empty(), start == goal);
        }
        if let Ok(count) = table.count_solutions(&start, &goal) {
            assert_eq!(
                table.solutions(&start, &goal, Order::default()).unwrap().count() as u128,
                count
            );
        }
        table.check(&start, &goal, "uldr", Notation::Blank).unwrap();
    }
});
