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

use crate::sandbox::Sandbox;

/// What appears on a terminal that is the command's stderr, and its stdout unless `drain` is given.
fn screen(mut command: Command, drain: Option<fn(&mut Child)>) -> String {
    let controller =
        openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    grantpt(&controller).and_then(|()| unlockpt(&controller)).unwrap();
    let name = ptsname(&controller, Vec::new()).unwrap();
    let terminal = || File::options().write(true).open(OsStr::from_bytes(name.as_bytes())).unwrap();
    command.env("TERM", "xterm").stdin(Stdio::null()).stderr(terminal());
    if drain.is_none() {
        command.stdout(terminal());
    }
    let mut child = command.spawn().unwrap();
    drop(command);
    let shown = thread::spawn(|| {
        let mut shown = Vec::new();
        // Reading fails, rather than ends, when the terminal is closed.
        File::from(controller).read_to_end(&mut shown).ok();
        String::from_utf8_lossy(&shown).into_owned()
    });
    drain.inspect(|drain| drain(&mut child));
    assert!(child.wait().unwrap().success());
    shown.join().unwrap()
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
    assert!(!shown("query -i boards --goal 123456780").contains("note"));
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
    // A slow reader makes the run a long one.
    let read_slowly = |child: &mut Child| {
        let mut out = child.stdout.take().unwrap();
        out.read_exact(&mut [0]).unwrap();
        thread::sleep(Duration::from_millis(300));
        out.read_to_end(&mut Vec::new()).unwrap();
    };
    assert!(
        screen(sandbox.command("query -i many-boards"), Some(read_slowly)).contains("many-boards")
    );
}
