-- 0 until a request has brought the player's cookie back.
ALTER TABLE players ADD COLUMN has_returned BIGINT NOT NULL DEFAULT 1;
CREATE INDEX players_yet_to_return ON players (created_at) WHERE has_returned = 0;
-- As in the settings cookie, for a recovery code to bring to another device.
ALTER TABLE players ADD COLUMN settings TEXT NOT NULL DEFAULT '';

-- For removing every game at an edition, whose id begins with an underscore.
CREATE INDEX attempts_at_editions ON attempts (board) WHERE substr(board, 1, 1) = '_';
CREATE INDEX results_at_editions ON results (board) WHERE substr(board, 1, 1) = '_';

-- What version 1 left behind of deleted players and puzzles.
DELETE FROM works WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = player) AND edition = '';
DELETE FROM editions WHERE NOT EXISTS (SELECT 1 FROM works WHERE works.id = work);
DELETE FROM attempts WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = player)
    OR (substr(board, 1, 1) = '_' AND NOT EXISTS (SELECT 1 FROM editions WHERE id = board));
DELETE FROM unreadable_attempts WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = player)
    OR (substr(board, 1, 1) = '_' AND NOT EXISTS (SELECT 1 FROM editions WHERE id = board));
DELETE FROM results WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = player)
    OR (substr(board, 1, 1) = '_' AND NOT EXISTS (SELECT 1 FROM editions WHERE id = board));
