// Builds the folder that Foundry loads: node build.mjs [OUTPUT]
import { cp, rm } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";

const outdir = process.argv[2] ?? "dist";
await rm(outdir, { recursive: true, force: true });
await build({
  entryPoints: [
    { in: "src/main.ts", out: "suture" },
    { in: "styles/suture.css", out: "suture" },
  ],
  outdir,
  bundle: true,
  format: "esm",
  target: "es2022",
  external: ["*.svg"],
});
for (const name of ["module.json", "lang", "icons"]) await cp(name, join(outdir, name), { recursive: true });
