/** Like Simple Worldbuilding: no schema, so nothing is clamped, and rounds take no time. */
export const system = {
  title: "Generic",
  bar: "health",
  template: () => ({
    health: { value: 10, min: 0, max: 10 },
    power: { value: 5, min: 0, max: 5 },
    attributes: {
      body: { might: { value: 12, dtype: "Number" }, grit: { value: "14", dtype: "String" } },
      motto: { value: "Onward", dtype: "String" },
    },
  }),
};
