//! Decides how far to believe the `time_ns` that an `--external` solver reports for itself.

/// No solver reads 81 cells in less.
const MIN_PLAUSIBLE_NS: u64 = 10;
/// Pipes seldom take this long, so most of a longer round trip was spent on the puzzle.
const LONG_ROUND_TRIP_NS: u64 = 500_000;

/// Counts of rows.
#[derive(Default)]
pub(super) struct ReportedTimes {
    reported: u64,
    unreported: u64,
    doubtful: u64,
}

impl ReportedTimes {
    /// The time for a row: the reported one, but no more than the round trip that Ninefold measured.
    pub(super) fn time(&mut self, reported_ns: Option<u64>, round_trip_ns: u64) -> u64 {
        let Some(reported_ns) = reported_ns else {
            self.unreported += 1;
            return round_trip_ns;
        };
        let is_far_below = round_trip_ns > LONG_ROUND_TRIP_NS && reported_ns < round_trip_ns / 500;
        self.reported += 1;
        self.doubtful += u64::from(reported_ns < MIN_PLAUSIBLE_NS || is_far_below);
        reported_ns.min(round_trip_ns)
    }

    /// Who timed the rows, in words for the manifest.
    pub(super) fn description(&self) -> &'static str {
        match (self.reported, self.unreported) {
            (0, _) => "Ninefold, including the pipe",
            (_, 0) => "the solver itself; its throughput includes the pipe",
            _ => "the solver itself for some rows; otherwise including the pipe",
        }
    }

    /// A warning if over a quarter of the reported times are implausible. A busy machine explains a few.
    pub(super) fn warning(&self) -> Option<&'static str> {
        (4 * self.doubtful > self.reported).then_some(
            "its time_ns is far below the time that its answers take to come: check that it \
             counts nanoseconds, around all the work",
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_doubted(rows: &[(u64, u64)]) -> bool {
        let mut times = ReportedTimes::default();
        rows.iter().for_each(|&(reported, round_trip)| _ = times.time(Some(reported), round_trip));
        times.warning().is_some()
    }

    #[test]
    fn a_wrong_unit_is_doubted_and_a_quick_solver_is_not() {
        let (milliseconds, microseconds, quick, paused) =
            ((0, 90_000), (2000, 2_050_000), (300, 40_000), (300, 9_000_000));
        assert!(is_doubted(&[milliseconds]) && is_doubted(&[microseconds]));
        assert!(!is_doubted(&[]) && !is_doubted(&[quick, quick, quick, quick, paused]));
    }
}
