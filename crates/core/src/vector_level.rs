use std::fmt;

use fearless_simd::Level;

/// A set of vector instructions that this processor has. Answers are the same at every level.
#[derive(Clone, Copy, Debug)]
pub struct VectorLevel {
    name: &'static str,
    pub(crate) level: Level,
}

impl VectorLevel {
    /// The widest level, which solvers use unless their name asks for another.
    pub fn best() -> Self {
        Self::available()[0]
    }

    /// Every level that this processor can run, widest first. The last is `portable`.
    pub fn available() -> Vec<Self> {
        #[allow(unused_variables, reason = "other processors have the portable level only")]
        let detected = Level::new();
        let levels = [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx512", detected.as_avx512().map(Level::Avx512)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx2", detected.as_avx2().map(Level::Avx2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse4.2", detected.as_sse4_2().map(Level::Sse4_2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse2", detected.as_sse2().map(Level::Sse2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", detected.as_neon().map(Level::Neon)),
            ("portable", Some(Level::fallback())),
        ];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// The level in a solver name such as `lanes:sse2`, or the best if none is given.
    pub(crate) fn named(name: Option<&str>) -> Result<Self, String> {
        let levels = Self::available();
        levels.iter().find(|level| name.is_none_or(|name| name == level.name)).copied().ok_or_else(
            || {
                let names: Vec<_> = levels.iter().map(|level| level.name).collect();
                format!("this processor's vector levels are {}", names.join(", "))
            },
        )
    }
}

impl fmt::Display for VectorLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
