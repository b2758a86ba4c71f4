//! `thetalab list inputs`.

use comfy_table::CellAlignment;
use serde_json::json;
use thetalab_inputs::catalogue;

use crate::console;
use crate::failure::Failure;

pub fn print(is_json: bool) -> Result<(), Failure> {
    let all = catalogue(None).into_iter().map(|it| [it.name.to_owned(), it.shape.description()]);
    if is_json {
        let entries =
            all.map(|[name, description]| json!({"name": name, "description": description}));
        return console::print_json(&json!({"inputs": Vec::from_iter(entries)}));
    }
    let table = console::table(all, CellAlignment::Left);
    console::print(&format!(
        "inputs: What `thetalab measure --input NAME` makes of a size n\n{table}"
    ))
}
