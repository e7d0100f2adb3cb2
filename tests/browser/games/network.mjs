export const order = ["--size", "4", "--difficulty", "easy"];

const turned = (mask) => ((mask << 1) | (mask >> 3)) & 15;

/** One press for each tile that needs turning, with the tool that turns it the short way. */
export const presses = ({ puzzle, solution }) =>
  puzzle.tiles.flatMap((mask, index) => {
    const right = turned(mask);
    const tool = [undefined, "right", "half", "left"][
      [mask, right, turned(right), turned(turned(right))].indexOf(solution[index])
    ];
    const cell = `${String.fromCharCode(65 + (index % puzzle.cols))}${Math.floor(index / puzzle.cols) + 1}`;
    return tool ? [{ tool, cell }] : [];
  });
