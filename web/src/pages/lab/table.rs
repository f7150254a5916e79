//! Results as a table: on the page, as CSV and as Markdown.

use yew::prelude::*;

use crate::browser::{copy, download};
use crate::components::Button;
use crate::text;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Blank,
    Text(String),
    Count(u64),
    Percent(f64),
    Seconds(f64),
}

impl Value {
    pub fn text(text: &dyn ToString) -> Self {
        Self::Text(text.to_string())
    }

    /// As it is exported, with no separators or units.
    fn plain(&self) -> String {
        match self {
            Self::Blank => String::new(),
            Self::Text(text) => text.clone(),
            Self::Count(count) => count.to_string(),
            Self::Percent(percent) => decimal(*percent, 2),
            Self::Seconds(seconds) => decimal(*seconds, 4),
        }
    }

    fn view(&self) -> Html {
        let shown = match self {
            Self::Count(count) => text::number(*count),
            Self::Text(text) => text.replace(',', ", "),
            Self::Seconds(..0.001) => "< 0.001".into(),
            _ => self.plain(),
        };
        html! { <td data-value={self.plain()}>{shown}</td> }
    }
}

/// By integers, which keeps the large code that formats floats out of the page.
fn decimal(value: f64, places: u32) -> String {
    let scale = 10_u64.pow(places);
    let units = (value.abs() * scale as f64).round() as u64;
    let sign = if value < 0.0 && units > 0 { "-" } else { "" };
    format!(
        "{sign}{}.{:02$}",
        units / scale,
        units % scale,
        places as usize
    )
}

/// The results for one level. Each row starts with its name.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub level: String,
    pub columns: &'static [&'static str],
    pub rows: Vec<(String, Vec<Value>)>,
}

impl Table {
    pub fn view(&self) -> Html {
        let rows = self.rows.iter().map(|(name, values)| {
            html! { <tr><th scope="row">{name}</th>{for values.iter().map(Value::view)}</tr> }
        });
        html! {
            <div class="figures" tabindex="0" role="group" aria-label={format!("Results for {}", self.level)}>
                <table data-testid="results">
                    <thead><tr>{for self.columns.iter().map(|&column| html! { <th scope="col">{column}</th> })}</tr></thead>
                    <tbody>{for rows}</tbody>
                </table>
            </div>
        }
    }

    /// The rows, with their text passed through `escape`.
    fn lines(&self, escape: fn(&str) -> String) -> impl Iterator<Item = Vec<String>> {
        self.rows.iter().map(move |(name, values)| {
            let cell = |value: &Value| match value {
                Value::Text(text) => escape(text),
                _ => value.plain(),
            };
            [escape(name)]
                .into_iter()
                .chain(values.iter().map(cell))
                .collect()
        })
    }
}

/// The tables, which have the same columns, as one with the level in front.
fn csv(tables: &[Table]) -> String {
    let field = |text: &str| {
        let guard = if sokoscope_core::format::looks_like_formula(text) {
            "'"
        } else {
            ""
        };
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    };
    let columns = tables.first().map_or(&[][..], |table| table.columns);
    let mut file = format!("Level,{}\n", columns.join(","));
    for table in tables {
        for line in table.lines(field) {
            file += &format!("{},{}\n", field(&table.level), line.join(","));
        }
    }
    file
}

fn markdown(tables: &[Table]) -> String {
    let literal = |text: &str| {
        let escaped = text
            .chars()
            .map(|symbol| ("\\`*_[]<>|&~#$!".contains(symbol).then_some('\\'), symbol));
        escaped
            .flat_map(|(escape, symbol)| escape.into_iter().chain([symbol]))
            .collect()
    };
    let mut file = String::new();
    for table in tables {
        let (title, numbers): (String, _) = (
            literal(&table.level),
            "--:|".repeat(table.columns.len() - 1),
        );
        file += &format!(
            "### {title}\n\n| {} |\n|---|{numbers}\n",
            table.columns.join(" | ")
        );
        for line in table.lines(literal) {
            file += &format!("| {} |\n", line.join(" | "));
        }
        file.push('\n');
    }
    file
}

/// The buttons that save `tables` in files called `name`.
pub fn exports(tables: &[Table], name: &'static str) -> Html {
    if tables.is_empty() {
        return Html::default();
    }
    let save = |label: &'static str, extension: &'static str, text: String| {
        html! { <Button {label} icon="download" onclick={move |()| download(&format!("{name}.{extension}"), text.as_bytes())} /> }
    };
    let text = markdown(tables);
    html! {
        <div class="row">
            {save("CSV", "csv", csv(tables))}
            {save("Markdown", "md", text.clone())}
            <Button label="Copy as Markdown" icon="copy" class="quiet" onclick={move |()| copy(&text, "the results")} />
        </div>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_text_in_both_exports() {
        let values = vec![
            Value::text(&"a,b"),
            Value::Count(1200),
            Value::Percent(-3.456),
            Value::Seconds(0.05),
            Value::Blank,
        ];
        let table = [Table {
            level: "=1|\"<b>\"".into(),
            columns: &["Row", "A", "B", "C", "D", "E"],
            rows: vec![("x".into(), values)],
        }];
        assert_eq!(
            csv(&table),
            "Level,Row,A,B,C,D,E\n\"'=1|\"\"<b>\"\"\",\"x\",\"a,b\",1200,-3.46,0.0500,\n"
        );
        let lines: Vec<String> = markdown(&table).lines().map(String::from).collect();
        assert_eq!(lines[0], r#"### =1\|"\<b\>""#);
        assert_eq!(lines[4], "| x | a,b | 1200 | -3.46 | 0.0500 |  |");
    }
}
