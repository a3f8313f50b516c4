use std::{fs, path::Path};

use serde_json::Value;

use crate::{assert_fails, json, stdout};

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
fn a_census_resumes_from_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("c.ckpt").display().to_string();
    let census = "census 0.1xx --limit 2e4 --shard 2/3";
    crate::remarks(&format!("{census} --checkpoint {file} --time-limit 0.05"));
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
fn a_seeded_sample_of_the_atlas_is_computed_again() {
    use rand::{RngExt, SeedableRng};
    let atlas = include_str!("../../data/atlas.csv");
    let mut reader = csv::Reader::from_reader(atlas.as_bytes());
    let all: Vec<_> = reader.records().map(Result::unwrap).collect();
    let names =
        |row: &csv::StringRecord| [&row[0], &row[12], &row[13], &row[14]].map(str::to_owned);
    let classes = stdout("census x.xxxx --distinct --limit 0");
    let classes = csv::Reader::from_reader(classes.as_bytes()).into_records();
    assert!(classes.map(|row| names(&row.unwrap())).eq(all.iter().map(names)));

    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(18);
    for (heaps, size) in [(0..10_000, 40), (10_000..200_000, 8), (200_000..30_000_000, 4)] {
        let alike: Vec<_> =
            all.iter().filter(|row| heaps.contains(&row[6].parse().unwrap())).collect();
        for row in (0..size).map(|_| &alike[rng.random_range(0..alike.len())]) {
            let again = stdout(&format!("census {} --limit 1e5 --hunt 2e9", &row[0]));
            assert_eq!(again.lines().nth(1).unwrap(), Vec::from_iter(*row)[..12].join(","));
        }
    }
}
