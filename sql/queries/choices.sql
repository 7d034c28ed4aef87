-- What the filters offer, the commonest first.
SELECT ARRAY(SELECT pest FROM public.events, unnest(pests) AS pest GROUP BY 1 ORDER BY count(*) DESC, 1) AS pests,
       ARRAY(SELECT province FROM public.reports WHERE province IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1) AS provinces,
       ARRAY(
           SELECT region FROM public.reports WHERE region IS NOT NULL AND region IS DISTINCT FROM province
           GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 300
       ) AS regions,
       ARRAY(SELECT source FROM public.reports GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 300) AS sources,
       ARRAY(SELECT DISTINCT to_char(date, 'YYYY-MM') FROM public.reports WHERE date IS NOT NULL ORDER BY 1 DESC) AS months,
       (SELECT count(*) FROM public.reports WHERE date IS NULL) AS undated_reports
