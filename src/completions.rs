//! `cuatro completions`.

use std::{
    io::{self, ErrorKind, Write},
    process::ExitCode,
};

use clap_complete::Shell;

pub const EXAMPLES: &str = "\
Examples:
  source <(cuatro completions bash)        In ~/.bashrc
  source <(cuatro completions zsh)         In ~/.zshrc, after compinit
  cuatro completions fish > ~/.config/fish/completions/cuatro.fish";

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write for
    shell: Shell,
}

pub fn run(args: Args, mut command: clap::Command) -> ExitCode {
    // The script is buffered and then written, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "cuatro", &mut script);
    match io::stdout().write_all(&script) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("cuatro: cannot write the script: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
