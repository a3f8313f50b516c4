//! Devices, pipes and links are written through; limits and Ctrl-C lose no finished row.
#![cfg(unix)]

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    os::unix::fs::{FileTypeExt, symlink},
    path::Path,
    process::{Child, Command, Stdio},
};

use crate::{grundy, json, remarks, stdout};

const TABLE: &str = "table nim --to 1";

fn write_table(path: &Path) {
    assert!(grundy(TABLE).arg("-o").arg(path).status().unwrap().success());
}

fn make_fifo(path: &Path) {
    assert!(Command::new("mkfifo").arg(path).status().unwrap().success());
}

fn names_in(folder: &Path) -> Vec<String> {
    let names =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.collect();
    names.sort();
    names
}

#[test]
fn standard_output_by_its_path_is_appended_to() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log.txt");
    let link = folder.path().join("link");
    symlink("/dev/stdout", &link).unwrap();
    for path in [Path::new("/dev/stdout"), Path::new("/dev/fd/1"), &link] {
        fs::write(&log, "earlier\n").unwrap();
        let appended = File::options().append(true).open(&log).unwrap();
        assert!(grundy(TABLE).arg("-o").arg(path).stdout(appended).status().unwrap().success());
        assert_eq!(fs::read_to_string(&log).unwrap(), format!("earlier\n{}", stdout(TABLE)));
    }
}

#[test]
fn links_are_written_through() {
    let folder = tempfile::tempdir().unwrap();
    let [dangling, chain, hard, circle, target] =
        ["dangling", "chain", "hard", "circle", "target"].map(|name| folder.path().join(name));
    symlink("target", &dangling).unwrap();
    symlink("dangling", &chain).unwrap();
    write_table(&chain);
    assert!(chain.is_symlink() && dangling.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), stdout(TABLE));

    fs::write(&target, "old, and longer than the table that takes its place").unwrap();
    fs::hard_link(&target, &hard).unwrap();
    write_table(&hard);
    assert_eq!(fs::read_to_string(&target).unwrap(), stdout(TABLE));

    symlink("circle", &circle).unwrap();
    assert!(remarks(&format!("{TABLE} -o {}", circle.display())).contains("circle"));
    assert_eq!(names_in(folder.path()), ["chain", "circle", "dangling", "hard", "target"]);
}

#[test]
fn a_pipe_is_written_through() {
    let folder = tempfile::tempdir().unwrap();
    let fifo = folder.path().join("fifo");
    make_fifo(&fifo);
    let mut writer = grundy(TABLE).arg("-o").arg(&fifo).spawn().unwrap();
    assert_eq!(fs::read_to_string(&fifo).unwrap(), stdout(TABLE));
    assert!(writer.wait().unwrap().success() && fs::metadata(&fifo).unwrap().file_type().is_fifo());
}

/// Without the limit, each of these would wait for ever.
#[test]
fn the_time_limit_holds_while_a_pipe_waits() {
    let folder = tempfile::tempdir().unwrap();
    let fifo = folder.path().join("fifo");
    make_fifo(&fifo);
    for arguments in ["table nim --to 1 -o", "value nim --input", "play --load"] {
        let run = grundy(arguments).arg(&fifo).args(["--time-limit", "0.1"]).output().unwrap();
        assert_eq!(run.status.code(), Some(3), "{arguments}");
    }
    for arguments in ["value nim --input -", "table nim --to 1e9"] {
        let mut command = grundy(&format!("{arguments} --time-limit 0.1"));
        let mut silent = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let _open = silent.stdin.take();
        assert_eq!(silent.wait().unwrap().code(), Some(3), "{arguments}");
    }
}

fn interrupt(mut child: Child) -> Option<i32> {
    assert!(
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success()
    );
    child.wait().unwrap().code()
}

#[test]
fn ctrl_c_stops_a_write_that_waits() {
    let folder = tempfile::tempdir().unwrap();
    let fifo = folder.path().join("fifo");
    make_fifo(&fifo);
    let writer = grundy("table nim --to 1e9 -o").arg(&fifo).stderr(Stdio::null()).spawn().unwrap();
    let _unread = File::open(&fifo).unwrap();
    assert_eq!(interrupt(writer), Some(130));
}

/// Its first rows are quick, and its later ones out of reach.
const ENDLESS: &str = "table cram {n}x{n} --for n=1..11";

#[test]
fn slow_rows_are_passed_on_as_they_come() {
    let mut child = grundy(ENDLESS).stdout(Stdio::piped()).spawn().unwrap();
    let third = BufReader::new(child.stdout.as_mut().unwrap()).lines().nth(3);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(third.unwrap().unwrap(), "3x3,0,P,3");
}

#[test]
fn a_table_that_a_limit_cuts_short_is_kept_beside_the_target() {
    let folder = tempfile::tempdir().unwrap();
    let positions = folder.path().join("positions.txt");
    fs::write(&positions, "2x3\n3x3\n20x20\n").unwrap();
    let [csv, rows] = ["t.csv", "t.json"].map(|name| folder.path().join(name));
    fs::write(&csv, "old").unwrap();
    let cut_short = |target: &Path| {
        remarks(&format!("value cram --input {} -o {}", positions.display(), target.display()))
    };
    assert!(cut_short(&csv).contains("kept 2 finished rows in"));
    assert!(
        cut_short(&csv).contains("t.partial-2.csv") && cut_short(&rows).contains("t.partial.json")
    );

    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("t.csv"), "old");
    assert_eq!(read("t.partial.csv"), "position,value,outcome\n2x3,1,N\n3x3,0,P\n");
    let kept: serde_json::Value = serde_json::from_str(&read("t.partial.json")).unwrap();
    assert_eq!(kept[1], json("table cram 3x3")[0]);

    let limited = remarks(&format!(
        "table chomp {{n}}x{{n}} --for n=1..20 --memory-limit 30M -o {}",
        folder.path().join("m.txt").display()
    ));
    assert!(
        limited.contains("--memory-limit") && read("m.partial.txt").contains("4x4"),
        "{limited}"
    );
    assert!(!names_in(folder.path()).iter().any(|name| name.starts_with('.')));
}

#[test]
fn a_name_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| {
        let output =
            grundy(arguments[0]).args(&arguments[1..]).current_dir(folder.path()).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let name = "\x1b[2J\x01<b>.rhai";
    for script in ["=x.rhai", name] {
        fs::write(folder.path().join(script), "fn options(n) { if n > 0 { [n - 1] } else { [] } }")
            .unwrap();
    }
    assert!(run(&["period --format csv", "=x.rhai"]).contains("\n'=x.rhai,"));

    let mut texts =
        vec![run(&["value", name, "3", "+", "nim", "2", "--explain"]), run(&["value", name, "x"])];
    texts.extend(
        [
            "table --format text --to 3",
            "stats --format text --to 3",
            "period",
            "games",
            "play --first computer",
        ]
        .map(|verb| run(&[verb, name])),
    );
    texts.push(run(&["census --limit 9 --format text", name]));
    run(&["plot values --to 9 -o plot.svg", name]);
    texts.push(fs::read_to_string(folder.path().join("plot.svg")).unwrap());
    for text in texts {
        assert!(text.contains("\\u{1b}") && !text.contains(['\x1b', '\x01']), "{text}");
    }
}
