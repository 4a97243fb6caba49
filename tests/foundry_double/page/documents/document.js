// biome-ignore-all lint/complexity/noThisInStatic: static methods act on the subclass they are called on.
import { Strict } from "../core/strict.js";
import {
  deepClone,
  diffObject,
  duplicate,
  expandObject,
  getProperty,
  mergeObject,
  randomID,
} from "../core/utils.js";
import { Collection } from "./collection.js";
import { createDocuments, deleteDocuments, updateDocuments } from "./operations.js";

const classOf = (type) => CONFIG[type].documentClass;

/**
 * A subclass gives its fields in `defaults`; each becomes a property unless the class has a getter of
 * that name. The base constructor prepares the data, so subclasses must not declare instance fields.
 */
export class Document extends Strict {
  /** The field that holds each type of embedded document. */
  static embedded = {};

  constructor(data = {}, { parent = null } = {}) {
    super();
    Object.defineProperty(this, "parent", { value: parent });
    for (const field of Object.values(this.constructor.embedded)) this[field] = new Collection();
    this._adopt(this.constructor._clean(data));
  }

  static get implementation() {
    return classOf(this.documentName);
  }

  static async create(data, options) {
    if (Array.isArray(data)) return this.createDocuments(data, options);
    return (await this.createDocuments([data], options))[0];
  }

  static createDocuments(data, options = {}) {
    return createDocuments(this.implementation, data, options);
  }

  static updateDocuments(updates, options = {}) {
    return updateDocuments(this.implementation, updates, options);
  }

  static deleteDocuments(ids, options = {}) {
    return deleteDocuments(this.implementation, ids, options);
  }

  /** Fill in defaults and, as a schema does, drop unknown fields without a word. */
  static _clean(data) {
    const source = { _id: null, flags: {}, ...this.defaults() };
    mergeObject(source, duplicate(data), { insertKeys: false });
    for (const [type, field] of Object.entries(this.embedded)) {
      source[field] = source[field].map((each) =>
        classOf(type)._clean({ ...each, _id: each._id ?? randomID() }),
      );
    }
    this._validate(source);
    return source;
  }

  static _validate(source) {
    if (source._id !== null && !/^[a-zA-Z0-9]{16}$/.test(source._id)) {
      throw new Error(`${this.documentName} _id "${source._id}" must be 16 alphanumeric characters`);
    }
    if (this.defaults().name === "" && !source.name) throw new Error(`${this.documentName} needs a name`);
  }

  static async _afterOperation() {}

  get id() {
    return this._source._id;
  }

  get documentName() {
    return this.constructor.documentName;
  }

  get uuid() {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.documentName}.${this.id}`;
  }

  get pack() {
    return null;
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  getUserLevel(user) {
    return this.parent?.getUserLevel(user) ?? 0;
  }

  testUserPermission(user, permission, { exact = false } = {}) {
    const levels = CONST.DOCUMENT_OWNERSHIP_LEVELS;
    const level = user.isGM ? levels.OWNER : this.getUserLevel(user);
    const needed = levels[permission] ?? permission;
    return exact ? level === needed : level >= needed;
  }

  toObject() {
    return deepClone(this._source);
  }

  toJSON() {
    return this.toObject();
  }

  updateSource(changes = {}) {
    const diff = diffObject(this._source, this._cleanChanges(duplicate(expandObject(changes))));
    this._adopt(this.constructor._clean(mergeObject(this.toObject(), diff, { performDeletions: true })));
    return diff;
  }

  async update(changes = {}, options = {}) {
    const update = { ...changes, _id: this.id };
    return (await this.constructor.updateDocuments([update], { ...options, parent: this.parent }))[0];
  }

  async delete(options = {}) {
    return (await this.constructor.deleteDocuments([this.id], { ...options, parent: this.parent }))[0];
  }

  async createEmbeddedDocuments(type, data, options = {}) {
    return this.#embeddedClass(type).createDocuments(data, { ...options, parent: this });
  }

  async updateEmbeddedDocuments(type, updates, options = {}) {
    return this.#embeddedClass(type).updateDocuments(updates, { ...options, parent: this });
  }

  async deleteEmbeddedDocuments(type, ids, options = {}) {
    return this.#embeddedClass(type).deleteDocuments(ids, { ...options, parent: this });
  }

  getFlag(scope, key) {
    return getProperty(this.flags[checkedScope(scope)], key);
  }

  async setFlag(scope, key, value) {
    return this.update({ flags: { [checkedScope(scope)]: { [key]: value } } });
  }

  async unsetFlag(scope, key) {
    return this.update({ [`flags.${checkedScope(scope)}.${key.replace(/[^.]+$/, "-=$&")}`]: null });
  }

  prepareData() {}

  async _preCreate() {}

  async _preUpdate() {}

  _onCreate() {}

  _onUpdate() {}

  _onDelete() {}

  /** What the schema makes of an update. */
  _cleanChanges(changes) {
    const known = ([key]) => key.replace(/^[-=]=/, "") in this._source;
    return Object.fromEntries(Object.entries(changes).filter(known));
  }

  _child(type, id) {
    const field = this.constructor.embedded[type];
    return field && this[field].get(id);
  }

  /** Take on new source data. Embedded documents that remain keep their identity. */
  _adopt(source) {
    this._source = source;
    const { embedded, prototype } = this.constructor;
    for (const [key, value] of Object.entries(source)) {
      if (!(key in prototype) && !Object.values(embedded).includes(key)) this[key] = deepClone(value);
    }
    for (const [type, field] of Object.entries(embedded)) {
      const previous = new Map(this[field].entries());
      this[field].clear();
      for (const each of source[field]) {
        const child = previous.get(each._id);
        child?._adopt(each);
        this[field].set(each._id, child ?? new (classOf(type))(each, { parent: this }));
      }
    }
    this.prepareData();
  }

  #embeddedClass(type) {
    if (!this.constructor.embedded[type]) throw new Error(`${this.documentName} does not embed ${type}`);
    return classOf(type);
  }
}

function checkedScope(scope) {
  if (["core", "world", game.system.id].includes(scope) || game.modules.has(scope)) return scope;
  throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
}
