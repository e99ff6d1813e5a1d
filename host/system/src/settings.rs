//! `settings.json` in the state folder.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};
use url::Url;

use crate::files::{FileError, read_json};

/// dsh-bridge's settings. The host reads them when it starts: run `dsh-bridge stop` after a change.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema, PartialEq)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    /// Where editors find this file's schema.
    #[serde(rename = "$schema")]
    schema: Option<String>,
    /// The host's port; 0 for any free one. DSH_BRIDGE_PORT overrides it.
    pub port: Option<u16>,
    /// The program for scratch pages. DSH_BRIDGE_BROWSER overrides it.
    pub browser: Option<PathBuf>,
    /// DSH Web's origin, which agents may never read.
    pub dsh_origin: Option<WebOrigin>,
    /// Origins beyond loopback whose Vite production builds may connect.
    pub vite_allowed_origins: Vec<WebOrigin>,
    /// Origins beyond loopback that agents may upload files to without asking.
    pub upload_origins: Vec<WebOrigin>,
}

/// An HTTP(S) origin, such as https://example.com.
#[derive(Clone, Debug, JsonSchema, PartialEq)]
pub struct WebOrigin(pub String);

impl<'de> Deserialize<'de> for WebOrigin {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        match Url::parse(&text) {
            Ok(url) if matches!(url.scheme(), "http" | "https") && url.path() == "/" && !text.contains('*') => {
                Ok(Self(url.origin().ascii_serialization()))
            }
            _ => Err(de::Error::custom(format!("{text:?} is not an origin such as \"https://example.com\""))),
        }
    }
}

impl Settings {
    pub(crate) fn load(path: &Path) -> Result<Self, FileError> {
        let mut settings: Self = read_json(path)?.unwrap_or_default();
        if let Some(port) = std::env::var("DSH_BRIDGE_PORT").ok().filter(|port| !port.is_empty()) {
            let problem = format!("{port:?} is not a port. Give a number up to 65535, or 0 for any free one.");
            settings.port = Some(port.trim().parse().map_err(|_| FileError::new("DSH_BRIDGE_PORT".as_ref(), problem))?);
        }
        Ok(settings)
    }

    pub fn json_schema() -> String {
        format!("{:#}\n", schemars::schema_for!(Self).as_value())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Settings, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        read_json(file.path()).map(Option::unwrap_or_default).map_err(|error| error.problem)
    }

    #[test]
    fn a_file_as_windows_saves_it_reads_like_a_clean_one() {
        let clean = read(r#"{"uploadOrigins": ["https://example.com"]}"#).unwrap();
        assert_eq!(clean.upload_origins, [WebOrigin("https://example.com".into())]);
        assert_eq!(read("\u{feff}\r\n{\r\n\"uploadOrigins\": [\"HTTPS://Example.com:443/\"]\r\n}\r\n"), Ok(clean));
        assert_eq!(read("// mine\n{\"port\": 1,}").unwrap().port, Some(1));
        assert_eq!(read("\r\n"), Ok(Settings::default()));
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        let misspelt = read("{\n\"prot\": 1}").unwrap_err();
        assert!(misspelt.contains("unknown field `prot`") && misspelt.contains("line 2"), "{misspelt}");
        for origin in ["example.com", "https://*.example.com", "https://example.com/app"] {
            let problem = read(&format!(r#"{{"viteAllowedOrigins": ["{origin}"]}}"#)).unwrap_err();
            assert!(problem.contains("is not an origin"), "{problem}");
        }
    }
}
