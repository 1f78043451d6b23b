// Runs the crate off the page's thread. The crate posts its own replies.
onmessage = ({ data: { wasm, request } }) => {
  if (wasm) return void wasm_bindgen.initSync({ module: wasm });
  wasm_bindgen.answer(request);
  postMessage(null);
};
