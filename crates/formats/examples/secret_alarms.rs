//! Counts the messages in whose subject or body a secret is found.
//!
//!     cargo run --release -p steward-formats --example secret_alarms -- [--show] MBOX...
//!
//! `--show` prints each find, unmasked, with the words around it, so that true ones can be told from false ones.

use std::{
    env,
    error::Error,
    path::PathBuf,
    time::{Duration, Instant},
};

use steward_domain::{secrets, text::one_line};
use steward_formats::files::{self, Content};

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, paths): (Vec<_>, Vec<_>) = env::args().skip(1).partition(|argument| argument == "--show");
    let (mut messages, mut alarms, mut bytes, mut spent) = (0_u32, 0_u32, 0, Duration::ZERO);
    for entry in files::walk(&paths.iter().map(PathBuf::from).collect::<Vec<_>>()) {
        let Content::Mail(raw) = entry?.content else { continue };
        let mail = raw.parse()?;
        let text = format!("{}\n\n{}", mail.subject, mail.text);
        let started = Instant::now();
        let found = secrets::locate(&text);
        spent += started.elapsed();
        (messages, alarms, bytes) = (messages + 1, alarms + u32::from(!found.is_empty()), bytes + text.len());
        for (secret, range) in found.into_iter().filter(|_| !flags.is_empty()) {
            let (from, to) =
                (text.floor_char_boundary(range.start.saturating_sub(70)), text.ceil_char_boundary(range.end + 30));
            let parts =
                [from..range.start, range.clone(), range.end..to].map(|part| text.get(part).unwrap_or_default());
            println!("{messages}\t{secret:?}\t{}", one_line(&parts.join("¦")));
        }
    }
    let share = 100.0 * f64::from(alarms) / f64::from(messages.max(1));
    println!("{alarms} of {messages} messages ({share:.2}%); {bytes} bytes searched in {spent:.1?}");
    Ok(())
}
