ALTER TABLE imports
    ADD skipped integer NOT NULL DEFAULT 0, -- bad rows left out
    ADD lacking integer NOT NULL DEFAULT 0, -- reservations cancelled because a complete export lacked them
    -- Hashes of the file, of its header, and of what its columns and words were taken to mean.
    ADD digest  text NOT NULL DEFAULT '',
    ADD layout  text NOT NULL DEFAULT '',
    ADD reading text NOT NULL DEFAULT '';

-- Room numbers and instalments, for reservations that came in several rows.
ALTER TABLE reservations ADD detail json;

-- What a hotel has said about its files. Each row belongs to the import that it
-- came with and goes when that is undone; of those with one key, the newest holds.
CREATE TABLE import_mappings (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    property integer NOT NULL REFERENCES properties ON DELETE CASCADE,
    import   bigint REFERENCES imports ON DELETE CASCADE,
    kind     text NOT NULL,
    topic    text NOT NULL,
    key      text NOT NULL,
    subject  text NOT NULL,
    meaning  text NOT NULL,
    given_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON import_mappings (property);
CREATE INDEX ON import_mappings (import);

INSERT INTO import_mappings (property, import, kind, topic, key, subject, meaning, given_at)
SELECT property, (SELECT max(id) FROM imports i WHERE (i.property, i.kind, i.created_at) = (a.property, a.kind, a.given_at)),
    kind, CASE WHEN is_status THEN 'status' ELSE 'column' END, word, word, meaning, given_at
FROM import_aliases a ORDER BY given_at, word DESC;
DROP TABLE import_aliases;

UPDATE schema_migrations SET dirty = false;
