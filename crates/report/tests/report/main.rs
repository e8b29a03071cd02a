//! Reports from made-up result files, through the public API.

mod alarms;
mod browser;
mod fixture;
mod outputs;
mod ranks;
mod reading;
mod runs;
mod shards;
mod statistics;
