//! The English words that the reader knows. Any other word is taken to describe, and not to relate.

use std::collections::HashSet;
use std::sync::OnceLock;

/// Words parted by spaces.
pub struct WordList {
    text: &'static str,
    set: OnceLock<HashSet<&'static str>>,
}

impl WordList {
    const fn new(text: &'static str) -> Self {
        Self { text, set: OnceLock::new() }
    }

    pub fn has(&self, word: &str) -> bool {
        self.set.get_or_init(|| self.text.split(' ').collect()).contains(word)
    }

    /// In the singular or the plural.
    pub fn has_noun(&self, word: &str) -> bool {
        singulars(word).any(|form| self.has(&form))
    }
}

pub static COPULAS: WordList = WordList::new("is was are were be been being 's");

pub static AUXILIARIES: WordList =
    WordList::new("is was are were be been has had have does did do will would shall can must");

pub static PREPOSITIONS: WordList =
    WordList::new("in on at of to for from with by into onto as about under over during through");

static OTHER_FUNCTION_WORDS: WordList = WordList::new(
    "the a an this that these those who whom whose which what where when there here he she it \
     they his her its their them him and or but nor not no either neither than both all each \
     other also then now so if may 's , ; somewhere sometime somewhat",
);

pub fn is_function_word(word: &str) -> bool {
    AUXILIARIES.has(word) || PREPOSITIONS.has(word) || OTHER_FUNCTION_WORDS.has(word)
}

pub static IRREGULAR_VERBS: WordList = WordList::new(
    "ate bought brought came caught chose drank drove flew found gave got grew held kept left \
     lost made paid ran read rode sang sat saw sold spent spoke stood swam taught threw took went \
     won wore wrote",
);

/// They say something that no type of clue can, or in a way that the grammar does not cover.
pub static UNREADABLE: WordList = WordList::new(
    "if unless except whether otherwise provided assuming because until than twice thrice more \
     less fewer least most nobody none nothing without unlike instead rather false untrue maybe \
     perhaps possibly probably might beat defeated exceeds exceeded trailed overtook outranks \
     before after between among amongst behind ahead above below beneath underneath beyond next \
     right opposite facing beside apart closer nearer farther further earlier later prior \
     previous subsequent within combined former latter else another others alphabetically vowel \
     consonant northernmost southernmost easternmost westernmost leftmost rightmost clockwise \
     counterclockwise anticlockwise diagonally hardly rarely seldom scarcely barely almost nearly \
     likely unlikely non onward onwards upstairs downstairs",
);

/// Unreadable too, unless the story has them: a puzzle may be about what each person hates.
pub static TOPICAL: WordList = WordList::new(
    "dislike dislikes disliked hate hates hated detests avoid avoids avoided refuses refused \
     lacks lacked allergic afraid scared fears lied lying beats defeats trails faces sum product \
     difference together initial initials skips skipped missed forgets forgot fails failed absent \
     rejects rejected declines declined wishes wished",
);

/// Unreadable too, unless the story or a category's name uses them in the same way.
pub static SUSPECT: WordList =
    WordList::new("last middle centre center end ends odd even best worst half double every any");

/// "The sister of" is a second person, unless it is a category.
pub static RELATIVES: WordList = WordList::new(
    "sister brother sibling mother father parent son daughter child cousin aunt uncle niece \
     nephew wife husband spouse partner friend boss colleague teammate rival opponent roommate \
     married engaged related",
);

/// They stand for a row of the answer.
pub static PEOPLE: WordList = WordList::new(
    "person people man woman boy girl guy lady gentleman kid owner lover keeper drinker smoker \
     eater fan enthusiast resident",
);

/// The items of such a category are people: "the Dane", "the chef".
pub static KINDS_OF_PEOPLE: WordList =
    WordList::new("nationality job occupation profession person");

/// Things that stand in a row, and so can count the steps along it.
pub static PLACES: WordList = WordList::new(
    "house home seat position place spot slot stall lane locker room door desk chair table booth \
     cabin floor storey level shelf row column order lot plot berth bay cage pen stand apartment \
     flat office space step rank turn stop",
);

pub static ABBREVIATIONS: WordList = WordList::new(
    "mr mrs ms dr prof st mt jr sr inc co ltd vs no capt sgt lt col gen rev sen gov ft sq oz lb \
     lbs jan feb aug sept sep oct nov dec ave rd approx",
);

const MONTHS: &str =
    "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";

/// From 0, for the whole name or its first three or more letters.
pub fn month(word: &str) -> Option<usize> {
    MONTHS.split(' ').position(|name| word.len() >= 3 && name.starts_with(word))
}

pub fn weekday(word: &str) -> Option<usize> {
    WEEKDAYS.split(' ').position(|name| word.len() >= 3 && name.starts_with(word))
}

/// The word itself, and whatever it could be the plural of.
pub fn singulars(word: &str) -> impl Iterator<Item = String> {
    const ENDINGS: [(&str, &str); 11] = [
        ("", ""),
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ves", "f"),
        ("ves", "fe"),
        ("men", "man"),
        ("mice", "mouse"),
        ("geese", "goose"),
        ("feet", "foot"),
        ("children", "child"),
    ];
    ENDINGS.into_iter().filter_map(move |(plural, singular)| {
        Some(word.strip_suffix(plural)?.to_owned() + singular)
            .filter(|form| plural.is_empty() || form.len() >= 2)
    })
}

pub fn is_same_noun(a: &str, b: &str) -> bool {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    // Most pairs of words are told apart here, without the cost of their singulars.
    let could_be_plural = |word: &str| word.ends_with(['s', 'n', 'e', 't']);
    short == long
        || (short.bytes().next() == long.bytes().next()
            && long.len() - short.len() <= 3
            && (could_be_plural(long) || could_be_plural(short))
            && (singulars(long).any(|form| form == short) || singulars(short).any(|f| f == long)))
}

/// Words of one family whose spellings part too early for `root` to join them.
const FAMILIES: &str = "win won winner|lose lost loss losses|pay paid|sell sold sale sales|\
    buy bought|drink drank drunk|keep kept|eat ate eaten|drive drove driven|wear wore worn|\
    grow grew grown|ride rode ridden|speak spoke spoken|write wrote written|catch caught|\
    throw threw thrown|fly flew flown flight|run ran|swim swam|sing sang sung|teach taught|\
    child children|color colour colors colours colored coloured|favorite favourite|gray grey|\
    weigh weight weighs weighed weighing weights|birth born birthday birthdays|age aged ages|\
    england english englishman englishwoman|britain british brit briton|\
    spain spanish spaniard|norway norwegian|denmark dane danish|sweden swede swedish|\
    france french frenchman frenchwoman|holland netherlands dutch dutchman|poland polish pole|\
    finland finnish finn|ireland irish irishman|scotland scottish scot scotsman|\
    wales welsh welshman|switzerland swiss|greece greek|portugal portuguese|peru peruvian|\
    germany german|turkey turkish turk|belgium belgian|thailand thai";

/// What the forms of a word share: "paints", "painter" and "painting" all give "paint".
pub fn root(word: &str) -> String {
    const ENDINGS: &str =
        "ists ings ians ions ers ist ing ian ion ies ied ish ese ern er ed es an s";
    static IN_A_FAMILY: OnceLock<Vec<(&str, &str)>> = OnceLock::new();
    let members = IN_A_FAMILY.get_or_init(|| {
        let pairs = |family: &'static str| {
            family.split(' ').map(move |member| (member, family.split(' ').next().unwrap_or("")))
        };
        let mut members: Vec<_> = FAMILIES.split('|').flat_map(pairs).collect();
        members.sort_unstable();
        members
    });
    let word = members.binary_search_by_key(&word, |pair| pair.0).map_or(word, |at| members[at].1);
    let mut stems = ENDINGS.split(' ').filter_map(|ending| word.strip_suffix(ending));
    let stem = stems.find(|stem| stem.len() >= 3).unwrap_or(word);
    let mut letters: Vec<char> = stem.chars().collect();
    if letters.len() > 3 && letters.last().is_some_and(|&last| "aeioy".contains(last)) {
        letters.pop();
    }
    // As in "knitting".
    if matches!(letters[..], [_, _, .., a, b] if a == b) {
        letters.pop();
    }
    letters.into_iter().collect()
}
