//! Standard streams as other programs really hand them over: sockets, non-blocking, or read-only.

use std::{
    fs::File,
    io::{Read, Write},
    net::Shutdown,
    os::{fd::OwnedFd, unix::net::UnixStream},
    process::Child,
    thread,
    time::Duration,
};

use crate::sandbox::{Ran, Sandbox};

/// Time for the command to find its input empty or its output full. No outcome depends on it.
const PAUSE: Duration = Duration::from_millis(100);

/// The command with a socket for each of stdin and stdout, and our ends of those.
fn on_sockets(sandbox: &Sandbox, args: &str, blocks: bool) -> (Child, UnixStream, UnixStream) {
    let [(input, stdin), (output, stdout)] = [(); 2].map(|()| {
        let (ours, theirs) = UnixStream::pair().unwrap();
        theirs.set_nonblocking(!blocks).unwrap();
        (ours, OwnedFd::from(theirs))
    });
    (sandbox.command(args).stdin(stdin).stdout(stdout).spawn().unwrap(), input, output)
}

fn finish(child: Child, mut output: UnixStream) -> Vec<u8> {
    let mut out = Vec::new();
    output.read_to_end(&mut out).unwrap();
    Ran::from(child.wait_with_output().unwrap()).ok();
    out
}

#[test]
fn a_non_blocking_input_is_waited_for() {
    let sandbox = Sandbox::new();
    let (child, mut input, output) = on_sockets(&sandbox, "query", false);
    for piece in ["4257", "30168\n", "025738614\n"] {
        thread::sleep(PAUSE);
        input.write_all(piece.as_bytes()).unwrap();
    }
    drop(input);
    assert_eq!(finish(child, output), b"19\n18\n");
}

#[test]
fn a_non_blocking_output_is_waited_for() {
    let sandbox = Sandbox::new();
    sandbox.write("boards", "425730168\n".repeat(200_000));
    for (args, len) in [("query -i boards", 600_000), ("sample --all", 1_814_400)] {
        let (child, _input, output) = on_sockets(&sandbox, args, false);
        thread::sleep(PAUSE);
        assert_eq!(finish(child, output).len(), len, "{args}");
    }
}

#[test]
fn a_socket_can_be_named_as_a_file() {
    let sandbox = Sandbox::new();
    let table = include_bytes!("../../data/2x3.tbl");
    for (args, sent, expected) in [
        ("query -i /dev/stdin", &b"425730168\n"[..], &b"19\n"[..]),
        ("query -i /dev/fd/0", b"425730168\n", b"19\n"),
        ("query --goal-file /dev/stdin 283104765", b"123804765\n", b"4\n"),
        ("query --table /dev/stdin 412503", table, b"5\n"),
        ("generate 2x3 -o /dev/stdout", b"", table),
    ] {
        let (child, mut input, output) = on_sockets(&sandbox, args, true);
        input.write_all(sent).unwrap();
        _ = input.shutdown(Shutdown::Write);
        assert_eq!(finish(child, output), expected, "{args}");
    }
}

#[test]
fn a_read_only_output_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("output", "");
    for args in ["query 425730168", "sample", "info", "generate 2x2 -o -", "man", "--help", "-V"] {
        let mut command = sandbox.command(args);
        let ran = command.stdout(File::open(sandbox.path("output")).unwrap()).output().unwrap();
        Ran::from(ran).fails_with("cannot write the output");
    }
}
