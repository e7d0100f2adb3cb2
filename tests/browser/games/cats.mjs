export const order = ["--size", "6", "--difficulty", "easy"];

export const presses = (report) =>
  report.solution.map((col, row) => ({
    tool: "cat",
    cell: `${String.fromCharCode(65 + col)}${row + 1}`,
  }));
