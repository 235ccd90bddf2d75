//! `--help`, `--version` and completions.

use std::process::Command;

use crate::user::{User, script};

#[test]
fn every_command_has_an_example_of_itself() {
    let user = User::new();
    let help = user.script("--help", "").out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<&str> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"play"), "{help}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        let help = user.script(&format!("{command} --help"), "").out;
        let examples = help.split_once("Examples:").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("cuatro {command}")), "{help}");
    }
    user.script("--version", "").said(concat!("cuatro ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn bash_completes_commands_and_levels() {
    let completions = User::new().script("completions bash", "").out;
    let asks = r#"
        COMP_WORDS=(cuatro wa); COMP_CWORD=1; _cuatro cuatro wa cuatro; echo "${COMPREPLY[@]}"
        COMP_WORDS=(cuatro play --level h); COMP_CWORD=3; _cuatro cuatro h --level; echo "${COMPREPLY[@]}"
    "#;
    script(Command::new("bash"), (completions + asks).as_bytes()).said("watch\nhard\n");
}

#[test]
fn flags_that_make_no_sense_together_are_refused() {
    let user = User::new();
    for line in [
        "play --level easy --invite",
        "play --clock 3+2",
        "play --level easy --clock 3+2",
        "play --quick --listed",
        "play --quick --clock 0",
        "watch --tv K7QM2XPD",
    ] {
        assert_eq!(user.script(line, "").status, Some(2), "{line}");
    }
}
