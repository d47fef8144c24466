// Updating in place keeps the focus, an opened list and a click that is halfway done.
function morphChildren(parent, wanted) {
  const children = [...wanted.childNodes];
  children.forEach((child, index) => {
    const same = (old) => old.nodeName === child.nodeName && old.dataset?.key === child.dataset?.key;
    const here = parent.childNodes[index];
    if (here && same(here)) return morph(here, child);
    const rest = [...parent.childNodes].slice(index);
    // Only a keyed element is worth looking ahead for.
    const match = child.dataset?.key ? rest.findIndex(same) : -1;
    if (match > 0) {
      rest.slice(0, match).forEach((old) => old.remove());
      morph(rest[match], child);
    } else {
      parent.insertBefore(child, rest[0] ?? null);
    }
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

function morph(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  // A form that is being typed in keeps what it was opened with, and a slider stays in the hand.
  if (node.matches?.("[data-typing], [data-drags]:active")) return;
  if (node.nodeType === Node.TEXT_NODE) {
    node.data = wanted.data;
    return;
  }
  for (const name of new Set([...node.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (name === "open" || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
    // Once a control has been touched, it no longer follows its attributes.
    if (name === "selected") node.selected = value !== null;
    if (name === "value" && node.nodeName === "INPUT") node.value = value ?? "";
  }
  if (node.type === "range") node.value = wanted.getAttribute("value"); // its limits have moved too
  morphChildren(node, wanted);
}
