// The instances that both the search and the picked group allow.

import { commonFolder, data, instances } from "data.js";
import { state } from "state.js";
import { cached } from "tools.js";

const folded = (string) => string.normalize("NFC").toLowerCase();
const searched = cached(() => {
  const labels = data.labels.map(folded);
  return new Map(instances.map((instance) => [instance, `${folded(instance.shortName)}\n${labels[instance.label] ?? ""}`]));
});

const find = cached((search, pick) => {
  // A whole path may be pasted, with the folder that the lists leave out.
  const [typed, folder] = [folded(search).trim(), folded(commonFolder)];
  const phrase = typed.startsWith(folder) ? typed.slice(folder.length) : typed;
  if (!phrase) return pick && new Set(pick.members);
  const [words, texts] = [phrase.split(/\s+/), searched()];
  const found = (pick?.members ?? instances).filter((instance) => words.every((word) => texts.get(instance).includes(word)));
  // A file of just that name comes first, with or without its folders and extensions.
  const named = new RegExp(`(^|[/\\\\])${phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(\\.[a-z]\\w*)*\n`);
  return new Set([...found.filter((instance) => named.test(texts.get(instance))), ...found]);
});

/** The set of those instances, best first, or null if there is no search and no pick. */
export const matches = () => find(state.search, state.pick);
