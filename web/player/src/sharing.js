// "Open in Vivarium".

import { make } from "./program.js";

/** @param {Uint8Array} snapshot @param {string | null} namedGame @param {import("./controls.js").Controls} controls */
export async function openInGame(snapshot, namedGame, controls) {
  const [fragment, game] = await Promise.all([make("link", snapshot), namedGame ?? gameBesideScript()]);
  const address = game === undefined ? undefined : new URL(game.split("#")[0] + fragment, document.baseURI);
  if (!fragment || !address || !/^https?:$/.test(address.protocol)) {
    const file = await make("macrocell", snapshot);
    if (!file) return controls.tell("The pattern is too large to hand over.");
    const link = { textContent: "Download it", href: URL.createObjectURL(new Blob([file])), download: "pattern.mc" };
    return controls.tell(`${fragment ? "This page names no web game" : "It is too large for a link"}, but any Vivarium opens it as a file. `, link);
  }
  const tab = open(address);
  if (tab) tab.opener = null;
  else controls.tell("The link is ready. ", { textContent: "Open in Vivarium", href: address.href, target: "_blank" });
}

/** The script may be the published site's own, or a copy on a site that has no game. */
async function gameBesideScript() {
  const folder = import.meta.url.replace(/[^/]*$/, "");
  if (!folder.startsWith("http")) return undefined;
  const manifest = await fetch(`${folder}manifest.json`).then((response) => response.json()).catch(() => undefined);
  return manifest?.name === "Vivarium" ? folder : undefined;
}
