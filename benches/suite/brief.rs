//! A brief from a store ten times as large, with the same recent mail.

use jiff::Timestamp;
use serde_json::json;
use steward_rig::Home;

use crate::{
    corpus::{Corpus, GAP, ME, Size, URGENT},
    lab::{Lab, home},
    measure::{bar, medians, output, table},
};

/// Holds `spans` stretches of `messages` each, back to back, the last of which ends at `end`.
fn filled(spans: i32, messages: usize, end: Timestamp) -> Home {
    let home = home();
    for span in (0..spans).rev() {
        let corpus = Corpus::new(span as u64, messages, end - GAP * span * messages as i32, Size::Small);
        let entries = corpus.map(|(_, message)| [b"From -\n", &message.bytes[..], b"\n"].concat());
        home.write("mail.mbox", entries.collect::<Vec<_>>().concat());
        assert_eq!(home.json(&["import", "mail.mbox", "--me", ME])["messages"], messages);
    }
    home
}

pub fn run(lab: &Lab) -> bool {
    let now = Timestamp::now();
    let homes = [1, 10].map(|spans| filled(spans, lab.messages, now));
    let command = |size: usize| assert!(output(&mut homes[size].command(&["brief"])).contains(URGENT));
    let from_command = medians([&|| command(0), &|| command(1)]);
    let running = homes.each_ref().map(|home| home.serve(&[]));
    let request = |size: usize| assert!(running[size].try_call("GetToday", json!({})).body.contains(URGENT));
    let from_web = medians([&|| request(0), &|| request(1)]);

    table(&format!("Door | {} messages | {} messages | Ratio", lab.messages, lab.messages * 10));
    let ratios = [("steward brief", from_command), ("Web API", from_web)].map(|(door, [small, large])| {
        println!("| {door} | {small:.1} ms | {large:.1} ms | {:.2} |", large / small);
        large / small
    });
    let worst = ratios[0].max(ratios[1]);
    bar(worst <= 2.0, &format!("ten times the mail takes {worst:.2}x as long (bar 2x; the aim is 20 ms)"))
}
