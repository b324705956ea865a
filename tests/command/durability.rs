//! Whatever happens to `generate`, the old table stays whole or the new one is.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    os::unix::fs::{FileTypeExt, PermissionsExt},
    thread,
    time::Duration,
};

use rustix::process::{Pid, Signal, kill_process};

use crate::sandbox::{Ran, Sandbox};

/// A sandbox whose `table` is for 2x3, for a larger one to replace.
fn with_old_table() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("generate 2x3 -o table", "").ok();
    sandbox
}

/// Children inherit ignored signals: a background job ignores Ctrl-C, for one.
fn heeds(signal: &str) -> bool {
    Sandbox::new().shell(&format!("ulimit -c 0; kill -{signal} $$")).status.is_none()
}

fn files_in(sandbox: &Sandbox) -> String {
    sandbox.shell("ls -A").ok()
}

#[test]
fn a_signal_at_any_moment_leaves_a_whole_table() {
    for signal in [if heeds("INT") { Signal::INT } else { Signal::TERM }, Signal::KILL] {
        let sandbox = with_old_table();
        let finishes_within = |microseconds| {
            let mut child = sandbox.spawn("generate 2x5 -o table");
            thread::sleep(Duration::from_micros(microseconds));
            kill_process(Pid::from_child(&child), signal).unwrap();
            let finished = child.wait().unwrap().success();
            sandbox.run("info table", "").ok();
            finished
        };
        assert!((0..100).any(|_| !finishes_within(0)), "no run was interrupted");
        assert!((1..200).any(|round| finishes_within(300 * round * round)), "no run finished");
        assert_eq!(files_in(&sandbox), "table\n");
    }
}

#[test]
fn a_write_that_fails_or_kills_leaves_the_old_table() {
    let sandbox = with_old_table();
    let old = sandbox.read("table");
    sandbox
        .shell("ulimit -f 100; trap '' XFSZ; tilebase generate 2x5 -o table")
        .fails_with("cannot write table");
    assert_eq!(files_in(&sandbox), "table\n");
    let killed = sandbox.shell("ulimit -c 0; ulimit -f 100; exec tilebase generate 2x5 -o table");
    assert_eq!(killed.status, if heeds("XFSZ") { None } else { Some(1) });
    assert!(sandbox.read("table") == old);

    sandbox.write(".tilebase-abandoned.draft", "half a table");
    sandbox.run("generate 2x2 -o table", "").ok();
    assert_eq!(files_in(&sandbox), "table\n");
}

#[test]
#[ignore = "mounts a small file system, which needs privileges"]
fn a_full_disk_leaves_the_old_table() {
    let script = "mount -t tmpfs -o size=1m small disk; tilebase generate 3x3 -o disk/table; \
                  tilebase generate 2x5 -o disk/table; echo $?; ls -A disk; tilebase verify disk/table";
    let ran = Sandbox::new().shell(&format!("mkdir disk; unshare --mount sh -c '{script}'"));
    assert!(
        ran.err.contains("No space left")
            && ran.out.starts_with("1\ntable\nok")
            && ran.out.contains("3x3"),
        "{ran:?}"
    );
}

#[test]
fn writers_at_once_disturb_neither_each_other_nor_a_reader() {
    let sandbox = with_old_table();
    let mut reader = sandbox.spawn("query --table table");
    let (mut stdin, mut answers) =
        (reader.stdin.take().unwrap(), BufReader::new(reader.stdout.take().unwrap()).lines());
    for _ in 0..3 {
        stdin.write_all(b"412503\n").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "5");
        let writers = ["2x5", "2x2", "2x5", "3x3"]
            .map(|size| sandbox.spawn(&format!("generate {size} -o table")));
        assert!(writers.into_iter().all(|mut writer| writer.wait().unwrap().success()));
        sandbox.run("info table", "").ok();
        assert_eq!(files_in(&sandbox), "table\n");
    }
    drop(stdin);
    assert!(reader.wait().unwrap().success());
}

#[test]
fn the_target_keeps_its_nature() {
    let (sandbox, expected) = (Sandbox::new(), include_bytes!("../../data/2x3.tbl"));
    sandbox.shell("umask 027; tilebase generate 2x3 -o plain").ok();
    assert_eq!(fs::metadata(sandbox.path("plain")).unwrap().permissions().mode() & 0o777, 0o440);

    sandbox.shell("mkdir in; ln -s real in/link; ln -s in/link outer; tilebase generate 2x2 -o outer; tilebase generate 2x3 -o outer").ok();
    assert!(
        sandbox.path("outer").is_symlink()
            && sandbox.path("in/link").is_symlink()
            && sandbox.read("in/real") == expected
    );

    sandbox.shell("mkfifo pipe; cat pipe > piped & tilebase generate 2x3 -o pipe; wait").ok();
    assert!(
        fs::metadata(sandbox.path("pipe")).unwrap().file_type().is_fifo()
            && sandbox.read("piped") == expected
    );

    sandbox.shell("tilebase generate 2x3 -o /dev/stdout | tilebase verify /dev/stdin").ok();
    sandbox.shell("ln -s loop loop; tilebase generate 2x3 -o loop").fails_with("symbolic links");
}

#[test]
fn an_open_file_is_written_to_and_not_replaced() {
    let (sandbox, table) = (Sandbox::new(), include_bytes!("../../data/2x3.tbl"));
    sandbox.shell("ln -s /dev/stdout link").ok();
    for name in ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link"] {
        sandbox.shell(&format!("echo old > log; tilebase generate 2x3 -o {name} >> log")).ok();
        assert!(sandbox.read("log") == [b"old\n", &table[..]].concat(), "{name}");

        let mut unnamed = tempfile::tempfile_in(sandbox.path("")).unwrap();
        let mut command = sandbox.command(&format!("generate 2x3 -o {name}"));
        assert!(command.stdout(unnamed.try_clone().unwrap()).status().unwrap().success());
        let mut written = Vec::new();
        unnamed.read_to_end(&mut written).unwrap();
        assert!(written == table, "{name}");
        assert_eq!(files_in(&sandbox), "link\nlog\n");
    }
    // A folder that is reached through /proc holds ordinary files.
    sandbox.write("log", "");
    sandbox.run("generate 2x3 -o /proc/self/cwd/log", "").ok();
    assert!(sandbox.read("log") == table);
}

#[test]
fn only_a_table_or_an_empty_file_is_replaced() {
    let (sandbox, table) = (Sandbox::new(), include_bytes!("../../data/2x3.tbl"));
    for kept in ["id,board\n1,123456780\n", "T", "TILEBASE notes\n"] {
        sandbox.write("boards.csv", kept);
        sandbox.shell("ln -sf boards.csv link; ln -sf boards.csv 2x3.tbl").ok();
        for output in ["-o boards.csv", "-o link", ""] {
            sandbox.run(&format!("generate 2x3 {output}"), "").fails_with("is not a table");
            assert_eq!(sandbox.read("boards.csv"), kept.as_bytes());
        }
    }
    for (number, old) in [&[][..], &table[..9], &table[..100]].into_iter().enumerate() {
        sandbox.write(&format!("old-{number}"), old);
        sandbox.run(&format!("generate 2x3 -o old-{number}"), "").ok();
        assert!(sandbox.read(&format!("old-{number}")) == table);
    }
}

#[test]
fn a_name_that_states_another_size_is_refused() {
    let sandbox = Sandbox::new();
    for args in ["-o 4x4.tbl", "2x3 -o table-4X4.bin", "2x2 -o box4x4"] {
        sandbox.run(&format!("generate {args}"), "").fails_with("tilebase generate 4x4");
    }
    assert_eq!(files_in(&sandbox), "");
    sandbox
        .shell("mkdir 4x4; tilebase generate 2x3 -o 4x4/3x2.tbl && tilebase generate 2x3 -o 0x10")
        .ok();
}

/// The first answer comes from the sound file, and the second is asked for after `change`.
#[test]
fn no_answer_comes_from_a_table_that_changed_after_it_was_checked() {
    let overwrite = "head -c 300 /dev/zero | dd of=table bs=1 seek=64 conv=notrunc";
    let in_secret = format!("touch -r table time; {overwrite}; touch -r time table");
    for (change, is_harmless) in [
        (overwrite, false),
        (&in_secret, false),
        ("touch -r table time; cat resealed > table; touch -r time table", false),
        (": > table", false),
        ("tilebase generate 2x2 -o other; cp other table", false),
        ("mv table moved; chmod 600 moved", true),
        ("tilebase generate 2x2 -o table", true),
    ] {
        for job in ["query", "solve", "hint"] {
            let sandbox = with_old_table();
            sandbox.shell("chmod u+w table").ok();
            let mut resealed = sandbox.read("table");
            resealed[64..784].fill(7);
            crate::reseal::reseal(&mut resealed);
            sandbox.write("resealed", resealed);
            let mut reader = sandbox.spawn(&format!("{job} --table table"));
            let mut stdin = reader.stdin.take().unwrap();
            let mut answers = BufReader::new(reader.stdout.take().unwrap()).lines();
            stdin.write_all(b"4 1 2/5 0 3\n").unwrap();
            let first = answers.next().unwrap().unwrap();
            sandbox.shell(change).ok();
            stdin.write_all(b"4 1 2/5 0 3\n").unwrap();
            drop(stdin);
            assert_eq!(
                answers.next().map(Result::unwrap),
                is_harmless.then_some(first),
                "{change}"
            );
            let ran = Ran::from(reader.wait_with_output().unwrap());
            if is_harmless {
                ran.ok();
            } else {
                ran.fails_with("table: the table file was changed");
            }
        }
    }
}
