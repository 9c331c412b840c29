//! WebKitGTK keeps its network process after its last webview has gone, and has no call to end it. It does start a new
//! one when it needs to.

use std::{fs, time::Duration};

use rustix::process::{Pid, Signal, kill_process};
use tauri::{AppHandle, Manager};

/// That process also keeps the page's storage, which it writes out within a second.
const TIME_TO_SAVE: Duration = Duration::from_secs(3);

pub async fn end_network_process(app: AppHandle) {
    tokio::time::sleep(TIME_TO_SAVE).await;
    if !app.webview_windows().is_empty() {
        return;
    }
    for child in children() {
        // The system cuts names to 15 characters.
        if fs::read_to_string(format!("/proc/{child}/comm")).is_ok_and(|name| name.trim() == "WebKitNetworkPr") {
            kill_process(child, Signal::TERM).ok();
        }
    }
}

/// Those of the main thread, which is where WebKit starts them.
fn children() -> Vec<Pid> {
    let list = fs::read_to_string(format!("/proc/self/task/{}/children", std::process::id())).unwrap_or_default();
    list.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}
