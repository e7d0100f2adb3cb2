export const order = ["--size", "3x3", "--difficulty", "easy"];
/** Its grids scroll on a phone. */
export const roomy = ["--size", "5x5", "--difficulty", "easy"];

/** A yes between each item and its rank is enough. */
export const presses = ({ puzzle, solution }) =>
  solution.flatMap((row, rank) =>
    row.slice(1).map((label, at) => ({
      tool: "yes",
      cell: `${String.fromCharCode(66 + at)}${puzzle.categories[at + 1].items.indexOf(label) + 1}A${rank + 1}`,
    })),
  );
