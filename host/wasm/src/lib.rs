//! The `sheshbesh` module for JavaScript. It converts arguments and answers, and holds no rule of
//! its own.
//!
//! `answers.d.ts` has the types of both, and the comments here go into the generated ones.

mod convert;
mod engine;
mod matches;
mod position;
