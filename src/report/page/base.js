// What the pages and the playground share: making elements, and the theme.
"use strict";

/** An element with these attributes and children. A child that is a string stays text. */
function make(tag, attributes = {}, ...children) {
  const inSvg = ["svg", "g", "rect", "path", "text", "title"].includes(tag);
  const made = inSvg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else made.setAttribute(name, value);
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}

/** A drawing that the library made, which has escaped every word in it. No other markup is ever parsed. */
function drawing(svg, description) {
  const made = Object.assign(document.createElement("div"), { innerHTML: svg }).firstElementChild;
  made.setAttribute("role", "img");
  made.setAttribute("aria-label", description);
  return made;
}

/** Puts the page in the reader's last theme, or else the system's, and gives a button that switches it. */
function themeButton() {
  const classes = document.documentElement.classList;
  const stored = (use) => {
    // A browser may refuse storage, and then the choice lasts only as long as the page.
    try { return use(localStorage); } catch { return null; }
  };
  const chosen = stored((it) => it.getItem("pearl-theme"));
  classes.toggle("dark", chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);
  const click = () => {
    const theme = classes.toggle("dark") ? "dark" : "light";
    stored((it) => it.setItem("pearl-theme", theme));
  };
  const label = "Switch between light and dark";
  return make("button", { id: "theme", "aria-label": label, title: label, click }, "◐");
}
