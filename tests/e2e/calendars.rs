//! Calendars and feeds on Radicale.

use crate::harness::*;

#[test]
fn a_calendar_and_a_feed_follow_the_server() {
    let server = CalendarServer::start();
    let soon = hours_ago(-2);
    server.put("ann/work", "bank", &event("bank", "Bank visit", soon));
    server.put("ann/work", "site", &event("site", "Site visit", soon));
    let homes = [home(), home()];
    connect_calendar(&homes[0], &server);
    let ran = connect(&homes[1], &server.authority, &["feed", "--json"], &server.feed_url("ann/work")).succeeded();
    assert!(!ran.out.contains("ann/work"), "a feed's address is a secret: {ran:?}");
    for home in &homes {
        assert_eq!(found(home, "visit"), ["bank", "site"]);
        assert_eq!(home.json(&["brief"])["items"][0]["kind"], "event");
    }

    server.delete("ann/work", "bank");
    server.put("ann/work", "site", &event("site", "Roof visit", hours_ago(-24 * 30)));
    for home in &homes {
        home.lines(&["sync"]);
        assert_eq!(column(&home.lines(&["search", "visit"]), "title"), ["Roof visit"]);
        assert!(items(&home.json(&["brief"])).is_empty());
        home.run(&["disconnect", "1", "--erase"]).succeeded();
        assert!(found(home, "visit").is_empty());
    }
}

#[test]
fn a_dead_calendar_is_named_and_mail_carries_on() {
    let (home, mail, mut calendar) = (home(), MailServer::start(), CalendarServer::start());
    calendar.put("ann/work", "bank", &event("bank", "Bank visit", hours_ago(-24 * 30)));
    let arguments = ["calendar", &calendar.url(), "--user", "ann"];
    connect(&home, &calendar.authority, &arguments, "wrong").failed("refused");
    connect(&home, &mail.authority, &arguments, PASSWORD).failed("certificate");
    connect_calendar(&home, &calendar);
    connect_mail(&home, &mail);

    calendar.stop();
    mail.deliver(ME, "INBOX", ask("lease").message());
    home.run(&["sync"]).failed("Could not reach localhost");
    let brief = home.json(&["brief"]);
    let name = format!("ann (localhost:{})", calendar.port);
    assert_eq!((items(&brief), column(list(&brief["stale"]), "source")), (vec!["lease".into()], vec![name.clone()]));
    assert!(brief["stale"][0]["since"].is_string() && home.run(&["brief"]).out.contains(&name));
    assert_eq!(found(&home, "visit"), ["bank"]);
}
