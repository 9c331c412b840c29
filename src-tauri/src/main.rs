// Windows would otherwise open a console beside the app.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    steward_desktop::run()
}
