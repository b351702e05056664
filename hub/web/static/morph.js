// Changes an element's content to new markup in place, so that focus, scroll position and
// whatever was typed all survive. Children with a data-key keep their identity when they move.

import { redrawing } from "./taps.js";

const VISITORS = ["refusal", "voice"]; // They go into whichever dialog is open.

export function morph(element, markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  redrawing(() => morphChildren(element, template.content));
}

function morphChildren(parent, wanted) {
  const spare = [...parent.childNodes].filter((it) => !VISITORS.includes(it.id));
  const pairs = [...wanted.childNodes].map((fresh) => {
    const index = spare.findIndex((old) => isSame(old, fresh));
    return [index < 0 ? null : spare.splice(index, 1)[0], fresh];
  });
  spare.forEach((old) => old.remove());

  let next = parent.firstChild;
  for (const [old, fresh] of pairs) {
    if (old) update(old, fresh);
    if (old && old === next) next = next.nextSibling;
    else if (old?.contains(document.activeElement)) next = catchUp(old, next);
    else parent.insertBefore(old ?? fresh, next);
  }
}

// Moving a node would take its focus away, so those in its way go behind it instead.
function catchUp(focused, next) {
  const inTheWay = [];
  for (; next !== focused; next = next.nextSibling) inTheWay.push(next);
  focused.after(...inTheWay);
  return focused.nextSibling;
}

function isSame(old, fresh) {
  return old.nodeName === fresh.nodeName && old.dataset?.key === fresh.dataset?.key;
}

function isThePagesOwn(element, attribute) {
  if (attribute === "tabindex") return element === document.activeElement; // From focus.js.
  return attribute === "data-settling" || (attribute === "open" && element.localName === "dialog");
}

function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isThePagesOwn(old, name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}
