//! The schema as static data, for `bridge_wire` to check frames against with no start-up cost.

#[derive(Debug)]
pub enum Shape {
    Text { min: u32, max: u32 },
    Bytes,
    Integer { min: u32, max: u32 },
    Number,
    Boolean,
    List { item: &'static Shape, max: u32 },
    Enum { open: bool, values: &'static [&'static str] },
    Object(&'static [Field]),
    Union(Union),
}

#[derive(Debug)]
pub struct Field {
    pub name: &'static str,
    pub shape: &'static Shape,
    pub required: bool,
}

#[derive(Debug)]
pub struct Union {
    pub tag: &'static str,
    pub open: bool,
    pub strict: bool,
    pub ignored_arguments: &'static [&'static str],
    pub variants: &'static [(&'static str, &'static Shape)],
}
