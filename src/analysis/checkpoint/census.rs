//! A census that saves its finished rows, and the joining of the shards that were saved so.

use std::{
    collections::BTreeMap,
    ops::RangeInclusive,
    path::Path,
    time::{Duration, Instant},
};

use super::{
    Checkpoint,
    census_format::{self, Header},
    file::damaged,
    keeper::{Keeper, Saved, WORK_PER_SAVE},
};
use crate::{
    analysis::{CensusRow, GameFamily, Shard, census::hunt_after},
    support::{
        AtomicFile, Error, Limits, Result,
        text::{abridged, counted, listed},
    },
};

const SHORTEST_INTERVAL: Duration = Duration::from_secs(1);

/// An error names at most this many missing shards.
const MOST_NAMED: usize = 10;

struct Census {
    header: Header,
    /// The first games of the shard.
    rows: Vec<CensusRow>,
    /// How many variables each has.
    variables: usize,
}

impl Checkpoint {
    /// As [`hunt`](crate::analysis::hunt) does. `visit` sees the saved rows too.
    ///
    /// # Errors
    ///
    /// As for `hunt`; or if the file is no checkpoint of the same request, or cannot be written.
    pub fn census(
        &self,
        family: &GameFamily,
        heaps: RangeInclusive<u64>,
        shard: Shard,
        limits: &Limits,
        mut visit: impl FnMut(CensusRow) -> Result<()>,
    ) -> Result<()> {
        let keeper = Keeper { path: &self.path, limits };
        let header = Header {
            request: request(family, &heaps),
            job: shard.job,
            jobs: shard.jobs,
            is_finished: false,
        };
        let mut census = Census { header, rows: Vec::new(), variables: family.variables().len() };
        keeper.load(&mut census)?;
        census.rows.iter().cloned().try_for_each(&mut visit)?;

        let mut next_save = Instant::now();
        let outcome = hunt_after(census.rows.len() as u64, family, heaps, shard, limits, |row| {
            census.rows.push(row.clone());
            let start = Instant::now();
            if start >= next_save {
                keeper.save(&mut census)?;
                next_save = start + SHORTEST_INTERVAL.max(start.elapsed() * WORK_PER_SAVE);
            }
            visit(row)
        });
        census.header.is_finished |= outcome.is_ok();
        keeper.save(&mut census)?;
        outcome.inspect_err(|_| keeper.note_stop(&census))
    }
}

/// Shows `visit` the rows of a whole census in order, from the [checkpoints](Checkpoint::census) of its
/// shards. It computes nothing.
///
/// # Errors
///
/// Before any row, if a shard is missing, repeated, unfinished or damaged, or is from another request.
pub fn join_shards(
    family: &GameFamily,
    heaps: RangeInclusive<u64>,
    files: &[impl AsRef<Path>],
    limits: &Limits,
    visit: impl FnMut(CensusRow) -> Result<()>,
) -> Result<()> {
    let request = request(family, &heaps);
    let mut shards = BTreeMap::new();
    let mut count = None;
    for path in files.iter().map(AsRef::as_ref) {
        let refuse =
            |cause: String| Error::invalid(format!("cannot join {}: {cause}", path.display()));
        let (header, rows) = read(path, &request, family.variables().len(), limits).map_err(
            |error| match error {
                Error::Invalid(cause) => refuse(cause),
                other => other,
            },
        )?;
        let Header { job, jobs, is_finished, .. } = header;
        let expected = *count.get_or_insert(jobs);
        if jobs != expected {
            return Err(refuse(format!(
                "it is one of {jobs} shards, and those before it are of {expected}"
            )));
        } else if !is_finished {
            return Err(refuse(format!(
                "shard {job}/{jobs} is not finished; its command resumes it"
            )));
        } else if let Some((other, _)) = shards.insert(job, (path, rows.into_iter())) {
            return Err(refuse(format!(
                "it repeats shard {job}/{jobs}, which {} has",
                other.display()
            )));
        }
    }
    let jobs = count.unwrap_or(1);
    let missing = jobs - shards.len() as u64;
    if missing > 0 {
        let first = (1..=jobs).filter(|job| !shards.contains_key(job)).take(MOST_NAMED);
        let more = if missing > MOST_NAMED as u64 { ", among others" } else { "" };
        return Err(Error::invalid(format!(
            "{} of {jobs} missing: {}{more}",
            counted(missing, "shard"),
            listed(first, "and")
        )));
    }
    // The games were dealt out in turn.
    let mut hands: Vec<_> = shards.into_values().map(|(_, rows)| rows).collect();
    (0..hands.len()).cycle().map_while(|hand| hands[hand].next()).try_for_each(visit)
}

/// All that the rows depend on.
fn request(family: &GameFamily, heaps: &RangeInclusive<u64>) -> String {
    let hunt = match heaps.end() > heaps.start() {
        true => format!(", hunting to {}", heaps.end()),
        false => String::new(),
    };
    format!("{} to heap {}{hunt}", family.description(), heaps.start())
}

fn read(
    path: &Path,
    request: &str,
    variables: usize,
    limits: &Limits,
) -> Result<(Header, Vec<CensusRow>)> {
    let (header, rows) = census_format::read(path, limits)?;
    if header.request != request {
        let [saved, wanted] = [&header.request, request].map(|text| abridged(text, 200));
        return Err(Error::invalid(format!("it is for {saved}, not {wanted}")));
    }
    let is_sound = (1..=header.jobs).contains(&header.job)
        && rows.iter().all(|row| row.coordinates.len() == variables);
    if is_sound { Ok((header, rows)) } else { Err(damaged()) }
}

impl Saved for Census {
    fn read(&mut self, path: &Path, limits: &Limits) -> Result<()> {
        let (saved, rows) = read(path, &self.header.request, self.variables, limits)?;
        let Header { job, jobs, .. } = self.header;
        if (saved.job, saved.jobs) != (job, jobs) {
            let cause = format!("it is for shard {}/{}, not {job}/{jobs}", saved.job, saved.jobs);
            return Err(Error::invalid(cause));
        }
        (self.header, self.rows) = (saved, rows);
        Ok(())
    }

    fn write(&mut self, file: &mut AtomicFile) -> Result<bool> {
        let written = census_format::write(file, &self.header, &self.rows);
        written.map(|()| true).map_err(|error| Error::io("write the checkpoint", error))
    }

    fn amount(&self) -> String {
        counted(self.rows.len() as u64, "game")
    }
}
