//! Reading and changing named values.

use alloc::borrow::ToOwned;

use gameplay_base::WrongDefinition;

use super::Progress;
use crate::contents::check_size;
use crate::{Error, Schema, Storable, Value};

impl Progress {
    /// A value, which is its default until it is changed.
    pub fn value<V: Storable + ?Sized>(
        &self,
        schema: &Schema,
        value: Value<'_, V>,
    ) -> Result<V::As<'_>, Error> {
        self.require(schema)?;
        Ok(V::read(&self.values[schema.value(value.name, V::KIND)?]).ok_or(WrongDefinition)?)
    }

    /// Changes a value, and answers whether it was another. Text and bytes may be up to 64 KiB.
    pub fn put<V: Storable + ?Sized>(
        &mut self,
        schema: &Schema,
        value: Value<'_, V>,
        to: V::As<'_>,
    ) -> Result<bool, Error> {
        self.require(schema)?;
        let stored = &mut self.values[schema.value(value.name, V::KIND)?];
        V::with_bytes(to, |data| {
            check_size(value.name, data)?;
            let changed = stored != data;
            data.clone_into(stored);
            Ok(changed)
        })
    }

    /// Adds to a counter, stopping at the ends of `i64`, and gives its new value.
    pub fn add(
        &mut self,
        schema: &Schema,
        counter: Value<'_, i64>,
        amount: i64,
    ) -> Result<i64, Error> {
        let sum = self.value(schema, counter)?.saturating_add(amount);
        self.put(schema, counter, sum).map(|_| sum)
    }
}
