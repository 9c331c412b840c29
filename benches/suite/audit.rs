//! Verifying a long export, beside `sha256sum`. The export is made here, from the format in docs/approvals.md.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::Path,
    process::Command,
};

use ring::signature::{Ed25519KeyPair, KeyPair};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::{
    lab::{Lab, home},
    measure::{Cost, bar, table},
};

const ROWS: u32 = 1_000_000;
const ROUNDS: usize = 3;

fn write_export(path: &Path, rows: u32) {
    let (mut out, mut hash) = (BufWriter::new(File::create(path).unwrap()), [0; 32]);
    for id in 1..=rows {
        let (inputs, time) = (hex::encode(Sha256::digest(hash)), "2027-01-04T12:00:00.000+00:00");
        let open = format!(
            "{{\"id\":{id},\"ts\":\"{time}\",\"agent\":\"assistant\",\"action\":\"send_draft\",\"class\":\"outbound\",\
             \"inputs_hash\":\"{inputs}\",\"target\":\"mei@example.com\",\"approved_by\":\"owner:window\",\
             \"approved_at\":\"{time}\",\"result\":\"done\",\"undo_available\":false,\"card\":\"{id:010x}\",\"why\":null"
        );
        hash = Sha256::new().chain_update(hash).chain_update(&open).finalize().into();
        writeln!(out, "{open},\"hash\":\"{}\"}}", hex::encode(hash)).unwrap();
    }
    let (key, hash) = (Ed25519KeyPair::from_seed_unchecked(&[7; 32]).unwrap(), hex::encode(hash));
    let signature = hex::encode(key.sign(format!("steward-audit\n{rows}\n{hash}\n").as_bytes()));
    let signer = hex::encode(key.public_key());
    let checkpoint = json!({ "checkpoint": { "rows": rows, "hash": hash }, "signer": signer, "signature": signature });
    writeln!(out, "{checkpoint}").unwrap();
    out.into_inner().unwrap().sync_all().unwrap();
}

pub fn run(_: &Lab) -> bool {
    let home = home();
    table(&format!("Rows | Program | {}", Cost::COLUMNS));
    let [(short, _), (own, peer)] = [ROWS / 10, ROWS].map(|rows| {
        let path = home.root().join("audit.jsonl");
        write_export(&path, rows);
        let verify = ["audit", "verify", path.to_str().unwrap()];
        assert_eq!(home.json(&verify)["rows"], rows);
        let rounds =
            [(); ROUNDS].map(|()| [Cost::of(&home.command(&verify)), Cost::of(Command::new("sha256sum").arg(&path))]);
        let [own, peer] = [0, 1].map(|program| {
            let mut costs = rounds.map(|round| round[program]);
            costs.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
            costs[ROUNDS / 2]
        });
        let size = format!("{rows} ({} MiB)", path.metadata().unwrap().len() >> 20);
        println!("| {size} | steward audit verify | {} |\n| {size} | sha256sum | {} |", own.cells(), peer.cells());
        (own, peer)
    });
    let (ratio, growth) = (own.seconds / peer.seconds, own.peak_mib - short.peak_mib);
    bar(ratio <= 10.0, &format!("{ratio:.1}x the time of sha256sum (bar 10x)"))
        & bar(growth < 1.0, &format!("{growth:.1} MiB more memory for ten times the rows (bar 1)"))
}
