//! Generate a kind of file for uploads.
//!
//! ```
//! use scout_sdk::fixture::{Fixture, padding};
//!
//! struct Markdown;
//!
//! impl Fixture for Markdown {
//!     const KIND: &str = "md";
//!     const MIME_TYPES: &[&str] = &["text/markdown"];
//!
//!     fn generate(seed: u64, size: Option<usize>) -> scout_sdk::Result<Vec<u8>> {
//!         let mut file = format!("# Note {seed}\n").into_bytes();
//!         file.resize(file.len() + padding(file.len(), size)?, b'\n');
//!         Ok(file)
//!     }
//! }
//!
//! scout_sdk::export_fixture!(Markdown);
//! # fn main() { assert_eq!(Markdown::generate(1, Some(50)).unwrap().len(), 50); }
//! ```

use std::marker::PhantomData;

use crate::bindings::fixture::exports::scout::plugin::fixture::{Guest, Kind};
use crate::error::Result;
use crate::{call, refuse};

/// One kind of file.
pub trait Fixture {
    /// What agents pass as `fixture`: lower-case letters, digits and `-`.
    const KIND: &str;
    /// The usual one first.
    const MIME_TYPES: &[&str];
    /// Without the dot, the usual one first.
    const EXTENSIONS: &[&str] = &[Self::KIND];
    /// Where several kinds fit a wildcard such as `image/*`, the lowest rank is taken. Built-in
    /// kinds rank 1 to 18.
    const RANK: u32 = 100;

    /// A valid file, of exactly `size` bytes if that is given. Equal arguments must give equal
    /// bytes.
    fn generate(seed: u64, size: Option<usize>) -> Result<Vec<u8>>;
}

/// How many bytes a file of `smallest` bytes lacks to be `size` long. If it is longer already, the
/// error names the minimum.
pub fn padding(smallest: usize, size: Option<usize>) -> Result<usize> {
    let size = size.unwrap_or(smallest);
    if size < smallest {
        refuse!(
            "a valid file of this kind needs {smallest} bytes, not {size}";
            "ask for a size of at least {smallest}"
        );
    }
    Ok(size - smallest)
}

/// Makes a [`Fixture`] this component's export.
#[macro_export]
macro_rules! export_fixture {
    ($fixture:ty) => {
        #[doc(hidden)]
        #[allow(private_interfaces, unsafe_code)]
        pub mod __scout {
            use super::*;
            pub type Export = $crate::fixture::Export<$fixture>;
            #[cfg(target_family = "wasm")]
            $crate::bindings::fixture::export_fixture_plugin!(Export);
        }
    };
}

#[doc(hidden)]
pub struct Export<F>(PhantomData<F>);

impl<F: Fixture> Guest for Export<F> {
    fn describe() -> Kind {
        let owned = |items: &[&str]| items.iter().map(|&item| item.to_owned()).collect();
        Kind {
            name: F::KIND.into(),
            extensions: owned(F::EXTENSIONS),
            mime_types: owned(F::MIME_TYPES),
            rank: F::RANK,
        }
    }

    fn generate(seed: u64, size: Option<u64>, options: String) -> Result<Vec<u8>, String> {
        call::enter(options);
        let size = size
            .map(usize::try_from)
            .transpose()
            .map_err(|_| "the size is too large")?;
        F::generate(seed, size).map_err(|error| error.message().to_owned())
    }
}
