//! Regular expressions that are compiled when they are first used.

macro_rules! patterns {
    ($($(#[$about:meta])* $name:ident = $pattern:expr;)+) => {$(
        $(#[$about])*
        static $name: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($pattern).expect("the pattern is valid")
        });
    )+};
}

pub(crate) use patterns;
