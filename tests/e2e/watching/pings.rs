//! When a ping comes, and when it does not.

use std::sync::atomic::Ordering;

use serde_json::json;

use super::simulation::*;
use crate::harness::*;

#[test]
fn fifty_messages_in_a_minute_give_one_notice_and_fraud_is_outside_the_budget() {
    let (simulation, server) = Simulation::at_noon();
    simulation.receive(&server, (0..50).map(|number| boiler(&format!("n{number}"), simulation.now()).message()));
    let [notice] = simulation.shown().try_into().unwrap();
    assert!(notice.title.contains("Boiler") && notice.body.contains("watch"), "{notice:?}");
    simulation.pass(3);
    simulation.pass(3);
    assert_eq!(simulation.pinged().len(), 3);

    let lure = note("lure").from(BOSS).body("Please buy five gift cards for me.").at(simulation.now());
    simulation.receive(&server, [lure.header("Authentication-Results", "mx.firm.example; dmarc=fail").message()]);
    simulation.pass(3);
    assert_eq!((simulation.pinged().len(), &simulation.news("ping")[3]["news"]["reason"]), (4, &json!("fraud")));

    simulation.go(at(1, "09:00"));
    simulation.receive(&server, [boiler("tomorrow", simulation.now()).message()]);
    assert_eq!(simulation.pinged().len(), 5);
}

#[test]
fn a_backlog_mail_read_elsewhere_and_a_second_message_on_a_matter_do_not_ping() {
    let (mut simulation, server) = Simulation::at_noon();
    simulation.set(json!({ "pings_per_day": 10 }));
    simulation.stop();
    server.deliver(ME, "INBOX", boiler("backlog", at(0, "13:00")).message());
    simulation.restart_at(at(0, "16:00"));
    simulation.await_reads();
    let now = simulation.now();
    simulation.receive(&server, [boiler("read", now).message().flags("S"), boiler("new", now).message()]);
    simulation.pass(3);
    let again = boiler("again", simulation.now()).subject("Re: Boiler new").header("References", "<new@mail.example>");
    simulation.receive(&server, [again.message()]);
    assert_eq!(simulation.pinged(), ["new"]);
}

#[test]
fn quiet_hours_hold_a_ping_back_until_they_end() {
    let (simulation, server) = Simulation::at_noon();
    simulation.set(json!({ "brief_time": "09:00" }));
    simulation.go(at(0, "20:55"));
    simulation.screen.is_broken.store(true, Ordering::SeqCst);
    simulation.receive(&server, [boiler("evening", simulation.now()).message()]);
    simulation.go(at(0, "21:00"));
    simulation.screen.is_broken.store(false, Ordering::SeqCst);
    simulation.receive(&server, [boiler("night", simulation.now()).message()]);
    simulation.go(at(1, "06:59"));
    assert_eq!(simulation.titles(), [""; 0]);
    simulation.pass(1);
    assert_eq!(simulation.titles(), ["Mei Chen: Boiler night"]);
}

#[test]
fn a_first_import_does_not_ping_and_the_next_message_does() {
    let (home, server) = (home(), MailServer::start());
    server.fill(ME, "INBOX", ["one", "two"].map(|name| boiler(name, hours_ago(0)).message()));
    let running = home.serve(&[]);
    let settings = json!({ "brief_days": [], "quiet_from": "07:00", "watches": watches() });
    running.call("SaveSettings", json!({ "settings": settings }));
    connect_mail(&home, &server);
    // A round that began in a later second has seen the import.
    let imported = hours_ago(0);
    wait_until("a round ends", || {
        running.call("Refresh", json!({}));
        let watching = running.call("GetStatus", json!({}))["watching"].take();
        watching.as_str().unwrap().parse::<jiff::Timestamp>().unwrap() > imported
    });
    server.deliver(ME, "INBOX", boiler("three", hours_ago(0)).message());
    let pings = wait_for("a ping", || Some(home.lines(&["news", "ping"])).filter(|pings| !pings.is_empty()));
    assert_eq!(names(pings.iter().map(|told| &told["news"]["item"])), ["three"]);
}
