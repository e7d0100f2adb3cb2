use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }

    /// A daily's grade; Monday is 0. A game's weeks are by turns usual, gentle, usual and stiff.
    /// Each game adds its own number to `week`, so every week has a gentle game and a stiff one.
    pub fn of_day(weekday: usize, week: usize) -> Self {
        use Difficulty::{Easy, Expert, Hard, Medium};
        match week % 4 {
            0 => [Hard, Hard, Hard, Hard, Hard, Expert, Expert][weekday],
            2 => [Easy, Easy, Easy, Medium, Medium, Medium, Medium][weekday],
            _ => [Easy, Easy, Medium, Medium, Hard, Hard, Expert][weekday],
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|grade| grade.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| "The difficulty must be easy, medium, hard or expert.".to_owned())
    }
}
