//! The least that an operating system needs of a program: a way in, and a way out.
#![allow(unsafe_code)]

use core::{
    ffi::{c_char, c_int},
    fmt::{self, Write},
    panic::PanicInfo,
};

// SAFETY: these are the signatures of the C standard, and no argument can make a call unsound.
#[link(name = "c")]
unsafe extern "C" {
    safe fn putchar(byte: c_int) -> c_int;
    safe fn exit(status: c_int) -> !;
}

// SAFETY: under `no_main` nothing else is named `main`, and C calls it with this signature.
#[unsafe(no_mangle)]
extern "C" fn main(_argc: c_int, _argv: *const *const c_char) -> c_int {
    crate::run();
    finish("ok", 0)
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    finish(info, 1)
}

fn finish(message: impl fmt::Display, status: c_int) -> ! {
    // The status tells the outcome even if the message is lost.
    let _ = writeln!(Stdout, "{message}");
    exit(status)
}

struct Stdout;

impl Write for Stdout {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().all(|byte| putchar(byte.into()) >= 0).then_some(()).ok_or(fmt::Error)
    }
}
