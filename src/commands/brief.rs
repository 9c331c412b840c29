//! `steward brief`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use steward_api::{CatchUp, GetHome};
use steward_core::{Words, brief_of_files};
use steward_domain::{
    brief::{self, Item},
    text::one_line,
    time::When,
};

use super::{assumptions::Assumptions, with_home};
use crate::terminal::{Output, notice, short_time};

#[derive(Args)]
#[command(after_help = "Examples:
  steward brief
  steward brief takeout.mbox work.ics --me ann@example.com --boss raj@example.com")]
pub struct Brief {
    /// Rank these files or folders alone, and store nothing [default: the connected apps]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    assumptions: Assumptions,
    /// Show the brief of the built-in sample business
    #[arg(long, conflicts_with = "paths")]
    demo: bool,
}

impl Brief {
    pub async fn run(self, out: Output) -> Result<()> {
        let asked = self.assumptions.read()?;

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
