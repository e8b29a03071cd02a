//! Runs a job while Python goes on, and words its errors for Python.

use std::{
    panic::resume_unwind,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use ninefold_batch::{Error, Remedy, Runner};
use pyo3::{exceptions::PyValueError, prelude::*};

use crate::options::{Threads, count_of};

/// How long Ctrl-C may go unseen.
const PATIENCE: Duration = Duration::from_millis(50);

/// Does `job` while this thread looks out for Python's signals.
///
/// Every call starts threads of its own: those of a pool would be missing in a forked worker.
pub(crate) fn on_threads<T: Send>(
    py: Python<'_>,
    threads: Threads,
    job: impl FnOnce(&Runner) -> Result<T, Error> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let runner = &Runner::new(count_of(threads)?).map_err(invalid)?;
        thread::scope(|scope| {
            let (is_running, has_ended) = mpsc::channel::<()>();
            let worker = scope.spawn(move || {
                let _is_running = is_running;
                job(runner)
            });
            while has_ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals())
                    .inspect_err(|_| runner.canceller().cancel())?;
            }
            worker.join().unwrap_or_else(|panic| resume_unwind(panic)).map_err(refusal)
        })
    })
}

pub(crate) fn invalid(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// With the remedies in terms of arguments.
pub(crate) fn refusal(Error { kind, remedies, .. }: Error) -> PyErr {
    let advice = |remedy: &Remedy| match remedy {
        Remedy::Column => "; choose one with column=".into(),
        Remedy::ReadAsTable => "; give input_format=\"csv\"".into(),
        Remedy::ReadAsText => "; input_format=\"text\" reads every whole grid in it".into(),
        Remedy::Notation => "; give the digits with symbols=, or the blank with blanks=".into(),
        Remedy::Size => "; give the side with size=".into(),
        Remedy::Jigsaw => "; if regions follow the cells, give rules=\"jigsaw\"".into(),
        Remedy::Boxes(rows, columns) => format!("; give rules=\"{rows}x{columns}\""),
        _ => String::new(),
    };
    invalid(kind.to_string() + &remedies.iter().map(advice).collect::<String>())
}
