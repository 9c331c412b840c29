//! Searching and opening a thread, beside mu and notmuch.

use std::process::Command;

use serde_json::json;

use crate::{
    lab::Lab,
    measure::{bar, medians, output, table},
    prose::coined,
};

fn must_find(mut command: Command) {
    assert!(!output(&mut command).is_empty(), "{command:?} found nothing");
}

pub fn run(lab: &Lab) -> bool {
    let indexed = lab.indexed();
    let home = &indexed.home;
    let rare = coined(lab.messages / 2 % 60_000);
    let queries = [
        ("A rare word", vec![rare.as_str()]),
        ("A common word", vec!["project"]),
        ("Two common words", vec!["contract", "budget"]),
        ("A word in nearly all mail", vec!["the"]),
    ];
    let from_commands = queries.each_ref().map(|(_, words)| {
        let with = |arguments: &[&'static str]| [arguments, words].concat();
        medians([
            &|| must_find(home.command(&with(&["search"]))),
            &|| must_find(indexed.mu(&with(&["find", "--maxnum", "50", "--sortfield", "date", "--reverse"]))),
            &|| must_find(indexed.notmuch(&with(&["search", "--limit=50"]))),
        ])
    });

    let running = home.serve(&[]);
    let search = |words: &[&str]| running.call("Search", json!({ "words": words.join(" "), "limit": 50 }));
    table("Best 50 for | steward search | Web API | mu find | notmuch search");
    for ((name, words), [own, mu, notmuch]) in queries.iter().zip(from_commands) {
        let [web] = medians([&|| drop(search(words))]);
        println!("| {name} | {own:.1} ms | {web:.1} ms | {mu:.1} ms | {notmuch:.1} ms |");
    }

    let hits = search(&["wrote", "project"]);
    let open = |hit: &serde_json::Value| running.call("Open", json!({ "key": hit["key"] }));
    let length = |hit: &&serde_json::Value| open(hit)["messages"].as_array().unwrap().len();
    let hit = hits.as_array().unwrap().iter().max_by_key(length).unwrap();
    let id = format!("id:{}", hit["id"].as_str().unwrap());
    let [web, notmuch] = medians([&|| drop(open(hit)), &|| {
        must_find(indexed.notmuch(&["show", "--format=json", "--entire-thread", &id]))
    }]);
    println!("| Opening a thread of {} | | {web:.1} ms | | {notmuch:.1} ms (`show`) |", length(&hit));

    let leads = from_commands.map(|[own, mu, notmuch]| mu.min(notmuch) / own);
    let least = leads.into_iter().fold(f64::INFINITY, f64::min);
    bar(
        least >= 1.0,
        &format!("at worst {least:.1}x as fast as the faster peer, command against command (bar 1x, aim 2x)"),
    )
}
