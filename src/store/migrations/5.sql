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

-- What Share says of a first solve. The numbers of `first_aid` are those of `daily_results.aid`.
ALTER TABLE results ADD COLUMN first_aid BIGINT NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN first_hints BIGINT NOT NULL DEFAULT 0;
UPDATE results SET first_aid = CASE WHEN earned_at IS NULL THEN 3 ELSE 2 END WHERE first_assisted = 1;
UPDATE results SET first_aid = daily.aid, first_hints = daily.hints, first_ms = daily.ms
FROM daily_results daily JOIN dailies ON dailies.game = daily.game AND dailies.day = daily.day
WHERE results.first_assisted = 1 AND results.player = daily.player AND results.game = daily.game
    AND results.board = dailies.code;
INSERT INTO help_given
SELECT player, game, board, first_at, first_aid / 3 FROM results WHERE first_aid >= 2;

-- A result outlives its puzzle, and a player's page counts those that have.
CREATE INDEX own_results_at_editions ON results (player, game) WHERE substr(board, 1, 1) = '_';

-- What `prune` left behind.
DELETE FROM latest_attempts WHERE NOT EXISTS (SELECT 1 FROM attempts
    WHERE attempts.player = latest_attempts.player AND attempts.game = latest_attempts.game
    AND attempts.board = latest_attempts.board);
