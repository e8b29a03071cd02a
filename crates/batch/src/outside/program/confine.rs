//! Keeps this process, and all that it starts, from writing outside one folder and from using TCP.

use std::path::Path;

const UNCONFINED: &str =
    "but could write anywhere and use the network, since this system has no Landlock";

/// Returns the protection that is in force, as the end of the sentence "it ran in a fresh folder, …".
#[cfg(target_os = "linux")]
pub(super) fn confine_to(folder: &Path) -> &'static str {
    use landlock::{
        ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError,
        RulesetStatus, path_beneath_rules,
    };

    // The first version with TCP. An older kernel enforces what it knows.
    const VERSION: ABI = ABI::V4;
    // Python's `multiprocessing` keeps its locks in shared memory.
    let writable =
        ["/dev/null", "/dev/zero", "/dev/shm"].map(Path::new).into_iter().chain([folder]);
    let restrict = || -> Result<_, RulesetError> {
        Ruleset::default()
            .handle_access(AccessFs::from_write(VERSION))?
            .handle_access(AccessNet::from_all(VERSION))?
            .create()?
            .add_rules(path_beneath_rules(writable, AccessFs::from_write(VERSION)))?
            .restrict_self()
    };
    match restrict().map(|status| status.ruleset) {
        Ok(RulesetStatus::FullyEnforced) => {
            "could write only there, and could not use TCP (Landlock)"
        }
        Ok(RulesetStatus::PartiallyEnforced) => {
            "could write only there (Landlock), but could use the network, since Linux is older than 6.7"
        }
        _ => UNCONFINED,
    }
}

#[cfg(not(target_os = "linux"))]
pub(super) fn confine_to(_: &Path) -> &'static str {
    UNCONFINED
}
