//! Making, finding and refusing tables.

use crate::{reference, reseal::reseal, sandbox::Sandbox};

#[test]
fn generated_tables_have_the_same_bytes_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for size in ["2x2", "2x3", "2x4", "3x3", "2x5"] {
        for threads in [1, 2, 5] {
            let ran = sandbox.run(&format!("generate {size} --threads {threads}"), "");
            assert_eq!((ran.status, &*ran.out, &*ran.err), (Some(0), "", ""));
            reference::check_sections(size, &sandbox.read(&format!("{size}.tbl")));
        }
        assert!(sandbox.run(&format!("verify {size}.tbl --threads 3"), "").ok().starts_with("ok"));
    }
    assert!(sandbox.read("3x3.tbl") == include_bytes!("../../data/3x3.tbl"));
}

#[test]
fn no_answer_comes_from_a_bad_table() {
    let (sandbox, whole) = (Sandbox::new(), include_bytes!("../../data/3x3.tbl"));
    let changed = |offset: usize| [&whole[..offset], &[77], &whole[offset + 1..]].concat();
    for (file, cause) in [
        (Vec::new(), "empty"),
        (whole[..9000].to_vec(), "truncated"),
        (b"123456780\n".to_vec(), "not a tilebase table"),
        (changed(500_000), "damaged"),
        (changed(8), "newer"),
    ] {
        sandbox.write("bad.tbl", file);
        for args in ["query 425730168 --table", "sample --table", "info", "verify"] {
            let ran = sandbox.run(&format!("{args} bad.tbl"), "");
            ran.fails_with(cause);
            assert_eq!(ran.out, "");
        }
    }
}

#[test]
fn senseless_distances_stop_a_walk_and_fail_verification() {
    let (sandbox, mut file) = (Sandbox::new(), include_bytes!("../data/version-1.tbl").to_vec());
    file[64..784].fill(7);
    reseal(&mut file);
    sandbox.write("2x3.tbl", file);
    for args in [
        "solve 412/503",
        "solve --all 412/503",
        "solve --count 412/503",
        "hint 412/503",
        "check --size 2x3 412503 lurrd",
        "check --format csv --size 2x3 412503 lurrd",
        "sample --size 2x3 --format csv",
        "verify 2x3",
    ] {
        sandbox.run(args, "").fails_with("contradicts its neighbours");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_home_folder_only_stops_generate() {
    let sandbox = Sandbox::new();
    let homeless = |args: &str| {
        sandbox.shell(&format!(
            "unset TILEBASE_DIR XDG_DATA_HOME; HOME=/dev/null/home tilebase {args}"
        ))
    };
    assert_eq!(homeless("query 412/503").ok(), "5\n");
    assert!(homeless("info").ok().ends_with("none\n"));
    homeless("generate 2x2").fails_with("TILEBASE_DIR");

    sandbox.shell("unset TILEBASE_DIR XDG_DATA_HOME; HOME=$PWD/new tilebase generate 3x2").ok();
    assert!(sandbox.path("new/.local/share/tilebase/2x3.tbl").exists());
}

#[test]
#[cfg(unix)]
fn a_tables_folder_that_cannot_be_read_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    let misled = |args: &str| sandbox.shell(&format!("TILEBASE_DIR=file tilebase {args}"));
    misled("query 123456789abcde0f").fails_with("file/4x4.tbl: Not a directory");
    assert!(misled("info").ok().contains("tables in file:\n  cannot be read: Not a directory"));
}

/// The file is a hole but for its header and two blocks, so all other blocks fail their checksums.
#[test]
#[cfg(unix)]
fn a_large_table_is_checked_block_by_block_as_it_is_read() {
    use std::os::unix::fs::FileExt;

    const BLOCK: u64 = 65536;
    const ENTRIES: u64 = 958_003_200;
    let sandbox = Sandbox::new();
    let file = std::fs::File::create(sandbox.path("3x4.tbl")).unwrap();
    file.set_len(64 + ENTRIES + 4 * ENTRIES.div_ceil(BLOCK)).unwrap();
    let header = b"TILEBASE\x01\0\0\0\x03\x04\x01\x04\x0b\x0a\x07\x06";
    file.write_all_at(&[&header[..], &crc32fast::hash(header).to_le_bytes()].concat(), 0).unwrap();
    // The goal's entry is in one, and unreachable boards are sent to the other.
    let sevens = [7; BLOCK as usize];
    for block in [0, 11 * 19_958_400 / BLOCK] {
        file.write_all_at(&sevens, 64 + BLOCK * block).unwrap();
        file.write_all_at(&crc32fast::hash(&sevens).to_le_bytes(), 64 + ENTRIES + 4 * block)
            .unwrap();
    }

    let (sound, damaged) = ("1 2 3 4/5 6 7 8/9 10 11 0\n", "1 2 3 4/5 6 7 8/9 10 0 11\n");
    // Many rows go through the vector kernel, and few do not.
    for rows in [1, 5000] {
        assert_eq!(sandbox.run("query", sound.repeat(rows)).ok(), "7\n".repeat(rows));
        let ran = sandbox.run("query --keep-going", (sound.repeat(rows) + damaged).repeat(2));
        ran.fails_with("fails its checksum");
        assert_eq!(ran.out, "7\n".repeat(rows));
    }
    for args in ["hint", "solve", "check"] {
        sandbox.run(args, damaged).fails_with("fails its checksum");
    }
    sandbox.run("verify 3x4", "").fails_with("fails its checksum");
}
