// Builds the folder that Foundry loads: node build.mjs [OUTPUT]
import { cp, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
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

// Foundry draws an effect's picture and nothing else, so an amount needs a picture of its own: bleeding-2.svg.
const counted = join(outdir, "icons", "counted");
await mkdir(counted);
for (const file of await readdir("icons")) {
  const drawing = await readFile(join("icons", file), "utf8");
  for (const amount of [1, 2, 3, 4, 5, 6, 7, 8, 9, "more"]) {
    const [text, size] = amount === "more" ? ["9+", 14] : [amount, 20];
    const badge = `<circle cx="23" cy="23" r="9" fill="#17141f" stroke="none"/>
  <text x="23" y="${23 + 0.36 * size}" fill="#fff" stroke="none" text-anchor="middle" font-family="Arial, sans-serif" font-size="${size}" font-weight="bold">${text}</text>`;
    const name = `${basename(file, ".svg")}-${amount}.svg`;
    await writeFile(
      join(counted, name),
      drawing.replace(/(?<=<\/title>)(.*)<\/svg>/s, `<g transform="scale(.78)">$1</g>${badge}</svg>`),
    );
  }
}
