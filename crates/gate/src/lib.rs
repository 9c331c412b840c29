//! The one gate that every action passes.

mod connector;

pub use crate::connector::{Connector, Connectors, Failure, Permit, UndoPermit};
