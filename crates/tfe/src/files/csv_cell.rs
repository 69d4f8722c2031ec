//! People's own words in a CSV file.

use std::borrow::Cow;

/// `text` as a cell of CSV. What a spreadsheet would run as a formula gets the apostrophe that
/// marks it as text; a negative number stays a number.
pub fn without_formula(text: &str) -> Cow<'_, str> {
    let has_sign =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if has_sign && text.parse::<f64>().is_err() { format!("'{text}").into() } else { text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_formulas_are_marked() {
        for formula in ["=A1", " =A1", "+A1", "-1+2", "@SUM(A1)", "\tA1", "\rA1"] {
            assert_eq!(without_formula(formula), format!("'{formula}"));
        }
        for plain in ["", "greedy", "a=b", "-1.5"] {
            assert_eq!(without_formula(plain), plain);
        }
    }
}
