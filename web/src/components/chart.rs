//! Lines over time, and bars.

use std::fmt::Write;

use yew::prelude::*;

use crate::text;

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: AttrValue,
    /// Pairs of x and y, neither negative.
    pub points: Vec<(f64, f64)>,
}

#[derive(PartialEq, Properties)]
pub struct ChartProps {
    /// What a screen reader says in its place.
    pub label: AttrValue,
    /// At most six.
    pub series: Vec<Series>,
    /// What follows the numbers along the x axis, as in " s".
    #[prop_or_default]
    pub unit: &'static str,
}

/// A line chart with both axes from zero.
#[component]
pub fn Chart(props: &ChartProps) -> Html {
    let points = || props.series.iter().flat_map(|series| &series.points);
    let right = round_up(points().fold(0.1, |most, point| point.0.max(most)));
    let top = round_up(points().fold(10.0, |most, point| point.1.max(most)));
    let lines = props.series.iter().map(|series| {
        let mut points = String::new();
        for (x, y) in &series.points {
            let _ = write!(
                points,
                "{},{} ",
                (x / right * 1e3) as u32,
                ((1.0 - y / top) * 1e3) as u32
            );
        }
        html! { <polyline {points} /> }
    });
    html! {
        <figure class="chart" role="img" aria-label={&props.label}>
            <div class="y-axis">
                {for [top, top / 2.0, 0.0].map(|y| html! { <span>{text::short(y)}</span> })}
            </div>
            <svg viewBox="0 0 1000 1000" preserveAspectRatio="none">
                <path d="M0 0H1000M0 500H1000M0 1000H1000" />
                {for lines}
            </svg>
            <figcaption>
                {for props.series.iter().map(|series| html! { <span>{&series.name}</span> })}
                <b>{text::short(right) + props.unit}</b>
            </figcaption>
        </figure>
    }
}

/// The next number that looks tidy at the end of an axis.
fn round_up(value: f64) -> f64 {
    let decades = std::iter::successors(Some(0.1), |decade| Some(decade * 10.0)).take(20);
    let mut tidy = decades.flat_map(|decade| [1.0, 2.0, 3.0, 4.0, 6.0, 8.0].map(|m| m * decade));
    tidy.find(|&end| end >= value).unwrap_or(value)
}

#[derive(PartialEq, Properties)]
pub struct BarsProps {
    /// Names and counts.
    pub rows: Vec<(AttrValue, u64)>,
    /// A row's test id is this, a hyphen and its name.
    #[prop_or("bar")]
    pub testid: &'static str,
}

/// Counts as bars, the largest at full width.
#[component]
pub fn Bars(props: &BarsProps) -> Html {
    let most = props.rows.iter().map(|row| row.1).max().unwrap_or(0).max(1);
    let rows = props.rows.iter().map(|(name, value)| {
        html! {
            <div style={format!("--share:{}%", (value * 100).div_ceil(most))}>
                <dt>{name}</dt>
                <dd data-testid={format!("{}-{name}", props.testid)} data-value={value.to_string()}>
                    {text::number(*value)}
                </dd>
            </div>
        }
    });
    html! { <dl class="bars">{for rows}</dl> }
}
