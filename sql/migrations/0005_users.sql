-- Who may sign in to the site. A removed user keeps a row with no role, so that sign-in stays on when the last one goes.
CREATE TABLE winnow.users (
    name text PRIMARY KEY,
    role text CHECK (role IN ('reader', 'editor')),
    password_hash text NOT NULL
);
