// How a tap or a typed value changes a duel that is being entered. None of these touches the page.

export function newRound() {
  return { a: {}, b: {}, illusion: { a: {}, b: {} } };
}

function count(entry, counts, name, by, least = -Infinity) {
  counts[name] = Math.max(least, (Object.hasOwn(counts, name) ? counts[name] : 0) + Number(by));
  entry.conceded = null;
}

// A part of the latest round that most duels never have.
function extra(entry, name) {
  const round = entry.rounds.at(-1);
  round[name] ??= {};
  return round[name];
}

// Other players, or other rules, may ask for other dice.
export function recast(entry) {
  for (const round of entry.rounds) delete round.rolls;
  entry.conceded = null;
}

export const EDITS = {
  drop(entry, { place, player }) {
    if (place === "thief") entry.thief = null;
    else entry.sides[place] = entry.sides[place].filter((id) => id !== Number(player));
    if (place !== "thief") recast(entry);
    entry.conceded = null;
  },
  bid: (entry, { place, color, by }) => count(entry, entry.rounds.at(-1)[place], color, by, 0),
  conjure: (entry, { place, color, by }) => count(entry, entry.rounds.at(-1).illusion[place], color, by),
  item(entry, { place, item, by }) {
    extra(entry, "items")[place] ??= {};
    count(entry, extra(entry, "items")[place], item, by, 0);
  },
  ask: (entry) => (entry.asks_ruling = true),
  rule(entry, { place, by }) {
    count(entry, extra(entry, "ruling"), place, by);
    entry.asks_ruling = true;
  },
  declare(entry, { place }) {
    entry.declared = entry.declared === place ? null : place;
    entry.conceded = null;
    entry.asks_ruling = true;
  },
  round(entry) {
    if (Object.keys(entry.rounds.at(-1).a).length) entry.rounds.push(newRound());
    entry.conceded = null;
  },
  back(entry) {
    if (entry.rounds.length > 1) entry.rounds.pop();
    entry.conceded = null;
  },
  concede: (entry, { place }) => (entry.conceded = place),
};

export const TYPED = {
  note(entry, { value }) {
    extra(entry, "ruling").note = value;
    entry.asks_ruling = true;
  },
  roll(entry, { value, dataset: { place, die } }) {
    extra(entry, "rolls")[place] ??= [];
    extra(entry, "rolls")[place][die] = value === "" ? null : Number(value);
    entry.conceded = null;
  },
};
