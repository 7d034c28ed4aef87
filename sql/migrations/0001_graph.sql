-- The graph. Each publication writes a new generation of rows, then moves the one-row pointer that
-- the views join, so a reader sees the old graph or the new one and never waits.

CREATE TABLE winnow.generations (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    content_hash text NOT NULL,
    published_at timestamptz NOT NULL DEFAULT now(),
    scorer_version text,
    extractor_version text,
    checked_on text
);

CREATE TABLE winnow.live (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    generation integer REFERENCES winnow.generations
);
INSERT INTO winnow.live DEFAULT VALUES;

-- Outlives every generation, so that an event keeps its id.
CREATE TABLE winnow.event_ids (
    key text COLLATE "C" PRIMARY KEY,
    event_id bigint NOT NULL
);
CREATE SEQUENCE winnow.next_event_id;

CREATE TABLE winnow.reports (
    generation integer NOT NULL,
    id text COLLATE "C" NOT NULL,
    text text NOT NULL,
    date date,
    region text,
    province text,
    source text NOT NULL,
    example boolean NOT NULL,
    files text[] NOT NULL,
    PRIMARY KEY (generation, id)
);

CREATE TABLE winnow.events (
    generation integer NOT NULL,
    id bigint NOT NULL,
    name text NOT NULL,
    category text NOT NULL CHECK (category IN ('development', 'loss', 'control', 'condition')),
    pests text[] NOT NULL,
    opposite_id bigint,
    PRIMARY KEY (generation, id)
);

CREATE TABLE winnow.wordings (
    generation integer NOT NULL,
    wording text COLLATE "C" NOT NULL,
    event_id bigint NOT NULL,
    PRIMARY KEY (generation, wording)
);
CREATE INDEX ON winnow.wordings (generation, event_id);

CREATE TABLE winnow.mentions (
    generation integer NOT NULL,
    report_id text COLLATE "C" NOT NULL,
    sentence text NOT NULL,
    cause_wording text COLLATE "C" NOT NULL,
    effect_wording text COLLATE "C" NOT NULL,
    cause_id bigint NOT NULL,
    effect_id bigint NOT NULL,
    sign text NOT NULL CHECK (sign IN ('promotes', 'suppresses')),
    kind text NOT NULL CHECK (kind IN ('stated', 'forecast', 'contrary')),
    strength double precision CHECK (strength BETWEEN 0 AND 1)
);
CREATE INDEX ON winnow.mentions (generation, cause_id, effect_id);

CREATE TABLE winnow.links (
    generation integer NOT NULL,
    cause_id bigint NOT NULL,
    effect_id bigint NOT NULL,
    sign text NOT NULL,
    strength double precision,
    reports integer NOT NULL,
    contrary_reports integer NOT NULL,
    forecast_reports integer NOT NULL,
    first_seen date,
    last_seen date,
    example boolean NOT NULL
);
CREATE INDEX ON winnow.links (generation, cause_id, strength DESC NULLS LAST);
CREATE INDEX ON winnow.links (generation, effect_id, strength DESC NULLS LAST);

-- Only stated evidence makes a link. Forecasts and contrary reports are counted beside it.
CREATE VIEW winnow.counted_links AS
SELECT m.generation, m.cause_id, m.effect_id, m.sign,
       round(avg(m.strength) FILTER (WHERE m.kind = 'stated')::numeric, 4)::double precision AS strength,
       count(DISTINCT m.report_id) FILTER (WHERE m.kind = 'stated')::integer AS reports,
       count(DISTINCT m.report_id) FILTER (WHERE m.kind = 'contrary')::integer AS contrary_reports,
       count(DISTINCT m.report_id) FILTER (WHERE m.kind = 'forecast')::integer AS forecast_reports,
       min(r.date) FILTER (WHERE m.kind = 'stated') AS first_seen,
       max(r.date) FILTER (WHERE m.kind = 'stated') AS last_seen,
       bool_and(r.example) AS example
FROM winnow.mentions m
JOIN winnow.reports r ON r.generation = m.generation AND r.id = m.report_id
WHERE m.cause_id <> m.effect_id
GROUP BY m.generation, m.cause_id, m.effect_id, m.sign
HAVING bool_or(m.kind = 'stated');

CREATE FUNCTION winnow.derive_links(new_generation integer) RETURNS void LANGUAGE sql AS $$
    INSERT INTO winnow.links SELECT * FROM winnow.counted_links WHERE generation = new_generation
$$;

CREATE TABLE winnow.reader_login (name text NOT NULL, password text NOT NULL);
