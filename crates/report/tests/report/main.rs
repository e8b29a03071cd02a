//! Reports from made-up result files, through the public API.

mod alarms;
mod browser;
mod fixture;
mod formats;
mod marks;
mod outputs;
mod pauses;
mod ranks;
mod reading;
mod runs;
mod shards;
mod statistics;
mod unfinished;
