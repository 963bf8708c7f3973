CREATE TABLE imports (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    property   integer NOT NULL REFERENCES properties ON DELETE CASCADE,
    kind       text NOT NULL,
    source     text NOT NULL,
    actor      text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    undone_at  timestamptz,
    added      integer NOT NULL,
    changed    integer NOT NULL,
    unchanged  integer NOT NULL,
    -- The latest activity in a reservations import.
    active_on  date,
    with_ids   boolean NOT NULL,
    -- The rows it carried, new or already there, as pairs of a first and a last seq.
    carried    bigint[] NOT NULL,
    -- The highest seq of the property's records of this kind so far.
    last_seq   bigint NOT NULL
);
CREATE INDEX ON imports (property, id);
CREATE INDEX ON imports (property, kind, id);
CREATE INDEX ON imports (property, active_on) WHERE undone_at IS NULL;

-- A hotel's own words for columns and statuses.
CREATE TABLE import_aliases (
    property  integer NOT NULL REFERENCES properties ON DELETE CASCADE,
    kind      text NOT NULL,
    is_status boolean NOT NULL,
    word      text NOT NULL,
    meaning   text NOT NULL,
    given_at  timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (property, kind, is_status, word)
);

-- The five tables of records start with the same columns. A record's fields are
-- never updated: a correction is a new row, so that an import can be undone.
--
--   key        a hash of what identifies the record, to find it by
--   seq        numbers the property's rows in this table
--   origin     the seq of the first row of the same record
--   yields_to  the seq of the newer row that this one, from a stale export, left in force; else 0
--   live       true for one row of each origin: the one in force
--
-- They have no foreign key, whose check would double the time of a large import;
-- a trigger deletes them with their property.
CREATE TABLE reservations (
    key           bigint NOT NULL,
    seq           bigint NOT NULL,
    origin        bigint NOT NULL,
    yields_to     bigint NOT NULL,
    property      integer NOT NULL,
    live          boolean NOT NULL,
    booked_on     date NOT NULL,
    arrival       date NOT NULL,
    departure     date NOT NULL,
    cancelled_on  date,
    modified_on   date,
    known_until   date,
    modified_at   integer NOT NULL, -- the second of that day, or 0
    rooms         integer NOT NULL,
    total         bigint NOT NULL,
    id            text, -- null for a row that came without one
    status        text NOT NULL,
    segment       text,
    room_type     text,
    channel       text,
    deposit       text,
    customer_type text,
    nightly       bigint[],
    more          json -- the further rooms or legs of the reservation
);
CREATE INDEX ON reservations (property, key);

CREATE TABLE bar (
    key       bigint NOT NULL,
    seq       bigint NOT NULL,
    origin    bigint NOT NULL,
    yields_to bigint NOT NULL,
    property  integer NOT NULL,
    live      boolean NOT NULL,
    date      date NOT NULL,
    rate      bigint NOT NULL
);
CREATE INDEX ON bar (property, key);

CREATE TABLE competitor_rates (
    key        bigint NOT NULL,
    seq        bigint NOT NULL,
    origin     bigint NOT NULL,
    yields_to  bigint NOT NULL,
    property   integer NOT NULL,
    live       boolean NOT NULL,
    sold_out   boolean NOT NULL,
    date       date NOT NULL,
    shopped_on date NOT NULL,
    rate       bigint NOT NULL,
    competitor text NOT NULL
);
CREATE INDEX ON competitor_rates (property, key);

CREATE TABLE forecasts (
    key       bigint NOT NULL,
    seq       bigint NOT NULL,
    origin    bigint NOT NULL,
    yields_to bigint NOT NULL,
    property  integer NOT NULL,
    live      boolean NOT NULL,
    date      date NOT NULL,
    made_on   date NOT NULL,
    rooms     double precision NOT NULL
);
CREATE INDEX ON forecasts (property, key);

CREATE TABLE decisions (
    key        bigint NOT NULL,
    seq        bigint NOT NULL,
    origin     bigint NOT NULL,
    yields_to  bigint NOT NULL,
    property   integer NOT NULL,
    live       boolean NOT NULL,
    date       date NOT NULL,
    decided_on date NOT NULL,
    rate       bigint NOT NULL,
    adjustment double precision NOT NULL
);
CREATE INDEX ON decisions (property, key);

CREATE FUNCTION delete_records() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM reservations WHERE property = OLD.key;
    DELETE FROM bar WHERE property = OLD.key;
    DELETE FROM competitor_rates WHERE property = OLD.key;
    DELETE FROM forecasts WHERE property = OLD.key;
    DELETE FROM decisions WHERE property = OLD.key;
    RETURN NULL;
END $$;
CREATE TRIGGER delete_records AFTER DELETE ON properties FOR EACH ROW EXECUTE FUNCTION delete_records();

UPDATE schema_migrations SET dirty = false;
