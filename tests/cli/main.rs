//! The command, run as a user runs it.

mod boards;
mod census;
mod certificates;
mod check;
mod checkpoints;
mod chomp;
mod cyclic_scripts;
mod every_verb;
mod families;
mod flags;
mod formulas;
mod graph_files;
mod guesses;
mod heaps;
mod input;
mod loopy;
mod misere;
mod nimber;
mod output;
mod own_games;
mod paper;
mod parameters;
mod partizan;
mod periods;
mod play;
mod plot;
mod proofs;
mod quotient;
mod reading;
mod remoteness;
mod rule_files;
mod rule_matches;
mod scripts;
#[cfg(feature = "web")]
mod serve;
mod stats;
mod table;
mod tartans;
mod value;
mod writing;

use std::{
    io::Write,
    path::Path,
    process::{Command, Output, Stdio},
};

/// The command with these arguments, parted by spaces; `''` is an empty one.
fn grundy(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_grundy"));
    command.args(arguments.split(' ').map(|word| if word == "''" { "" } else { word }));
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    command
}

/// Writes a file, and gives its path.
fn written(folder: &Path, name: &str, text: &str) -> String {
    std::fs::write(folder.join(name), text).unwrap();
    folder.join(name).display().to_string()
}

fn run_with(arguments: &str, input: impl AsRef<[u8]>) -> Output {
    let mut child = grundy(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that fails early does not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child.wait_with_output().unwrap()
}

#[track_caller]
fn stdout_with(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let output = run_with(arguments, input);
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn stdout(arguments: &str) -> String {
    stdout_with(arguments, "")
}

/// The notes, and the error if there is one.
fn remarks(arguments: &str) -> String {
    String::from_utf8(run_with(arguments, "").stderr).unwrap()
}

#[track_caller]
fn json(arguments: &str) -> serde_json::Value {
    serde_json::from_str(&stdout(&format!("{arguments} --format json"))).unwrap()
}

/// The JSON of a command whose arguments may have spaces, and which ends with this status.
#[track_caller]
fn answer(arguments: &[&str], status: i32) -> serde_json::Value {
    let output =
        grundy(arguments[0]).args(&arguments[1..]).args(["--format", "json"]).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{arguments:?}: {message}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
fn assert_fails_with(arguments: &str, input: impl AsRef<[u8]>, status: i32, fragments: &[&str]) {
    let output = run_with(arguments, input);
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{arguments}: {message}");
    assert!(fragments.iter().all(|fragment| message.contains(fragment)), "{arguments}: {message}");
}

#[track_caller]
fn assert_fails(arguments: &str, status: i32, fragment: &str) {
    assert_fails_with(arguments, "", status, &[fragment]);
}

#[test]
fn every_game_has_an_example_that_runs() {
    for game in json("games").as_array().unwrap() {
        assert!(
            json(&format!("value {}", game["example"].as_str().unwrap()))["outcome"].is_string()
        );
    }
}

#[test]
fn completions_name_the_verbs() {
    assert!(stdout("completions bash").contains("--max-moves"));
}
