use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
};

use jiff::Timestamp;
use steward_apps::{caldav::Client, feed};
use steward_domain::{
    account::{CaldavAccount, FeedAccount},
    problem::Cause,
};
use steward_rig::{CalendarServer, Fault, PASSWORD, Relay, event};

fn put(server: &CalendarServer, calendar: &str, name: &str, title: &str) {
    server.put(calendar, name, &event(name, title, Timestamp::now()));
}

#[tokio::test]
async fn caldav_follows_additions_changes_and_deletions() {
    let server = CalendarServer::start();
    put(&server, "mei/work", "a", "Tea & 发票");
    put(&server, "mei/work", "b", "Review");
    put(&server, "mei/home", "c", "Dentist");
    let client = Client::open(&server.account("mei"), PASSWORD).await.unwrap();
    let first = client.sync(Default::default()).await.unwrap();
    assert_eq!(first.changed.len(), 3);
    assert!(first.changed.iter().any(|resource| resource.ics.contains("SUMMARY:Tea & 发票")));
    let idle = client.sync(first.cursor.clone()).await.unwrap();
    assert!(idle.changed.is_empty() && idle.gone.is_empty() && idle.cursor == first.cursor);

    put(&server, "mei/work", "a", "Coffee");
    server.delete("mei/work", "b");
    server.delete_calendar("mei/home");
    let next = tokio::spawn(async move { client.sync(idle.cursor).await }).await.unwrap().unwrap();
    assert_eq!(next.changed.iter().map(|r| r.ics.contains("Coffee")).collect::<Vec<_>>(), [true]);
    assert_eq!(next.gone, ["mei/work/b.ics", "mei/home/c.ics"].map(|path| server.url() + path));
    assert_eq!(server.list("mei/work"), ["a"]);
    assert!(server.get("mei/work", "a").contains("Coffee"));
}

#[tokio::test]
async fn caldav_starts_from_any_address_or_says_why_not() {
    let server = CalendarServer::start();
    put(&server, "mei@example.com/work", "a", "Review");
    put(&server, "mei@example.com/home", "b", "Dentist");
    let (base, port) = (server.url(), server.port);
    for (url, password, expected) in [
        (format!("localhost:{port}"), PASSWORD, Ok(2)),
        (format!("{base}.well-known/caldav"), PASSWORD, Ok(2)),
        (format!("{base}mei@example.com/"), PASSWORD, Ok(2)),
        (format!("{base}mei@example.com/work"), PASSWORD, Ok(1)),
        (format!("{base}mei@example.com/typo/"), PASSWORD, Err(Cause::NotFound)),
        (base.clone(), "wrong", Err(Cause::Login)),
        (format!("https://127.0.0.1:{port}/"), PASSWORD, Err(Cause::Certificate)),
        (format!("http://localhost:{port}/"), PASSWORD, Err(Cause::Invalid)),
    ] {
        let account = CaldavAccount { url, ..server.account("mei@example.com") };
        let outcome = async { Client::open(&account, password).await?.sync(Default::default()).await }.await;
        assert_eq!(outcome.map(|changes| changes.changed.len()).map_err(|p| p.cause), expected, "{}", account.url);
    }
}

#[tokio::test]
async fn caldav_reports_a_drop_or_a_hang() {
    if !crate::in_own_process(&[], |command| command.env("STEWARD_TIMEOUT_SECONDS", "3")) {
        return;
    }
    let server = CalendarServer::start();
    put(&server, "mei/work", "a", &"Review ".repeat(5000));
    let relay = Relay::start(server.port);
    let account = CaldavAccount { url: format!("localhost:{}", relay.port), ..server.account("mei") };
    let client = Client::open(&account, PASSWORD).await.unwrap();
    for (fault, cause) in [(Fault::DropAfter(20_000), Cause::Dropped), (Fault::HangAfter(0), Cause::Timeout)] {
        relay.set(fault);
        assert_eq!(client.sync(Default::default()).await.unwrap_err().cause, cause);
    }
}

#[tokio::test]
async fn a_feed_comes_when_it_has_changed_and_errors_hide_its_address() {
    let mut server = CalendarServer::start();
    put(&server, "mei/secret", "a", "Review");
    let (url, account) = (server.feed_url("mei/secret").replace("https", "webcal"), server.feed_account());
    assert_eq!(feed::host(&url).unwrap(), "localhost");
    let cursor = feed::fetch(&url, &account, Default::default()).await.unwrap().unwrap().cursor;
    assert!(feed::fetch(&url, &account, cursor.clone()).await.unwrap().is_none());
    put(&server, "mei/secret", "b", "Dentist");
    let ics = feed::fetch(&url, &account, cursor.clone()).await.unwrap().unwrap().ics;
    assert!(String::from_utf8(ics).unwrap().contains("Dentist"));

    server.delete_calendar("mei/secret");
    let missing = feed::fetch(&url, &account, cursor.clone()).await.unwrap_err();
    server.stop();
    let down = feed::fetch(&url, &account, cursor).await.unwrap_err();
    let plain = feed::host("http://calendar.example/secret.ics").unwrap_err();
    for (problem, cause) in [(missing, Cause::NotFound), (down, Cause::Unreachable), (plain, Cause::Invalid)] {
        assert!(problem.cause == cause && !problem.detail.contains("secret"), "{problem:?}");
    }
}

#[tokio::test]
async fn a_feed_takes_only_a_whole_calendar() {
    for (answer, expected) in [
        ("304 Not Modified\r\n\r\n", Ok(false)),
        ("200 OK\r\n\r\nbegin:vcalendar\nend:vcalendar\n\n", Ok(true)),
        ("200 OK\r\n\r\n<html>Please sign in</html>", Err(Cause::Unreadable)),
        ("200 OK\r\n\r\nBEGIN:VCALENDAR\r\nBEGIN:VEV", Err(Cause::Unreadable)),
        ("200 OK\r\nContent-Length: 900\r\n\r\nBEGIN:VCALENDAR", Err(Cause::Dropped)),
    ] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/feed.ics", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            let (mut client, _) = listener.accept().unwrap();
            BufReader::new(&client).lines().find(|line| line.as_ref().unwrap().is_empty());
            write!(client, "HTTP/1.1 {answer}").unwrap();
        });
        let account = FeedAccount { host: "127.0.0.1".into(), authority: None };
        let outcome = feed::fetch(&url, &account, Default::default()).await;
        assert_eq!(outcome.map(|fetched| fetched.is_some()).map_err(|problem| problem.cause), expected, "{answer}");
    }
}
