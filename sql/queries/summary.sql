SELECT p.*,
       (SELECT count(*) FROM public.reports) AS reports,
       (SELECT count(*) FROM public.events) AS events,
       (SELECT count(*) FROM winnow.links WHERE generation = (SELECT generation FROM winnow.live)) AS links,
       (SELECT count(*) FROM winnow.standing_mentions WHERE generation = (SELECT generation FROM winnow.live)) AS evidence,
       EXISTS (SELECT FROM public.reports WHERE example) AS example
FROM public.publication p
