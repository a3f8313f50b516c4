//! `--checkpoint FILE`

use std::path::PathBuf;

use super::session::Session;
use crate::{
    analysis::Checkpoint,
    support::{Error, Result, follow_links},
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

    pub fn open(&self, session: &Session) -> Result<Option<Checkpoint>> {
        let Some(path) = &self.checkpoint else { return Ok(None) };
        session.refuse_misere("a checkpoint")?;
        let output = session.path().and_then(|output| follow_links(output).ok());
        if output.is_some() && output == follow_links(path).ok() {
            return Err(Error::invalid(
                "the result would overwrite the checkpoint: give -o another file",
            ));
        }
        session.stop_cleanly_on_signals();
        Ok(Some(Checkpoint::new(path)))
    }
}
