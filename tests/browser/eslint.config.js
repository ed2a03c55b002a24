// For all the JavaScript in the repository. `npm run lint` starts ESLint at the top, so the paths are from there.

import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/dist", "target"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  // Trunk puts these into the page as plain scripts, which share one scope.
  { files: ["web/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["tests/**", "benches/**", "web/build/**"], languageOptions: { globals: globals.node } },
];
