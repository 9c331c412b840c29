//! `steward brief`

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use steward_api::{CatchUp, GetBrief, GetHome};
use steward_core::{Words, brief_of_files};
use steward_domain::{
    brief::{self, Item},
    signal::Points,
    text::one_line,
    time::{Moment, When},
};

use super::{address, with_home, zone};
use crate::terminal::{Output, notice, short_time};

#[derive(Args)]
#[command(after_help = "Examples:
  steward brief
  steward brief takeout.mbox work.ics --me ann@example.com --boss raj@example.com")]
pub struct Brief {
    /// Rank these files or folders alone, and store nothing [default: the connected apps]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// One of your own addresses; mail from it is your sent mail
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    me: Vec<String>,
    /// What people call you
    #[arg(long)]
    name: Option<String>,
    /// One of your boss's addresses
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    boss: Vec<String>,
    /// Older mail is only context; a time such as 2027-01-04T00:00:00-05:00
    #[arg(long, value_name = "TIME")]
    since: Option<Moment>,
    /// The moment of the brief; later mail is unseen [default: now]
    #[arg(long, value_name = "TIME")]
    at: Option<Moment>,
    /// A time zone such as Asia/Shanghai [default: yours]
    #[arg(long, value_name = "ZONE", value_parser = zone)]
    tz: Option<String>,
    /// A JSON file of points by signal, such as {"boss": 5}
    #[arg(long, value_name = "FILE")]
    points: Option<PathBuf>,
    /// Show the brief of the built-in sample business
    #[arg(long, conflicts_with = "paths")]
    demo: bool,
}

impl Brief {
    pub async fn run(self, out: Output) -> Result<()> {
        let read_points = |file: &PathBuf| -> Result<Points> {
            let points =
                fs::read(file).map_err(anyhow::Error::from).and_then(|json| Ok(serde_json::from_slice(&json)?));
            points.with_context(|| format!("cannot read points from {}", file.display()))
        };
        let points = self.points.as_ref().map(read_points).transpose()?.unwrap_or_default();
        let asked = GetBrief {
            me: self.me,
            name: self.name,
            bosses: self.boss,
            since: self.since,
            at: self.at,
            zone: self.tz,
            points,
        };

        let (brief, language) = if self.paths.is_empty() {
            with_home(async |home| {
                if self.demo {
                    return Ok((home.call_sample(asked).await?, None));
                }
                let view = home.call(GetHome {}).await?;
                if view.empty {
                    notice("Nothing is connected yet. Try `steward connect mail ADDRESS`, or `steward brief --demo`.");
                }
                if !view.sources.is_empty() {
                    home.call(CatchUp {}).await?;
                }
                Ok((home.call(asked).await?, view.settings.language))
            })
            .await?
        } else {
            let (brief, skipped) = brief_of_files(&self.paths, asked).await?;
            skipped.iter().for_each(|problem| notice(format_args!("Skipped: {problem}")));
            (brief, None)
        };
        out.show(&brief, || describe(&brief, Words::of(language)))
    }
}

fn describe(brief: &brief::Brief, words: Words) -> String {
    let mut blocks = vec![words.with("brief-heading", [("day", brief.at.local().date().to_string().into())])];
    for stale in &brief.stale {
        let source = ("source", stale.source.as_str().into());
        let warning = match stale.since {
            Some(since) => words.with("brief-stale-since", [source, ("since", short_time(When::Time(since)).into())]),
            None => words.with("brief-stale-never", [source]),
        };
        blocks.push(format!(
            "! {warning}{}",
            stale.problem.as_ref().map(|problem| format!("\n  {problem}")).unwrap_or_default()
        ));
    }
    if brief.items.is_empty() {
        blocks.push(words.say(if brief.stale.is_empty() { "brief-all-clear" } else { "brief-unsure" }));
    }
    blocks.extend(brief.items.iter().zip(1..).map(|(item, place)| describe_item(item, place, words)));
    let counts =
        [("brief-more", brief.more), ("brief-quiet", brief.nothing_urgent)].into_iter().filter(|(_, count)| *count > 0);
    blocks.push(counts.map(|(key, count)| words.with(key, [("count", count.into())])).collect::<Vec<_>>().join(" · "));
    blocks.join("\n\n").trim_end().to_owned()
}

fn describe_item(item: &Item, place: u32, words: Words) -> String {
    let title = if item.title.is_empty() { words.say("brief-no-subject") } else { one_line(&item.title) };
    let about = item.who.iter().map(|who| one_line(who.label())).chain([short_time(item.when), item.key.to_string()]);
    let mut text = format!("{place}. {title}  [{}]\n   {}", item.score, about.collect::<Vec<_>>().join(" · "));
    for reason in &item.reasons {
        text += &format!("\n   {:>+3} {}", reason.points, words.name("signal", reason.signal));
        if !reason.quote.is_empty() {
            text += &format!("  “{}”", one_line(&reason.quote));
        }
    }
    text
}
