export const order = ["--size", "6", "--difficulty", "easy"];
export const roomy = ["--size", "8", "--difficulty", "medium"];

/** A button's value is the animal's initial, then its two places counted from 1. */
export const presses = ({ puzzle: { nodes }, moves }) =>
  moves.map(({ animal, from, to }) => ({
    cell: `${animal[0]}${nodes.indexOf(from) + 1}-${nodes.indexOf(to) + 1}`,
  }));
