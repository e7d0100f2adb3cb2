//! The words that can be typed in Dog and bunnies, and the examples and keys that its help lists.

use crate::games::dogbunny::model::Kind;
use crate::puzzle::command::{Example, Lexicon, Shortcut};

pub const EXAMPLES: &[Example] = &[
    Example { command: "bunny house bone", meaning: "Move a bunny from the house to the bone." },
    Example { command: "dog well", meaning: "Move to the well. Name more places to walk on." },
    Example {
        command: "dog home",
        meaning: "Walk to the goal by open paths. Also “both bunnies to the carrot”.",
    },
    Example {
        command: "been here before?",
        meaning: "Whether this position has come up, and after which move.",
    },
    Example { command: "where", meaning: "Who stands where. Also “goal”." },
    Example { command: "moves", meaning: "The moves on offer." },
    Example { command: "closed", meaning: "Each closed path, with its reason." },
    Example { command: "map", meaning: "Where each place leads, and on what condition." },
    Example {
        command: "what opens carrot",
        meaning: "The gates on its paths, and those that it works.",
    },
    Example { command: "why house bone", meaning: "Why a path is closed, or what keeps it open." },
    Example {
        command: "carrot",
        meaning: "Read a place: its paths, and those it opens or closes.",
    },
];

pub const SHORTCUTS: &[Shortcut] = &[
    Shortcut { key: 'w', command: "where", meaning: "Who stands where" },
    Shortcut { key: 'g', command: "goal", meaning: "The goal" },
    Shortcut { key: 'm', command: "moves", meaning: "The moves on offer" },
    Shortcut { key: 'c', command: "closed", meaning: "The closed paths, and why" },
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Word {
    Animal(Kind),
    Ask(Topic),
    From,
    /// The places after it come before the last one named.
    Via,
    Go,
    Filler,
}

/// What a word asks about. The rest of the phrase makes a `Question` of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Where,
    Count,
    Goal,
    Moves,
    Closed,
    Paths,
    Opens,
    Why,
}

pub(super) const WORDS: Lexicon<Word> = Lexicon(&[
    (&["dog", "dogs", "d", "puppy"], Word::Animal(Kind::Dog)),
    (&["bunny", "bunnies", "rabbit", "rabbits", "b"], Word::Animal(Kind::Bunny)),
    (
        &["where", "who", "animals", "everyone", "everybody", "position", "positions"],
        Word::Ask(Topic::Where),
    ),
    (&["many", "count"], Word::Ask(Topic::Count)),
    (&["goal", "goals", "treat", "treats", "target", "home"], Word::Ask(Topic::Goal)),
    (&["moves", "options", "available", "possible", "legal"], Word::Ask(Topic::Moves)),
    (&["closed", "blocked", "shut"], Word::Ask(Topic::Closed)),
    (
        &["paths", "path", "map", "look", "open", "places", "exits", "lead", "leads"],
        Word::Ask(Topic::Paths),
    ),
    (
        &[
            "opens",
            "closes",
            "close",
            "controls",
            "control",
            "gates",
            "gate",
            "needs",
            "need",
            "condition",
            "conditions",
        ],
        Word::Ask(Topic::Opens),
    ),
    (&["connected", "connects", "neighbours", "neighbors", "beside"], Word::Ask(Topic::Paths)),
    (&["why"], Word::Ask(Topic::Why)),
    (&["from", "at"], Word::From),
    (&["via", "through"], Word::Via),
    (
        &[
            "move", "moved", "go", "goes", "walk", "walks", "hop", "hops", "run", "runs", "send",
            "take", "put", "get", "bring", "jump", "jumps", "hold", "holds",
        ],
        Word::Go,
    ),
    (
        &["between", ">", "back", "over", "other", "another", "check", "by", "standing", "1"],
        Word::Filler,
    ),
]);
