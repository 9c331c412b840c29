//! Connections to the owner's apps.
