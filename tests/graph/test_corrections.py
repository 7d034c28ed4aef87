import pytest
from tests.graphs import claim, depot_claims, event_id, link_id, put, rows

from winnow.errors import InputError
from winnow.graph import corrections, details
from winnow.graph.merging.glossary import load_glossary
from winnow.graph.search import find_events

GLOSSARY = load_glossary()
VIEWS = ("causal_links", "events", "event_wordings", "evidence")
LEAK = "SELECT cause, effect, reports, confirmed FROM causal_links WHERE '仓顶漏雨' IN (cause, effect)"


class Editor:
    """Makes corrections by the words of events, each in a transaction of its own."""

    def __init__(self, database):
        self.database = database

    def call(self, function, *arguments, **options):
        with self.database.transaction() as connection:
            return function(connection, *arguments, **options)

    def judge(self, verdict, cause, effect, **options):
        return self.call(corrections.judge, link_id(self.database, cause, effect), verdict, "editor1", **options)

    def merge(self, event, into):
        return self.call(corrections.merge, event_id(self.database, event), event_id(self.database, into), "editor1")

    def split(self, *wordings):
        return self.call(corrections.split, event_id(self.database, wordings[0]), wordings, GLOSSARY, "editor1")

    def undo(self, correction):
        self.call(corrections.undo, correction.id, "editor2")

    def pairs(self):
        return [(pair.cause, pair.effect, pair.label) for pair in self.call(corrections.training_pairs)]

    def graph(self):
        return [sorted(map(repr, rows(self.database, f"SELECT * FROM {view}"))) for view in VIEWS]


@pytest.fixture
def editor(database):
    put(database, *depot_claims())
    return Editor(database)


def test_a_merge_does_not_bring_a_rejected_link_back(database):
    claims = claim("仓顶漏雨", "粮面受潮"), claim("仓顶漏雨", "粮面发黏")
    put(database, *claims)
    editor = Editor(database)
    editor.judge("reject", "仓顶漏雨", "粮面受潮")
    merged = editor.merge("粮面发黏", "粮面受潮")
    assert rows(database, LEAK) == []
    put(database, *claims, claim("低温", "谷蠹死亡"))
    assert rows(database, LEAK) == []
    editor.undo(merged)
    assert rows(database, LEAK) == [("仓顶漏雨", "粮面发黏", 1, False)]


def test_a_merge_keeps_a_reversal_into_a_direction_that_was_once_rejected(database):
    put(database, claim("仓顶漏雨", "粮面受潮"), claim("粮面受潮", "仓顶漏雨"), claim("低温", "粮面发黏"))
    editor = Editor(database)
    editor.judge("reject", "仓顶漏雨", "粮面受潮")
    editor.judge("reverse", "粮面受潮", "仓顶漏雨")
    editor.merge("粮面发黏", "粮面受潮")
    assert rows(database, LEAK) == [("仓顶漏雨", "粮面受潮", 1, True)]


def test_a_rejected_link_leaves_the_views_and_new_wordings_do_not_bring_it_back(editor, database):
    editor.judge("reject", "仓顶漏雨", "粮面受潮")
    assert rows(database, LEAK) == rows(database, "SELECT 1 FROM evidence WHERE sentence LIKE '%漏雨%'") == []
    put(database, *depot_claims(), claim("5号仓仓顶漏雨", "粮面受潮"))
    assert rows(database, LEAK) == []


def test_a_verdict_holds_when_a_new_extractor_words_the_events_differently(editor, database):
    editor.judge("reject", "仓顶漏雨", "粮面受潮")
    put(database, claim("5号仓仓顶漏雨", "粮面受潮"))
    assert rows(database, LEAK) == []


def test_a_misreading_drops_only_the_present_sentences(editor, database):
    editor.judge("misread", "仓顶漏雨", "粮面受潮")
    assert rows(database, LEAK) == []
    put(database, *depot_claims(), claim("仓顶漏雨", "粮面受潮", note="新的一份"))
    assert rows(database, LEAK) == [("仓顶漏雨", "粮面受潮", 1, False)]


def test_one_sentence_can_be_struck_out(editor, database):
    quotes = editor.call(details.quotes_of_link, link_id(database, "仓顶漏雨", "粮面受潮"))
    [wrong] = [quote for quote in quotes if "3号仓" in quote.sentence]
    editor.judge("misread", "仓顶漏雨", "粮面受潮", sentence_id=wrong.sentence_id)
    assert rows(database, LEAK) == [("仓顶漏雨", "粮面受潮", 2, False)]


def test_a_reversed_link_does_not_keep_the_strength_of_the_other_direction(editor, database):
    editor.judge("reverse", "仓顶漏雨", "粮面受潮")
    assert rows(database, LEAK) == [("粮面受潮", "仓顶漏雨", 3, True)]
    assert rows(database, "SELECT strength FROM causal_links WHERE effect = '仓顶漏雨'") == [(None,)]


def test_reversing_into_a_link_that_exists_adds_to_its_reports(editor, database):
    editor.judge("reverse", "粮堆发热", "玉米象大量繁殖")
    query = "SELECT cause, reports, strength FROM causal_links WHERE '粮堆发热' IN (cause, effect)"
    assert rows(database, query) == [("玉米象大量繁殖", 3, 0.6)]


def test_merged_events_share_their_links_and_the_old_id_leads_to_the_new(editor, database):
    old, new = event_id(database, "谷蠹大量繁殖"), event_id(database, "玉米象大量繁殖")
    editor.merge("谷蠹大量繁殖", "玉米象大量繁殖")
    assert rows(database, "SELECT effect, reports FROM causal_links WHERE cause = '低温'") == [("玉米象大量繁殖", 2)]
    assert rows(database, f"SELECT 1 FROM events WHERE id = {old}") == []
    assert [event.id for event in editor.call(details.events, [old])] == [new]
    assert editor.call(find_events, "谷蠹大量繁殖", GLOSSARY) == [new]


def test_split_wordings_become_an_event_with_links_of_its_own(editor, database):
    made = editor.split("3号仓仓顶漏雨")
    query = "SELECT cause, reports FROM causal_links WHERE effect = '粮面受潮' ORDER BY reports"
    assert rows(database, query) == [("3号仓仓顶漏雨", 1), ("仓顶漏雨", 2)]
    assert editor.call(find_events, "3号仓仓顶漏雨", GLOSSARY) == [made.other_id]


def correct_everything(editor):
    return [
        editor.split("3号仓仓顶漏雨"),
        editor.judge("reverse", "3号仓仓顶漏雨", "粮面受潮"),
        editor.merge("米象大量繁殖", "谷蠹大量繁殖"),
        editor.merge("谷蠹大量繁殖", "玉米象大量繁殖"),
        editor.judge("reject", "杂质聚集", "米象大量繁殖"),
        editor.judge("confirm", "粮面受潮", "粮食霉变"),
        editor.judge("misread", "粮堆发热", "玉米象大量繁殖"),
    ]


def test_a_rebuild_gives_the_same_corrected_graph(editor, database):
    correct_everything(editor)
    corrected = editor.graph()
    put(database, *depot_claims())
    assert editor.graph() == corrected


def test_undoing_in_any_order_gives_what_a_rebuild_would_and_at_last_the_original(editor, database):
    original, made = editor.graph(), correct_everything(editor)
    for place in (2, 0, 6, 3, 1, 5, 4):
        editor.undo(made[place])
        undone = editor.graph()
        if place in (2, 0, 3):
            put(database, *depot_claims())
            assert editor.graph() == undone
    assert undone == original
    assert rows(database, "SELECT DISTINCT made_by, undone_by FROM corrections") == [("editor1", "editor2")]


def test_only_the_last_standing_verdict_on_a_claim_is_training_data(editor):
    editor.judge("confirm", "仓顶漏雨", "粮面受潮")
    rejected = editor.judge("reject", "仓顶漏雨", "粮面受潮")
    editor.judge("confirm", "粮面受潮", "粮食霉变")
    editor.judge("reverse", "粮面受潮", "粮食霉变")
    editor.judge("misread", "杂质聚集", "米象大量繁殖")
    editor.merge("米象大量繁殖", "谷蠹大量繁殖")
    assert editor.pairs() == [("仓顶漏雨", "粮面受潮", False), ("粮食霉变", "粮面受潮", True)]
    editor.undo(rejected)
    assert editor.pairs()[0] == ("仓顶漏雨", "粮面受潮", True)


def test_a_circle_confirmed_both_ways_is_marked_as_feedback(editor):
    editor.judge("confirm", "粮堆发热", "玉米象大量繁殖")
    editor.judge("confirm", "玉米象大量繁殖", "粮堆发热")
    one, other = editor.call(corrections.training_pairs)
    assert one.feedback and other.feedback and one.group == other.group


def test_corrections_that_make_no_sense_are_refused_and_leave_no_record(editor, database):
    with pytest.raises(InputError, match="no longer in the graph"):
        editor.judge("confirm", "低温", "粮食霉变")
    with pytest.raises(InputError, match="one event already"):
        editor.merge("仓顶漏雨", "3号仓仓顶漏雨")
    with pytest.raises(InputError, match="at least one"):
        editor.split("仓顶漏雨", "3号仓仓顶漏雨")
    with pytest.raises(InputError, match="event's name"):
        editor.split("仓顶漏雨")
    with pytest.raises(InputError, match="no such correction"):
        editor.call(corrections.undo, 99, "editor1")
    assert rows(database, "SELECT * FROM corrections") == []
