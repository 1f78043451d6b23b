// The page of `--html`: one deck, with the step in the address.

const deck = JSON.parse(document.getElementById("data").textContent);
const remember = (step, isJump) => {
  if (location.hash !== `#${step}`) history[isJump ? "pushState" : "replaceState"](null, "", `#${step}`);
};
const slides = slideshow(deck, remember, themeButton());
const follow = () => {
  const step = slides.show(Number(location.hash.slice(1)));
  if (location.hash) remember(step, false);
};

document.title = deck.title;
document.querySelector("main").append(slides.element);
addEventListener("hashchange", follow);
addEventListener("keydown", slides.key);
addEventListener("keyup", slides.key);
follow();
