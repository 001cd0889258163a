//! The page as one file: its markup, style and script, around its data.

use std::io::BufWriter;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde_json::{Map, json};

macro_rules! modules {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("script/", $name)))),*]
    };
}

/// The script's modules, by the names under which they import each other.
const MODULES: &[(&str, &str)] = &modules![
    "cards.js" "cells.js" "choice.js" "colors.js" "data.js" "details.js"
    "discs.js" "dom.js" "duplicates.js" "format.js" "groups.js" "heat.js"
    "heat-figure.js" "key.js" "legend.js" "lists.js" "main.js" "map.js"
    "map-figure.js" "marks.js" "matches.js" "save.js" "screen.js" "search.js"
    "state.js" "tags.js" "tools.js" "view.js"
];

pub(super) fn bundle(data: &impl Serialize) -> String {
    let imports = Map::from_iter(MODULES.iter().map(|&(name, source)| {
        let source = BASE64_STANDARD.encode(source);
        let address = format!("data:text/javascript;base64,{source}");
        (name.to_owned(), json!(address))
    }));
    include_str!("page.html")
        .replace("{{style}}", include_str!("page.css"))
        .replace("{{modules}}", &json!({ "imports": imports }).to_string())
        .replace("{{data}}", &packed(data).expect("it is written to memory"))
}

/// JSON in gzip in Base64. That is small, and no user's text in it can be taken for markup.
fn packed(data: &impl Serialize) -> std::io::Result<String> {
    let mut writer = BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
    serde_json::to_writer(&mut writer, data)?;
    Ok(BASE64_STANDARD.encode(writer.into_inner()?.finish()?))
}
