// Builds the page that the daemon serves: node build-screen.mjs OUTPUT
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";

const outdir = process.argv[2];
await build({
  entryPoints: [
    { in: "src/screen/main.tsx", out: "screen" },
    { in: "screen/screen.css", out: "screen" },
  ],
  outdir,
  bundle: true,
  format: "esm",
  target: "es2022",
  external: ["*.svg"],
});
await cp("screen/index.html", join(outdir, "index.html"));
await cp("icons", join(outdir, "icons"), { recursive: true });
