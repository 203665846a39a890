/** What the stand-in needs of its surroundings, in a browser. */
export function createPlatform(onError) {
  // Unlike a timer, a message is not slowed down in a background tab.
  const channel = new MessageChannel();
  const waiting = [];
  channel.port1.addEventListener("message", () => waiting.shift()());
  channel.port1.start();
  return {
    Handlebars: window.Handlebars,
    realTime: true,
    onError,
    nextTask: () =>
      new Promise((resolve) => {
        waiting.push(resolve);
        channel.port2.postMessage(null);
      }),
    openWindow: () =>
      document.body.appendChild(Object.assign(document.createElement("iframe"), { hidden: true })).contentWindow,
    closeWindow: (closing) => closing.frameElement.remove(),
    // The page listens for as long as it is open.
    watchRejections: () => () => {},
    download(data, type, filename) {
      const href = URL.createObjectURL(new Blob([data], { type }));
      Object.assign(document.createElement("a"), { href, download: filename }).click();
      setTimeout(() => URL.revokeObjectURL(href), 1000);
    },
  };
}
