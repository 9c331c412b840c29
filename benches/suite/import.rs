//! Importing a Maildir, beside `mu index` and `notmuch new`.

use std::process::Command;

use crate::{
    lab::{Indexed, Lab},
    measure::{Cost, bar, output, table},
};

pub fn run(lab: &Lab) -> bool {
    table(&format!("Messages | Program | {} | On disk", Cost::COLUMNS));
    print_rows(lab.messages / 10, &Indexed::new(lab.messages / 10));
    let indexed = lab.indexed();
    print_rows(lab.messages, indexed);

    let ((_, own, _), (name, peer)) = (&indexed.runs[0], indexed.faster_peer());
    let (wall, cpu) = (peer.seconds / own.seconds, peer.cpu_seconds / own.cpu_seconds);
    bar(wall >= 2.0, &format!("{wall:.1}x as fast as {name}, and {cpu:.1}x by CPU time (bar 2x, aim 5x)"))
        & bar(own.peak_mib < 150.0, &format!("{:.0} MiB at the peak (bar 150)", own.peak_mib))
}

fn print_rows(messages: usize, indexed: &Indexed) {
    for (name, cost, folder) in &indexed.runs {
        let usage = output(Command::new("du").arg("-sm").arg(folder));
        let mib = usage.split_whitespace().next().unwrap();
        println!("| {messages} ({} MiB) | {name} | {} | {mib} MiB |", indexed.maildir_mib, cost.cells());
    }
}
