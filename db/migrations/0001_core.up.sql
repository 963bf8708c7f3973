CREATE TABLE properties (
    key             integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    id              text NOT NULL UNIQUE,
    settings        jsonb NOT NULL,
    -- Counts changes to anything that a run reads.
    revision        bigint NOT NULL DEFAULT 0,
    -- When the property was created or its schedule last changed.
    scheduled_since timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON properties ((settings ->> 'group'));

CREATE TABLE api_keys (
    id         integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    hash       bytea NOT NULL UNIQUE,
    name       text NOT NULL,
    role       text NOT NULL CHECK (role IN ('read', 'write', 'admin')),
    property   text NOT NULL, -- '' for every property
    created_at timestamptz NOT NULL DEFAULT now(),
    revoked_at timestamptz
);

CREATE TABLE rule_tables (
    property   integer NOT NULL REFERENCES properties ON DELETE CASCADE,
    version    integer NOT NULL,
    learned_on date,
    cells      jsonb NOT NULL,
    actor      text NOT NULL,
    note       text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (property, version)
);

CREATE TABLE models (
    id     bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    owner  text NOT NULL, -- demand/PROPERTY, expert/PROPERTY or group/NAME
    as_of  date NOT NULL,
    inputs text NOT NULL, -- digest of the revisions it was trained on
    body   bytea NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON models (owner, as_of, id);

CREATE TABLE runs (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    property   integer NOT NULL REFERENCES properties ON DELETE CASCADE,
    as_of      date NOT NULL,
    status     text NOT NULL CHECK (status IN ('published', 'pending', 'archived', 'held', 'failed')),
    message    text NOT NULL,
    scheduled  boolean NOT NULL,
    replay     boolean NOT NULL,
    revision   bigint NOT NULL,
    started_at timestamptz NOT NULL,
    seconds    double precision NOT NULL,
    scores     jsonb,
    demand     bigint REFERENCES models ON DELETE SET NULL,
    expert     bigint REFERENCES models ON DELETE SET NULL,
    calendar   bytea -- null when the run made none, or once pruned
);
CREATE INDEX ON runs (property, as_of, id);
CREATE INDEX ON runs (demand);
CREATE INDEX ON runs (expert);
CREATE UNIQUE INDEX one_scheduled_run_a_day ON runs (property, as_of)
    WHERE scheduled AND status NOT IN ('held', 'failed');

-- What guests were shown, morning by morning. A property's newest row is the one being served.
CREATE TABLE price_lists (
    property     integer NOT NULL REFERENCES properties ON DELETE CASCADE,
    as_of        date NOT NULL,
    run          bigint NOT NULL REFERENCES runs ON DELETE CASCADE,
    version      bigint NOT NULL,
    policy       text NOT NULL,
    base         bigint[] NOT NULL,
    rates        bigint[] NOT NULL,
    tests        real[] NOT NULL,
    changed_in   bigint[] NOT NULL,
    published_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (property, as_of)
);
CREATE INDEX ON price_lists (run);

CREATE TABLE overrides (
    property   integer NOT NULL REFERENCES properties ON DELETE CASCADE,
    date       date NOT NULL,
    decided_on date NOT NULL,
    rate       bigint NOT NULL,
    adjustment double precision NOT NULL,
    reason     text NOT NULL,
    expires_on date,
    active     boolean NOT NULL, -- an ended override stays, as an expert pair
    PRIMARY KEY (property, date, decided_on)
);
CREATE UNIQUE INDEX one_override_a_night ON overrides (property, date) WHERE active;

CREATE TABLE audit_log (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    property integer NOT NULL REFERENCES properties ON DELETE CASCADE,
    at       timestamptz NOT NULL DEFAULT now(),
    actor    text NOT NULL,
    action   text NOT NULL,
    detail   text NOT NULL
);
CREATE INDEX ON audit_log (property, id);

UPDATE schema_migrations SET dirty = false;
