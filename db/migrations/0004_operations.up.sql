CREATE TABLE webhooks (
    property       integer PRIMARY KEY REFERENCES properties ON DELETE CASCADE,
    url            text NOT NULL,
    secret         text NOT NULL,
    active         boolean NOT NULL DEFAULT true, -- false once the receiver has answered 410
    queued_version bigint NOT NULL DEFAULT 0
);

CREATE TABLE deliveries (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    property        integer NOT NULL REFERENCES properties ON DELETE CASCADE,
    message         text NOT NULL,
    version         bigint NOT NULL,
    as_of           date NOT NULL,
    status          text NOT NULL DEFAULT 'pending' CHECK (status IN ('pending', 'delivered', 'superseded', 'stopped')),
    attempts        integer NOT NULL DEFAULT 0,
    answer          integer NOT NULL DEFAULT 0,
    problem         text NOT NULL DEFAULT '',
    created_at      timestamptz NOT NULL DEFAULT now(),
    attempted_at    timestamptz,
    next_attempt_at timestamptz,
    -- Set while an attempt is under way. Until then no other message of the property may start.
    sending_until   timestamptz,
    payload         bytea -- null once it is no longer pending
);
CREATE INDEX ON deliveries (property, id);
CREATE INDEX ON deliveries (property) WHERE sending_until IS NOT NULL;
CREATE UNIQUE INDEX one_pending_delivery ON deliveries (property) WHERE status = 'pending';

-- Counts for the metrics. They cover every process, and outlive pruning.
CREATE TABLE tallies (
    property integer NOT NULL, -- a row each, so that properties never wait for one another
    kind     text NOT NULL,
    outcome  text NOT NULL,
    count    bigint NOT NULL,
    seconds  double precision NOT NULL,
    PRIMARY KEY (property, kind, outcome)
);

UPDATE schema_migrations SET dirty = false;
