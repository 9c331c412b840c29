//! What one of the owner's watches would have matched.

use steward_api::{PreviewWatch, Serve, WatchMatch, WatchPreview};
use steward_domain::brief::Key;

use crate::{Result, brief::home_outlook, replay::past_weeks, steward::Session};

const MOST_MATCHES: usize = 50;
/// Messages in memory at once.
const PAGE: usize = 500;

impl Serve<PreviewWatch> for Session {
    async fn serve(&self, call: PreviewWatch) -> Result<WatchPreview> {
        let (watch, outlook) = (call.watch.checked()?, home_outlook(&self.home).await?);
        let mut reader = self.home.store.read().await?;
        let received = reader.received(past_weeks(call.weeks, outlook.at)?).await?;
        let rows: Vec<i64> = received.into_iter().map(|(row, _)| row).collect();
        let mut preview = WatchPreview { messages: rows.len(), matched: 0, matches: Vec::new() };
        for page in rows.chunks(PAGE) {
            for letter in reader.letters(page).await? {
                let Some(quote) = watch.find(&letter.mail).map(str::to_owned) else { continue };
                preview.matched += 1;
                if preview.matches.len() < MOST_MATCHES {
                    let (key, at) = (Key::Mail(letter.row), outlook.moment(letter.at));
                    preview.matches.push(WatchMatch {
                        key,
                        title: letter.mail.subject,
                        who: letter.mail.from,
                        at,
                        quote,
                    });
                }
            }
        }
        Ok(preview)
    }
}
