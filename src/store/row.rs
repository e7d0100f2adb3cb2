//! Reading a row into a struct. sqlx's derive would compile its drivers a second time, for the
//! macro's own use.

use sqlx::Row;
use sqlx::any::AnyRow;

use super::{Error, PlayerId, Result};

/// A field that can be read from a row.
pub trait Field: Sized {
    fn read(row: &AnyRow, column: &str) -> Result<Self>;
}

impl Field for String {
    fn read(row: &AnyRow, column: &str) -> Result<Self> {
        row.try_get(column)
    }
}

impl Field for i64 {
    fn read(row: &AnyRow, column: &str) -> Result<Self> {
        row.try_get(column)
    }
}

impl<T: Field> Field for Option<T> {
    fn read(row: &AnyRow, column: &str) -> Result<Self> {
        let is_null = sqlx::ValueRef::is_null(&row.try_get_raw(column)?);
        (!is_null).then(|| T::read(row, column)).transpose()
    }
}

impl Field for bool {
    fn read(row: &AnyRow, column: &str) -> Result<Self> {
        Ok(i64::read(row, column)? == 1)
    }
}

impl Field for usize {
    fn read(row: &AnyRow, column: &str) -> Result<Self> {
        Self::try_from(i64::read(row, column)?).map_err(Error::decode)
    }
}

impl Field for PlayerId {
    fn read(row: &AnyRow, column: &str) -> Result<Self> {
        i64::read(row, column).map(Self)
    }
}

/// Implements `FromRow`. Each field is read from the column of its name, or from the one named after
/// `=`. A field that is itself such a struct reads its own columns.
macro_rules! from_row {
    ($name:ident: $($field:ident $(= $column:literal)?),+) => {
        impl sqlx::FromRow<'_, sqlx::any::AnyRow> for $name {
            fn from_row(row: &sqlx::any::AnyRow) -> sqlx::Result<Self> {
                use $crate::store::row::Field;
                Ok(Self { $($field: Field::read(row, [$($column,)? stringify!($field)][0])?),+ })
            }
        }

        impl $crate::store::row::Field for $name {
            fn read(row: &sqlx::any::AnyRow, _: &str) -> sqlx::Result<Self> {
                sqlx::FromRow::from_row(row)
            }
        }
    };
}
pub(super) use from_row;
