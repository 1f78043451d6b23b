// Appended to a page by `browser.rs`. It uses the page as a reader would, and writes down what it saw.
{
  const text = (id) => document.getElementById(id).textContent;
  const all = (selector) => document.querySelectorAll(selector);
  const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));
  const paper = () => getComputedStyle(document.body).backgroundColor;
  const seen = { title: text("title"), cells: all(".cell").length, first: text("heading") };

  press("ArrowRight");
  Object.assign(seen, { second: text("heading"), equation: text("equation"), detail: text("detail") });
  Object.assign(seen, { struck: all(".cell s").length, marked: all(".cell.pattern").length });

  const range = document.getElementById("slider");
  range.value = 3;
  range.dispatchEvent(new Event("input"));
  seen.third = text("heading");

  press("End");
  seen.last = text("heading");
  seen.nodes = all("#tree circle").length;
  all("#tree circle")[1]?.dispatchEvent(new MouseEvent("click"));
  seen.clicked = text("heading");

  const light = paper();
  document.getElementById("theme").click();
  seen.themes = light !== paper();
  seen.fits = document.documentElement.scrollWidth <= innerWidth;
  seen.injected = all("img").length;
  seen.fetched = performance.getEntriesByType("resource").length;
  document.body.replaceChildren(`SEEN${encodeURIComponent(JSON.stringify(seen))}SEEN`);
}
