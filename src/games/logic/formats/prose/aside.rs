//! Sentences outside the clues that may be clues all the same.

use super::caveats::Caveat;
use super::labels::{Likeness, Mention};
use super::layout::Written;
use super::lexicon::SCENE;
use super::question::{About, Choice};
use super::reader::{Meaning, Reader};
use super::scale::Topic;
use super::tokens::{Token, tokenise};

/// "There are five houses", "Each has a different pet", "Use the clues to find out."
pub fn sets_the_scene(text: &str) -> bool {
    let tokens = tokenise(text);
    (SCENE.end(&tokens, 0).is_some() && !tokens.iter().any(|it| it.is("between")))
        || text.ends_with(':')
}

/// What a sentence outside the clues means, unless it is only story. It is asked about if it has a
/// number or singles out an item, or if it is to be left out and is not harmless.
pub fn aside(
    reader: &mut Reader,
    written: &Written,
    is_story: bool,
) -> Option<Result<Meaning, String>> {
    let tokens = tokenise(&written.text);
    let is_query = written.text.ends_with('?');
    // "Each paid with gold coins" is not about the colour gold.
    let describes = |mention: &Mention| {
        !tokens[mention.tokens.start].is_capitalised
            && tokens.get(mention.tokens.end).is_some_and(Token::is_content)
            && sets_the_scene(&written.text)
    };
    let mut mentions = reader.labels.mentions(&tokens);
    mentions.retain(|it| it.likeness == Likeness::Exact && !describes(it));
    let is_general = tokens.iter().any(|it| it.is("there different same unique"));
    let is_in_row = reader.order.topic == Some(Topic::Position);
    let has_caveat = || {
        let caveats = reader.story.caveats_in(&tokens, false);
        caveats.iter().any(|&caveat| caveat == Caveat::Truth || is_in_row)
    };
    let is_doubtful = (written.number.is_some() && !is_query && !is_general)
        || singled_out(&tokens, &mentions, reader.labels.size.items) > usize::from(is_query)
        || (!is_story && has_caveat());
    if is_doubtful { if_a_clue(reader, written) } else { None }
}

/// Asks whether the sentence is a clue, and reads it once the answer is that it is.
pub fn if_a_clue(reader: &mut Reader, written: &Written) -> Option<Result<Meaning, String>> {
    let (sentence, mut questions) = (reader.meet(&written.text), Vec::new());
    match reader.ask(&written.text, About::Aside, &mut questions) {
        Some(Choice::Clue) => Some(reader.read(&sentence)),
        Some(_) => None,
        None => Some(Ok(Meaning { questions, ..Meaning::default() })),
    }
}

/// How many of the mentions are in no list of a whole category, such as "Ida, Joe and Kim".
pub fn singled_out(tokens: &[Token], mentions: &[Mention], rows: usize) -> usize {
    let category = |mention: &Mention| mention.items.iter().next().map(|item| item.category());
    let is_listed = |a: &Mention, b: &Mention| {
        category(a) == category(b)
            && tokens[a.tokens.end..b.tokens.start].iter().any(|it| it.is(", and or"))
    };
    mentions.chunk_by(is_listed).map(<[Mention]>::len).filter(|&length| length != rows).sum()
}
