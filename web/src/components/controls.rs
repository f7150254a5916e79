//! Buttons, fields and menus.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::browser::use_window_event;
use crate::text;

/// An icon from `static/icons.svg`.
pub fn icon(name: &str) -> Html {
    let href = format!("#icon-{name}");
    html! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><use {href} /></svg> }
}

/// A row of a `<dl class="stats">`. Its test id is `stat-` and the name in lower case.
pub fn stat(name: &'static str, value: u64, shown: Option<String>) -> Html {
    let testid = format!("stat-{}", name.to_ascii_lowercase().replace(' ', "-"));
    html! {
        <div>
            <dt>{name}</dt>
            <dd data-testid={testid} data-value={value.to_string()}>
                {shown.unwrap_or_else(|| text::number(value))}
            </dd>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct ButtonProps {
    pub label: AttrValue,
    pub onclick: Callback<()>,
    #[prop_or_default]
    pub icon: Option<&'static str>,
    /// `primary` or `quiet`, if not the plain kind.
    #[prop_or_default]
    pub class: &'static str,
    /// The tooltip.
    #[prop_or_default]
    pub title: Option<AttrValue>,
    #[prop_or_default]
    pub testid: Option<&'static str>,
    #[prop_or_default]
    pub disabled: bool,
}

fn button(props: &ButtonProps, shows_label: bool) -> Html {
    let hidden_label = (!shows_label).then(|| props.label.clone());
    html! {
        <button
            type="button"
            class={classes!(props.class, (!shows_label).then_some("icon-only"))}
            title={props.title.clone().or(hidden_label.clone())}
            aria-label={hidden_label}
            data-testid={props.testid}
            disabled={props.disabled}
            onclick={props.onclick.reform(drop)}
        >
            {props.icon.map(icon)}
            {shows_label.then(|| props.label.clone())}
        </button>
    }
}

#[component]
pub fn Button(props: &ButtonProps) -> Html {
    button(props, true)
}

/// A button whose label is its tooltip.
#[component]
pub fn IconButton(props: &ButtonProps) -> Html {
    button(props, false)
}

#[derive(PartialEq, Properties)]
pub struct CheckboxProps {
    pub label: AttrValue,
    pub checked: bool,
    pub onchange: Callback<bool>,
}

#[component]
pub fn Checkbox(props: &CheckboxProps) -> Html {
    let is_checked = |event: Event| event.target_unchecked_into::<HtmlInputElement>().checked();
    html! {
        <label class="check">
            <input type="checkbox" checked={props.checked} onchange={props.onchange.reform(is_checked)} />
            {&props.label}
        </label>
    }
}

#[derive(PartialEq, Properties)]
pub struct SelectProps {
    pub label: AttrValue,
    pub options: Vec<AttrValue>,
    pub selected: usize,
    pub onchange: Callback<usize>,
}

#[component]
pub fn Select(props: &SelectProps) -> Html {
    let select = use_node_ref();
    // Once the user has chosen, `selected` attributes no longer move the selection.
    use_effect_with(
        (select.clone(), props.selected, props.options.len()),
        |(select, index, _)| {
            if let Some(select) = select.cast::<HtmlSelectElement>() {
                select.set_selected_index(*index as i32);
            }
        },
    );
    let index = |event: Event| {
        event
            .target_unchecked_into::<HtmlSelectElement>()
            .selected_index() as usize
    };
    html! {
        <label class="field">
            <span>{&props.label}</span>
            <select ref={select} aria-label={&props.label} onchange={props.onchange.reform(index)}>
                {for props.options.iter().map(|option| html! { <option>{option}</option> })}
            </select>
        </label>
    }
}

/// A [`Select`] among `values`, each shown under its `name`.
pub fn choose<T: Copy + PartialEq + 'static, N: Into<AttrValue>>(
    label: &'static str,
    values: &'static [T],
    name: impl Fn(T) -> N,
    current: T,
    onchange: Callback<T>,
) -> Html {
    let options: Vec<_> = values.iter().map(|&value| name(value).into()).collect();
    let selected = values
        .iter()
        .position(|&value| value == current)
        .unwrap_or(0);
    html! { <Select {label} {options} {selected} onchange={onchange.reform(|index| values[index])} /> }
}

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    /// What the button is called.
    pub label: AttrValue,
    pub testid: &'static str,
    /// What it shows, if not three dots.
    #[prop_or_default]
    pub face: Option<Html>,
    pub children: Html,
}

/// A button that unfolds a few more, until one is pressed, or Escape, or anything else.
#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let (menu, button) = (use_node_ref(), use_node_ref());
    let close = Callback::from({
        let (menu, button) = (menu.clone(), button.clone());
        move |keeps_focus: bool| {
            if let Some(menu) = menu.cast::<Element>().filter(|it| it.has_attribute("open")) {
                _ = menu.remove_attribute("open");
                let button = button.cast::<HtmlElement>().filter(|_| keeps_focus);
                _ = button.map(|button| button.focus());
            }
        }
    });
    let (own, leave) = (menu.clone(), close.clone());
    let on_press = move |event: Event| {
        let target = event.target().and_then(|target| target.dyn_into().ok());
        if own.get().is_some_and(|it| !it.contains(target.as_ref())) {
            leave.emit(false);
        }
    };
    use_window_event("pointerdown", on_press.into());
    let leave = close.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            leave.emit(true);
        }
    };
    let face = props.face.clone();
    html! {
        <details class="menu" ref={menu} {onkeydown}>
            <summary ref={button} class={classes!("button", if face.is_some() { "quiet" } else { "icon-only" })}
                data-testid={props.testid} title={&props.label} aria-label={face.is_none().then(|| props.label.clone())}>
                {face.clone().unwrap_or_else(|| icon("more"))}
            </summary>
            <div onclick={close.reform(|_| true)}>{props.children.clone()}</div>
        </details>
    }
}
