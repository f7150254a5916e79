// Keeps the page working under a browser's translation, which puts nodes of its own in the place
// of text nodes that the page still holds. Before the page changes an element, or a text in it,
// that element gets its own children back. The translator then translates it again.

/**
 * The children that the page gave each element that has been translated since.
 * @type {WeakMap<Node, Node[]>}
 */
const originals = new WeakMap();
/**
 * The element that each of those children was in.
 * @type {WeakMap<Node, Node>}
 */
const homes = new WeakMap();
const { appendChild, insertBefore, removeChild } = Node.prototype;

/** @param {MutationRecord[]} records Changes that the page did not make. */
function note(records) {
  const isTranslation = (/** @type {MutationRecord} */ { removedNodes }) =>
    [...removedNodes].some((node) => node instanceof Text);
  for (const parent of new Set(records.filter(isTranslation).map(({ target }) => target))) {
    if (originals.has(parent)) continue;
    /** @type {Node[]} */
    let children = [...parent.childNodes];
    for (const { target, addedNodes, removedNodes, previousSibling } of records.toReversed()) {
      if (target !== parent) continue;
      children = children.filter((child) => ![...addedNodes].includes(child));
      children.splice(previousSibling ? children.indexOf(previousSibling) + 1 : 0, 0, ...removedNodes);
    }
    originals.set(parent, children);
    for (const child of children) homes.set(child, parent);
  }
}

/** @param {Node} parent */
function restore(parent) {
  const children = originals.get(parent);
  if (!children) return;
  originals.delete(parent);
  for (const child of [...parent.childNodes]) if (!children.includes(child)) child.remove();
  // What is in its place is not moved, and so keeps the focus.
  children.forEach((child, index) => {
    homes.delete(child);
    if (parent.childNodes[index] !== child) insertBefore.call(parent, child, parent.childNodes[index] ?? null);
  });
}

const observer = new MutationObserver(note);
observer.observe(document.body, { childList: true, subtree: true });

/**
 * `change` as the page must make it.
 * @param {Function} change
 */
function guarded(change) {
  /**
   * @this {Node}
   * @param {unknown[]} parts
   */
  return function (...parts) {
    const foreign = observer.takeRecords();
    if (foreign.length > 0) note(foreign);
    restore(this instanceof Text ? (homes.get(this) ?? this) : this);
    const result = change.apply(this, parts);
    observer.takeRecords();
    return result;
  };
}

const text = Object.getOwnPropertyDescriptor(Node.prototype, "nodeValue");
if (text?.set) Object.defineProperty(Node.prototype, "nodeValue", { ...text, set: guarded(text.set) });
Object.assign(Node.prototype, {
  appendChild: guarded(appendChild),
  insertBefore: guarded(insertBefore),
  removeChild: guarded(removeChild),
});

export {};
