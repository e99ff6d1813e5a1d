//! The built extension and plugins that the binary carries.
