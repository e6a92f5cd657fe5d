//! Finds a derived type's `Default`, if it has one, without a bound that would require it.
//!
//! On a `&Probe<T>`, method lookup tries [`HasDefault`] first, and [`LacksDefault`] only if that doesn't apply.

#![allow(missing_docs, reason = "only the derive's output names these")]

use core::marker::PhantomData;

use crate::inspect::{Value, to_value};
use crate::schema::{Enum, Struct};
use crate::{Config, Result, Wire};

type MakeDefault = fn(&Config) -> Result<Value>;

/// What the schema of a derived type holds.
#[derive(Debug)]
pub struct FindDefault(pub fn() -> Option<MakeDefault>);

#[derive(Debug)]
pub struct Probe<T>(PhantomData<T>);

impl<T> Probe<T> {
    pub const NEW: Self = Self(PhantomData);
}

pub trait HasDefault {
    fn find_default(&self) -> Option<MakeDefault>;
}

impl<T: Default + Wire> HasDefault for Probe<T> {
    fn find_default(&self) -> Option<MakeDefault> {
        Some(|config| to_value(&T::default(), config))
    }
}

pub trait LacksDefault {
    fn find_default(&self) -> Option<MakeDefault> {
        None
    }
}

impl<T> LacksDefault for &Probe<T> {}

impl Struct {
    #[doc(hidden)]
    #[must_use]
    pub const fn __with_default(self, default: &'static FindDefault) -> Self {
        Self { default, ..self }
    }
}

impl Enum {
    #[doc(hidden)]
    #[must_use]
    pub const fn __with_default(self, default: &'static FindDefault) -> Self {
        Self { default, ..self }
    }
}
