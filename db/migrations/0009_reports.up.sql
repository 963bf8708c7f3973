ALTER TABLE runs
    DROP CONSTRAINT runs_status_check,
    ADD CHECK (status IN ('published', 'pending', 'archived', 'held', 'failed', 'rejected', 'superseded', 'shadow'));

CREATE TABLE budgets (
    property integer NOT NULL REFERENCES properties ON DELETE CASCADE,
    month    date NOT NULL, -- its first day
    rooms    integer,
    revenue  bigint,
    PRIMARY KEY (property, month)
);

-- These two keep what reports need of a run after its calendar is pruned.
CREATE TABLE shadow_prices (
    property integer NOT NULL REFERENCES properties ON DELETE CASCADE,
    as_of    date NOT NULL,
    base     bigint[] NOT NULL,
    rates    bigint[] NOT NULL,
    PRIMARY KEY (property, as_of)
);

CREATE TABLE past_forecasts (
    property integer NOT NULL REFERENCES properties ON DELETE CASCADE,
    night    date NOT NULL,
    days_out integer NOT NULL,
    rooms    double precision NOT NULL,
    low      double precision NOT NULL,
    high     double precision NOT NULL,
    PRIMARY KEY (property, night, days_out)
);

UPDATE schema_migrations SET dirty = false;
