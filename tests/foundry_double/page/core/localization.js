import { CORE_STRINGS } from "./config.js";
import { Strict } from "./strict.js";
import { expandObject, getProperty, mergeObject } from "./utils.js";

export class Localization extends Strict {
  lang = "en";
  translations = {};

  async load({ id, languages = [] }) {
    mergeObject(this.translations, CORE_STRINGS);
    for (const { path } of languages.filter(({ lang }) => lang === this.lang)) {
      const response = await fetch(`/modules/${id}/${path}`);
      mergeObject(this.translations, expandObject(await response.json()));
    }
  }

  has(key) {
    return typeof getProperty(this.translations, key) === "string";
  }

  localize(key) {
    return this.has(key) ? getProperty(this.translations, key) : key;
  }

  /** Values are not escaped. */
  format(key, data = {}) {
    return this.localize(key).replace(/{([^}]+)}/g, (_, name) => data[name]);
  }
}
