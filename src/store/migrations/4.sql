-- A player's first solve of each daily, so that no page reads all of their results.
CREATE TABLE daily_results (
    player BIGINT NOT NULL,
    day TEXT NOT NULL,
    game TEXT NOT NULL,
    solved_at BIGINT NOT NULL,
    ms BIGINT NOT NULL,
    -- 0 unaided, 1 unaided but not timed, 2 with help, 3 with the solution shown.
    aid BIGINT NOT NULL,
    hints BIGINT NOT NULL,
    -- By the player's own midnight at the time.
    days_late BIGINT NOT NULL,
    -- The streak that ended on this day; 0 if the solve joins none.
    run BIGINT NOT NULL,
    PRIMARY KEY (player, day, game)
);
CREATE INDEX daily_results_by_run ON daily_results (player, game, run);

-- The two databases share no date functions, so days since 1970 are counted by the calendar's
-- own rule, in years that begin in March.
INSERT INTO daily_results
WITH dates AS (
    SELECT game, day, code,
        (12 * CAST(substr(day, 1, 4) AS BIGINT) + CAST(substr(day, 6, 2) AS BIGINT) - 3) / 12 AS y,
        (CAST(substr(day, 6, 2) AS BIGINT) + 9) % 12 AS m,
        CAST(substr(day, 9, 2) AS BIGINT) AS d
    FROM dailies
), days AS (
    SELECT game, day, code, 365 * y + y / 4 - y / 100 + y / 400 + (153 * m + 2) / 5 + d - 719469 AS n
    FROM dates
), solves AS (
    SELECT player, day, results.game, n, COALESCE(earned_at, first_at) AS solved_at, first_ms,
        CASE WHEN earned_at IS NULL THEN 3 WHEN first_assisted = 1 THEN 2
             WHEN first_ms < 1000 THEN 1 ELSE 0 END AS aid,
        COALESCE(earned_at, first_at) / 86400000 - n AS late
    FROM results JOIN days ON days.game = results.game AND code = board
), streaks AS (
    -- Days in a row have the same number here.
    SELECT solves.*, aid < 3 AND late <= 1 AS counts,
        n - ROW_NUMBER() OVER (PARTITION BY player, game, aid < 3 AND late <= 1 ORDER BY n) AS streak
    FROM solves
)
SELECT player, day, game, solved_at, first_ms, aid, 0, CASE WHEN late < 0 THEN 0 ELSE late END,
    CASE WHEN counts THEN ROW_NUMBER() OVER (PARTITION BY player, game, counts, streak ORDER BY n)
         ELSE 0 END
FROM streaks;

-- How many solved a daily unaided in each whole minute (unit 60) and each whole second (unit 1),
-- up to three hours. A comparison reads the minutes, and the seconds of one minute.
CREATE TABLE daily_times (
    game TEXT NOT NULL,
    day TEXT NOT NULL,
    unit BIGINT NOT NULL,
    bucket BIGINT NOT NULL,
    solvers BIGINT NOT NULL,
    PRIMARY KEY (game, day, unit, bucket)
);
INSERT INTO daily_times
SELECT game, day, unit, CASE WHEN ms > 10800000 THEN 10800 ELSE ms / 1000 END / unit, COUNT(*)
FROM daily_results, (SELECT 1 AS unit UNION ALL SELECT 60) units
WHERE aid = 0 GROUP BY 1, 2, 3, 4;

CREATE TABLE packs (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    -- Not hashed, since members are shown it.
    invitation TEXT NOT NULL UNIQUE,
    time_counts BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);

CREATE TABLE members (
    player BIGINT NOT NULL,
    pack TEXT NOT NULL,
    -- In order of joining. The lowest is the founder.
    number BIGINT NOT NULL,
    name TEXT NOT NULL,
    -- Drawn anew whenever their line of the table changes, so that a cached table is seen to be old.
    revision BIGINT NOT NULL,
    PRIMARY KEY (player, pack)
);
CREATE INDEX members_by_pack ON members (pack, number, revision);

CREATE INDEX attempts_in_progress ON attempts (player) WHERE in_progress = 1;
CREATE INDEX results_by_time ON results (player, game, first_at, earned_at) WHERE earned_at IS NOT NULL;
CREATE INDEX results_by_speed ON results (player, game, first_ms)
    WHERE first_assisted = 0 AND first_ms >= 1000 AND board NOT LIKE '%@%';
CREATE INDEX results_that_set_bests ON results (player, game, class, first_ms, first_moves)
    WHERE first_assisted = 0 AND first_ms >= 1000 AND board NOT LIKE '%@%';

-- The permanent link at which a player last began or ended a game. An index on `updated_at` would
-- tell that too, but every move would have to write to it.
CREATE TABLE latest_attempts (
    player BIGINT NOT NULL,
    game TEXT NOT NULL,
    board TEXT NOT NULL,
    PRIMARY KEY (player, game, board)
);
CREATE INDEX latest_attempts_at_editions ON latest_attempts (board) WHERE substr(board, 1, 1) = '_';
INSERT INTO latest_attempts
SELECT player, game, board FROM (
    SELECT player, game, board, ROW_NUMBER() OVER (PARTITION BY player, game ORDER BY updated_at DESC) AS nth
    FROM attempts WHERE path LIKE '/%/p/%') ranked
WHERE nth = 1;

-- An index for each filter and order of the gallery, so that a page reads only its own rows.
DROP INDEX works_by_date;
DROP INDEX works_by_solves;
CREATE INDEX newest_works ON works (published_at DESC, id) WHERE listed = 1;
CREATE INDEX newest_works_by_game ON works (game, published_at DESC, id) WHERE listed = 1;
CREATE INDEX newest_works_by_grade ON works (grade, published_at DESC, id) WHERE listed = 1;
CREATE INDEX newest_works_by_both ON works (game, grade, published_at DESC, id) WHERE listed = 1;
CREATE INDEX most_solved_works ON works (solves DESC, published_at DESC, id) WHERE listed = 1;
CREATE INDEX most_solved_works_by_game ON works (game, solves DESC, published_at DESC, id) WHERE listed = 1;
CREATE INDEX most_solved_works_by_grade ON works (grade, solves DESC, published_at DESC, id) WHERE listed = 1;
CREATE INDEX most_solved_works_by_both ON works (game, grade, solves DESC, published_at DESC, id) WHERE listed = 1;
