// Saved with the notebook, so kept small: it asks Python for the scripts and the data.
export default {
  render({ model, el }) {
    const view = Math.random().toString(36).slice(2);
    const frames = [];
    let opened;
    el.textContent = "Waiting for Python. If nothing appears, run the cells from the top.";
    async function receive(message) {
      if (message.kind !== "scene") return opened ? opened.receive(message) : frames.push(message);
      if (message.view !== view) return;
      frames.length = 0;
      const urls = {};
      for (const [name, source] of message.modules) {
        const linked = source.replace(/from "\.\/(.+?)"/g, (_, file) => `from "${urls[file]}"`);
        urls[name] = URL.createObjectURL(new Blob([linked], { type: "text/javascript" }));
      }
      const [{ open }, { build }] = await Promise.all(
        [urls["view.js"], urls["own.js"]].map((url) => import(url)),
      );
      Object.values(urls).forEach((url) => URL.revokeObjectURL(url));
      opened = open(model, el, message, build);
      frames.forEach(opened.receive);
    }
    model.on("msg:custom", receive);
    model.send({ kind: "open", view });
    return () => {
      model.off("msg:custom", receive);
      opened?.close();
    };
  },
};
