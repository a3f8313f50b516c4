use std::{fs, path::Path};

use serde_json::Value;

use crate::{assert_fails, json, remarks, stdout};

fn rows(arguments: &str) -> Vec<Value> {
    json(&format!("census {arguments}")).as_array().unwrap().clone()
}

#[test]
fn a_row_says_where_the_rare_heaps_and_the_largest_value_are() {
    let row = &rows("0.454 --limit 5e6")[0];
    let stats = stdout("stats 0.454 --to 5e6 --format text");
    assert_eq!(row["last_rare"], 124);
    assert!(stats.contains(&format!("{:#X}", row["mask"].as_u64().unwrap())), "{stats}");
    let counts = json("stats 0.454 --to 5e6");
    let largest = counts.as_array().unwrap().last().unwrap();
    assert_eq!([&row["max_value"], &row["max_value_heap"]], [&largest["value"], &largest["first"]]);
    assert!(rows("0.33")[0]["mask"].is_null());
}

#[test]
fn cousins_are_listed_once() {
    let classes = rows("0.xxxx --distinct --limit 10");
    let cousins = |row: &Value| row["cousins"].as_str().unwrap().split_whitespace().count();
    assert_eq!(classes.iter().map(|row| 1 + cousins(row)).sum::<usize>(), 4096);
    let has =
        |row: &&Value| row["cousins"].as_str().unwrap().split(' ').any(|name| name == "0.454");
    let class = classes.iter().find(has).unwrap();
    assert!(class["game"] == "0.1776" && class["cousins"].as_str().unwrap().contains("0.4541"));
    // The example in Winning Ways.
    assert_eq!(rows("0.04 --distinct --limit 10")[0]["standard_form"], "0.11337");
    assert_fails("census 0.Fx --distinct", 2, "0.F is not one");
    assert_fails("census 0.x --distinct --misere", 2, "normal play");
}

#[test]
#[ignore = "slow"]
fn a_hunt_goes_furthest_where_the_rare_heaps_are_fewest() {
    let reached = |game: &str| rows(&format!("{game} --limit 1e4 --hunt 3e6"))[0].clone();
    assert_eq!(reached("0.007")["heaps_computed"], 10_001);
    assert_eq!(reached("0.454")["heaps_computed"], 3_000_001);
    assert!((10_002..1_000_000).contains(&reached("0.166")["heaps_computed"].as_u64().unwrap()));
    assert_eq!(reached("0.56")["period"], 144);
    let long = &rows("0.354 --limit 3e7")[0];
    assert_eq!([&long["period"], &long["heaps_computed"]], [1180, 11_111_675]);
    assert_fails("census 0.x --hunt 10", 2, "at least --limit");
}

#[test]
#[ignore = "slow"]
fn a_scout_proves_what_a_hunt_does_and_reports_only_verified_heaps() {
    let solved = "census 0.3546 --limit 1e4";
    assert_eq!(stdout(&format!("{solved} --scout 3e7")), stdout(&format!("{solved} --hunt 3e7")));
    assert_eq!(rows("0.3546 --limit 1e4 --scout 3e7")[0]["period"], 6_792_014);
    // The first window opens at the look after heap 2^21.
    assert_eq!(rows("0.1712 --limit 1e4 --scout 3e7"), rows("0.1712 --limit 2560000"));
    assert_eq!(rows("0.1712 --hunt 5e6 --scout 3e7")[0]["heaps_computed"], 5_000_001);
    assert_fails("census 0.x --scout 10", 2, "--scout must be at least --limit");
    assert_fails("census 0.x --scout 1e5 --misere", 2, "--scout");
}

#[test]
fn a_census_resumes_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("c.ckpt").display().to_string();
    let census = "census 0.1xx --limit 2e4 --shard 2/3";
    remarks(&format!("{census} --checkpoint {file} --time-limit 0.05"));
    for _ in 0..2 {
        assert_eq!(stdout(&format!("{census} --checkpoint {file}")), stdout(census));
    }
    assert_fails(&format!("census 0.1xx --limit 2e4 --checkpoint {file}"), 2, "shard 2/3, not 1/1");
    assert_fails(&format!("census 0.1xx --shard 2/3 --checkpoint {file}"), 2, "to heap 20000");
    assert_fails(&format!("stats 0.1 --to 9 --checkpoint {file}"), 2, "holds a census");
}

#[test]
fn the_first_format_of_a_census_still_loads() {
    let census = "census 0.xx --distinct --limit 100 --hunt 200";
    assert_eq!(
        stdout(&format!("{census} --join tests/formats/checkpoint-v3-census.ckpt")),
        stdout(census)
    );
}

#[test]
fn the_second_format_of_a_census_still_loads() {
    for (census, sample) in [
        ("census tests/formats/take.rhai:k={k} --for k=1..3 --limit 99", "census"),
        ("census 0.7x --misere --limit 20 --steps 1e5", "misere-census"),
    ] {
        let join = format!("{census} --join tests/formats/checkpoint-v4-{sample}.ckpt");
        assert_eq!(stdout(&join), stdout(census));
    }
}

#[test]
fn the_first_format_of_a_census_of_a_script_still_loads() {
    let census = "census tests/formats/take.rhai:k={k} --for k=1..3 --limit 99";
    let join = format!("{census} --join tests/formats/checkpoint-v3-script.ckpt");
    assert_eq!(stdout(&join), stdout(census));
    assert!(remarks(&join).contains("does not record the rules"));
}

fn script_taking(amount: &str) -> String {
    format!("const k = 1; fn options(n) {{ if n >= {amount} {{ [n - {amount}] }} else {{ [] }} }}")
}

#[test]
fn a_census_rests_on_one_version_of_a_script() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let [script, first, second] = ["c.rhai", "1.ckpt", "2.ckpt"].map(path);
    for convention in ["--normal", "--misere"] {
        let census = format!("census {script}:k={{k}} --for k=1..4 --limit 99 {convention}");
        let resume = format!("{census} --shard 1/2 --checkpoint {first}");
        let join = format!("{census} --join {first} {second}");
        fs::write(&script, script_taking("k")).unwrap();
        let rows = stdout(&resume);
        let saved = fs::read(&first).unwrap();

        fs::write(&script, script_taking("2 * k")).unwrap();
        assert_fails(&resume, 2, "the rules have changed");
        assert_eq!(fs::read(&first).unwrap(), saved);
        stdout(&format!("{census} --shard 2/2 --checkpoint {second}"));
        assert_fails(&join, 2, "another version of");
        fs::remove_file(&script).unwrap();
        assert_fails(&join, 2, "another version of");

        fs::write(&script, script_taking("k")).unwrap();
        assert_eq!(stdout(&resume), rows);
        fs::remove_file(&second).unwrap();
        stdout(&format!("{census} --shard 2/2 --checkpoint {second}"));
        let whole = stdout(&census);
        fs::remove_file(&script).unwrap();
        assert_eq!(stdout(&join), whole);
        for file in [&first, &second] {
            fs::remove_file(file).unwrap();
        }
    }
}

#[test]
fn a_census_stops_if_its_script_is_edited_meanwhile() {
    use std::{io::Read, process::Stdio};

    let folder = tempfile::tempdir().unwrap();
    let [script, edited] = ["c.rhai", "edited"].map(|name| folder.path().join(name));
    fs::write(&script, script_taking("k")).unwrap();
    fs::write(&edited, script_taking("2 * k")).unwrap();
    let mut census = crate::grundy(&format!("census {}:k=1..1e9 --limit 9", script.display()));
    let mut child = census.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    fs::rename(edited, script).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("the rules have changed"));
}

#[test]
fn a_script_that_has_no_row_yet_may_be_mended() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let census = format!("census {} --for i=1..2 --limit 99", path("c{i}.rhai"));
    let resume = format!("{census} --checkpoint {}", path("c.ckpt"));
    fs::write(path("c1.rhai"), script_taking("1")).unwrap();
    fs::write(path("c2.rhai"), "fn options(").unwrap();
    assert_fails(&resume, 2, "c2.rhai");
    fs::write(path("c2.rhai"), script_taking("2")).unwrap();
    assert_eq!(stdout(&resume), stdout(&census));
    fs::write(path("c2.rhai"), script_taking("3")).unwrap();
    assert_fails(&resume, 2, "the rules have changed");
}

#[cfg(unix)]
#[test]
fn the_slurm_script_runs_in_misere_play_within_the_memory_of_its_job() {
    let folder = tempfile::tempdir().unwrap();
    let census = "0.7x --misere --limit 20 --steps 1e5";
    let job = |shard: &str, memory: (&str, &str), more: &str| {
        let mut script = std::process::Command::new("sh");
        script.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/census.sbatch"));
        script.args(format!("2 {census} {more}").split_whitespace()).current_dir(folder.path());
        let program = ("GRUNDY", env!("CARGO_BIN_EXE_grundy"));
        let slurm = [("SLURM_ARRAY_TASK_ID", shard), ("SLURM_CPUS_PER_TASK", "2"), memory];
        let output = script.env_clear().envs(slurm).envs([program]).output().unwrap();
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    for memory in [("SLURM_MEM_PER_NODE", "4"), ("SLURM_MEM_PER_CPU", "2")] {
        let (status, message) = job("1", memory, "");
        assert!(status == Some(3) && message.contains("memory limit of 3 MB"), "{message}");
    }
    assert_eq!(job("1", ("SLURM_MEM_PER_NODE", "4"), "--memory-limit 1G --threads 1").0, Some(0));
    assert_eq!(job("2", ("SLURM_MEM_PER_NODE", "1000"), "").0, Some(0));

    let shards =
        [1, 2].map(|job| format!("{}/shard-{job}.ckpt", folder.path().display())).join(" ");
    let whole = stdout(&format!("census {census}"));
    assert_eq!(stdout(&format!("census {census} --join {shards}")), whole);
    assert_fails(&format!("census 0.7x --limit 20 --join {shards}"), 2, "in misère play");
    assert_fails(&format!("census 0.7x --misere --limit 20 --join {shards}"), 2, "100000 steps");
}

#[test]
fn joining_notices_every_wrong_set_of_shards() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let census = "census subtraction:1,{b} --for b=2..12";
    for (name, flags) in
        [("1", "1/3"), ("2", "2/3"), ("3", "3/3"), ("half", "1/2"), ("far", "3/3 --limit 99")]
    {
        stdout(&format!("{census} --checkpoint {} --shard {flags}", path(name)));
    }
    fs::write(path("cut"), &fs::read(path("3")).unwrap()[..40]).unwrap();
    let join = |names: &str| {
        format!("{census} --join {}", names.split(' ').map(path).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(stdout(&join("3 1 2")), stdout(census));
    for (names, cause) in [
        ("1", "2 shards of 3 missing: 2 and 3"),
        ("1 2 3 2", "repeats shard 2/3"),
        ("1 2 half", "one of 2 shards"),
        ("1 2 far", "to heap 99"),
        ("1 2 cut", "damaged"),
    ] {
        assert_fails(&join(names), 2, cause);
    }
    assert_fails(&format!("{} -o {}", join("1 2 3"), path("2")), 2, "overwrite");
    let endless = "census 0.007 --limit 1e7";
    assert_fails(
        &format!("{endless} --checkpoint {} --time-limit 0.1", path("slow")),
        3,
        "resumes",
    );
    assert_fails(&format!("{endless} --join {}", path("slow")), 2, "not finished");
    assert!(Path::new(&path("slow")).exists());
}

#[test]
#[ignore = "slow"]
fn a_seeded_sample_of_the_atlas_is_computed_again() {
    use rand::{RngExt, SeedableRng};
    let atlas = include_str!("../../data/atlas.csv");
    let mut reader = csv::Reader::from_reader(atlas.as_bytes());
    let all: Vec<_> = reader.records().map(Result::unwrap).collect();
    let names =
        |row: &csv::StringRecord| [&row[0], &row[12], &row[13], &row[14]].map(str::to_owned);
    // The atlas has no apostrophe before a code such as 4.0.
    let census = |arguments: &str| stdout(&format!("census {arguments}")).replace('\'', "");
    let classes = census("x.xxxx --distinct --limit 0");
    let classes = csv::Reader::from_reader(classes.as_bytes()).into_records();
    assert!(classes.map(|row| names(&row.unwrap())).eq(all.iter().map(names)));

    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(18);
    for (heaps, size) in [(0..10_000, 40), (10_000..200_000, 8), (200_000..30_000_000, 4)] {
        let alike: Vec<_> =
            all.iter().filter(|row| heaps.contains(&row[6].parse::<u64>().unwrap())).collect();
        for row in (0..size).map(|_| &alike[rng.random_range(0..alike.len())]) {
            let again = census(&format!("{} --limit 1e5 --hunt 2e9", &row[0]));
            assert_eq!(again.lines().nth(1).unwrap(), Vec::from_iter(*row)[..12].join(","));
        }
    }
}
