//! What only a terminal gets to see.

use std::{
    ffi::OsStr,
    fs::File,
    io::Read,
    os::unix::ffi::OsStrExt,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::{any_size::FAR, sandbox::Sandbox};

/// What appears on a terminal that is the command's stderr, and its stdout unless `drain` is given.
fn screen(command: Command, drain: Option<fn(&mut Child)>) -> String {
    let (succeeded, shown) = attempt(command, drain);
    assert!(succeeded, "{shown}");
    shown
}

/// Starts the command with a terminal as its stderr, and gives what reads the screen.
fn attach(mut command: Command, shows_answers: bool) -> (Child, File) {
    let controller =
        openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    grantpt(&controller).and_then(|()| unlockpt(&controller)).unwrap();
    let name = ptsname(&controller, Vec::new()).unwrap();
    let terminal = || File::options().write(true).open(OsStr::from_bytes(name.as_bytes())).unwrap();
    command.stdin(Stdio::null()).stderr(terminal());
    if shows_answers {
        command.stdout(terminal());
    }
    (command.spawn().unwrap(), controller.into())
}

/// Whether the command succeeds, and its [`screen`].
fn attempt(command: Command, drain: Option<fn(&mut Child)>) -> (bool, String) {
    let (mut child, mut controller) = attach(command, drain.is_none());
    let shown = thread::spawn(move || {
        let mut shown = Vec::new();
        // Reading fails, rather than ends, when the terminal is closed.
        controller.read_to_end(&mut shown).ok();
        String::from_utf8_lossy(&shown).into_owned()
    });
    drain.inspect(|drain| drain(&mut child));
    (child.wait().unwrap().success(), shown.join().unwrap())
}

/// A slow reader makes the run a long one.
fn read_slowly(child: &mut Child) {
    let mut out = child.stdout.take().unwrap();
    out.read_exact(&mut [0]).unwrap();
    thread::sleep(Duration::from_millis(300));
    out.read_to_end(&mut Vec::new()).unwrap();
}

#[test]
fn notes_name_the_goal_and_explain_parity() {
    let sandbox = Sandbox::new();
    let shown = |args| screen(sandbox.command(args), None);
    sandbox.write("boards", "213456780\n".repeat(50_000));
    let many = shown("query -i boards");
    assert_eq!(
        (many.matches("the goal is 1 2 3/4 5 6/7 8 0").count(), many.contains("parity")),
        (1, false)
    );
    assert!(!shown("query -i boards --goal 123456780").contains("the goal is"));
    assert_eq!(shown("query 123456708"), "1\r\n");
    let alone = shown("query 213456780");
    assert!(
        ["parity", "1 2 3/4 5 6/7 8 0", "--goal"].iter().all(|words| alone.contains(words)),
        "{alone}"
    );
    assert_eq!(sandbox.run("query", "213456780").err, "");
}

#[test]
fn the_moved_tile_is_highlighted_unless_colour_is_refused() {
    let sandbox = Sandbox::new();
    let mut plain = sandbox.command("solve --show 123456708");
    plain.env("NO_COLOR", "1");
    assert!(!screen(plain, None).contains('\x1b'));
    assert!(
        screen(sandbox.command("solve --show 123456708"), None).contains("7 \x1b[1;7m8\x1b[0m .")
    );
}

#[test]
fn long_jobs_show_progress() {
    let sandbox = Sandbox::new();
    assert!(screen(sandbox.command("generate 2x5"), None).contains("generating 2x5"));
    assert!(screen(sandbox.command("verify 2x5"), None).contains("verifying 2x5"));

    sandbox.write("many-boards", "425730168\n".repeat(500_000));
    assert!(
        screen(sandbox.command("query -i many-boards"), Some(read_slowly)).contains("many-boards")
    );
}

#[test]
fn a_hard_search_shows_its_line_and_its_bound() {
    let sandbox = Sandbox::new();
    sandbox.write("boards", format!("123456708\n{FAR}\n"));
    let command = sandbox.command("query -i boards --size any --max-nodes 1000000000");
    let (mut child, mut controller) = attach(command, true);
    let (mut shown, mut byte) = (Vec::new(), [0]);
    while !shown.ends_with(b" moves") && controller.read_exact(&mut byte).is_ok() {
        shown.extend(byte);
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let shown = String::from_utf8_lossy(&shown);
    assert!(shown.contains("\n1\r\n") && shown.contains("boards, line 2: trying "), "{shown:?}");
}

#[test]
fn a_dumb_terminal_gets_neither_colour_nor_bars() {
    let sandbox = Sandbox::new();
    for args in ["solve --show 123456708", "generate 2x5", "verify 2x5", "--help", "--wrong"] {
        let mut command = sandbox.command(args);
        command.env("TERM", "dumb");
        let (_, shown) = attempt(command, None);
        assert!(!shown.is_empty() && !shown.contains(['\x1b', '%']), "{shown:?}");
    }
}

#[test]
fn the_users_text_never_commands_the_terminal() {
    // The terminal would take this for an order to its window, and then for a control sequence.
    const NAME: &str = "a\x1b]0b\x07\u{9b}c";
    let sandbox = Sandbox::new();
    let is_inert = |shown: &str| !shown.contains("\x1b]") && !shown.contains(['\x07', '\u{9b}']);
    let is_spelt_out = |shown: &str| is_inert(shown) && shown.contains(r"a\u{1b}]0b\u{7}\u{9b}c");
    let command = |args: &str| sandbox.command(&args.replace('@', NAME));

    sandbox.write(&format!("{NAME}.txt"), "a title\n425730168\noops\n");
    sandbox.write("sheet", format!("{NAME},board\r\n{NAME},425730168\r\n"));
    for args in [
        "query -i @.absent",
        "query -i @.txt",
        "query @.txt",
        "query --table @.txt 425730168",
        "query -i sheet --format csv",
        "query -i sheet --start-col @.absent",
        "generate 2x2 -o @.tbl",
        "generate 2x2 -o @/absent",
        "info @.tbl",
        "verify @.tbl",
    ] {
        let (_, shown) = attempt(command(args), None);
        assert!(is_spelt_out(&shown), "{args}: {shown:?}");
    }
    for args in ["query --size @", "query --@", "hint --order @", "@"] {
        let (succeeded, shown) = attempt(command(args), None);
        assert!(!succeeded && is_inert(&shown), "{args}: {shown:?}");
    }
    sandbox.write(NAME, "425730168\n".repeat(500_000));
    let bar = screen(command("query -i @"), Some(read_slowly));
    assert!(is_spelt_out(&bar), "{bar:?}");

    // A program gets the fields as they are.
    assert!(sandbox.run("query -i sheet --format csv", "").ok().starts_with(NAME));
}
