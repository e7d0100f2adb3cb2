//! A game whatever its type.
//!
//! The server and the shared pages see a game only through `GameInfo` and `AnyPuzzle`, so they are
//! compiled once and not once for each game. Nothing here has logic of its own: each method passes
//! the call on to generic code.

/// Declares a trait together with its one implementation, so that each signature is written once.
macro_rules! forwarding_trait {
    (
        $(#[$trait_doc:meta])* pub trait $name:ident for $wrapper:ident<G> {
            $($(#[$doc:meta])* fn $method:ident(&$this:ident $(, $arg:ident: $kind:ty)* $(,)?) -> $result:ty $body:block)*
        }
    ) => {
        $(#[$trait_doc])*
        pub trait $name: std::any::Any + Send + Sync {
            $($(#[$doc])* fn $method(&$this $(, $arg: $kind)*) -> $result;)*
        }

        impl<G: Editor> $name for $wrapper<G> {
            $(fn $method(&$this $(, $arg: $kind)*) -> $result $body)*
        }
    };
}

mod game;
mod puzzle;

pub use game::{ExampleBoard, GameInfo, Paste};
pub use puzzle::{AnyPuzzle, Puzzle};
