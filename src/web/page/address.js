// The address, which holds the state so that a link can share it.
//
// Back and Forward move between tabs, steps and options. They never change a text: a text in the address is
// taken only from a link that the reader has just followed.

/** A browser drops a very long address, so a longer text than this stays out of it. */
const LONGEST = 100_000;

const address = () => new URLSearchParams(location.hash.slice(1));

/** Whether the address is a link, and not one that this page has written or seen. */
const isALink = () => history.state === null;

/** Writes to the address. `null` takes a field out. Back undoes a change that `isJump`. */
function write(changes, isJump) {
  const fields = address();
  for (const [name, value] of Object.entries(changes)) {
    if (value === null || value.length > LONGEST) fields.delete(name);
    else fields.set(name, value);
  }
  const isSame = `${fields}` === `${address()}`;
  if (!isSame || isALink()) history[isJump && !isSame ? "pushState" : "replaceState"]("seen", "", `#${fields}`);
}

/** What to tell the reader, once the address is on the clipboard or has failed to get there. */
async function copyLink() {
  const isCopied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  const isLocal = location.protocol === "file:" || ["localhost", "127.0.0.1"].includes(location.hostname);
  const warning = " This link works only on this machine. To share one, put the page on a web server.";
  return (isCopied ? "Copied." : "Copy the address bar.") + (isLocal ? warning : "");
}
