//! The record readers and writers. However the input is cut up and whichever kernel runs, the
//! outcome must be the same. The first three bytes choose the options.
#![no_main]

const OPTIONS: [&str; 6] = [
    "--keep-going",
    "--pairs",
    "--restore-zeros",
    "--size=2x2",
    "--start-col=2",
    "--goal-col=none",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[command, options, cut], input)) = data.split_first_chunk() else { return };
    let command = usize::from(command);
    let mut args = vec![["query", "check", "query", "solve"][command % 4]];
    args.push(["--format=text", "--format=csv", "--format=jsonl"][command / 4 % 3]);
    args.extend(
        OPTIONS
            .iter()
            .enumerate()
            .filter(|(bit, _)| options >> bit & 1 == 1)
            .map(|(_, option)| option),
    );
    // Repeating the input gives the fast path enough records.
    let input = input.repeat(if options >= 192 { 12 } else { 1 });
    let (status, _, messages) =
        tilebase::__run_every_way(&args, &input, usize::from(cut) * 2 + 1, 1 + command / 128);
    assert!(status == 0 || status == 1 && messages.contains("error: "));
});
