//! The command line.

mod calendar;
mod check;
mod explain;
mod generate;
mod operate;
mod prune;
mod serve;
mod source;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::puzzle::words;
use crate::registry::{self, ForEachGame};
use crate::templates::editors::Editor;

#[derive(Parser)]
#[command(name = "pawzles", version, about, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the site; also what happens with no command
    Serve(serve::Options),
    #[command(flatten)]
    Puzzle(PuzzleCommand),
    #[command(flatten)]
    Operate(operate::Command),
}

/// The commands that work on one game's puzzles.
#[derive(Subcommand)]
enum PuzzleCommand {
    /// Say whether a puzzle is well formed, how many solutions it has and how hard it is
    Check(check::Options),
    /// Print the steps that solve a puzzle, in the words of the hints
    Explain(explain::Options),
    /// Print new puzzles, one JSON object a line
    Generate(generate::Options),
    /// Choose the dailies of the days to come, and write them to the game's calendar
    Calendar(calendar::Options),
}

/// Why a command did not succeed.
enum Failure {
    /// The command was called wrongly: exit status 2.
    Usage(String),
    /// The work could not be done: exit status 1.
    Failed(String),
    /// A puzzle was not valid, and the output says why: exit status 1.
    Invalid,
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Runs the command that the process's arguments name.
pub fn run_command_line() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command.unwrap_or(Command::Serve(arguments.serve)) {
        Command::Serve(options) => serve::run(options),
        Command::Operate(command) => operate::run(&command),
        Command::Puzzle(command) => run_for_game(&command),
    };
    let (message, status) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Invalid) => return ExitCode::FAILURE,
        // The reader has all it wants, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Output(error)) => (format!("The output cannot be written: {error}."), 1),
        Err(Failure::Failed(message)) => (message, 1),
        Err(Failure::Usage(message)) => (message, 2),
    };
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "pawzles: {message}");
    ExitCode::from(status)
}

fn run_for_game(command: &PuzzleCommand) -> Result<(), Failure> {
    struct Dispatch<'a> {
        command: &'a PuzzleCommand,
        game: &'a str,
        others: Vec<&'static str>,
        outcome: Option<Result<(), Failure>>,
    }

    impl ForEachGame for Dispatch<'_> {
        fn run<G: Editor>(&mut self) {
            if !G::SLUG.eq_ignore_ascii_case(self.game) {
                return self.others.push(G::SLUG);
            }
            let out = &mut io::stdout().lock();
            self.outcome = Some(match self.command {
                PuzzleCommand::Check(options) => check::run::<G>(options, out),
                PuzzleCommand::Explain(options) => explain::run::<G>(options, out),
                PuzzleCommand::Generate(options) => generate::run::<G>(options, out),
                PuzzleCommand::Calendar(options) => calendar::run::<G>(options, out),
            });
        }
    }

    let game = match command {
        PuzzleCommand::Check(options) => &options.source.game,
        PuzzleCommand::Explain(options) => &options.source.game,
        PuzzleCommand::Generate(options) => &options.game,
        PuzzleCommand::Calendar(options) => &options.game,
    };
    let mut dispatch = Dispatch { command, game, others: Vec::new(), outcome: None };
    registry::each_game(&mut dispatch);
    dispatch.outcome.unwrap_or_else(|| {
        let (game, known) = (words::quoted(game), words::join(dispatch.others, "or"));
        Err(Failure::Usage(format!("{game} is not a game. Use {known}.")))
    })
}
