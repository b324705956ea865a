//! The 15-puzzle. Its table takes a quarter of a gigabyte, so that is made only on request.

mod answers;
mod samples;

use std::{
    fs::File,
    io::{Seek, SeekFrom, Write},
};

use sha2::{Digest, Sha256};

use crate::sandbox::Sandbox;

/// As `docs/format.md` has them.
const HEADER: &[u8] = b"TILEBASE\x02\0\0\0\x04\x04\x01\x04\0\x01\x04\x05";
const FILE_LEN: u64 = 248_910_744;
const CHECKSUMS: u64 = 64 + 248_895_488;
const SHA_256: &str = "323e2f0cc2f3a9613060f827f986ceb8069916f0fd5fe17d1857f112e636f7f5";

const QUERY: &str = "query 13 6 8 12/15 14 0 10/11 7 4 5/9 1 3 2";

fn patch(sandbox: &Sandbox, offset: u64, bytes: &[u8]) {
    let mut file = sandbox.open_to_damage("4x4.tbl");
    file.seek(SeekFrom::Start(offset)).unwrap();
    file.write_all(bytes).unwrap();
}

#[test]
fn a_missing_cut_or_wrong_file_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("sample --size 4x4 --distance 30", "").fails_with("tilebase generate 4x4");
    let header =
        |fields: &[u8]| [fields, &crc32fast::hash(fields).to_le_bytes(), &[0; 40]].concat();
    let of_version = |version| header(&[&HEADER[..8], &[version], &HEADER[9..]].concat());
    for (header, len, words) in [
        (of_version(2), FILE_LEN - 1, "truncated: expected 248910744 bytes"),
        (of_version(2), FILE_LEN + 1, "should end after"),
        (of_version(2), FILE_LEN, "not those of the one right file"),
        (of_version(1), FILE_LEN, "header"),
        (of_version(3), FILE_LEN, "newer"),
    ] {
        let mut file = File::create(sandbox.path("4x4.tbl")).unwrap();
        file.write_all(&header).unwrap();
        file.set_len(len).unwrap();
        sandbox.run(QUERY, "").fails_with(words);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn short_memory_is_an_error_that_leaves_no_file() {
    let sandbox = Sandbox::new();
    for size in ["4x4", "3x4"] {
        let script = format!("ulimit -v 200000; tilebase generate {size} --threads 1");
        sandbox.shell(&script).fails_with("out of memory");
        assert!(!sandbox.path(format!("{size}.tbl")).exists());
    }
}

#[test]
#[ignore = "builds the 4x4 table"]
fn the_real_table() {
    let sandbox = Sandbox::new();
    sandbox.run("generate 4x4 --threads 3", "").ok();
    let file = sandbox.read("4x4.tbl");
    assert_eq!(format!("{:x}", Sha256::digest(&file)), SHA_256);
    assert!(sandbox.run("info 4x4", "").ok().contains("version 2, 248910744 bytes"));
    assert!(sandbox.run("verify 4x4", "").ok().contains("all 1984590720 entries"));
    assert_eq!(sandbox.run(QUERY, "").ok(), "57\n");

    answers::agree_with_ida_star(&sandbox);
    answers::of_hard_boards_agree_with_each_other(&sandbox);
    answers::come_from_a_table_too(&file);
    samples::are_at_their_distances(&sandbox);
    samples::are_uniform(&sandbox);
    samples::can_be_interrupted(&sandbox);

    // A query checks the blocks that it reads, and no others. This is row 5,040 of the lower table.
    let (offset, goal) = (524_352 + 5040 * 4424, "query 1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0");
    patch(&sandbox, offset, &[!file[offset as usize]]);
    assert_eq!(sandbox.run(goal, "").ok(), "0\n");
    let in_that_row = "query 1 2 3 4/5 6 8 7/10 9 11 12/13 14 15 0";
    sandbox.run(in_that_row, "").fails_with("fails its checksum");
    sandbox.run("verify 4x4", "").fails_with("fails its checksum");

    // Mending the block's checksum does not make it right.
    let block = (offset - 64) / 65_536;
    let damaged = sandbox.read("4x4.tbl");
    let checksum = crc32fast::hash(&damaged[64 + 65_536 * block as usize..][..65_536]);
    patch(&sandbox, CHECKSUMS + 4 * block, &checksum.to_le_bytes());
    sandbox.run(goal, "").fails_with("not those of the one right file");
}
