// The npm packages that the build needs. They are installed when they are first asked for.

import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** @param {string} name */
export async function tool(name) {
  const web = path.join(ROOT, "web");
  if (!existsSync(path.join(web, "node_modules", name))) execSync("npm ci --no-audit --no-fund", { cwd: web, stdio: ["ignore", 2, 2] });
  return (await import(name)).default;
}
