use std::{env, fs};

#[test]
fn the_committed_typescript_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../ui/src/api/types.ts");
    let current = steward_api::typescript();
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(path, &current).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == current, "run: UPDATE_TYPES=1 cargo test -p steward-api");
}
