//! Trusted mouse, keyboard and drag input, as methods of `Frame`.

mod combination;
mod dispatch;
mod keys;
mod mouse;
