/** A Map that iterates over its values. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }

  get contents() {
    return [...this.values()];
  }

  get(id, { strict = false } = {}) {
    if (strict && !this.has(id)) throw new Error(`"${id}" does not exist in this collection`);
    return super.get(id);
  }

  getName(name) {
    return this.find((each) => each.name === name);
  }

  find(test) {
    return this.contents.find(test);
  }

  filter(test) {
    return this.contents.filter(test);
  }

  some(test) {
    return this.contents.some(test);
  }

  map(fn) {
    return this.contents.map(fn);
  }

  reduce(fn, initial) {
    return this.contents.reduce(fn, initial);
  }

  forEach(fn) {
    for (const each of this.contents) fn(each);
  }

  toJSON() {
    return this.contents;
  }
}
