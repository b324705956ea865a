//! The `tilebase` command.

fn main() -> std::process::ExitCode {
    tilebase::__main()
}
