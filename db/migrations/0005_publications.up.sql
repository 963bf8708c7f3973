ALTER TABLE runs
    DROP CONSTRAINT runs_status_check,
    ADD CHECK (status IN ('published', 'pending', 'archived', 'held', 'failed', 'rejected', 'superseded')),
    ADD COLUMN cause    text NOT NULL DEFAULT 'run',
    ADD COLUMN copy_of  bigint NOT NULL DEFAULT 0,  -- the run whose calendar this one takes over
    ADD COLUMN ticket   text NOT NULL DEFAULT '',   -- shared with the job that stands by to repeat it
    ADD COLUMN read_at  timestamptz,                -- when it read the records
    ADD COLUMN digest   text NOT NULL DEFAULT '',   -- of the prices that approving it would publish
    ADD COLUMN accepted jsonb;                      -- findings of the checks that a person has confirmed
UPDATE runs r SET read_at = started_at,
    status = CASE WHEN status = 'pending' AND EXISTS (
        SELECT FROM runs WHERE property = r.property AND status IN ('pending', 'published') AND (as_of, id) > (r.as_of, r.id))
    THEN 'superseded' ELSE status END;
ALTER TABLE runs ALTER read_at SET NOT NULL;
CREATE UNIQUE INDEX one_waiting_run ON runs (property) WHERE status = 'pending';
CREATE INDEX ON runs (ticket) WHERE ticket <> '';

-- The transaction that last changed what servers hold of the property.
ALTER TABLE properties ADD COLUMN announced bigint NOT NULL DEFAULT txid_current();

CREATE INDEX ON imports (property, undone_at) WHERE undone_at IS NOT NULL;

-- What was on sale, and why. A property's newest row is on sale now. A row that
-- changes nothing for a booking system keeps the version of the one before.
CREATE TABLE publications (
    id                bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    property          integer NOT NULL REFERENCES properties ON DELETE CASCADE,
    version           bigint NOT NULL,
    products_version  bigint NOT NULL,
    changed           integer NOT NULL,
    cause             text NOT NULL,
    author            text NOT NULL,
    note              text NOT NULL,
    published_at      timestamptz NOT NULL,
    day               date NOT NULL,
    replay            boolean NOT NULL,
    run               bigint NOT NULL REFERENCES runs ON DELETE CASCADE,
    read_at           timestamptz NOT NULL,
    policy            text NOT NULL,
    as_of             date NOT NULL,
    base              bigint[] NOT NULL,
    rates             bigint[] NOT NULL,
    tests             real[] NOT NULL,
    recommended       bigint[] NOT NULL,
    recommended_tests real[] NOT NULL,
    changed_in        bigint[] NOT NULL,
    overrides         jsonb NOT NULL,
    products          jsonb NOT NULL
);
CREATE INDEX ON publications (property, id);
CREATE INDEX ON publications (property, version);
CREATE INDEX ON publications (property, day);
CREATE INDEX ON publications (run);

-- Price lists held neither products nor overrides. All get the present products;
-- the one on sale also gets the overrides in force, and its calendar's rates beneath them.
INSERT INTO publications (property, version, products_version, changed, cause, author, note, published_at, day, replay,
                          run, read_at, policy, as_of, base, rates, tests, recommended, recommended_tests, changed_in, overrides, products)
SELECT l.property, l.version, 1, cardinality(array_positions(l.changed_in, l.version)), 'run', 'Pricer', '', l.published_at, l.as_of,
       r.replay AND NOT r.scheduled, l.run, r.read_at, l.policy, l.as_of, l.base, l.rates, l.tests,
       coalesce(sheet.rates, l.rates), coalesce(sheet.tests, l.tests), l.changed_in,
       (SELECT coalesce(jsonb_agg(jsonb_build_object('date', date, 'decided_on', decided_on, 'rate', rate, 'adjustment', adjustment,
                                                     'reason', reason, 'expires_on', expires_on) ORDER BY date), '[]')
        FROM overrides WHERE property = l.property AND active AND l.on_sale),
       jsonb_build_object('room_types', p.settings -> 'room_types', 'rate_plans', p.settings -> 'rate_plans')
FROM (SELECT *, as_of = max(as_of) OVER (PARTITION BY property) AS on_sale FROM price_lists) l
JOIN runs r ON r.id = l.run
JOIN properties p ON p.key = l.property
LEFT JOIN LATERAL (
    SELECT ARRAY(SELECT (price ->> 'rate')::bigint FROM jsonb_array_elements(s -> 'prices') price) AS rates,
           ARRAY(SELECT coalesce((price ->> 'test')::real, 0) FROM jsonb_array_elements(s -> 'prices') price) AS tests
    FROM jsonb_array_elements(CASE WHEN l.on_sale THEN convert_from(r.calendar, 'UTF8')::jsonb -> 'policies' END) s
    WHERE s ->> 'policy' = 'zak' OR s ->> 'policy' = l.policy AND NOT s ?| ARRAY['failed', 'unfit']
    ORDER BY s ->> 'policy' = 'zak' LIMIT 1
) sheet ON true
ORDER BY l.property, l.as_of;
DROP TABLE price_lists;

CREATE FUNCTION refuse_rewriting() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'publications are only ever appended';
END $$;
-- They go with their property, which is a deletion at depth 1.
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON publications FOR EACH ROW
    WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION refuse_rewriting();

UPDATE schema_migrations SET dirty = false;
