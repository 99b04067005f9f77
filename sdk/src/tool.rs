//! Offer a tool to agents.
//!
//! The tool is the type of its input. Its doc comment becomes the description, and its fields
//! become the schema.
//!
//! ```
//! use scout_sdk::host::graph::AppMap;
//! use scout_sdk::tool::{Hints, Reply, Tool};
//!
//! /// Count the screens under a path.
//! #[derive(serde::Deserialize, schemars::JsonSchema)]
//! struct CountScreens {
//!     /// Such as /admin.
//!     prefix: String,
//! }
//!
//! impl Tool for CountScreens {
//!     const NAME: &str = "count_screens";
//!     const HINTS: Hints = Hints::READ_ONLY;
//!
//!     fn run(self) -> scout_sdk::Result<Reply> {
//!         let screens = AppMap::open(None)?.screens(None);
//!         let under = screens.iter().filter(|screen| screen.id.starts_with(&self.prefix));
//!         Ok(scout_sdk::json!({ "count": under.count() }).into())
//!     }
//! }
//!
//! scout_sdk::export_tools!(CountScreens);
//! # fn main() {}
//! ```

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::bindings::tool::exports::scout::plugin::tool::{Guest, ToolInfo};
pub use crate::bindings::tool::exports::scout::plugin::tool::{Hints, Reply};
use crate::error::Result;
use crate::observation::Extra;
use crate::{call, schema};

/// One tool.
pub trait Tool: DeserializeOwned + JsonSchema {
    /// Up to 64 letters, digits, `_` and `-`.
    const NAME: &str;
    /// What a client may assume about calling it.
    const HINTS: Hints = Hints::empty();
    /// Whether a call may outlast a client's patience. Scout then answers that it is running, and
    /// lets the next call rejoin it.
    const TAKES_LONG: bool = false;

    /// Does the work. An error reaches the agent as a refusal, so name the cause and the next step.
    fn run(self) -> Result<Reply>;
}

impl From<Value> for Reply {
    fn from(value: Value) -> Self {
        Self::Json(value.to_string())
    }
}

impl From<String> for Reply {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

/// An input field that names a fixture kind. Scout fills its schema with the kinds that are
/// loaded.
#[derive(Debug, Clone, serde::Deserialize)]
pub struct FixtureKind(pub String);

impl JsonSchema for FixtureKind {
    fn schema_name() -> Cow<'static, str> {
        "FixtureKind".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "scout-fixture-kind" })
    }
}

/// Makes one or more [`Tool`]s this component's export. They share its grants.
#[macro_export]
macro_rules! export_tools {
    ($($tool:ty),+ $(,)?) => {
        #[doc(hidden)]
        #[allow(private_interfaces, unsafe_code)]
        pub mod __scout {
            use super::*;
            pub struct Tools;
            impl $crate::tool::Family for Tools {
                const MEMBERS: &[$crate::tool::Member] = &[
                    $($crate::tool::Member::of::<$tool>()),+
                ];
            }
            pub type Export = $crate::tool::Export<Tools>;
            #[cfg(target_family = "wasm")]
            $crate::bindings::tool::export_tool_plugin!(Export);
        }
    };
}

/// The tools of one component.
#[doc(hidden)]
pub trait Family {
    const MEMBERS: &[Member];
}

/// A tool without its type, so that several fit in one list.
#[doc(hidden)]
pub struct Member {
    name: &'static str,
    describe: fn() -> ToolInfo,
    call: fn(&str) -> Result<Reply>,
}

impl Member {
    pub const fn of<T: Tool>() -> Self {
        Self {
            name: T::NAME,
            describe: describe::<T>,
            call: |input| call::parse::<T>("input", input)?.run(),
        }
    }
}

fn describe<T: Tool>() -> ToolInfo {
    let described = schema::of::<T>();
    let takes_long = Extra {
        name: "takes-long".into(),
        value: "true".into(),
    };
    ToolInfo {
        name: T::NAME.into(),
        description: described.description,
        input_schema: described.schema,
        hints: T::HINTS,
        extras: if T::TAKES_LONG {
            vec![takes_long]
        } else {
            Vec::new()
        },
    }
}

#[doc(hidden)]
pub struct Export<F>(PhantomData<F>);

impl<F: Family> Guest for Export<F> {
    fn describe() -> Vec<ToolInfo> {
        call::enter(String::new());
        F::MEMBERS
            .iter()
            .map(|member| (member.describe)())
            .collect()
    }

    fn call(name: String, input: String, options: String) -> Result<Reply, String> {
        call::enter(options);
        let member = F::MEMBERS
            .iter()
            .find(|member| member.name == name)
            .ok_or(format!("no tool is named {name}"))?;
        (member.call)(&input).map_err(|error| error.message().to_owned())
    }
}
