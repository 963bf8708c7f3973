-- A browser that is signed in to the dashboard, or a one-time link that will sign one in.
CREATE TABLE sessions (
    hash       bytea PRIMARY KEY,
    key        integer NOT NULL REFERENCES api_keys ON DELETE CASCADE,
    link       boolean NOT NULL,
    expires_at timestamptz NOT NULL
);

UPDATE schema_migrations SET dirty = false;
