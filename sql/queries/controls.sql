-- The controls of an event are whatever suppresses it or promotes its opposite.
(effect_id = ANY (%(ids)s) AND sign = 'suppresses')
OR (
    sign = 'promotes'
    AND effect_id = ANY (ARRAY(SELECT opposite_id FROM public.events WHERE id = ANY (%(ids)s) AND opposite_id <> ALL (%(ids)s)))
)
