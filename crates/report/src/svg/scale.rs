//! Axes whose labels are round numbers in human units, and never collide.

use ninefold_text::grouped;

use super::lettering::FONT;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unit {
    Nanoseconds,
    Count,
    /// A count that may be 0, which gets the place of a tenth.
    CountFromZero,
    Factor,
    Percent,
}

impl Unit {
    fn label(self, value: f64) -> String {
        let prefixes: &[(f64, &str)] = match self {
            Self::Nanoseconds => &[(1e9, " s"), (1e6, " ms"), (1e3, " µs"), (1.0, " ns")],
            Self::CountFromZero if value < 0.99 => return "0".into(),
            Self::Count | Self::CountFromZero => &[(1e9, "G"), (1e6, "M"), (1e3, "k"), (1.0, "")],
            Self::Factor if value >= 999.0 => return format!("{}×", grouped(value.round() as u64)),
            Self::Factor => &[(1.0, "×")],
            Self::Percent => &[(1.0, "%")],
        };
        let fitting = prefixes.iter().find(|(size, _)| value.abs() >= size * 0.999);
        let (size, suffix) = fitting.unwrap_or(&prefixes[prefixes.len() - 1]);
        format!("{}{suffix}", (value / size) as f32)
    }
}

/// What an axis has to cover, before it has a place.
#[derive(Clone, Copy)]
pub(crate) struct Axis {
    unit: Unit,
    is_log: bool,
    low: f64,
    high: f64,
}

/// An axis laid along a line of the canvas.
pub(crate) struct Scale {
    axis: Axis,
    pub(crate) from: f64,
    pub(super) to: f64,
    pub(super) ticks: Vec<(f64, String)>,
}

/// Keeps the outermost values off the ends of a log axis.
const PADDING: f64 = 1.05;

/// The round values within a decade, from the densest set to the sparsest.
const STEPS: [&[f64]; 3] = [&[1.0, 1.5, 2.0, 3.0, 5.0, 7.0], &[1.0, 2.0, 5.0], &[1.0]];

impl Axis {
    pub(crate) fn log(unit: Unit, values: impl IntoIterator<Item = f64>) -> Self {
        let floor = match unit {
            Unit::Nanoseconds => 1.0,
            Unit::CountFromZero => 0.1,
            _ => 1e-12,
        };
        let Self { low, high, .. } = Self::linear(unit, values.into_iter().map(|it| it.max(floor)));
        Self { unit, is_log: true, low: low / PADDING, high: high * PADDING }
    }

    pub(crate) fn linear(unit: Unit, values: impl IntoIterator<Item = f64>) -> Self {
        let ends = values.into_iter().map(|value| (value, value));
        let ends = ends.reduce(|(low, high), (value, _)| (low.min(value), high.max(value)));
        let (low, high) = ends.unwrap_or((1.0, 1.0));
        Self { unit, is_log: false, low, high }
    }

    /// Lays the axis from left to right, or upwards, with the densest labels that fit.
    pub(super) fn lay(self, from: f64, to: f64) -> Scale {
        let mut coarseness = 0;
        loop {
            let (axis, values) = if self.is_log {
                self.log_ticks(coarseness)
            } else {
                self.linear_ticks(coarseness)
            };
            let mut scale = Scale { axis, from, to, ticks: Vec::new() };
            scale.ticks = values.iter().map(|&it| (scale.place(it), self.unit.label(it))).collect();
            if scale.has_room() || coarseness == 40 {
                return scale;
            }
            coarseness += 1;
        }
    }

    /// With growing `coarseness`, ticks are several in a decade, then one, then in every second, and so on.
    fn log_ticks(self, coarseness: usize) -> (Self, Vec<f64>) {
        let has_zero = self.unit == Unit::CountFromZero && self.low < 0.5;
        let coarseness = coarseness + if self.unit == Unit::CountFromZero { 2 } else { 0 };
        let (steps, stride) = (STEPS[coarseness.min(2)], coarseness.max(2) as i32 - 1);
        let with_ticks = |axis: Self, origin| {
            let round_values = axis.round_values(steps, stride, if has_zero { -1 } else { origin });
            (axis, Vec::from_iter(round_values.filter(|it| (axis.low..=axis.high).contains(it))))
        };
        let (tight, wide) = (self.widened_to(STEPS[0]), self.widened_to(steps));
        // One label alone does not tell the scale.
        let choices = [(tight, 0), (wide, 0), (wide, wide.low.log10().round() as i32)];
        let mut choices = choices.into_iter().map(|(axis, origin)| with_ticks(axis, origin));
        choices.find(|(_, ticks)| ticks.len() >= 2).unwrap_or_else(|| with_ticks(wide, 0))
    }

    /// The values of `steps` in every `stride`-th decade around the axis, counted from `origin`.
    fn round_values(
        self,
        steps: &[f64],
        stride: i32,
        origin: i32,
    ) -> impl DoubleEndedIterator<Item = f64> {
        let decades = self.low.log10().floor() as i32..=self.high.log10().ceil() as i32;
        let kept = decades.filter(move |decade| (decade - origin) % stride == 0);
        kept.flat_map(|decade| steps.iter().map(move |value| value * 10_f64.powi(decade)))
    }

    fn widened_to(self, steps: &[f64]) -> Self {
        let low =
            self.round_values(steps, 1, 0).rfind(|&value| value <= self.low).unwrap_or(self.low);
        let high =
            self.round_values(steps, 1, 0).find(|&value| value >= self.high).unwrap_or(self.high);
        let (low, high) = match self.unit {
            Unit::CountFromZero if self.low < 0.5 => (0.06, high.max(1.5)),
            Unit::CountFromZero => (low.max(0.7).min(self.low), high),
            Unit::Percent => (low, high.min(100.0 * PADDING)),
            _ => (low, high),
        };
        Self { low, high, ..self }
    }

    fn linear_ticks(self, coarseness: usize) -> (Self, Vec<f64>) {
        // Only a short axis that is not of whole numbers has steps below 1.
        let is_whole = self.low.fract() == 0.0 && self.high.fract() == 0.0;
        let span = if self.high > self.low { self.high - self.low } else { 1.0 };
        let finest = (span.log10().floor() as i32 - 1).max(if is_whole { 0 } else { i32::MIN });
        let step = STEPS[1][coarseness % 3] * 10_f64.powi(finest + coarseness as i32 / 3);
        let (first, last) = ((self.low / step).ceil() as i64, (self.high / step).floor() as i64);
        let padding = span * 0.03;
        let axis = Self { low: self.low - padding, high: self.high + padding, ..self };
        (axis, (first..=last).take(1000).map(|index| index as f64 * step).collect())
    }
}

impl Scale {
    /// With these ticks in place of its own, if there are any and they have room.
    pub(super) fn labelled(self, ticks: &[(f64, String)]) -> Self {
        let ticks =
            ticks.iter().map(|(value, label)| (self.place(*value), label.clone())).collect();
        let other = Self { ticks, ..self };
        if !other.ticks.is_empty() && other.has_room() { other } else { self }
    }

    /// Where a value lies; one beyond the axis lies at its end.
    pub(crate) fn place(&self, value: f64) -> f64 {
        let Axis { unit, is_log, low, high } = self.axis;
        let value = if unit == Unit::CountFromZero { value.max(0.1) } else { value };
        let warp = |value: f64| if is_log { value.ln() } else { value };
        let share = (warp(value.clamp(low, high)) - warp(low)) / (warp(high) - warp(low));
        self.from + share * (self.to - self.from)
    }

    /// The places of the ticks, and of the powers of ten whose labels had no room.
    pub(super) fn grid(&self) -> Vec<f64> {
        let Axis { is_log, low, high, .. } = self.axis;
        let decades = (-12..20).map(|power| 10_f64.powi(power));
        let decades = decades.filter(|it| is_log && (low..=high).contains(it));
        let mut places: Vec<_> = decades.map(|decade| self.place(decade)).collect();
        places.extend(self.ticks.iter().map(|(place, _)| place));
        places.sort_by(f64::total_cmp);
        places.dedup();
        places
    }

    pub(super) fn range(&self) -> (f64, f64) {
        (self.axis.low, self.axis.high)
    }

    fn has_room(&self) -> bool {
        self.ticks.windows(2).all(|pair| {
            let widths = FONT.width(&pair[0].1) + FONT.width(&pair[1].1);
            let needed = if self.to > self.from { widths / 2.0 + 9.0 } else { 21.0 };
            (pair[1].0 - pair[0].0).abs() >= needed
        })
    }
}
