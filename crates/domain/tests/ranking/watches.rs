use steward_domain::{settings::Settings, signal::Signal, watch::Watch};

use crate::day::*;

fn watch(from: &str, words: &[&str], over: Option<i64>) -> Watch {
    let words = words.iter().map(|words| (*words).to_owned()).collect();
    Watch { name: "Mine".into(), from: Some(from.into()), words, amount_over: over.map(Into::into), ping: false }
}

#[test]
fn a_watch_shows_what_meets_all_its_parts() {
    let from = |sender| note(sender, "Boiler", "FYI, the boiler was serviced.");
    let bill = |body| note(BILLING, "Invoice 12", body);
    let promotion = |sender| note(sender, "Boiler sale", "Shop now!").with("List-Unsubscribe: <https://x.example>\r\n");
    for (watch, note, quote) in [
        (watch("Jo@Lets.example", &[], None), from("jo@lets.example"), Some("jo@lets.example")),
        (watch("jo@lets.example", &[], None), from("mo.jo@lets.example"), None),
        (watch("jo@lets.example", &[], None), from("jo@lets.example").with(FAILED_DMARC), None),
        (watch("@lets.example", &[], None), from("jo@mail.lets.example"), Some("jo@mail.lets.example")),
        (watch("lets.example", &[], None), from("jo@outlets.example"), None),
        (watch("lets.example", &[], None), promotion("jo@lets.example"), Some("jo@lets.example")),
        (watch("", &["boiler"], None), promotion(STRANGER), None),
        (watch("", &["BOILER", "was serviced"], None), from(STRANGER), Some("Boiler")),
        (watch("", &["boiler", "leak"], None), from(STRANGER), None),
        (watch("", &["oil"], None), from(STRANGER), None),
        (watch("", &["房租"], None), note(STRANGER, "通知", "下月房租不变。"), Some("房租")),
        (watch("", &["invoice"], Some(2000)), bill("Amount due: $2,400.00"), Some("$2,400.00")),
        (watch("", &["invoice"], Some(2000)), bill("Amount due: $2,000.00"), None),
        (watch("", &[], Some(2000)), bill("应付金额：2,400元"), Some("2,400元")),
        (watch("", &[], Some(2000)), bill("We received your payment of $2,400.00."), None),
    ] {
        let mut day = Day::of([note]);
        day.outlook.settings.watches = vec![watch.clone().checked().unwrap()];
        assert_eq!(day.quote(Signal::Watched).as_deref(), quote, "{watch:?}");
    }
}

#[test]
fn a_bad_watch_is_refused_with_its_cause() {
    let good = watch("lets.example", &[], None);
    for (watches, cause) in [
        (vec![watch(" ", &[" "], None)], "needs a sender"),
        (vec![watch("my landlord", &[], None)], "neither a mail address nor a domain"),
        (vec![watch("", &[], Some(-1))], "below 0"),
        (vec![watch("", &["rent"; 21], None)], "20 phrases"),
        (vec![Watch { name: String::new(), ..good.clone() }], "needs a name"),
        (vec![good.clone(), good], "already a watch"),
    ] {
        let problem = Settings { watches, ..Settings::default() }.checked().unwrap_err();
        assert!(problem.detail.contains(cause), "{problem}");
    }
}
