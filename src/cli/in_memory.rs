//! Runs the command inside this process, for the property tests and the fuzzer.

use std::{
    ffi::OsString,
    io::Write,
    sync::{Arc, Mutex},
};

use super::{commands::Context, console::Console, engine::Tuning, run};

/// The exit status, standard output and standard error.
pub type Outcome = (u8, String, String);

/// Runs the command on `input` with the general reader alone, in one block. Then runs it with and
/// without the shortcut, in blocks of `block_len` on `threads` threads, and gives the outcome once all agree.
///
/// # Panics
///
/// If they differ.
pub fn run_every_way(args: &[&str], input: &[u8], block_len: usize, threads: usize) -> Outcome {
    let mut file = tempfile::NamedTempFile::new().expect("a temporary file");
    file.write_all(input).expect("room for the input");
    let run_with = |tuning: Tuning, threads: usize| {
        let [out, err] = [(); 2].map(|()| Arc::new(Mutex::new(Vec::new())));
        let console = Console {
            out: out.clone(),
            err: err.clone(),
            attended: false,
            answers_on_terminal: false,
            repeats_input: false,
        };
        let more =
            ["--threads".into(), threads.to_string().into(), "-i".into(), file.path().into()];
        let args = ["tilebase"].iter().chain(args).map(OsString::from).chain(more);
        let status = run(args, &Context { console, tuning });
        let [out, err] = [out, err]
            .map(|text| String::from_utf8_lossy(&text.lock().expect("no panic")).into_owned());
        (status, out, err.replace(&file.path().display().to_string(), "input"))
    };
    let expected = run_with(Tuning { block_len: input.len() + 1, bytes_to_learn: None }, 1);
    for bytes_to_learn in [Some(0), None] {
        let outcome = run_with(Tuning { block_len, bytes_to_learn }, threads);
        assert_eq!(outcome, expected, "shortcut: {bytes_to_learn:?}");
    }
    expected
}
