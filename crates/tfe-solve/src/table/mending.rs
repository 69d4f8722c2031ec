//! Exact values for older tables of whole boards, which count a game as lost once its tiles add up
//! to about 100 more than the target.
//!
//! That error reaches back through half of the layers, and a file does not say which values have
//! it. So none of them is used.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::SolveError;
use crate::file::Store;
use crate::passes::{self, Movers, Passes, WorkFolder, Workers};
use crate::problem::Problem;
use crate::slots::Slots;

/// Each with the process that solved it, as a fork shares the place in a file with its parent.
/// Programs open one table again and again, for each hint or shard.
static MENDED: Mutex<Vec<(u32, Arc<Store>)>> = Mutex::new(Vec::new());

/// The values of `stored` played out, in a temporary file, unless the table at `path` has them.
pub(super) fn if_cut_short(
    stored: &Problem,
    path: &Path,
) -> Result<Option<Arc<Store>>, SolveError> {
    let problem = stored.clone().played_out();
    if problem == *stored {
        return Ok(None);
    }
    let mut mended = MENDED.lock().unwrap_or_else(PoisonError::into_inner);
    mended.retain(|&(process, _)| process == std::process::id());
    if let Some((_, store)) = mended.iter().find(|(_, store)| store.slots.problem == problem) {
        return Ok(Some(Arc::clone(store)));
    }
    let solved = solve(problem, path).map_err(|error| match error {
        SolveError::File { path, cause } => {
            let task = "it has a cut-off, and cannot be solved anew in the temporary folder";
            let cause = std::io::Error::new(cause.kind(), format!("{task}: {cause}"));
            SolveError::File { path, cause }
        }
        other => other,
    });
    let store = Arc::new(solved?);
    mended.push((std::process::id(), Arc::clone(&store)));
    Ok(Some(store))
}

fn solve(problem: Problem, path: &Path) -> Result<Store, SolveError> {
    let at_path = SolveError::at(path);
    let scratch = tempfile::tempdir().map_err(&at_path)?;
    let draft = tempfile::tempfile().map_err(&at_path)?;
    let folder = WorkFolder::beside(&scratch.path().join("table"));
    folder.begin(&problem).map_err(&at_path)?;
    let (slots, all_cores) = (Slots::new(problem)?, passes::pool(0)?);
    Passes {
        slots: &slots,
        movers: Movers::fastest(&slots),
        workers: Workers { pool: &all_cores, cancelled: &AtomicBool::new(false) },
        folder: &folder,
        path,
        draft: &draft,
        report: &mut |_progress| {},
    }
    .run()?;
    Store::new(draft, path)
}
