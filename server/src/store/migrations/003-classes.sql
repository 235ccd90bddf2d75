CREATE TABLE classes (
    id                    bigint  PRIMARY KEY,
    name                  text    NOT NULL,
    fenced                boolean NOT NULL,
    created_ms            bigint  NOT NULL,
    -- Counts changes of the roster, so that two made at once cannot both pass its checks.
    revision              bigint  NOT NULL,
    -- The row stays until its pupils are gone, so that their names are hidden to the last.
    deleted               boolean NOT NULL,
    -- The hash of the open invitation to another teacher.
    invitation            bytea   UNIQUE,
    invitation_expires_ms bigint
);

CREATE TABLE class_teachers (
    class  bigint NOT NULL REFERENCES classes ON DELETE CASCADE,
    player bigint NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (class, player)
);
CREATE INDEX class_teachers_player ON class_teachers (player);

CREATE TABLE pupils (
    player bigint PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    class  bigint NOT NULL REFERENCES classes ON DELETE CASCADE,
    -- Their place in the roster.
    number bigint NOT NULL
);
CREATE INDEX pupils_class ON pupils (class, number);

CREATE TABLE assignments (
    id     bigint PRIMARY KEY,
    class  bigint NOT NULL REFERENCES classes ON DELETE CASCADE,
    title  text   NOT NULL,
    set_ms bigint NOT NULL,
    due_ms bigint
);
CREATE INDEX assignments_class ON assignments (class, set_ms);

CREATE TABLE assignment_tasks (
    assignment bigint NOT NULL REFERENCES assignments ON DELETE CASCADE,
    number     bigint NOT NULL,
    -- As JSON. A puzzle's id is repeated in the next column, to find the task from an attempt.
    task       text   NOT NULL,
    puzzle     text,
    -- For a teacher's own position, as JSON.
    solution   text,
    PRIMARY KEY (assignment, number)
);

-- What pupils did at puzzles and positions until they solved them.
CREATE TABLE homework_tries (
    assignment bigint NOT NULL REFERENCES assignments ON DELETE CASCADE,
    player     bigint NOT NULL REFERENCES pupils ON DELETE CASCADE,
    task       bigint NOT NULL,
    -- 'solved', 'failed', 'hinted' or 'shown'.
    outcome    text   NOT NULL,
    line       text   NOT NULL,
    at_ms      bigint NOT NULL,
    PRIMARY KEY (assignment, player, task, outcome, line)
);
CREATE INDEX homework_tries_player ON homework_tries (player);

-- When a pupil first solved each puzzle.
CREATE TABLE pupil_puzzles (
    player    bigint NOT NULL REFERENCES pupils ON DELETE CASCADE,
    puzzle    text   NOT NULL,
    solved_ms bigint NOT NULL,
    PRIMARY KEY (player, puzzle)
);

-- A pupil's side of each game, so that the teacher's table reads no game and no review.
CREATE TABLE pupil_games (
    player        bigint  NOT NULL REFERENCES pupils ON DELETE CASCADE,
    ended_ms      bigint  NOT NULL,
    game          text    NOT NULL,
    seat          bigint  NOT NULL,
    -- 2 for a win, 1 for a draw and 0 for a loss.
    half_points   bigint  NOT NULL,
    -- In sparring, the machine's.
    strength      bigint,
    helped        boolean NOT NULL,
    accuracy      bigint,
    -- The kind of each mistake, with spaces between them.
    mistakes      text    NOT NULL,
    -- When a node may next begin its review. Null once it has one, or if it needs none.
    review_due_ms bigint,
    PRIMARY KEY (player, ended_ms, game)
);
CREATE INDEX pupil_games_unreviewed ON pupil_games (review_due_ms) WHERE review_due_ms IS NOT NULL;

-- A class has one question at a time.
CREATE TABLE class_questions (
    id       bigint PRIMARY KEY,
    class    bigint NOT NULL UNIQUE REFERENCES classes ON DELETE CASCADE,
    starter  bigint NOT NULL,
    stage    text   NOT NULL,
    -- As JSON, with the position.
    solution text   NOT NULL,
    asked_ms bigint NOT NULL
);

CREATE TABLE class_votes (
    player   bigint PRIMARY KEY REFERENCES pupils ON DELETE CASCADE,
    question bigint NOT NULL REFERENCES class_questions ON DELETE CASCADE,
    chosen   bigint NOT NULL
);
CREATE INDEX class_votes_question ON class_votes (question);

CREATE TABLE class_tournaments (
    tournament bigint PRIMARY KEY REFERENCES tournaments ON DELETE CASCADE,
    class      bigint NOT NULL REFERENCES classes ON DELETE CASCADE
);
CREATE INDEX class_tournaments_class ON class_tournaments (class);
