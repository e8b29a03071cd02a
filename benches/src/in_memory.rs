//! Prints the seconds that a file's puzzles take in memory: for the solver alone, and then on one
//! and two threads for the job behind Python's `solve`, which also checks them and fills columns.

use std::{env, error::Error, fs, num::NonZeroUsize, time::Instant};

use ninefold_batch::{
    Runner,
    memory::{Call, Grids, Puzzles, TaskRecord, Wanted, Work},
};
use ninefold_core::{Grid, Lanes, ShapeSpec, Solver, Task};

const COLUMNS: &[&str] = &["status", "solutions", "guesses", "time_ns", "solution"];

fn main() -> Result<(), Box<dyn Error>> {
    let text = fs::read_to_string(env::args().nth(1).ok_or("name a file")?)?;
    let puzzles = text.lines().map(str::parse).collect::<Result<Vec<Grid>, _>>()?;
    let digits = Vec::from_iter(puzzles.iter().flat_map(Grid::digits).copied());

    let start = Instant::now();
    let _outcomes = Lanes::default().solve_all(&puzzles, &Task::default());
    println!("{}", start.elapsed().as_secs_f64());

    for threads in [1, 2] {
        let start = Instant::now();
        let (runner, solver) = (Runner::new(NonZeroUsize::new(threads))?, "auto".parse()?);
        let wanted = Wanted { columns: COLUMNS, as_digits: true };
        let _rows = Puzzles::new(Grids::Digits(&digits), ShapeSpec::default())
            .and_then(|puzzles| Call::new(puzzles, Work::Solve(solver, TaskRecord::AMPLE)))
            .and_then(|call| call.run(wanted, Some(&runner), &mut |_| ()))?;
        println!("{}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
