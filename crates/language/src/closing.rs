//! Words that say a message only thanks or informs.

use crate::{cue, sentence::Sentence};

/// "Sounds good" closes a matter only in a message of at most this many tokens.
const SHORT_MESSAGE: usize = 24;
/// A longer message that opens with thanks goes on to something else.
const THANK_YOU_NOTE: usize = 60;
const GREETING: usize = 8;
/// Only so many sentences are searched for [`INFORMS`], which people put first.
const OPENING: usize = 4;
const GRATITUDE: &str = "thanks|thank you|many thanks|much appreciated|well done|great job|great work|nice work|\
    congratulations|congrats|谢谢|多谢|感谢|辛苦了|恭喜";
const INFORMS: &str = "just so you know|so you know|just to let you know|just letting you know|wanted to let you know|\
    heads up|heads - up|for your reference|for info|for your files|in the loop|nothing needed|nothing to do|\
    nothing for you to do|no need to do anything|no action|no reply necessary|\
    供您参考|供你参考|知会|告知一下|告诉你一声|告诉您一声|跟你说一声|跟您说一声|同步一下|特此通知|望知悉|供知悉|不必回复|不用处理|留档|存档";

/// `sentences` are the body's, which are `prose`, and then the subject's.
pub fn find<'a>(prose: &[Sentence<'a>], sentences: &[Sentence<'a>]) -> Option<&'a str> {
    let stated = || sentences.iter().find_map(|sentence| sentence.states(cue::NO_ACTION));
    let informs = || prose.iter().take(OPENING).find_map(|sentence| phrase(sentence, INFORMS));
    stated().or_else(informs).or_else(|| thanks(prose))
}

/// After a full sentence, "Thanks" is only a way to sign off.
fn thanks<'a>(prose: &[Sentence<'a>]) -> Option<&'a str> {
    let length: usize = prose.iter().map(Sentence::length).sum();
    let is_greeting =
        |line: &Sentence| line.length() <= 3 || (line.length() <= GREETING && line.end.back().is(",|:|!"));
    let greetings = prose.first().map_or(0, |line| usize::from(is_greeting(line)));
    let mut opening = prose.iter().take(1 + greetings).filter(|_| length <= THANK_YOU_NOTE);
    opening.find_map(|line| {
        line.states(cue::THANKS).filter(|_| length <= SHORT_MESSAGE).or_else(|| phrase(line, GRATITUDE))
    })
}

fn phrase<'a>(sentence: &Sentence<'a>, phrases: &str) -> Option<&'a str> {
    sentence.places().find_map(|place| Some(place.quote(place.eat(phrases)?)))
}
