//! The app carries the built UI inside it.

use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=../ui/dist");
    if Path::new("../ui/dist/index.html").exists() {
        tauri_build::build();
    } else {
        println!("cargo::error=The UI is not built yet. Use scripts/run, or `npm ci && npm run build` in ui/.");
    }
}
