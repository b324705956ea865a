//! The record readers and writers. However the input is cut up, and with or without the shortcut,
//! the outcome must be the same.
//!
//! The first byte chooses the command, its format and its size or goal, the next two its options,
//! and the fourth how the input comes.
#![no_main]

const COMMANDS: [&str; 4] = ["query", "check", "hint", "solve"];
const FORMATS: [&str; 3] = ["--format=text", "--format=csv", "--format=jsonl"];
const OPTIONS: [&str; 12] = [
    "--keep-going",
    "--pairs",
    "--restore-zeros",
    "--goal-col=3",
    "--start-col=2",
    "--goal-col=none",
    "--header",
    "--no-header",
    "--blank=E",
    "--column-major",
    "--skip-text",
    "--explain",
];
const PUZZLES: [&[&str]; 6] = [
    &[],
    &["--size=2x2"],
    &["--size=any"],
    &["--size=any", "--goal=spiral"],
    &["--goal=123804765"],
    &["--size=2x7"],
];
/// These are for `check` alone.
const CHECK_OPTIONS: [&str; 4] = ["--whole", "--reply", "--notation=boards", "--notation=number"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[command, low, high, supply], input)) = data.split_first_chunk() else { return };
    let [command, supply] = [command, supply].map(usize::from);
    let chosen = u16::from_le_bytes([low, high]);
    // A large board is worth reading here, but not searching.
    let mut args = vec![COMMANDS[command % 4], FORMATS[command / 4 % 3], "--max-nodes=100"];
    args.extend(PUZZLES[command / 12 % 6]);
    let options = OPTIONS.into_iter().chain(CHECK_OPTIONS.into_iter().filter(|_| command % 4 == 1));
    args.extend(
        (0..16).zip(options).filter(|(bit, _)| chosen >> bit & 1 == 1).map(|(_, flag)| flag),
    );

    // Repeating the last line gives the shortcut a run of like records, below any header.
    let last_line = input.split_inclusive(|&byte| byte == b'\n').next_back().unwrap_or_default();
    let repeats = if supply & 64 == 0 { 0 } else { 6.min(192 / (last_line.len() + 1)) };
    let input = [input, &last_line.repeat(repeats)].concat();
    // Each block has a reader set up for it, so many tiny ones would take all the time.
    let block_len = (1 + supply % 16).pow(2).max(input.len() / 8);
    let takes_shortcut = supply & 48 != 48;
    let threads = if supply >= 248 { 2 } else { 1 };

    let (status, _, messages) =
        tilebase::__run_alike(&args, &input, block_len, threads, &[takes_shortcut]);
    assert!(status == 0 || messages.contains("error: "));
});
