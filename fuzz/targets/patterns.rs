//! The loader of format version 2, on a copy of the 4x4 table with a few bytes changed.
//!
//! A changed header, length or checksum must be refused on opening. A changed entry must give an
//! error, or else not matter to the answer.
#![no_main]

use std::{
    fs::{self, File},
    os::unix::fs::FileExt,
    sync::LazyLock,
};

use tilebase::{Board, Error, Move, Order, Size, Table, Tablebase};

const COPY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/damaged.tbl");
const HEADER_LEN: usize = 64;
const ENTRIES_END: usize = HEADER_LEN + 248_895_488;

static WHOLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let path = Tablebase::new().table_path(Size::new(4, 4).unwrap()).unwrap();
    let whole = fs::read(path).expect("`tilebase generate 4x4` must come first");
    fs::write(COPY, &whole).unwrap();
    whole
});
static SOUND: LazyLock<Table> = LazyLock::new(|| Table::from_bytes(&WHOLE).unwrap());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[reseal, length, ref walks @ ..], edits)) = data.split_first_chunk::<12>() else {
        return;
    };
    let edits = Edits::new(edits, reseal % 2 == 1);
    // Most runs leave the length right.
    let len = match length {
        240.. => WHOLE.len() + usize::from(length) - 248,
        _ => WHOLE.len(),
    };
    assert!(Table::from_bytes(&[&edits.header, data].concat()).is_err() || edits.header[8] == 1);

    let file = File::options().write(true).open(COPY).unwrap();
    file.write_all_at(&edits.header, 0).unwrap();
    for &(offset, byte) in &edits.later {
        file.write_all_at(&[byte], offset as u64).unwrap();
    }
    file.set_len(len as u64).unwrap();

    check_copy(&edits, len, walks);

    let tail = WHOLE.len() - 8;
    file.set_len(WHOLE.len() as u64).unwrap();
    file.write_all_at(&WHOLE[tail..], tail as u64).unwrap();
    for &(offset, _) in &edits.later {
        file.write_all_at(&[WHOLE[offset]], offset as u64).unwrap();
    }
});

struct Edits {
    header: Vec<u8>,
    /// Offsets past the header, each with a byte that the right file does not have there.
    later: Vec<(usize, u8)>,
}

impl Edits {
    fn new(edits: &[u8], reseals_header: bool) -> Self {
        let mut header = WHOLE[..HEADER_LEN].to_vec();
        let mut later = Vec::new();
        for &[part, flips, place @ ..] in edits.as_chunks::<6>().0 {
            let place = u32::from_le_bytes(place) as usize;
            let offset = match part {
                ..16 => place % HEADER_LEN,
                16..20 => ENTRIES_END + place % (WHOLE.len() - ENTRIES_END),
                20.. => HEADER_LEN + place % (ENTRIES_END - HEADER_LEN),
            };
            match header.get_mut(offset) {
                Some(byte) => *byte ^= flips,
                None => later.push((offset, WHOLE[offset] ^ flips.max(1))),
            }
        }
        if reseals_header {
            let checksum = crc32fast::hash(&header[..20]);
            header[20..24].copy_from_slice(&checksum.to_le_bytes());
        }
        Self { header, later }
    }
}

fn check_copy(edits: &Edits, len: usize, walks: &[u8]) {
    // SAFETY: the copy is changed only after this value is dropped.
    let mut tablebase = unsafe { Tablebase::new().mapped() };
    let is_frame_whole = edits.header == WHOLE[..HEADER_LEN]
        && len == WHOLE.len()
        && edits.later.iter().all(|&(offset, _)| offset < ENTRIES_END);
    assert_eq!(tablebase.add_file(COPY).is_ok(), is_frame_whole);
    if !is_frame_whole {
        return;
    }
    // The first moves take the goal's blank anywhere, and the rest keep the search short.
    let goal = walk(Board::solved(SOUND.size()), &walks[..3]);
    let start = walk(goal, &walks[3..]);
    match tablebase.solve(&start, &goal, Order::default()) {
        Ok(solution) => assert_eq!(solution, SOUND.solve(&start, &goal, Order::default()).unwrap()),
        Err(error) => assert!(matches!(error, Error::BadTable { .. }) && !edits.later.is_empty()),
    }
}

/// Makes four moves for each byte, and passes over those that leave the board.
fn walk(from: Board, moves: &[u8]) -> Board {
    let ways =
        moves.iter().flat_map(|byte| [0, 2, 4, 6].map(|shift| usize::from(byte >> shift & 3)));
    let steps = ways.map(|way| [Move::Up, Move::Down, Move::Left, Move::Right][way]);
    steps.fold(from, |board, step| board.slide(step).unwrap_or(board))
}
