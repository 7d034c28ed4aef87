-- Several events can be the opposite of one: 谷蠹死亡 and 谷蠹数量下降 both oppose 谷蠹大量繁殖.
CREATE INDEX ON winnow.events (generation, opposite_id) WHERE opposite_id IS NOT NULL;

-- A merge brings new mentions to links that editors have judged, so the earlier verdicts on them apply again.
CREATE OR REPLACE FUNCTION winnow.merge_event(graph integer, c winnow.corrections) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    gone bigint := winnow.event_now(graph, c.wordings[1], c.event_id);
    kept bigint := winnow.event_now(graph, c.other_wordings[1], c.other_id);
    joined text[];
    earlier winnow.corrections;
BEGIN
    IF gone <> kept THEN
        UPDATE winnow.events SET merged_into = kept WHERE generation = graph AND (id = gone OR merged_into = gone);
        UPDATE winnow.wordings SET event_id = kept WHERE generation = graph AND event_id = gone;
        PERFORM winnow.follow_wordings(graph, ARRAY[gone]);
        joined := ARRAY(SELECT wording FROM winnow.wordings WHERE generation = graph AND event_id = kept);
        FOR earlier IN
            SELECT * FROM winnow.corrections v
            WHERE v.id < c.id AND v.undone_at IS NULL AND v.action IN ('confirm', 'reject', 'reverse')
              AND (v.wordings && joined OR v.other_wordings && joined)
              -- A later reversal into a rejected direction has overruled the rejection.
              AND NOT (v.action = 'reject' AND EXISTS (
                  SELECT FROM winnow.corrections r
                  WHERE r.action = 'reverse' AND r.undone_at IS NULL AND r.id BETWEEN v.id AND c.id
                    AND (r.event_id, r.other_id, r.sign) = (v.other_id, v.event_id, v.sign)
              ))
            ORDER BY v.id
        LOOP
            PERFORM winnow.judge_link(graph, earlier);
        END LOOP;
    END IF;
END
$$;
