//! Arguments, archives, pipes and limits.

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::Write,
};

use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{samples::gzip, *};

fn resolve(arguments: &[impl AsRef<OsStr>]) -> Result<Vec<Input>, String> {
    Input::resolve(arguments).map_err(|error| error.to_string())
}

fn datasets(inputs: &[Input]) -> Vec<&str> {
    inputs.iter().map(Input::dataset).collect()
}

#[test]
fn an_argument_is_a_file_or_a_puzzle() {
    let inputs = resolve(&[filled("P1"), filled("P2")[1..].into(), "-".into()]).unwrap();
    assert_eq!(datasets(&inputs), ["argument", "argument (2)", "stdin"]);
    assert_eq!(outline(&read(&inputs[0], &Default::default()).unwrap()), "1");
    let mistyped = read(&inputs[1], &Default::default()).unwrap();
    assert_eq!(puzzles(&mistyped), ["80 cells where a grid has 81"]);
    assert_eq!(resolve(&["a\u{1b}.txt"]).unwrap_err(), r"a\u{1b}.txt: no such file");
    assert!(resolve(&["2024-01-02_12-30-00.txt"]).unwrap_err().ends_with("no such file"));
    assert!(resolve(&[fixture("ordinary")]).unwrap_err().contains("is a directory"));
    assert!(resolve(&["-", "-"]).unwrap_err().contains("only once"));
}

#[test]
fn files_with_one_name_keep_enough_of_their_paths() {
    let paths = ["ordinary/dots.txt", "faulty/../ordinary/dots.txt", "expected.txt"].map(fixture);
    let inputs = resolve(&paths).unwrap();
    assert_eq!(
        datasets(&inputs),
        ["fixtures/ordinary/dots.txt", "../ordinary/dots.txt", "expected.txt"]
    );
    let hashes: Vec<_> = inputs.iter().map(|input| input.hash().unwrap().unwrap()).collect();
    assert!(hashes[0] == hashes[1] && hashes[0] != hashes[2]);
}

#[test]
fn a_zip_gives_each_member_with_puzzles() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("set.zip");
    let mut zip = ZipWriter::new(File::create(&path).unwrap());
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, text) in
        [("README", "Enjoy"), ("a.txt", "P1"), ("x/._a.txt", "P3"), ("b.csv", "P2,S2")]
    {
        zip.start_file(name, stored).unwrap();
        zip.write_all(filled(text).as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    let inputs = resolve(&[&path]).unwrap();
    assert_eq!(datasets(&inputs), ["set.zip/a.txt", "set.zip/b.csv"]);
    assert_eq!(outline(&read(&inputs[1], &Default::default()).unwrap()), "2");

    let mut bytes = fs::read(&path).unwrap();
    let clue = bytes.windows(5).position(|it| it == b"..231").unwrap();
    bytes[clue] = b'4';
    fs::write(&path, &bytes).unwrap();
    let error = read(&resolve(&[&path]).unwrap()[0], &Default::default()).unwrap_err();
    assert!(error.ends_with("the zip data is damaged (Invalid checksum)"), "{error}");
    fs::write(&path, &bytes[..200]).unwrap();
    assert!(resolve(&[&path]).unwrap_err().contains("cut off"));
}

#[test]
fn a_cut_off_archive_is_an_error_after_its_whole_records() {
    let text: String = (0..9000).map(|id| format!("{id} {}\n", expected()[0][0])).collect();
    for packed in [gzip(text.as_bytes()), zstd::encode_all(text.as_bytes(), 1).unwrap()] {
        let input = Input::from_bytes("test", packed[..packed.len() * 3 / 4].into());
        let (rows, error) = read_until_error(&input, &Request::default());
        assert!(rows.len() > 1000 && rows.iter().all(|row| row.puzzle.is_ok()));
        let error = error.unwrap();
        assert!(error.starts_with(&format!("test, line {}: the ", rows.len() + 1)), "{error}");
        assert!(error.ends_with("data is cut off"), "{error}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    for (before, line) in [("", 1), ("P1\n", 2), ("id,puzzle\n1,P1\n", 3), ("[\"P1\",\n\"", 2)] {
        let text = filled(before) + &"7".repeat(5 << 20);
        let error = read(&Input::from_bytes("test", text.into()), &Default::default()).unwrap_err();
        assert!(
            error.contains(&format!("line {line}: ")) && error.contains("limit of 1 MiB"),
            "{error}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_pipe_hands_over_what_has_come_and_can_be_cancelled() {
    use std::{
        os::fd::AsRawFd,
        sync::atomic::{AtomicBool, Ordering},
    };

    let cancel = std::sync::Arc::new(AtomicBool::new(false));
    let (pipe, mut writer) = std::io::pipe().unwrap();
    let input = &resolve(&[format!("/dev/fd/{}", pipe.as_raw_fd())]).unwrap()[0];
    writer.write_all(filled("P1\n..2").as_bytes()).unwrap();
    let mut reader = Reader::open(input, &Request::default(), &cancel).unwrap();
    assert_eq!(reader.next().unwrap().unwrap().len(), 1);
    std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_millis(20));
        cancel.store(true, Ordering::Relaxed);
    });
    assert!(reader.next().is_none());
    assert_eq!((input.hash().unwrap(), reader.stream_hash()), (None, None));
}
