//! What a run is asked to do: the project file, and the settings that it and the options resolve to.

pub mod containers;
mod de;
mod function_config;
mod origin;
mod pace;
mod patches;
mod project;
mod schema;
mod sections;
mod settings;
mod standing;
mod text;
mod values;

pub use function_config::from_function_config;
pub use origin::Origin;
pub use pace::{Pace, Span, Steps};
pub use project::load;
pub use schema::schema;
pub use sections::{Declaration, Level};
pub use settings::{Classes, Component, Edit, Patch, Settings};
pub use standing::Standing;
pub use values::{Domain, Mask, Pair, StackMode, annotation, app_version, label, non_empty};
