use serde::{Deserialize, Serialize};

/// Named values, as a form or a query gives them. A name may repeat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fields(Vec<(String, String)>);

impl Fields {
    pub fn new(pairs: Vec<(String, String)>) -> Self {
        Self(pairs)
    }

    #[cfg(test)]
    pub fn of(pairs: &[(&str, &str)]) -> Self {
        Self(pairs.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The fields as a browser would send them. Two forms are the same if this is.
    pub fn encoded(&self) -> String {
        serde_urlencoded::to_string(&self.0).unwrap_or_default()
    }

    /// Gives a name this one value, or with `None` none.
    pub fn set(&mut self, key: &str, value: Option<&str>) {
        self.set_all(key, value);
    }

    pub fn set_all<'a>(&mut self, key: &str, values: impl IntoIterator<Item = &'a str>) {
        self.0.retain(|(name, _)| name != key);
        self.0.extend(values.into_iter().map(|value| (key.to_owned(), value.to_owned())));
    }

    pub fn all<'a>(&'a self, key: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// The same, with this value first for its name.
    pub fn with(&self, key: &str, value: &str) -> Self {
        Self([(key.to_owned(), value.to_owned())].into_iter().chain(self.0.clone()).collect())
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.all(key).next()
    }
}
