//! `tilebase completions` and `tilebase man`, both made from the command's own definition.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Context, Finish};
use crate::cli::failure::Failure;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase completions bash > tilebase.bash")]
pub struct Completions {
    shell: Shell,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tilebase man > tilebase.1")]
pub struct ManPage {}

pub fn completions(
    args: Completions,
    mut command: Command,
    context: &Context,
) -> Result<Finish, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, env!("CARGO_PKG_NAME"), &mut script);
    context.console.write(&script).map(|()| Finish::Clean)
}

pub fn man_page(command: Command, context: &Context) -> Result<Finish, Failure> {
    let mut page = Vec::new();
    write_man_page(command, &mut page).map_err(Failure::of_output)?;
    context.console.write(&page).map(|()| Finish::Clean)
}

/// One page, with a section for each subcommand.
fn write_man_page(command: Command, out: &mut dyn Write) -> io::Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    write_after_help(&command, out)?;
    for subcommand in command.get_subcommands() {
        let (page, mut text) = (Man::new(subcommand.clone()), Vec::new());
        page.render_synopsis_section(&mut text)?;
        page.render_description_section(&mut text)?;
        page.render_options_section(&mut text)?;
        let text = String::from_utf8_lossy(&text).replace(".SH ", ".SS ");
        write!(out, ".SH \"TILEBASE {}\"\n{text}", subcommand.get_name().to_uppercase())?;
        write_after_help(subcommand, out)?;
    }
    Ok(())
}

/// Unfilled, so that the examples keep their lines.
fn write_after_help(command: &Command, out: &mut dyn Write) -> io::Result<()> {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    writeln!(out, ".PP\n.nf\n{}\n.fi", text.replace('-', "\\-"))
}
