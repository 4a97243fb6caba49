// A hit's sources: the ammunition, the weapon or spell, and the attacker. The daemon looks up what they carry.
//
// Every hit names its sources, and no browser is told the answer, so a tag cannot betray a poison. A source is
// a UUID. For an unlinked token it is that of the base actor, or of the base actor's item, which all its tokens share.

export function sourceOf(actor: Actor, itemId?: string | null): string {
  const base = actor.token?.baseActor ?? actor;
  if (!itemId) return base.uuid;
  // An item that has just been used up is on neither.
  const isTokensOwn = actor.items.has(itemId) && !base.items.has(itemId);
  return `${(isTokensOwn ? actor : base).uuid}.Item.${itemId}`;
}

/** `itemIds` are of the attacker's items, the most particular first. */
export function sourcesOf(attacker: Actor, ...itemIds: (string | null | undefined)[]): string[] {
  return [...itemIds.flatMap((id) => (id ? sourceOf(attacker, id) : [])), sourceOf(attacker)];
}

export function namesOfSources(sources: string[]): string[] {
  return sources.flatMap((uuid) => {
    const found: unknown = foundry.utils.fromUuidSync(uuid as `Actor.${string}`, { strict: false });
    return found instanceof Actor || found instanceof Item ? found.name : [];
  });
}
