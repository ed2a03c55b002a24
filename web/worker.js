// The service worker. The server is always asked first, so a visit gets the newest version. Only when that fails does it
// answer with the files that offline.js has kept.

self.addEventListener("fetch", (untyped) => {
  const event = /** @type {Event & { request: Request, respondWith(response: Promise<Response>): void }} */ (untyped);
  const kept = async () => {
    const files = await caches.open(`vivarium ${new URL(".", location.href)}`);
    return (await files.match(event.request.mode === "navigate" ? "./" : event.request)) ?? Response.error();
  };
  event.respondWith(fetch(event.request).catch(kept));
});
