//! Everything the window, the web UI and the command line can ask for.
