//! Other people's solvers. Each runs in a child process, so that it cannot crash or hang Ninefold.
//!
//! There are three kinds, each with its own protocol: [`external`], [`plugin`] and [`program`]. All
//! three leave the starting, restarting and stopping of their process to a [`supervisor`].

mod child;
mod external;
mod fault;
mod fingerprint;
mod group;
mod layout;
mod pipe;
mod plugin;
mod process_tree;
mod program;
mod reply;
mod reported_times;
mod spec;
mod start;
mod supervisor;
mod test_puzzles;

pub use self::{layout::Layout, plugin::host_plugin, program::host_programs, spec::is_python};
pub(crate) use self::{
    spec::{Launch, OutsideSolver},
    start::start,
};
