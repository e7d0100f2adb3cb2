//! Packs' members with their results, kept until one of them changes.

use std::sync::Arc;

use chrono::NaiveDate;
use quick_cache::sync::Cache;

use super::site::Site;
use crate::play::pack::Member;
use crate::store::{self, Membership};

const TABLES_IN_MEMORY: usize = 500;

/// By the pack's id, its revision and the day.
pub struct PackTables(Cache<(String, i64, NaiveDate), Arc<[Member]>>);

impl PackTables {
    pub fn new() -> Self {
        Self(Cache::new(TABLES_IN_MEMORY))
    }
}

impl Site {
    /// A pack's members, with their results at a day and in its week.
    pub async fn pack_table(
        &self,
        own: &Membership,
        day: NaiveDate,
    ) -> store::Result<Arc<[Member]>> {
        let read = async { self.store.members(&own.pack.id, day).await.map(Arc::from) };
        self.pack_tables
            .0
            .get_or_insert_async(&(own.pack.id.clone(), own.revision, day), read)
            .await
    }
}
