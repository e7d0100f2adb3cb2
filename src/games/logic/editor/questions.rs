//! The reader's questions about a draft's sentences, and answering them.

use super::{Draft, Unread};
use crate::games::logic::Logic;
use crate::games::logic::formats::prose::{self, About, Answer, Choice, Obstacle, Question};
use crate::games::logic::model::key;
use crate::puzzle::draft::Drafts;
use crate::puzzle::words;

/// A question, which is asked once for all the sentences that wait for it.
pub struct OpenQuestion<'a> {
    pub question: &'a Question,
    /// Their indices among the unread sentences.
    pub sentences: Vec<usize>,
}

impl Draft {
    pub fn questions(&self) -> Vec<OpenQuestion<'_>> {
        let (mut open, mut settled_by) = (Vec::<OpenQuestion<'_>>::new(), Vec::new());
        for (index, unread) in self.unread.iter().enumerate() {
            let Some(question) = &unread.question else { continue };
            let answers = question.answers();
            match settled_by.iter().position(|others| *others == answers) {
                Some(nth) => open[nth].sentences.push(index),
                None => {
                    open.push(OpenQuestion { question, sentences: vec![index] });
                    settled_by.push(answers);
                }
            }
        }
        open
    }

    /// The first open question, with the lines that answer it.
    pub fn tell_questions(&self) -> String {
        let questions = self.questions();
        let Some(first) = questions.first() else { return "There are no questions.".to_owned() };
        let choices = first.question.choices();
        let lines = choices.iter().map(|choice| format!("“{}”", choice.names().0));
        format!("{} Type {}.", first.question.asked(), words::join(lines, "or"))
    }

    /// The choice for the first open question that a typed line names.
    pub fn choice_named(&self, line: &str) -> Option<usize> {
        let line = key(line.trim_end_matches('.'));
        let is_named = |choice: &Choice| {
            let (word, button) = choice.names();
            [key(word), key(button)].contains(&line)
        };
        self.questions().first()?.question.choices().iter().position(is_named)
    }

    /// Answers a question by its index and its choice's, and reads again the sentences that waited.
    pub fn answer(&mut self, question: usize, choice: usize) -> Result<String, String> {
        let open =
            self.questions().into_iter().nth(question).ok_or("There is no such question.")?;
        let (question, waiting) = (open.question.clone(), open.sentences);
        let choice =
            question.choices().into_iter().nth(choice).ok_or("There is no such answer.")?;
        let mut said = vec![format!("Answered: {}.", choice.names().1)];
        let is_dropped = question.about == About::Aside && choice == Choice::Story;
        self.context.answers.push(Answer::new(&question.wording, choice));
        self.correcting = None;
        if is_dropped {
            waiting.iter().rev().for_each(|&index| drop(self.unread.remove(index)));
            return Ok(said.join(" "));
        }
        // Any unread sentence may show how the puzzle speaks of a category.
        let texts: Vec<&str> = self.unread.iter().map(|unread| unread.text.as_str()).collect();
        let readings = prose::read_sentences(&Logic::finish(self)?, &self.context, &texts);
        let mut gone = 0;
        for (index, reading) in
            readings.into_iter().enumerate().filter(|it| waiting.contains(&it.0))
        {
            let (index, puzzle) = (index - gone, Logic::finish(self)?);
            let text = self.unread[index].text.clone();
            let supplied = reading.and_then(|meaning| {
                let words = meaning.words(&puzzle, &text);
                let clause = |error: String| error.trim_end_matches('.').to_owned();
                (self.supply(&puzzle, index, &meaning.clues, words.as_deref()))
                    .map_err(|error| Obstacle::Unreadable(clause(error)))
            });
            match supplied {
                Ok(added) => {
                    said.push(added);
                    gone += 1;
                }
                Err(obstacle) => {
                    self.unread[index] =
                        Unread::new(text, obstacle, self.unread[index].clues_before);
                }
            }
        }
        Ok(said.join(" "))
    }
}
