// Builds the page that the daemon serves: node build-screen.mjs OUTPUT
import { cp } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import { build } from "esbuild";

/** The shared views reach Foundry only through these modules. The screen has its own of each. */
const STAND_INS = { "src/text": "text", "src/link/link": "link", "src/ui/host": "host" };

const standIns = {
  name: "stand-ins",
  setup({ onResolve }) {
    onResolve({ filter: /^\./ }, ({ resolveDir, path }) => {
      const standIn = STAND_INS[relative(".", resolve(resolveDir, path)).replaceAll(sep, "/")];
      return standIn && { path: resolve("src/screen/stand-ins", `${standIn}.ts`) };
    });
  },
};

const outdir = process.argv[2];
await build({
  entryPoints: [
    { in: "src/screen/main.ts", out: "screen" },
    { in: "screen/screen.css", out: "screen" },
  ],
  outdir,
  bundle: true,
  format: "esm",
  target: "es2022",
  plugins: [standIns],
});
await cp("screen/index.html", join(outdir, "index.html"));
await cp("icons", join(outdir, "icons"), { recursive: true });
