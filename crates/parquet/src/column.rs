//! One column of values. A struct is a column for each of its fields, and lists stay lists.

use std::{borrow::Cow, io::Write, ops::Range};

use arrow_array::{
    Array, ArrayRef, LargeBinaryArray, cast::AsArray, make_array, types::Float64Type,
};
use arrow_cast::{
    cast,
    display::{ArrayFormatter, FormatOptions},
};
use arrow_schema::{ArrowError, DataType};

/// A leaf array, and the lists around its values.
pub struct Column {
    /// A field of a struct is named `outer.inner`.
    pub(crate) name: String,
    /// Outermost first.
    levels: Vec<Level>,
    pub(crate) leaf: ArrayRef,
    pub(crate) values: Values,
}

/// A list or a struct around the values.
#[derive(Clone)]
struct Level {
    array: ArrayRef,
    /// Where each list starts in the level below, and where the last ends. A struct has none.
    offsets: Option<Vec<usize>>,
}

/// The leaf in one of a few types, so that nothing else needs to know Arrow's many.
pub(crate) enum Values {
    Text(LargeBinaryArray),
    /// A null is NaN.
    Numbers(Vec<f64>),
    Other,
}

impl Column {
    /// Appends a column for each leaf of `array`, depth first.
    pub(crate) fn flatten(
        name: &str,
        array: &ArrayRef,
        into: &mut Vec<Self>,
    ) -> Result<(), ArrowError> {
        Self::flatten_inside(name.into(), array, &[], into)
    }

    fn flatten_inside(
        name: String,
        array: &ArrayRef,
        outer: &[Level],
        into: &mut Vec<Self>,
    ) -> Result<(), ArrowError> {
        let inside = |offsets| [outer, &[Level { array: array.clone(), offsets }]].concat();
        let narrow = |offsets: &[i32]| offsets.iter().map(|&it| it as usize).collect();
        let offsets: Vec<usize> = match array.data_type() {
            DataType::Struct(fields) => {
                return fields.iter().zip(array.as_struct().columns()).try_for_each(
                    |(field, it)| {
                        Self::flatten_inside(
                            format!("{name}.{}", field.name()),
                            it,
                            &inside(None),
                            into,
                        )
                    },
                );
            }
            DataType::List(_) => narrow(array.as_list::<i32>().offsets()),
            DataType::Map(..) => narrow(array.as_map().offsets()),
            DataType::LargeList(_) => {
                array.as_list::<i64>().offsets().iter().map(|&it| it as usize).collect()
            }
            &DataType::FixedSizeList(_, size) => {
                (0..=array.len()).map(|it| it * size as usize).collect()
            }
            _ => {
                let (levels, leaf) = (outer.to_vec(), array.clone());
                into.push(Self { name, levels, leaf, values: Values::of(array)? });
                return Ok(());
            }
        };
        let items = make_array(array.to_data().child_data()[0].clone());
        Self::flatten_inside(name, &items, &inside(Some(offsets)), into)
    }

    /// Whether a row's value is a list.
    pub fn is_list(&self) -> bool {
        self.levels.iter().any(|level| level.offsets.is_some())
    }

    /// The positions in the leaf of a row's values.
    pub(crate) fn range(&self, row: usize) -> Range<usize> {
        let lists = self.levels.iter().filter_map(|level| level.offsets.as_ref());
        lists.fold(row..row + 1, |range, offsets| offsets[range.start]..offsets[range.end])
    }

    /// Roughly the bytes of a row's value.
    pub(crate) fn size(&self, row: usize) -> usize {
        let range = self.range(row);
        match &self.values {
            Values::Text(it) => {
                (it.value_offsets()[range.end] - it.value_offsets()[range.start]) as usize
            }
            _ => 2 * range.len(),
        }
    }

    /// Whether a row has no value.
    #[inline]
    pub fn is_null(&self, row: usize) -> bool {
        for level in &self.levels {
            if level.array.is_null(row) || level.offsets.is_some() {
                return level.array.is_null(row);
            }
        }
        self.leaf_is_null(row)
    }

    fn leaf_is_null(&self, at: usize) -> bool {
        match &self.values {
            Values::Text(texts) => texts.is_null(at),
            _ => self.leaf.is_null(at) || self.leaf.data_type().is_null(),
        }
    }

    /// A row's number or truth, or all those in its list, with NaN for a null. `None` for other
    /// types, and for lists whose inner lists differ in length.
    #[inline]
    pub fn numbers(&self, row: usize) -> Option<&[f64]> {
        let Values::Numbers(numbers) = &self.values else { return None };
        let mut range = row..row + 1;
        for offsets in self.levels.iter().filter_map(|level| level.offsets.as_ref()) {
            let mut lengths = offsets[range.start..=range.end].windows(2).map(|it| it[1] - it[0]);
            let first = lengths.next();
            lengths.all(|length| Some(length) == first).then_some(())?;
            range = offsets[range.start]..offsets[range.end];
        }
        Some(&numbers[range])
    }

    /// A row's value as Arrow shows it, or its list as JSON. A null is empty.
    #[inline]
    pub fn text(&self, row: usize) -> Cow<'_, [u8]> {
        if self.is_null(row) {
            Cow::default()
        } else if self.is_list() {
            let mut json = Vec::new();
            self.write_json(row, &mut json);
            json.into()
        } else {
            self.leaf_text(row)
        }
    }

    /// Appends a row's value as JSON. What JSON lacks, such as a date or infinity, is a string.
    pub fn write_json(&self, row: usize, json: &mut Vec<u8>) {
        self.write_from(&self.levels, row, json);
    }

    fn write_from(&self, levels: &[Level], at: usize, json: &mut Vec<u8>) {
        match (levels, &self.values) {
            ([], _) if self.leaf_is_null(at) => json.extend(b"null"),
            ([], Values::Numbers(numbers)) if numbers[at].is_finite() => {
                json.extend(&*self.leaf_text(at))
            }
            ([], _) => {
                _ = serde_json::to_writer(json, &String::from_utf8_lossy(&self.leaf_text(at)))
            }
            ([level, ..], _) if level.array.is_null(at) => json.extend(b"null"),
            ([Level { offsets: None, .. }, inner @ ..], _) => self.write_from(inner, at, json),
            ([Level { offsets: Some(offsets), .. }, inner @ ..], _) => {
                json.push(b'[');
                for item in offsets[at]..offsets[at + 1] {
                    json.extend((item > offsets[at]).then_some(b','));
                    self.write_from(inner, item, json);
                }
                json.push(b']');
            }
        }
    }

    #[inline]
    fn leaf_text(&self, at: usize) -> Cow<'_, [u8]> {
        // Bytes that are no text, such as an image, are shown in hexadecimal.
        let is_text = |bytes: &[u8]| {
            holds_strings(self.leaf.data_type())
                || bytes.iter().all(|it| it.is_ascii_graphic() || it.is_ascii_whitespace())
        };
        match &self.values {
            Values::Text(texts) if is_text(texts.value(at)) => texts.value(at).into(),
            Values::Numbers(numbers)
                if self.leaf.data_type().is_integer() && (0.0..10.0).contains(&numbers[at]) =>
            {
                b"0123456789"[numbers[at] as usize..][..1].into()
            }
            _ => {
                let mut text = Vec::new();
                let _ = match ArrayFormatter::try_new(&self.leaf, &FormatOptions::new()) {
                    Ok(formatter) => write!(text, "{}", formatter.value(at)),
                    Err(cause) => write!(text, "{cause}"),
                };
                text.into()
            }
        }
    }
}

impl Values {
    fn of(leaf: &ArrayRef) -> Result<Self, ArrowError> {
        let stored = match leaf.data_type() {
            DataType::Dictionary(_, values) => values,
            other => other,
        };
        Ok(if holds_strings(stored) || stored.is_binary() {
            Self::Text(cast(leaf, &DataType::LargeBinary)?.as_binary().clone())
        } else if stored.is_numeric() || *stored == DataType::Boolean {
            let floats = cast(leaf, &DataType::Float64)?;
            let floats = floats.as_primitive::<Float64Type>();
            Self::Numbers(match floats.null_count() {
                0 => floats.values().to_vec(),
                _ => floats.iter().map(|it| it.unwrap_or(f64::NAN)).collect(),
            })
        } else {
            Self::Other
        })
    }
}

pub(crate) fn holds_strings(data_type: &DataType) -> bool {
    match data_type {
        DataType::Dictionary(_, values) => values.is_string(),
        other => other.is_string(),
    }
}
