//! The hash that tells one build of an outside solver from another.

use std::{ffi::OsString, fs::File, path::Path};

use ninefold_formats::hash_of;

use super::spec::{Launch, OutsideSolver};

pub(super) fn fingerprint(solver: &OutsideSolver) -> String {
    match solver {
        OutsideSolver::External(command) => hash_words(split(command)),
        OutsideSolver::Plugin { library, symbol, .. } => {
            hash_words(vec![library.into(), symbol.into()])
        }
        OutsideSolver::Program { launch, layout, .. } => {
            let mut words = match launch {
                Launch::Command(command) => split(command),
                Launch::File(path) => vec![path.clone()],
            };
            words.extend(layout.map(|it| it.name().into()));
            hash_words(words)
        }
    }
}

/// A word that names a file is replaced by the file's contents, so moving a solver keeps its hash.
fn hash_words(words: Vec<OsString>) -> String {
    let (mut all, mut is_redirection) = (Vec::new(), false);
    for word in words {
        let (path, bytes) = (Path::new(&word), word.as_encoded_bytes());
        // A file that the command writes is not part of the solver.
        let file = Some(path).filter(|path| path.is_file() && !is_redirection);
        let contents = file.and_then(|path| File::open(path).and_then(hash_of).ok());
        all.extend(contents.as_ref().map_or(bytes, String::as_bytes));
        all.push(0);
        is_redirection = bytes.ends_with(b">");
    }
    hash_of(&all[..]).unwrap_or_default()
}

fn split(command: &str) -> Vec<OsString> {
    let at_spaces = || command.split_whitespace().map(String::from).collect();
    shlex::split(command).unwrap_or_else(at_spaces).into_iter().map(Into::into).collect()
}
