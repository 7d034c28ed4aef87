SELECT p.*,
       (SELECT count(*) FROM public.reports) AS reports,
       (SELECT count(*) FROM public.events) AS events,
       (SELECT count(*) FROM winnow.links JOIN winnow.live USING (generation)) AS links,
       (SELECT count(*) FROM winnow.standing_mentions JOIN winnow.live USING (generation)) AS evidence,
       EXISTS (SELECT FROM public.reports WHERE example) AS example
FROM public.publication p
