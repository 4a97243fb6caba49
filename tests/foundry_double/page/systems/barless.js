/** No token bar, and hit points that are two loose numbers. */
export const system = {
  title: "Barless",
  bar: null,
  hp: { value: "vitals.life", max: "vitals.lifeLimit" },
  template: () => ({
    vitals: { life: 10, lifeLimit: 10 },
    stats: { might: 12, grit: "14" },
    motto: "Onward",
  }),
};
