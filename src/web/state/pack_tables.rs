//! Packs' members with their results, kept until one of them changes.

use std::sync::Arc;

use chrono::NaiveDate;
use quick_cache::sync::Cache;

use super::visitor::Visitor;
use crate::play::pack::Member;
use crate::store::{self, Membership};

const TABLES_IN_MEMORY: usize = 500;

/// By the pack's id, its revision, the day and the reader's today.
pub struct PackTables(Cache<(String, i64, NaiveDate, NaiveDate), Arc<[Member]>>);

impl PackTables {
    pub fn new() -> Self {
        Self(Cache::new(TABLES_IN_MEMORY))
    }
}

impl Visitor {
    /// A pack's members, with their results at a day and in its week up to the visitor's today.
    pub async fn pack_table(
        &self,
        own: &Membership,
        day: NaiveDate,
    ) -> store::Result<Arc<[Member]>> {
        let (site, today) = (&self.site, self.today());
        let read = async { site.store.members(&own.pack.id, day, today).await.map(Arc::from) };
        let key = (own.pack.id.clone(), own.revision, day, today);
        site.pack_tables.0.get_or_insert_async(&key, read).await
    }
}
