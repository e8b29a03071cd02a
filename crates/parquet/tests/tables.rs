//! Tables keep their values and their types through reading, copying and writing.

use std::{
    fs::{self, File},
    io,
    path::Path,
    sync::Arc,
};

use arrow_array::{
    ArrayRef, BinaryArray, Date64Array, DictionaryArray, DurationMicrosecondArray,
    DurationNanosecondArray, Float64Array, Int8Array, Int32Array, Int64Array, ListArray,
    RecordBatch, StringArray, TimestampNanosecondArray, TimestampSecondArray, UInt64Array,
    cast::AsArray, types::Int8Type,
};
use arrow_ipc::writer::{FileWriter, StreamWriter};
use arrow_schema::{Field, Schema};
use ninefold_parquet::{Backlog, Batch, Change, ColumnType, CsvWriter, NewValue, Table, Writer};
use parquet::arrow::{ArrowWriter, arrow_reader::ParquetRecordBatchReaderBuilder};

fn batch<const N: usize>(columns: [(&str, ArrayRef); N]) -> RecordBatch {
    RecordBatch::try_from_iter(columns).unwrap()
}

fn many_types() -> RecordBatch {
    let lists = [Some(vec![Some(1), None]), Some(vec![]), None];
    batch([
        ("text", Arc::new(StringArray::from(vec![Some("a,b"), Some(""), None]))),
        ("large", Arc::new(UInt64Array::from(vec![u64::MAX, 0, 7]))),
        ("float", Arc::new(Float64Array::from(vec![f64::INFINITY, 0.1, 2.0]))),
        ("time", Arc::new(TimestampNanosecondArray::from(vec![Some(123_456_789), None, None]))),
        ("bytes", Arc::new(BinaryArray::from_vec(vec![b"\x89\xff", b"ab", b""]))),
        ("list", Arc::new(ListArray::from_iter_primitive::<Int8Type, _, _>(lists))),
    ])
}

const MANY_TYPES_AS_CSV: &str = "\"a,b\",18446744073709551615,inf,1970-01-01T00:00:00.123456789,89ff,\"[1,null]\"\n\
                                 ,0,0.1,,ab,[]\n\
                                 ,7,2.0,,,\n";

fn write_parquet(path: &Path, rows: &RecordBatch) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let mut writer =
        ArrowWriter::try_new(File::create(path).unwrap(), rows.schema(), None).unwrap();
    writer.write(rows).unwrap();
    writer.close().unwrap();
}

fn read_parquet(path: &Path) -> RecordBatch {
    let builder = ParquetRecordBatchReaderBuilder::try_new(File::open(path).unwrap()).unwrap();
    builder.build().unwrap().next().unwrap().unwrap()
}

fn batches(path: &Path) -> io::Result<Vec<Batch>> {
    Table::open(path)?.batches(|_| true).map(|pending| pending?.decode()).collect()
}

fn as_csv(path: &Path) -> io::Result<String> {
    let mut text = Vec::new();
    for batch in batches(path)? {
        (0..batch.rows()).for_each(|row| batch.write_csv(row, &mut text));
    }
    Ok(String::from_utf8_lossy(&text).into())
}

/// What another library reads of a copy of some rows of the table at `path`.
fn copied(path: &Path, rows: &[u32], changes: &[Change]) -> io::Result<RecordBatch> {
    let (copy, schema) =
        (path.with_extension("copy"), Table::joined_schema(&[Table::open(path)?])?);
    let mut writer = Writer::new(File::create(&copy)?, &schema, Backlog::default())?;
    writer.write(batches(path)?[0].copy(rows, changes)?)?;
    writer.finish().map(|()| read_parquet(&copy))
}

#[test]
fn parquet_and_both_forms_of_arrow_show_the_same_values() {
    let (folder, rows) = (tempfile::tempdir().unwrap(), many_types());
    let paths = ["a", "b", "c"].map(|name| folder.path().join(name));
    write_parquet(&paths[0], &rows);
    let mut file = FileWriter::try_new(File::create(&paths[1]).unwrap(), &rows.schema()).unwrap();
    file.write(&rows).and_then(|()| file.finish()).unwrap();
    let mut stream =
        StreamWriter::try_new(File::create(&paths[2]).unwrap(), &rows.schema()).unwrap();
    stream.write(&rows).and_then(|()| stream.finish()).unwrap();
    for path in paths {
        assert_eq!(as_csv(&path).unwrap(), MANY_TYPES_AS_CSV);
        assert_eq!(copied(&path, &[1, 2], &[]).unwrap().columns(), rows.slice(1, 2).columns());
    }
}

#[test]
fn a_new_value_takes_the_type_of_its_column_or_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    write_parquet(&path, &many_types());
    let with = |numbers: [f64; 2]| {
        copied(
            &path,
            &[0],
            &[Change { row: 0, column: 5, value: NewValue::Numbers(numbers.into()) }],
        )
    };
    let expected = ListArray::from_iter_primitive::<Int8Type, _, _>([Some([None, Some(9)])]);
    assert_eq!(with([f64::NAN, 9.0]).unwrap().column(5).as_list(), &expected);
    assert!(with([1.0, 300.0]).unwrap_err().to_string().starts_with("column \"list\" cannot hold"));
}

#[test]
fn ordered_categories_keep_their_order() {
    let folder = tempfile::tempdir().unwrap();
    let (path, categories) =
        (folder.path().join("a"), StringArray::from(vec!["easy", "medium", "hard"]));
    let levels = DictionaryArray::new(
        Int8Array::from(vec![Some(2), None, Some(0)]),
        Arc::new(categories.clone()),
    );
    let levels: ArrayRef = Arc::new(levels);
    let schema = Schema::new(vec![
        Field::new("level", levels.data_type().clone(), true).with_dict_is_ordered(true),
    ]);
    let mut file = FileWriter::try_new(File::create(&path).unwrap(), &schema).unwrap();
    file.write(&RecordBatch::try_new(schema.into(), vec![levels]).unwrap())
        .and_then(|()| file.finish())
        .unwrap();
    let copy = copied(&path, &[0, 1, 2], &[]).unwrap();
    assert_eq!(copy.column(0).as_any_dictionary().values().as_string(), &categories);
    assert_eq!(as_csv(&path.with_extension("copy")).unwrap(), "hard\n\neasy\n");
}

#[test]
fn a_folder_joins_its_parts_and_their_partition_columns() {
    let folder = tempfile::tempdir().unwrap();
    let part = |name: &str, values: ArrayRef| {
        write_parquet(&folder.path().join(name), &batch([("n", values)]))
    };
    part("year=2020/level=very%20hard/0.parquet", Arc::new(Int32Array::from(vec![1])));
    part(
        "year=2021/level=__HIVE_DEFAULT_PARTITION__/0.parquet",
        Arc::new(Int64Array::from(vec![1 << 40])),
    );
    part("year=2022/level=easy/0.parquet", Arc::new(StringArray::new_null(0)));
    fs::write(folder.path().join("_SUCCESS"), "").unwrap();
    assert_eq!(Table::open(folder.path()).unwrap().names(), ["n", "year", "level"]);
    assert_eq!(as_csv(folder.path()).unwrap(), "1,2020,very hard\n1099511627776,2021,\n");
}

#[test]
fn parts_that_cannot_be_joined_without_loss_are_refused() {
    let pairs: [[ArrayRef; 2]; 3] = [
        [
            Arc::new(DurationNanosecondArray::from(vec![5])),
            Arc::new(DurationMicrosecondArray::from(vec![5])),
        ],
        [Arc::new(Int64Array::from(vec![-1])), Arc::new(UInt64Array::from(vec![u64::MAX]))],
        [Arc::new(Int64Array::from(vec![i64::MAX])), Arc::new(Float64Array::from(vec![0.5]))],
    ];
    for pair in pairs {
        let folder = tempfile::tempdir().unwrap();
        for (values, name) in pair.into_iter().zip(["a", "b"]) {
            write_parquet(&folder.path().join(name), &batch([("t", values)]));
        }
        assert!(
            as_csv(folder.path())
                .unwrap_err()
                .to_string()
                .starts_with("in b, column \"t\" differs in type")
        );
    }
}

#[test]
fn damage_gives_an_error_or_all_the_rows() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    write_parquet(&path, &many_types());
    let (whole, mut errors) = (fs::read(&path).unwrap(), 0);
    for at in 4..whole.len() {
        let mut bytes = whole.clone();
        bytes[at] ^= 0x55;
        fs::write(&path, bytes).unwrap();
        match batches(&path) {
            Ok(batches) => {
                assert_eq!(batches.iter().map(Batch::rows).sum::<usize>(), 3, "byte {at}")
            }
            Err(_) => errors += 1,
        }
    }
    assert!(errors > whole.len() / 4, "{errors} of {}", whole.len());
}

#[test]
fn csv_becomes_typed_columns_without_its_guards() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let mut writer = CsvWriter::new(File::create(&path).unwrap(), |_| {
        vec![ColumnType::Text, ColumnType::Integer]
    });
    writer
        .write(b"id,n\n'=1+1,5\n")
        .and_then(|()| writer.write(b"\"a\"\"\nb\",\n"))
        .and_then(|()| writer.finish())
        .unwrap();
    let expected = batch([
        ("id", Arc::new(StringArray::from(vec!["=1+1", "a\"\nb"]))),
        ("n", Arc::new(Int64Array::from(vec![Some(5), None]))),
    ]);
    assert_eq!(read_parquet(&path).columns(), expected.columns());
}

#[test]
fn row_groups_keep_their_order_whichever_thread_encodes_them() {
    let folder = tempfile::tempdir().unwrap();
    let (path, filler) = (folder.path().join("a"), "x".repeat(1 << 19));
    let types_of = |_: &[String]| vec![ColumnType::Integer, ColumnType::Text];
    let mut writer = CsvWriter::new(File::create(&path).unwrap(), types_of);
    writer.write(b"n,filler\n").unwrap();
    std::thread::scope(|threads| {
        for row in 0..70 {
            writer.write(format!("{row},{filler}\n").as_bytes()).unwrap();
            let backlog = writer.backlog().clone();
            threads.spawn(move || backlog.encode());
        }
    });
    writer.finish().unwrap();
    let reader = ParquetRecordBatchReaderBuilder::try_new(File::open(&path).unwrap()).unwrap();
    assert_eq!(reader.metadata().num_row_groups(), 5);
    let numbers: ArrayRef = Arc::new(Int64Array::from_iter_values(0..70));
    assert_eq!(read_parquet(&path).column(0), &numbers);
}

#[test]
fn a_row_group_that_cannot_be_encoded_fails_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = File::create(folder.path().join("a")).unwrap();
    let mut writer = CsvWriter::new(file, |_| vec![ColumnType::Integer]);
    let written = writer.write(b"n\r\n1\r\nx\n").and_then(|()| writer.finish());
    assert!(written.unwrap_err().to_string().contains("no 64-bit number"));
}

#[test]
fn dates_and_times_are_written_in_types_that_parquet_has() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let day = 86_400;
    write_parquet(
        &path,
        &batch([
            ("date", Arc::new(Date64Array::from(vec![1000 * day]))),
            ("time", Arc::new(TimestampSecondArray::from(vec![day]))),
        ]),
    );
    let copy = copied(&path, &[0], &[]).unwrap();
    assert_eq!(
        Vec::from_iter(copy.columns().iter().map(|it| it.data_type().to_string())),
        ["Date32", "Timestamp(ms)"]
    );
    assert_eq!(as_csv(&path.with_extension("copy")).unwrap(), "1970-01-02,1970-01-02T00:00:00\n");
}

#[test]
fn a_large_arrow_batch_is_read_in_pieces() {
    let folder = tempfile::tempdir().unwrap();
    let (path, rows) =
        (folder.path().join("a"), batch([("n", Arc::new(Int32Array::from_iter_values(0..5000)))]));
    let mut file = FileWriter::try_new(File::create(&path).unwrap(), &rows.schema()).unwrap();
    file.write(&rows).and_then(|()| file.finish()).unwrap();
    assert!(batches(&path).unwrap().len() > 1);
    assert_eq!(as_csv(&path).unwrap(), String::from_iter((0..5000).map(|n| format!("{n}\n"))));
}
