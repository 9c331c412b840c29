//! A first IMAP sync from Dovecot, beside mbsync followed by the faster indexer.

use std::{fs, process::Command, time::Instant};

use serde_json::json;
use steward_rig::{MailServer, PASSWORD, wait_until};

use crate::{
    corpus::{ME, URGENT},
    lab::{Lab, home, write_maildir},
    measure::{Cost, bar, table},
};

pub fn run(lab: &Lab) -> bool {
    let server = MailServer::start();
    write_maildir(&server.maildir_root(), lab.messages);
    // The server builds its own index now, so that no client pays for it.
    assert_eq!(server.list(ME, "INBOX").len() + server.list(ME, "Sent").len(), lab.messages);

    let mbsync = mbsync(&server);
    let (useful, whole) = (seconds_to_a_useful_brief(&server), whole_sync(&server));
    let (indexer, index) = lab.indexed().faster_peer();
    let peer = Cost {
        seconds: mbsync.seconds + index.seconds,
        cpu_seconds: mbsync.cpu_seconds + index.cpu_seconds,
        peak_mib: mbsync.peak_mib.max(index.peak_mib),
    };
    table(&format!("{} messages | {}", lab.messages, Cost::COLUMNS));
    println!("| Steward, to a useful brief | {useful:.1} s | | |\n| Steward, to the end | {} |", whole.cells());
    println!("| mbsync alone | {} |\n| mbsync, then {indexer} | {} |", mbsync.cells(), peer.cells());
    let lead = peer.seconds / whole.seconds;
    bar(useful <= 5.0, &format!("a useful brief after {useful:.1} s (bar 5 s)"))
        & bar(lead >= 2.0, &format!("{lead:.1}x as fast as mbsync and {indexer} (bar 2x)"))
}

/// From sending the password until all recent mail is read and the brief has the urgent message.
fn seconds_to_a_useful_brief(server: &MailServer) -> f64 {
    let home = home();
    let running = home.serve(&[]);
    let start = Instant::now();
    let account = steward_domain::account::Account::Mail(server.account(ME));
    running.call("Connect", json!({ "account": account, "password": PASSWORD }));
    wait_until("recent mail is read", || running.call("GetHome", json!({}))["sources"][0]["last_read"].is_string());
    let brief = running.call("GetToday", json!({}))["brief"].take();
    let seconds = start.elapsed().as_secs_f64();
    assert!(brief["items"].as_array().unwrap().iter().any(|item| item["title"] == URGENT), "{brief}");
    seconds
}

fn whole_sync(server: &MailServer) -> Cost {
    let home = home().with("PASSWORD", PASSWORD);
    let (imap, authority) = (format!("localhost:{}", server.imaps_port), server.authority.path());
    let arguments = ["connect", "mail", ME, "--imap", &imap, "--password-env", "PASSWORD", "--ca"];
    let cost = Cost::of(home.command(&arguments).arg(authority));
    let again = home.json(&["import", server.maildir_root().join(ME).to_str().unwrap()]);
    assert_eq!(again["messages"], 0, "the sync missed mail");
    cost
}

fn mbsync(server: &MailServer) -> Cost {
    let folder = tempfile::tempdir().unwrap();
    let (root, port, authority) = (folder.path().display(), server.imaps_port, server.authority.path());
    // By default mbsync flushes each message to disk, which would flatter Steward.
    let settings = format!(
        "FSync no\n\nIMAPStore far\nHost localhost\nPort {port}\nUser {ME}\nPass {PASSWORD}\nAuthMechs LOGIN\n\
         SSLType IMAPS\nCertificateFile {}\n\nMaildirStore near\nPath {root}/\nInbox {root}/inbox\n\n\
         Channel all\nFar :far:\nNear :near:\nPatterns INBOX Sent\nCreate Near\nSync Pull\nSyncState *\n",
        authority.display()
    );
    let file = folder.path().join("settings");
    fs::write(&file, settings).unwrap();
    Cost::of(Command::new("mbsync").args(["--quiet", "--all", "--config"]).arg(file))
}
