//! `Debug` for what holds a token or a key, which must not reach a log.

use std::fmt::{self, Debug};

use wire_core::Str;

/// Prints only the size of a secret.
pub(crate) fn hidden(secret: &(impl std::ops::Deref<Target: AsRef<[u8]>> + ?Sized)) -> impl Debug {
    Size((**secret).as_ref().len())
}

/// Prints only the size of each secret.
pub(crate) fn each_hidden(secrets: &[Str]) -> impl Debug {
    Vec::from_iter(secrets.iter().map(hidden))
}

/// Prints a URL without its query, which can be what grants access.
pub(crate) fn query_hidden(url: &str) -> impl Debug {
    match url.split_once('?') {
        Some((address, query)) => format!("{address}?{:?}", Size(query.len())),
        None => url.to_owned(),
    }
}

struct Size(usize);

impl Debug for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{} bytes>", self.0)
    }
}

/// Implements `Debug` for a struct. It names every field, and after each secret one the function that hides it.
macro_rules! debug_without_secrets {
    ($name:ident { $($field:ident $(: $hide:ident)?),* $(,)? }) => {
        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let Self { $($field),* } = self;
                $($(let $field = &$crate::types::secret::$hide($field);)?)*
                f.debug_struct(stringify!($name))$(.field(stringify!($field), $field))*.finish()
            }
        }
    };
}
pub(crate) use debug_without_secrets;
