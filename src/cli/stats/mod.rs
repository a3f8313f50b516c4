//! `grundy stats`

mod digits;
mod heaps;
mod partizan;
mod positions;

use super::{
    checkpoint::CheckpointArgs,
    family::FamilyArgs,
    output::Output,
    session::{Session, TABLE_FORMATS},
};
use crate::{
    analysis::{Checkpoint, Family, Question},
    engine::Convention,
    export::Format,
    support::{Error, Result},
};

/// How often each value, or each outcome, occurs in a family of positions
#[derive(clap::Args)]
#[command(after_help = "\
Every count is exact. --format text adds a summary.

Examples:
  grundy stats deletions --length 18 --format text
  grundy stats deletions --length 1..100 --outcomes --misere
  grundy stats officers --to 1e5 --format text
  grundy stats wythoff 0..99,0..99
  grundy stats 0.07 --from 1 --to 1e6 --outcomes
  grundy stats 0.106 --to 1e8 --checkpoint 0.106.ckpt")]
pub(super) struct Args {
    #[command(flatten)]
    family: FamilyArgs,
    /// Count the P-positions and N-positions, not the values
    #[arg(long)]
    outcomes: bool,
    #[command(flatten)]
    pub checkpoint: CheckpointArgs,
}

struct Job<'a> {
    family: Family,
    format: Format,
    title: String,
    checkpoint: Option<Checkpoint>,
    session: &'a Session,
}

pub(super) fn run(args: Args, session: &Session) -> Result<()> {
    let family = args.family.family(&session.limits)?;
    let job = Job {
        format: session.format(TABLE_FORMATS)?,
        title: format!("{}, {family}, {}", family.game_name(), session.convention().title()),
        checkpoint: args.checkpoint.open(session)?,
        family,
        session,
    };
    if job.checkpoint.is_some() && (job.family.heaps().is_none() || job.family.is_partizan()) {
        return Err(Error::invalid("only heap games have checkpoints: leave out --checkpoint"));
    }
    if job.family.is_partizan() {
        Question::new().convention(session.convention()).check_suits_partizan()?;
        return session.write(|out| {
            if args.outcomes { job.partizan_outcomes(out) } else { job.partizan_values(out) }
        });
    }
    if session.convention() == Convention::Misere && !args.outcomes {
        session.note("these values are those of normal play. --outcomes counts misère outcomes, and `grundy table --genus` has the column misere_value");
    }
    session.write(|out| {
        match (job.family.finite_heaps(&session.limits)?, job.family.lengths(), args.outcomes) {
            (Some(heaps), _, false) => job.heap_values(heaps, out),
            (Some(heaps), _, true) => job.heap_outcomes(heaps, out),
            (_, Some((_, lengths)), false) => job.digit_values(lengths, out),
            (_, Some(_), true) => job.digit_outcomes(out),
            (None, None, false) => job.position_values(out),
            (None, None, true) => job.position_outcomes(out),
        }
    })
}

fn fact(out: &mut Output, name: &str, fact: impl std::fmt::Display) -> Result<()> {
    out.line(format_args!("{:15}{fact}", format!("{name}:")))
}

fn spread(out: &mut Output, (mean, deviation): (f64, f64)) -> Result<()> {
    fact(out, "Mean value", format!("{mean:.4}"))?;
    fact(out, "Spread", format!("{deviation:.4} (standard deviation)"))
}
