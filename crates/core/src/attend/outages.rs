//! An app that stays down, or needs a new login, is reported once for each outage.

use jiff::SignedDuration;
use steward_domain::{
    news::{News, NewsKind},
    problem::Cause,
    time::Moment,
};

use super::{Round, deliver::Courier};
use crate::Result;

/// Most outages end by themselves sooner.
const PATIENCE: SignedDuration = SignedDuration::from_mins(30);

pub async fn attend(round: &Round<'_>, courier: &mut Courier) -> Result<()> {
    let (store, now) = (&round.home.store, round.now);
    let mut told = Vec::new();
    for source in round.sources.iter().filter(|_| !round.schedule().is_quiet(now)).collect::<Vec<_>>() {
        let (Some(problem), Some(since)) = (&source.health.problem, source.health.failing_since) else { continue };
        let is_serious = problem.cause == Cause::Login || now.duration_since(since) >= PATIENCE;
        let earlier = store.read().await?.told_since(NewsKind::Outage, since).await?;
        if is_serious
            && !earlier.iter().any(|told| matches!(told.news, News::Outage { source: id, .. } if id == source.id))
        {
            let since = Moment::in_zone(since, &round.zone);
            let news = News::Outage { source: source.id, name: source.name.clone(), since, problem: problem.clone() };
            let mut writer = store.write().await?;
            told.push(writer.add_notice(news, now.max(since.at)).await?);
            writer.commit().await?;
        }
    }
    courier.deliver(round, &told).await
}
