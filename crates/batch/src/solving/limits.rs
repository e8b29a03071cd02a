//! What keeps a solver in another process from doing harm.

/// The limits on programs, piped solvers and plug-ins.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OutsideLimits {
    /// The bytes of memory that its processes may hold together. Only Linux enforces it.
    pub max_memory: Option<u64>,
    /// Whether a program runs in a fresh folder for each puzzle. Where Linux has Landlock, it can then
    /// write only there, and cannot use TCP.
    pub sandbox: bool,
}

impl Default for OutsideLimits {
    fn default() -> Self {
        Self { max_memory: Some(2_000_000_000), sandbox: true }
    }
}
