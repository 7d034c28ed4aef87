-- What the published reports and claims are like: how many fall in each class of each aspect.
WITH
claims AS (SELECT report_id, count(*) AS found FROM public.evidence GROUP BY 1),
classes (place, aspect, rank, name) AS (
    SELECT class.*
    FROM public.reports r
    LEFT JOIN claims ON claims.report_id = r.id
    CROSS JOIN LATERAL (SELECT width_bucket(length(r.text), '{50,200,1000}'::integer[]) + 1) AS size (bin)
    CROSS JOIN LATERAL (SELECT least(coalesce(claims.found, 0), 3)::integer + 1) AS found (bin)
    CROSS JOIN LATERAL (
        VALUES (1, 'Language of reports', 0, CASE WHEN r.text ~ %(han)s THEN 'Chinese' ELSE 'other' END),
               (2, 'Characters in a report', size.bin, ('{under 50,50–199,200–999,1000 or more}'::text[])[size.bin]),
               (3, 'Claims found in a report', found.bin, ('{none,1,2,3 or more}'::text[])[found.bin])
    ) AS class
    UNION ALL
    SELECT 4, 'Kind of evidence', 0, kind FROM public.evidence
    UNION ALL
    SELECT 5, 'Category of events', 0, category FROM public.events
    UNION ALL
    SELECT 6, 'Strength of claims', bin, ('{under 0.25,0.25–0.5,0.5–0.75,0.75 or more}'::text[])[bin]
    FROM (SELECT width_bucket(strength, '{0,0.25,0.5,0.75}'::double precision[]) FROM public.evidence) AS scored (bin)
    WHERE bin IS NOT NULL
)
SELECT aspect, name, count(*) FROM classes GROUP BY place, aspect, rank, name ORDER BY place, rank, name
