export default {
  extends: "stylelint-config-recommended",
  rules: {
    // It compares selectors by their last part alone, and so flags rules that never meet.
    "no-descending-specificity": null,
  },
};
