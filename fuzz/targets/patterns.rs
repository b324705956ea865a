//! The loader of format versions 2 and 3, on a copy of the 4x4 or the 5x5 table with a few bytes changed.
//!
//! A changed header, length or checksum must be refused on opening. A changed entry must give an
//! error, or else not matter to the answer.
#![no_main]

use std::{
    fs::{self, File},
    os::unix::fs::FileExt,
    sync::LazyLock,
};

use tilebase::{AnyBoard, Cells, Error, Move, Order, Shape, Table, Tablebase};

const HEADER_LEN: usize = 64;

/// The right file of one size, and the copy that is damaged and mended again.
struct Subject {
    shape: Shape,
    whole: Vec<u8>,
    entries_end: usize,
    copy: String,
}

static SUBJECTS: LazyLock<[Subject; 2]> = LazyLock::new(|| {
    [(4, 248_895_488), (5, 297_037_120)].map(|(side, entries_len)| {
        let shape = Shape::new(side, side).unwrap();
        let whole = fs::read(SOUND.table_path(shape).unwrap());
        let whole = whole.expect("`tilebase generate 4x4` and `5x5` must come first");
        let copy = format!("{}/target/damaged-{shape}.tbl", env!("CARGO_MANIFEST_DIR"));
        fs::write(&copy, &whole).unwrap();
        Subject { shape, whole, entries_end: HEADER_LEN + entries_len, copy }
    })
});
static SOUND: LazyLock<Tablebase> = LazyLock::new(Tablebase::new);

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[flags, length, ref walks @ ..], edits)) = data.split_first_chunk::<12>() else {
        return;
    };
    let subject @ Subject { whole, copy, .. } = &SUBJECTS[usize::from(flags / 2 % 2)];
    let edits = Edits::new(subject, edits, flags % 2 == 1);
    // Most runs leave the length right.
    let len = match length {
        240.. => whole.len() + usize::from(length) - 248,
        _ => whole.len(),
    };
    assert!(Table::from_bytes(&[&edits.header, data].concat()).is_err() || edits.header[8] == 1);

    let file = File::options().write(true).open(copy).unwrap();
    file.write_all_at(&edits.header, 0).unwrap();
    for &(offset, byte) in &edits.later {
        file.write_all_at(&[byte], offset as u64).unwrap();
    }
    file.set_len(len as u64).unwrap();

    check_copy(subject, &edits, len, walks);

    let tail = whole.len() - 8;
    file.set_len(whole.len() as u64).unwrap();
    file.write_all_at(&whole[tail..], tail as u64).unwrap();
    for &(offset, _) in &edits.later {
        file.write_all_at(&[whole[offset]], offset as u64).unwrap();
    }
});

struct Edits {
    header: Vec<u8>,
    /// Offsets past the header, each with a byte that the right file does not have there.
    later: Vec<(usize, u8)>,
}

impl Edits {
    fn new(subject: &Subject, edits: &[u8], reseals_header: bool) -> Self {
        let Subject { ref whole, entries_end, .. } = *subject;
        let mut header = whole[..HEADER_LEN].to_vec();
        let mut later = Vec::new();
        for &[part, flips, place @ ..] in edits.as_chunks::<6>().0 {
            let place = u32::from_le_bytes(place) as usize;
            let offset = match part {
                ..16 => place % HEADER_LEN,
                16..20 => entries_end + place % (whole.len() - entries_end),
                20.. => HEADER_LEN + place % (entries_end - HEADER_LEN),
            };
            match header.get_mut(offset) {
                Some(byte) => *byte ^= flips,
                None => later.push((offset, whole[offset] ^ flips.max(1))),
            }
        }
        if reseals_header {
            let checksum = crc32fast::hash(&header[..20]);
            header[20..24].copy_from_slice(&checksum.to_le_bytes());
        }
        Self { header, later }
    }
}

fn check_copy(subject: &Subject, edits: &Edits, len: usize, walks: &[u8]) {
    let Subject { shape, ref whole, entries_end, ref copy } = *subject;
    // SAFETY: the copy is changed only after this value is dropped.
    let mut tablebase = unsafe { Tablebase::new().mapped() };
    let is_frame_whole = edits.header == whole[..HEADER_LEN]
        && len == whole.len()
        && edits.later.iter().all(|&(offset, _)| offset < entries_end);
    assert_eq!(tablebase.add_file(copy).is_ok(), is_frame_whole);
    if !is_frame_whole {
        return;
    }
    // The first moves take the goal's blank anywhere, and the rest keep the search short.
    let goal = walk(AnyBoard::solved(shape), &walks[..3]);
    let start = walk(goal.clone(), &walks[3..]);
    let solve = |tablebase: &Tablebase| {
        tablebase.route(&start, &goal)?.expect("a walk can be undone").solve(Order::default())
    };
    match solve(&tablebase) {
        Ok(solution) => assert_eq!(solution, solve(&SOUND).unwrap()),
        Err(error) => assert!(matches!(error, Error::BadTable { .. }) && !edits.later.is_empty()),
    }
}

/// Makes four moves for each byte, and passes over those that leave the board.
fn walk(mut board: AnyBoard, moves: &[u8]) -> AnyBoard {
    let ways =
        moves.iter().flat_map(|byte| [0, 2, 4, 6].map(|shift| usize::from(byte >> shift & 3)));
    let steps = ways.map(|way| [Move::Up, Move::Down, Move::Left, Move::Right][way]);
    steps.for_each(|step| _ = board.play(step));
    board
}
