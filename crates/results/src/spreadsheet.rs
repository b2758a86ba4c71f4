//! Users' text in a file that a spreadsheet may open.

const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', ' ', '\''];

/// Keeps a spreadsheet from reading a line of text as a formula, also one that splits lines at
/// semicolons or tabs.
pub fn as_text(line: &str) -> String {
    let mut escaped = String::with_capacity(line.len());
    for part in line.split_inclusive([';', '\t']) {
        let start = part.trim_start_matches([' ', '"']);
        if !escaped.is_empty() && start.starts_with(FORMULA_STARTS) {
            escaped.push('\\');
        }
        escaped += part;
    }
    if escaped.starts_with(FORMULA_STARTS) { format!("'{escaped}") } else { escaped }
}
