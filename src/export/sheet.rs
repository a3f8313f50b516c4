//! A table whose rows are yet to be computed.

use super::Cell;
use crate::support::Result;

/// Takes the rows of a table, one call each.
pub type Emit<'a> = &'a mut dyn FnMut(&[Cell<'_>]) -> Result<()>;

type Fill<'a> = Box<dyn FnOnce(Emit<'_>) -> Result<()> + 'a>;

/// The columns of a table, and the work that fills them.
pub struct Sheet<'a> {
    pub columns: Vec<String>,
    pub fill: Fill<'a>,
}

impl<'a> Sheet<'a> {
    pub(crate) fn new(
        columns: &[impl AsRef<str>],
        fill: impl FnOnce(Emit<'_>) -> Result<()> + 'a,
    ) -> Self {
        let columns = columns.iter().map(|name| name.as_ref().to_owned()).collect();
        Self { columns, fill: Box::new(fill) }
    }
}
