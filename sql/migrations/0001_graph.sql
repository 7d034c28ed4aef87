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
CREATE INDEX ON winnow.reports (generation, date);

-- `merged_into` and `split_off` are set by corrections only.
CREATE TABLE winnow.events (
    generation integer NOT NULL,
    id bigint NOT NULL,
    name text NOT NULL,
    category text NOT NULL CHECK (category IN ('development', 'loss', 'control', 'condition')),
    pests text[] NOT NULL,
    opposite_id bigint,
    merged_into bigint,
    split_off boolean NOT NULL,
    PRIMARY KEY (generation, id)
);
CREATE INDEX ON winnow.events (generation, merged_into) WHERE merged_into IS NOT NULL;

-- Most Chinese words have two characters, too few for pg_trgm.
CREATE FUNCTION winnow.bigrams(words text) RETURNS text[] LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE COST 1000 AS $$
    SELECT ARRAY(
        SELECT pair FROM generate_series(1, length(words) - 1) AS place, substr(words, place, 2) AS pair
        WHERE strpos(pair, ' ') = 0
    )
$$;

-- `found_event_id` is where merging put the wording, and `event_id` where it is after corrections.
-- `spelling` (simplified, narrow, lower-case) and the glossary's `terms` are what a search reads.
CREATE TABLE winnow.wordings (
    generation integer NOT NULL,
    wording text COLLATE "C" NOT NULL,
    event_id bigint NOT NULL,
    found_event_id bigint NOT NULL,
    uses integer NOT NULL,
    spelling text COLLATE "C" NOT NULL,
    terms text[] COLLATE "C" NOT NULL,
    PRIMARY KEY (generation, wording)
);
CREATE INDEX ON winnow.wordings (generation, event_id);
CREATE INDEX ON winnow.wordings (generation, uses DESC, event_id);
CREATE INDEX ON winnow.wordings USING gin (winnow.bigrams(spelling));
CREATE INDEX ON winnow.wordings USING gin (terms);

-- The last three columns are set by corrections only. A reversed row has its two sides swapped.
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
    strength double precision CHECK (strength BETWEEN 0 AND 1),
    reverse_strength double precision CHECK (reverse_strength BETWEEN 0 AND 1),
    verdict text CHECK (verdict IN ('confirmed', 'rejected')),
    misread boolean NOT NULL,
    reversed boolean NOT NULL
);
CREATE INDEX ON winnow.mentions (generation, cause_id, effect_id);
CREATE INDEX ON winnow.mentions (generation, effect_id);
CREATE INDEX ON winnow.mentions (generation, report_id);
CREATE INDEX ON winnow.mentions (generation) WHERE verdict IS NOT NULL OR misread;

CREATE VIEW winnow.standing_mentions AS
SELECT * FROM winnow.mentions WHERE cause_id <> effect_id AND NOT misread AND verdict IS DISTINCT FROM 'rejected';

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
    example boolean NOT NULL,
    confirmed boolean NOT NULL
);
CREATE INDEX ON winnow.links (generation, cause_id, strength DESC NULLS LAST, reports DESC, effect_id);
CREATE INDEX ON winnow.links (generation, effect_id, sign, strength DESC NULLS LAST, reports DESC, cause_id);
CREATE INDEX ON winnow.links (generation, cause_id, effect_id);
CREATE INDEX ON winnow.links (generation, effect_id, sign, (reports - contrary_reports) DESC, strength DESC NULLS LAST);
CREATE INDEX ON winnow.links (generation, (reports - contrary_reports) DESC, strength DESC NULLS LAST);

-- An empty argument lets every report through. A place is a province, or a part of a region's name.
CREATE FUNCTION winnow.reports_within(since date, until date, place text, origin text)
RETURNS SETOF winnow.reports LANGUAGE sql STABLE AS $$
    SELECT * FROM winnow.reports r
    WHERE (since IS NULL OR r.date >= since) AND (until IS NULL OR r.date <= until)
      AND (place IS NULL OR starts_with(r.province, place) OR strpos(r.region, place) > 0)
      AND (origin IS NULL OR r.source = origin)
$$;

-- Only stated evidence makes a link. Forecasts and contrary reports are counted beside it.
-- The planner inlines this, so a caller's conditions on the first four columns reach the indexes.
CREATE FUNCTION winnow.count_links(since date DEFAULT NULL, until date DEFAULT NULL, place text DEFAULT NULL, origin text DEFAULT NULL)
RETURNS SETOF winnow.links LANGUAGE sql STABLE AS $$
    SELECT m.generation, m.cause_id, m.effect_id, m.sign,
           round(avg(m.strength) FILTER (WHERE m.kind = 'stated')::numeric, 4)::double precision,
           count(DISTINCT m.report_id) FILTER (WHERE m.kind = 'stated')::integer,
           count(DISTINCT m.report_id) FILTER (WHERE m.kind = 'contrary')::integer,
           count(DISTINCT m.report_id) FILTER (WHERE m.kind = 'forecast')::integer,
           min(r.date) FILTER (WHERE m.kind = 'stated'),
           max(r.date) FILTER (WHERE m.kind = 'stated'),
           bool_and(r.example),
           bool_or(m.verdict IS NOT NULL)
    FROM winnow.standing_mentions m
    JOIN winnow.reports_within(since, until, place, origin) r ON r.generation = m.generation AND r.id = m.report_id
    GROUP BY m.generation, m.cause_id, m.effect_id, m.sign
    HAVING bool_or(m.kind = 'stated')
$$;

CREATE TABLE winnow.reader_login (name text NOT NULL, password text NOT NULL);
