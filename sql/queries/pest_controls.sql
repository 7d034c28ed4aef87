-- The controls of a pest promote its setbacks (玉米象死亡) or suppress its other events. Two setbacks cancel: 死亡率下降.
SELECT DISTINCT ON (event_id) event_id,
       CASE (SELECT mod(count(*), 2) FROM unnest(terms) AS term WHERE term = ANY (%(setbacks)s))
           WHEN 1 THEN 'promotes' ELSE 'suppresses'
       END
FROM winnow.wordings
WHERE generation = (SELECT generation FROM winnow.live) AND event_id = ANY (%(ids)s)
ORDER BY event_id, uses DESC, wording
