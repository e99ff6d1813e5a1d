//! The protocol as the schema states it. Loading enforces the subset of JSON Schema that `docs/schema.md` describes.

mod link;
mod parse;
mod place;
mod unique;

use std::collections::HashMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use place::{Mistake, Place};

#[derive(Debug)]
pub struct Protocol {
    pub topics: Vec<Topic>,
    /// By file name, then as written.
    pub defs: Vec<Def>,
    pub service: Service,
    index: HashMap<String, usize>,
}

/// One schema file.
#[derive(Debug)]
pub struct Topic {
    pub file: String,
    pub title: String,
    pub description: String,
}

#[derive(Debug)]
pub struct Def {
    pub name: String,
    pub description: String,
    pub place: Place,
    pub kind: Kind,
}

#[derive(Debug)]
pub enum Kind {
    Constant(Value),
    Alias(Type),
    Enum(Enum),
    Object(Object),
    Union(Union),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Type {
    Text { min: u32, max: Option<u32> },
    Bytes,
    Integer { min: u32, max: Option<u32> },
    Number,
    Boolean,
    List { item: Box<Type>, max: Option<u32> },
    Named(String),
}

#[derive(Debug)]
pub struct Enum {
    pub open: bool,
    pub values: Vec<EnumValue>,
}

#[derive(Debug, Default)]
pub struct EnumValue {
    pub value: String,
    pub description: Option<String>,
    pub advice: Option<Advice>,
}

/// What an error code tells its reader to do.
#[derive(Debug)]
pub struct Advice {
    pub retryable: bool,
    pub hint: String,
}

#[derive(Debug)]
pub struct Object {
    pub tag: Option<Tag>,
    pub fields: Vec<Field>,
    pub policy: Option<Policy>,
}

#[derive(Debug, PartialEq)]
pub struct Tag {
    pub name: String,
    pub value: String,
}

#[derive(Debug)]
pub struct Field {
    pub name: String,
    pub number: u32,
    pub ty: Type,
    pub required: bool,
    /// Left out, it is `false` or `0`.
    pub defaulted: bool,
    pub description: Option<String>,
    pub place: Place,
}

#[derive(Debug, PartialEq)]
pub struct Policy {
    pub writes: bool,
    pub capability: Option<String>,
    pub deadline_ms: Option<u32>,
}

#[derive(Debug)]
pub struct Union {
    pub tag: String,
    pub open: bool,
    pub strict: bool,
    pub ignored_arguments: Vec<String>,
    pub members: Vec<Member>,
}

#[derive(Debug)]
pub struct Member {
    pub def: String,
    pub number: u32,
    pub place: Place,
}

/// A union's member, looked up.
#[derive(Clone, Copy)]
pub struct Variant<'a> {
    pub tag: &'a str,
    pub number: u32,
    pub def: &'a Def,
    pub object: &'a Object,
}

#[derive(Debug)]
pub struct Service {
    pub name: String,
    pub streams: Vec<Stream>,
}

#[derive(Debug)]
pub struct Stream {
    pub name: String,
    pub from: String,
    pub to: String,
    pub place: Place,
}

impl Protocol {
    /// Reads every `.json` file of a folder.
    pub fn load(folder: &Path) -> Result<Self, Mistake> {
        let unreadable = |path: &Path, error: std::io::Error| {
            Place::file("").mistake(format!("can't read {}: {error}", path.display()))
        };
        let mut files = Vec::new();
        for entry in std::fs::read_dir(folder).map_err(|error| unreadable(folder, error))? {
            let path = entry.map_err(|error| unreadable(folder, error))?.path();
            if let Some(name) = path.file_name().and_then(|name| name.to_str()).filter(|name| name.ends_with(".json")) {
                files
                    .push((name.to_owned(), std::fs::read_to_string(&path).map_err(|error| unreadable(&path, error))?));
            }
        }
        files.sort();
        Self::parse(&files)
    }

    /// Takes each file's name and text.
    pub fn parse(files: &[(String, String)]) -> Result<Self, Mistake> {
        link::link(files.iter().map(|(name, text)| parse::file(name, text)).collect::<Result<_, _>>()?)
    }

    pub fn find(&self, name: &str) -> Option<&Def> {
        self.index.get(name).map(|&index| &self.defs[index])
    }

    /// For a name that the schema itself refers to; loading has checked those.
    pub fn def(&self, name: &str) -> &Def {
        &self.defs[self.index[name]]
    }

    /// Looks through an alias.
    pub fn resolve<'a>(&'a self, ty: &'a Type) -> &'a Type {
        match ty {
            Type::Named(name) => match &self.def(name).kind {
                Kind::Alias(aliased) => aliased,
                _ => ty,
            },
            _ => ty,
        }
    }

    pub fn variants<'a>(&'a self, union: &Union) -> Vec<Variant<'a>> {
        let variant = |member: &Member| {
            let def = self.def(&member.def);
            let Kind::Object(object) = &def.kind else { return None };
            Some(Variant { tag: &object.tag.as_ref()?.value, number: member.number, def, object })
        };
        union.members.iter().filter_map(variant).collect()
    }

    pub fn unions(&self) -> impl Iterator<Item = (&Def, &Union)> {
        self.defs.iter().filter_map(|def| match &def.kind {
            Kind::Union(union) => Some((def, union)),
            _ => None,
        })
    }

    pub fn objects(&self) -> impl Iterator<Item = (&Def, &Object)> {
        self.defs.iter().filter_map(|def| match &def.kind {
            Kind::Object(object) => Some((def, object)),
            _ => None,
        })
    }

    /// The unions that travel by themselves: those that nothing else holds.
    pub fn frames(&self) -> impl Iterator<Item = &Def> {
        let is_held = |name: &str| self.defs.iter().flat_map(Def::references).any(|(held, _)| held == name);
        self.unions().map(|(def, _)| def).filter(move |def| !is_held(&def.name))
    }

    /// The definitions that frames are made of, each after all that it refers to.
    pub fn reachable(&self) -> Vec<&Def> {
        fn visit<'a>(protocol: &'a Protocol, def: &'a Def, order: &mut Vec<&'a Def>) {
            if !order.iter().any(|seen| seen.name == def.name) {
                for (name, _) in def.references() {
                    visit(protocol, protocol.def(name), order);
                }
                order.push(def);
            }
        }
        let mut order = Vec::new();
        self.frames().for_each(|frame| visit(self, frame, &mut order));
        order
    }
}

impl Def {
    fn references(&self) -> Vec<(&str, &Place)> {
        match &self.kind {
            Kind::Object(object) => {
                object.fields.iter().filter_map(|field| Some((field.ty.named()?, &field.place))).collect()
            }
            Kind::Union(union) => union.members.iter().map(|member| (member.def.as_str(), &member.place)).collect(),
            _ => Vec::new(),
        }
    }
}

impl Type {
    /// The definition that this type, or its items, refer to.
    pub fn named(&self) -> Option<&str> {
        match self {
            Type::Named(name) => Some(name),
            Type::List { item, .. } => item.named(),
            _ => None,
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Type::List { .. })
    }
}
