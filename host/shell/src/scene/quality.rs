//! How fine a picture is.

/// How much work a picture gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    /// Coarser shapes and one sample a pixel; still lit and shadowed.
    Low,
    /// Fine shapes and four samples a pixel.
    #[default]
    High,
}
