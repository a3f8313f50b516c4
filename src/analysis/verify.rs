//! The verb `verify`.

use super::Shard;
use crate::{
    certificate::{self, Certificate, Verification},
    support::{Limits, Result},
};

/// Checks a certificate, with code that shares nothing with what made it. The claim is proved once every
/// shard has been checked and none has a fault.
///
/// # Errors
///
/// If the certificate names no game that can have one, or a limit is reached. A false claim is no
/// error, but a [`fault`](Verification::fault).
pub fn verify(certificate: &Certificate, shard: Shard, limits: &Limits) -> Result<Verification> {
    certificate::verify(&certificate.0, shard.job - 1, shard.jobs, limits)
}
