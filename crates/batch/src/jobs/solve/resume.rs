//! Finds where an earlier run stopped, and whether this one may go on from there.

use std::path::Path;

use super::Format;
use crate::{
    Error,
    manifest::Manifest,
    rows::WholeRows,
    text::{counted, printable, shown},
};

/// An earlier run of the same job.
pub(super) struct Earlier {
    manifest: Manifest,
    pub(super) rows: WholeRows,
}

impl Earlier {
    /// `None` if there is nothing to keep.
    pub(super) fn find(
        output: Option<(&Path, &Manifest)>,
        format: Format,
        header: &[u8],
    ) -> Result<Option<Self>, Error> {
        let Some(((path, now), syntax)) = output.zip(format.syntax()) else {
            return Err(Error::Refused("--resume needs --output with a CSV or JSONL file".into()));
        };
        let refuse = |cause: String| {
            Error::Refused(format!("cannot resume {}: {}", shown(path), printable(&cause)))
        };
        if let Some(pipe) = now.inputs.iter().find(|input| input.hash.is_none()) {
            let name = &pipe.dataset;
            return Err(refuse(format!(
                "{name} is a stream, so a change in it would go unseen; name the file instead"
            )));
        }
        if !path.metadata().is_ok_and(|metadata| metadata.len() > 0) {
            return Ok(None);
        }
        let start_again = |cause| refuse(format!("{cause}; leave out --resume to start again"));
        let manifest = Manifest::read_beside(path)?;
        let manifest = manifest.ok_or_else(|| start_again("it has no manifest".into()))?;
        if let Some(difference) = manifest.obstacle_to_resuming(now) {
            return Err(start_again(difference));
        }
        let rows = WholeRows::of(path, syntax, header);
        let rows = rows.map_err(|cause| start_again(cause.to_string()))?;
        let found = rows.counts.total();
        if let Some(written) = manifest.rows.filter(|&written| manifest.finished && written < found)
        {
            return Err(start_again(format!("its run wrote only {}", counted(written, "row"))));
        }
        Ok((found > 0).then_some(Self { manifest, rows }))
    }

    pub(super) fn is_finished(&self) -> bool {
        self.manifest.is_finished_with(self.rows.counts.total())
    }

    /// The earlier manifest, unfinished and with this run's machine added.
    pub(super) fn continue_as(self, now: &Manifest) -> Manifest {
        let mut manifest =
            Manifest { finished: false, rows: None, elapsed_ns: None, ..self.manifest };
        manifest.resumed_on.push(now.machine.clone());
        manifest
    }
}
