// WebKitGTK, the nearest thing to Safari on Linux, through its WebDriver server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { PATIENCE, until } from "./game.js";

export class WebKit {
  /** A fresh browser on a display of its own. It ends with the test. */
  static async start(test) {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address();
    await once(server.close(), "close");
    const command = ["--auto-servernum", "--server-args=-screen 0 1100x800x24", "WebKitWebDriver", `--port=${port}`];
    const driver = spawn("xvfb-run", command, { detached: true, stdio: "ignore" });
    test.after(() => process.kill(-driver.pid));

    const webkit = new WebKit();
    webkit.address = `http://127.0.0.1:${port}`;
    await until("the driver listens", () => fetch(`${webkit.address}/status`).catch(() => false));
    const timeouts = { script: PATIENCE };
    const { sessionId } = await webkit.send("session", { capabilities: { alwaysMatch: { timeouts, unhandledPromptBehavior: "accept" } } });
    webkit.address += `/session/${sessionId}`;
    return webkit;
  }

  async send(command, parameters) {
    const request = parameters && { method: "POST", body: JSON.stringify(parameters) };
    const response = await fetch(`${this.address}/${command}`, request);
    const { value } = await response.json();
    assert.ok(response.ok, `${command}: ${value?.error} ${value?.message}`);
    return value;
  }

  visit(url) {
    return this.send("url", { url });
  }

  evaluate(script, ...args) {
    return this.send("execute/sync", { script: `return (${script})(...arguments)`, args });
  }

  until(what, holds, ...args) {
    return until(what, () => this.evaluate(holds, ...args));
  }

  /** Presses at the first place, and lets go at the last. */
  drag(...places) {
    const [first, ...rest] = places.map(([x, y]) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 }));
    const pause = { type: "pause", duration: 200 };
    const actions = [first, pause, { type: "pointerDown", button: 0 }, pause, ...rest, pause, { type: "pointerUp", button: 0 }];
    return this.send("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  press(value) {
    const actions = ["keyDown", "keyUp"].map((type) => ({ type, value }));
    return this.send("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  async screenshot() {
    return Buffer.from(await this.send("screenshot"), "base64");
  }
}
