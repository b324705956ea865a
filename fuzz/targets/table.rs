//! The table loader, on any bytes; and every walk, on a table that is wrong under right checksums.
#![no_main]

#[path = "../../tests/support/reseal.rs"]
mod reseal;

use tilebase::{Board, Notation, Order, Sample, Size, Table, Tablebase};

const WHOLE: &[u8] = include_bytes!("../../data/2x3.tbl");

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // What opens is a whole table: nothing cut off, and nothing left over.
    if let Ok(table) = Table::from_bytes(data) {
        assert_eq!(Tablebase::new().info(table.size()).unwrap().file_len, data.len());
    }

    let Some((&[query, shape], edits)) = data.split_first_chunk() else { return };
    let mut file = WHOLE.to_vec();
    for &[low, high, byte] in edits.as_chunks().0 {
        file[usize::from(u16::from_le_bytes([low, high])) % WHOLE.len()] = byte;
    }
    reseal::reseal(&mut file);
    let Ok(table) = Table::from_bytes(&file) else { return };
    let mut tablebase = Tablebase::new();
    tablebase.add_bytes(file.clone()).unwrap();
    assert_eq!(tablebase.verify(table.size()).is_ok(), file == WHOLE);

    let size = if shape % 2 == 0 { Size::new(2, 3) } else { Size::new(3, 2) }.unwrap();
    let goal = tilebase::unrank(usize::from(shape) * 360 / 256, &Board::solved(size)).unwrap();
    let sample = Sample::of(40, query.into()).within(0..=query).up_to();
    for start in tablebase.sample(&goal, &sample).unwrap().map(Result::unwrap) {
        if let Ok(solution) = table.solve(&start, &goal, Order::default()) {
            assert_eq!(solution.unwrap().boards().last(), Some(goal));
        }
        if let Ok(Some(hint)) = table.hint(&start, &goal, Order::default()) {
            assert_eq!(hint.moves().is_empty(), start == goal);
        }
        if let Ok(count) = tablebase.count_solutions(&start, &goal) {
            assert_eq!(
                table.solutions(&start, &goal, Order::default()).unwrap().count() as u128,
                count
            );
        }
        table.check(&start, &goal, "uldr", Notation::Blank).unwrap();
    }
});
