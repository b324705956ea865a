//! Pipes: answers come as soon as they can, and endless input cannot run away.

use std::{
    io::{BufRead, BufReader, Write},
    process::Child,
    sync::mpsc,
    thread,
    time::Duration,
};

use crate::{
    any_size::FAR,
    sandbox::{Ran, Sandbox},
};

/// Far longer than any of this takes. It only turns a hang into a failure.
const DEADLINE: Duration = Duration::from_secs(60);

fn lines_of(child: &mut Child) -> impl Fn() -> String + use<> {
    let (out, (sender, receiver)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
    thread::spawn(move || out.lines().try_for_each(|line| sender.send(line.unwrap())));
    move || receiver.recv_timeout(DEADLINE).unwrap()
}

#[test]
fn each_record_is_answered_before_the_next_is_sent() {
    let sandbox = Sandbox::new();
    for (args, first, next) in [
        ("query", "425730168\n", "425730168\r"),
        ("query", "2\n4 2 5\n7 3 0\n1 6 8\n", "425\n730\n168\n"),
        ("query", "[[4 2 5]\n [7 3 0]\n [1 6 8]]\n", "425730168\n"),
        ("query --pairs", "425730168\n123456780\n", "425730168\n123456780\n"),
        ("query --start-col 2", "7,425730168\n", "8,425730168\n"),
        ("query", "7,425730168\n", "8,425730168\n"),
        ("query", "board\n425730168\n", "425730168\n"),
        ("query", "id,board\n1,425730168\n", "\"2\",425730168\r\n"),
        ("query", "{\"s\": \"425730168\"}\n", "{\"s\": \"425730168\"}\n"),
        ("query", "[{\"s\": \"425730168\"},\n", "{\"s\": \"425730168\"}]"),
    ] {
        let mut child = sandbox.spawn(args);
        let (mut stdin, next_line) = (child.stdin.take().unwrap(), lines_of(&mut child));
        for record in [first, next] {
            stdin.write_all(record.as_bytes()).unwrap();
            assert_eq!(next_line(), "19", "{record:?}");
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn threads_keep_the_streaming_rules() {
    const LINES: usize = 100_000;
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("query --threads 3");
    let (mut stdin, next_line) = (child.stdin.take().unwrap(), lines_of(&mut child));
    stdin.write_all("425730168\n".repeat(LINES).as_bytes()).unwrap();
    assert!((0..LINES).all(|_| next_line() == "19"));
    stdin.write_all(b"025738614\n").unwrap();
    assert_eq!(next_line(), "18");
    // The run must end at a bad record, though its input stays open.
    stdin.write_all(b"oops\n").unwrap();
    Ran::from(child.wait_with_output().unwrap()).fails_with("line 100002");
}

/// So an interrupted run has lost nothing.
#[test]
fn an_answer_from_a_file_does_not_wait_for_the_next_search() {
    let sandbox = Sandbox::new();
    sandbox.write("boards", format!("1 2 3 4/5 6 7 0/9 10 11 8\n123456078\n{FAR}\n"));
    let mut child = sandbox.spawn("query -i boards --size any --max-nodes unlimited");
    let next_line = lines_of(&mut child);
    let answers = [next_line(), next_line()];
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(answers, ["1", "2"]);
}

#[test]
fn a_long_record_in_pieces_is_answered_while_the_input_stays_open() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("query");
    let (mut stdin, next_line) = (child.stdin.take().unwrap(), lines_of(&mut child));
    for _ in 0..3 {
        stdin.write_all(b"{\"s\": \"425730168\", \"log\": [\n").unwrap();
        (0..20_000).for_each(|_| stdin.write_all(b"\"a line\",\n").unwrap());
        stdin.write_all(b"null]}\n").unwrap();
        assert_eq!(next_line(), "19");
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn endless_records_are_refused() {
    let sandbox = Sandbox::new();
    for (start, again, cause) in [
        ("", "1", "1 MiB"),
        ("425730168\n", " ", "1 MiB"),
        ("id,board\n1,425730168\n\"", "more\n", "1 MiB"),
        ("id,board\n\"", "more\n", "1 MiB"),
        ("[{\"a\": \"", "x", "1 MiB"),
        ("[{\"a\": ", "[\n", "64 deep"),
        ("", "[", "64 deep"),
        ("", "a title\n", "no board"),
        ("", "[\n", "64 deep"),
    ] {
        let mut child = sandbox.spawn("query --keep-going");
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(start.as_bytes()).unwrap();
        let more = again.repeat(4096);
        assert!(
            (0..4096).any(|_| stdin.write_all(more.as_bytes()).is_err()),
            "{start:?} was never refused"
        );
        Ran::from(child.wait_with_output().unwrap()).fails_with(cause);
    }
}

#[test]
fn a_closed_output_ends_the_run_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("boards", "425730168\n".repeat(200_000));
    for args in ["query -i boards", "solve --all -i boards", "sample --all", "generate -o -"] {
        let mut child = sandbox.spawn(args);
        drop(child.stdout.take());
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!((ran.status, &*ran.err), (Some(0), ""), "{args}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_output_is_an_error() {
    for args in [
        "query 425730168",
        "solve --show 425730168",
        "sample",
        "info",
        "verify",
        "man",
        "completions zsh",
        "--help",
        "help query",
        "--version",
    ] {
        Sandbox::new()
            .shell(&format!("tilebase {args} > /dev/full"))
            .fails_with("cannot write the output: No space left");
    }
}

#[test]
fn input_that_cannot_be_read_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.run("query -i .", "").fails_with("cannot read .");
    sandbox.run("query -i absent.txt", "").fails_with("cannot read absent.txt");
    sandbox.run("query", b"\x1f\x8b\x08\0").fails_with("gzip");
    // Not even root may read this one.
    #[cfg(target_os = "linux")]
    sandbox.run("query -i /proc/sys/vm/drop_caches", "").fails_with("Permission denied");
}

#[test]
#[cfg(unix)]
fn a_run_does_not_read_its_own_output() {
    let sandbox = Sandbox::new();
    let record = "{\"start\": \"425730168\"}\n";
    sandbox.write("boards", record);
    // The limit ends a run that is not refused.
    let query = |args| sandbox.shell(&format!("ulimit -f 1000; tilebase query {args}"));
    sandbox.shell("ln boards twin").ok();
    for args in ["-i boards >> boards", "--format jsonl < boards >> boards", "-i twin >> boards"] {
        query(args).fails_with("it is the output too");
        assert_eq!(sandbox.read("boards"), record.as_bytes());
    }
    assert_eq!(query("--keep-going -i boards 2>> boards").status, Some(1));
    assert!(sandbox.read("boards").ends_with(b"write to another file\n"));
    // Nothing is left to read back from these.
    query("-i boards > boards").ok();
    query("< /dev/null > /dev/null").ok();
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_long_input_has_its_pipe_widened() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("query");
    let (mut stdin, next_line) = (child.stdin.take().unwrap(), lines_of(&mut child));
    let at_first = rustix::pipe::fcntl_getpipe_size(std::io::pipe().unwrap().0).unwrap();
    for (lines, width) in [(1000, at_first), (110_000, 1 << 20)] {
        stdin.write_all("425730168\n".repeat(lines).as_bytes()).unwrap();
        assert!((0..lines).all(|_| next_line() == "19"));
        assert_eq!(rustix::pipe::fcntl_getpipe_size(&stdin), Ok(width));
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn any_number_of_comments_that_could_be_headers_are_only_comments() {
    let input = "# id, start\n".repeat(3000) + "123456708\n";
    assert_eq!(Sandbox::new().run("query", input).ok(), "1\n");
}
