//! What a request would do to the app's data.
//!
//! No list of dangerous words is complete. So where Scout chooses the action, a write has to show
//! that it is harmless, and the evidence comes from both sides:
//!
//! - The wire. `protocols` takes a request apart into operations, and `wording` reads the method,
//!   the verb and the fields of each.
//! - The step. A [`Gesture`] says which control is being used and how, and whether its form loaded
//!   empty. [`Additions`] are the records that Scout has made itself.
//!
//! `effect` weighs the two. What neither side speaks for is unknown, and is held.
//!
//! # Example
//!
//! `POST /members/7/role` from a button "Make admin" has no word for harm, but it is posted to a
//! thing of which a member has one, and "make" is a change. `POST /notes` from a form that loaded
//! empty, with Scout's own text in its body, adds. If its answer redirects to `/notes/12`, then
//! `DELETE /notes/12` touches only Scout's own record, and `DELETE /notes/11` does harm.

mod additions;
mod body;
mod calls;
mod effect;
mod gesture;
mod graphql;
mod operation;
mod permit;
mod plain;
mod protocols;
mod socket;
mod wording;

pub use self::additions::Additions;
pub(crate) use self::body::Body;
pub use self::gesture::{FormState, Gesture, GestureKind};
pub(crate) use self::permit::Permit;
pub use self::plain::{is_delete, is_write};
