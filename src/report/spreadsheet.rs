//! Flat JSON objects as the rows of a CSV file.

use serde_json::Value;

/// The line that names an object's fields.
pub fn header(object: &Value) -> String {
    line(object.as_object().into_iter().flatten().map(|(name, _)| name.clone()))
}

/// The line that holds an object's values. A null is an empty field.
pub fn record(object: &Value) -> String {
    line(object.as_object().into_iter().flatten().map(|(_, value)| match value {
        Value::Null => String::new(),
        Value::String(text) => as_text(text),
        other => other.to_string(),
    }))
}

/// With a `'` before whatever a spreadsheet would take for a formula or a number.
fn as_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let is_number = text.trim().parse::<f64>().is_ok();
    if is_formula || is_number { format!("'{text}") } else { text.into() }
}

fn line(fields: impl Iterator<Item = String>) -> String {
    let mut writer = csv::Writer::from_writer(vec![]);
    writer.write_record(fields).expect("a vector can be written to");
    let bytes = writer.into_inner().expect("a vector can be written to");
    String::from_utf8(bytes).expect("the fields are text")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let object =
            serde_json::json!({"a": "=1+1", "b": "x,\"y", "c": "0012", "d": null, "e": -1.5});
        assert_eq!(
            header(&object) + &record(&object),
            "a,b,c,d,e\n'=1+1,\"x,\"\"y\",'0012,,-1.5\n"
        );
    }
}
