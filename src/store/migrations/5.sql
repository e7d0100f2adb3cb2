-- When the player last had help with a puzzle, on any page. It outlives the attempt, which can be
-- started again or pruned.
CREATE TABLE help_given (
    player BIGINT NOT NULL,
    game TEXT NOT NULL,
    board TEXT NOT NULL,
    helped_at BIGINT NOT NULL,
    -- 1 if the solution was ever shown.
    revealed BIGINT NOT NULL,
    PRIMARY KEY (player, game, board)
);
CREATE INDEX help_given_at_editions ON help_given (board) WHERE substr(board, 1, 1) = '_';

-- The order in which a work's play-tests were made, so that the oldest can go.
ALTER TABLE editions ADD COLUMN trial_number BIGINT NOT NULL DEFAULT 0;
