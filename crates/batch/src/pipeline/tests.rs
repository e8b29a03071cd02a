use std::{
    num::NonZeroUsize,
    sync::{
        Barrier,
        atomic::{AtomicU64, Ordering::SeqCst},
    },
    thread,
};

use super::*;
use crate::{ErrorKind, Runner};

fn context(threads: usize) -> Context {
    Runner::new(NonZeroUsize::new(threads)).unwrap().context()
}

/// Calls `visit` with each ordinal and the output, and returns the ordinals that the sink saw.
fn collect(
    context: &Context,
    chunks: impl Iterator<Item = Result<Chunk<impl FnOnce() -> super::Unpacking<u64>>, Error>> + Send,
    visit: impl Fn(u64, &mut Vec<u8>) + Sync,
) -> (Vec<u64>, Result<(), Error>) {
    let mut seen = Vec::new();
    let worker = |base: &u64, claim: &mut Claim<'_>, output: &mut Vec<u8>| -> Vec<u64> {
        claim.map(|index| base + index as u64).inspect(|&item| visit(item, output)).collect()
    };
    let result = run(
        context,
        chunks,
        1,
        || worker,
        |_, note| {
            seen.extend(note);
            Ok(())
        },
    );
    (seen, result)
}

#[test]
fn output_keeps_input_order_on_any_number_of_threads() {
    for (threads, count, per_chunk) in [(1, 100, 7), (2, 50_000, 64), (7, 20_000, 1), (5, 0, 3)] {
        let jostle = |item, _: &mut _| {
            if item % 97 == 0 {
                thread::yield_now();
            }
        };
        let (seen, result) = collect(&context(threads), numbers(count, per_chunk), jostle);
        assert!(result.is_ok());
        assert!(seen.into_iter().eq(0..count));
    }
}

#[test]
fn one_chunk_of_slow_items_is_shared_by_every_thread() {
    // Each item waits for three others, so this ends only if four threads work on the chunk.
    let barrier = Barrier::new(4);
    let (seen, _) = collect(&context(4), numbers(8, 8), |_, _| _ = barrier.wait());
    assert!(seen.into_iter().eq(0..8));
}

#[test]
fn workers_run_only_so_far_ahead_of_a_slow_item() {
    let (done, done_meanwhile) = (AtomicU64::new(0), AtomicU64::new(0));
    let (seen, _) = collect(&context(3), numbers(400, 1), |item, output| {
        output.resize(1 << 20, 0);
        done.fetch_add(1, SeqCst);
        while item == 0 && done_meanwhile.swap(done.load(SeqCst), SeqCst) != done.load(SeqCst) {
            thread::sleep(Duration::from_millis(50));
        }
    });
    assert_eq!(seen.len(), 400);
    assert!(done_meanwhile.into_inner() < 30);
}

#[test]
fn everything_before_a_read_error_is_written() {
    let chunks = numbers(1000, 10).chain([Err(Error::refused("cut off"))]);
    let (seen, result) = collect(&context(3), chunks.chain(numbers(10, 10)), |_, _| ());
    assert!(seen.into_iter().eq(0..1000));
    assert_eq!(result.unwrap_err().to_string(), "cut off");
}

#[test]
fn a_cancellation_leaves_a_prefix_without_the_item_that_saw_it() {
    let context = context(3);
    let cancel_at_5000 = |item, _: &mut _| _ = context.cancel.fetch_or(item == 5000, SeqCst);
    let (seen, result) = collect(&context, numbers(u64::MAX, 100), cancel_at_5000);
    assert!(result.is_ok() && seen.len() <= 5000);
    assert!(seen.iter().copied().eq(0..seen.len() as u64));
}

#[test]
fn a_write_error_ends_an_endless_stream() {
    let mut calls = 0;
    let worker = |_: &u64, claim: &mut Claim<'_>, _: &mut Vec<u8>| claim.count();
    let result = run(
        &context(3),
        numbers(u64::MAX, 100),
        1,
        || worker,
        |_, _| {
            calls += 1;
            Err(ErrorKind::OutputClosed.into())
        },
    );
    assert!(matches!(result.unwrap_err().kind, ErrorKind::OutputClosed));
    assert_eq!(calls, 1);
}

#[test]
#[should_panic(expected = "a fault in a job")]
fn a_panic_reaches_the_caller() {
    let _ = collect(&context(3), numbers(u64::MAX, 100), |item, _| {
        assert!(item != 500, "a fault in a job");
    });
}
