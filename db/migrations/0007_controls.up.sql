UPDATE properties SET settings = '{"max_overbooking": 0, "walk_cost": 2, "reprice": true}' || settings;

CREATE TABLE out_of_order (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    property    integer NOT NULL REFERENCES properties ON DELETE CASCADE,
    first_night date NOT NULL,
    last_night  date NOT NULL,
    rooms       integer NOT NULL,
    room_type   text NOT NULL,
    reason      text NOT NULL,
    source      text NOT NULL -- the connection that reported it; '' for a person's
);
CREATE INDEX ON out_of_order (property, last_night);

-- The restrictions that a person has set, in place of the recommended ones.
CREATE TABLE manual_restrictions (
    property    integer NOT NULL REFERENCES properties ON DELETE CASCADE,
    date        date NOT NULL,
    restriction jsonb NOT NULL,
    PRIMARY KEY (property, date)
);

-- Nights whose flag a person has dismissed, and what the flag was about.
CREATE TABLE dismissed_flags (
    property integer NOT NULL REFERENCES properties ON DELETE CASCADE,
    date     date NOT NULL,
    concern  text NOT NULL,
    size     double precision NOT NULL,
    as_of    date NOT NULL,
    PRIMARY KEY (property, date, concern)
);

-- The rooms on the books as they last passed the checks, and why newer ones did not.
CREATE TABLE checked_books (
    property integer PRIMARY KEY REFERENCES properties ON DELETE CASCADE,
    booked   jsonb NOT NULL,
    held     text NOT NULL
);
INSERT INTO checked_books (property, booked, held)
SELECT property, jsonb_build_object('first', as_of, 'rooms', ARRAY(
           SELECT coalesce((night #>> '{state,inputs,rooms_ty}')::numeric, 0)::integer
           FROM json_array_elements(convert_from(calendar, 'UTF8')::json -> 'nights') night)), ''
FROM runs WHERE id IN (SELECT DISTINCT ON (property) run FROM publications ORDER BY property, id DESC);

CREATE TABLE repricing_due (
    property    integer PRIMARY KEY REFERENCES properties ON DELETE CASCADE,
    first_asked timestamptz NOT NULL,
    last_asked  timestamptz NOT NULL
);

-- The arrays have one entry a night. All are null in publications made without restrictions.
ALTER TABLE publications
    ADD COLUMN sell_limit        integer[],
    ADD COLUMN closed            boolean[],
    ADD COLUMN min_stay          integer[],
    ADD COLUMN closed_to_arrival boolean[],
    ADD COLUMN controls          jsonb; -- what they follow from, and the room types that are sold out

UPDATE schema_migrations SET dirty = false;
