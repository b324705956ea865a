//! Runs the command inside this process, for the property tests and the fuzzer.

use std::{
    ffi::OsString,
    io::Write,
    path::Path,
    sync::{Arc, Mutex},
};

use super::{commands::Context, console::Console, engine::Tuning, run};

/// The exit status, standard output and standard error.
pub type Outcome = (u8, String, String);

/// [`run_alike`], both with and without the shortcut.
#[cfg(test)]
pub fn run_every_way(args: &[&str], input: &[u8], block_len: usize, threads: usize) -> Outcome {
    run_alike(args, input, block_len, threads, &[true, false])
}

/// Runs the command on `input` with the general reader alone, in one block, a record at a time. Then
/// runs it in blocks of `block_len` on `threads` threads, once for each of `shortcuts`, and gives the outcome once all agree.
///
/// # Panics
///
/// If they differ.
pub fn run_alike(
    args: &[&str],
    input: &[u8],
    block_len: usize,
    threads: usize,
    shortcuts: &[bool],
) -> Outcome {
    let mut file = tempfile::NamedTempFile::new().expect("a temporary file");
    file.write_all(input).expect("room for the input");
    let plainly = Tuning { block_len: input.len() + 1, bytes_to_learn: None, batches: false };
    let expected = run_on(args, file.path(), plainly, 1);
    for takes_shortcut in shortcuts {
        let tuning =
            Tuning { block_len, bytes_to_learn: takes_shortcut.then_some(0), batches: true };
        let outcome = run_on(args, file.path(), tuning, threads);
        assert_eq!(outcome, expected, "{args:?}, shortcut: {takes_shortcut}");
    }
    expected
}

fn run_on(args: &[&str], input: &Path, tuning: Tuning, threads: usize) -> Outcome {
    let [out, err] = [(); 2].map(|()| Arc::new(Mutex::new(Vec::new())));
    let console = Console {
        out: out.clone(),
        err: err.clone(),
        attended: false,
        answers_on_terminal: false,
        repeats_input: false,
    };
    let more = ["--threads".into(), threads.to_string().into(), "-i".into(), input.into()];
    let args = ["tilebase"].iter().chain(args).map(OsString::from).chain(more);
    let status = run(args, &Context { console, tuning });
    let [out, err] = [out, err]
        .map(|text| String::from_utf8_lossy(&text.lock().expect("no panic")).into_owned());
    (status, out, err.replace(&input.display().to_string(), "input"))
}
