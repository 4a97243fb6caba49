// A write's life: pre-hooks on the initiator, JSON to the server, post-hooks on every page.
import { onFrame, request } from "../core/connection.js";
import { Hooks } from "../core/hooks.js";
import { unmodelled } from "../core/strict.js";
import { deepClone, diffObject, duplicate, expandObject, isEmpty, mergeObject } from "../core/utils.js";
import { changes, collections, fromUuidSync } from "./registry.js";

const lookUp = (type, parent, id) => (parent ? parent._child(type, id) : collections[type].get(id));

function existing(type, parent, id) {
  const found = lookUp(type, parent, id);
  if (!found) throw new Error(`${type} "${id}" does not exist!`);
  return found;
}

function allowed(hook, options, ...args) {
  return options.noHook || Hooks.call(hook, ...args, options, game.userId);
}

export async function createDocuments(documentClass, data, given) {
  const options = { parent: null, render: true, ...given, action: "create" };
  const sources = [];
  for (const each of data) {
    const entry = each instanceof documentClass ? each.toObject() : deepClone(each);
    const _id = options.keepId ? (entry._id ?? null) : null;
    const draft = new documentClass({ ...entry, _id }, { parent: options.parent });
    if ((await draft._preCreate(entry, options, game.user)) === false) continue;
    if (allowed(`preCreate${documentClass.documentName}`, options, draft, entry))
      sources.push(draft.toObject());
  }
  return submit(documentClass, "create", sources, options);
}

export async function updateDocuments(documentClass, updates, given) {
  const options = { parent: null, diff: true, recursive: true, render: true, ...given, action: "update" };
  const type = documentClass.documentName;
  const diffs = [];
  for (const update of updates) {
    const target = existing(type, options.parent, update._id);
    const changed = expandObject(update);
    if ((await target._preUpdate(changed, options, game.user)) === false) continue;
    if (!allowed(`preUpdate${type}`, options, target, changed)) continue;
    const diff = diffOf(target, changed, options);
    if (!options.diff || !isEmpty(diff)) diffs.push({ ...diff, _id: target.id });
  }
  return submit(documentClass, "update", diffs, options);
}

/** Taken against this page's copy, however stale. */
function diffOf(target, changed, options) {
  const cleaned = target._cleanChanges(duplicate(expandObject(changed)));
  const embedded = Object.values(target.constructor.embedded).find((field) => field in cleaned);
  if (embedded) throw unmodelled(`updating ${embedded} through their parent`);
  target.constructor._validate(mergeObject(target.toObject(), cleaned, { performDeletions: true }));
  return options.diff && options.recursive ? diffObject(target._source, cleaned) : cleaned;
}

export async function deleteDocuments(documentClass, ids, given) {
  const options = { parent: null, render: true, ...given, action: "delete" };
  const type = documentClass.documentName;
  const targets = ids.map((id) => existing(type, options.parent, id));
  const leaving = targets.filter((target) => allowed(`preDelete${type}`, options, target));
  return submit(
    documentClass,
    "delete",
    leaving.map(({ id }) => id),
    options,
  );
}

async function submit(documentClass, action, data, { parent, ...options }) {
  if (!data.length) return [];
  const operation = { type: documentClass.documentName, action, parent: parent?.uuid ?? null, data, options };
  const { documents, event } = await request({ kind: "write", operation }).catch((error) => {
    ui.notifications.error(error.message);
    throw error;
  });
  await documentClass._afterOperation(documents, event, parent);
  return documents;
}

/** The server sends the whole of each top-level document it changed, which spares a second merge here. */
function adoptRoots({ type, action, parent, data, roots }) {
  const rootType = parent?.split(".")[0] ?? type;
  const collection = collections[rootType];
  if (action === "delete" && !parent) for (const id of data) collection.delete(id);
  for (const source of roots) {
    if (collection.has(source._id)) collection.get(source._id)._adopt(source);
    else collection.set(source._id, new CONFIG[rootType].documentClass(source));
  }
  if (rootType !== "Actor") return;
  for (const scene of game.scenes) for (const token of scene.tokens) token.prepareData();
}

onFrame("written", (event) => {
  const { type, action, data, userId } = event;
  const parent = fromUuidSync(event.parent);
  const options = { ...event.options, parent };
  const deleted = action === "delete" && data.map((id) => lookUp(type, parent, id));
  adoptRoots(event);
  const documents = deleted || data.map(({ _id }) => lookUp(type, parent, _id));
  for (const [index, target] of documents.entries()) {
    const args = action === "update" ? [data[index], options, userId] : [options, userId];
    target[{ create: "_onCreate", update: "_onUpdate", delete: "_onDelete" }[action]](...args);
    Hooks.callAll(`${action}${type}`, target, ...args);
  }
  if (type === "Combatant" && documents.length) parent._onCombatantsChanged(event);
  changes.dispatchEvent(new CustomEvent("change", { detail: { type, action, documents } }));
  return { documents, event };
});
