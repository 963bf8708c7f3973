CREATE TABLE connections (
    id             bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    property       integer NOT NULL REFERENCES properties ON DELETE CASCADE,
    name           text NOT NULL,
    settings       jsonb NOT NULL,
    secrets        bytea, -- JSON; encrypted if sealed
    sealed         boolean NOT NULL,
    hold           text NOT NULL CHECK (hold IN ('', 'paused', 'gone')),
    unconfirmed    boolean NOT NULL, -- the first push waits for a person
    revision       bigint NOT NULL DEFAULT 1,
    queued_version bigint NOT NULL DEFAULT 0,
    UNIQUE (property, name)
);

-- What a connection does again and again: pull, push or alert. One worker at a time holds each.
CREATE TABLE tasks (
    connection    bigint NOT NULL REFERENCES connections ON DELETE CASCADE,
    flow          text NOT NULL CHECK (flow IN ('pull', 'push', 'alert')),
    state         jsonb, -- a cursor, what the vendor holds, or what has been told
    report        jsonb NOT NULL DEFAULT '{}',
    answers       jsonb,
    due_at        timestamptz NOT NULL,
    not_before    timestamptz, -- the other side has asked for a pause
    queued_until  timestamptz,
    lease         text NOT NULL DEFAULT '',
    leased_until  timestamptz,
    void          boolean NOT NULL DEFAULT false, -- the settings have changed under the lease
    woken         boolean NOT NULL DEFAULT false, -- there is news since the lease was taken
    failures      integer NOT NULL DEFAULT 0,
    problem       text NOT NULL DEFAULT '',
    needs_person  boolean NOT NULL DEFAULT false,
    failing_since timestamptz,
    succeeded_at  timestamptz,
    PRIMARY KEY (connection, flow)
);

INSERT INTO connections (property, name, settings, secrets, sealed, hold, unconfirmed, queued_version)
SELECT property, 'webhook',
       jsonb_build_object('kind', 'webhook', 'pull', '[]'::jsonb, 'push', '["rates"]'::jsonb,
                          'url', regexp_replace(regexp_replace(url, '[?#].*', ''), '//[^/]*@', '//')),
       convert_to(jsonb_build_object('url', url, 'secret', secret)::text, 'UTF8'), false,
       CASE WHEN active THEN '' ELSE 'gone' END, false, queued_version
FROM webhooks;
INSERT INTO tasks (connection, flow, due_at) SELECT id, 'push', now() FROM connections;
DROP TABLE webhooks;

-- A message is made from its publication, so it needs no payload of its own.
ALTER TABLE deliveries
    ADD COLUMN connection text NOT NULL DEFAULT 'webhook', -- by name, so that the log outlives it
    DROP COLUMN sending_until,
    DROP COLUMN payload;
ALTER TABLE deliveries ALTER connection DROP DEFAULT;
DROP INDEX one_pending_delivery, deliveries_property_id_idx;
CREATE INDEX ON deliveries (property, connection, id);
CREATE UNIQUE INDEX one_pending_delivery ON deliveries (property, connection) WHERE status = 'pending';

DO $$ BEGIN
    IF to_regclass('river_job') IS NOT NULL THEN
        DELETE FROM river_job WHERE kind = 'deliver';
    END IF;
END $$;

UPDATE schema_migrations SET dirty = false;
