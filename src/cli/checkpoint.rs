//! `--checkpoint FILE`

use std::path::{Path, PathBuf};

use super::session::Session;
use crate::{
    analysis::Checkpoint,
    support::{Error, Result, is_same_file},
};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct CheckpointArgs {
    /// Save the progress in this file, at intervals and when stopped, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
}

impl CheckpointArgs {
    pub fn is_given(&self) -> bool {
        self.checkpoint.is_some()
    }

    pub fn path(&self) -> Option<&Path> {
        self.checkpoint.as_deref()
    }

    pub fn open(&self, session: &Session) -> Result<Option<Checkpoint>> {
        let Some(path) = &self.checkpoint else { return Ok(None) };
        session.refuse_misere("a checkpoint")?;
        if session.path().is_some_and(|output| is_same_file(output, path)) {
            return Err(Error::invalid(
                "the result would overwrite the checkpoint: give -o another file",
            ));
        }
        session.stop_cleanly_on_signals();
        Ok(Some(Checkpoint::new(path)))
    }
}
