import numpy
import pytest

from winnow.news.english import is_english, sentences
from winnow.news.evaluation import Yardsticks, figures, for_the_gate, measure_rows, rouge
from winnow.news.faithfulness import Sources, learn_names
from winnow.news.records import Article, Story, Summary
from winnow.news.selection.consensus import Overlap, candidates
from winnow.news.selection.plan import WritingPlan
from winnow.news.selection.pool import Pool

ARTICLES = [
    Article("Senate passes farm bill", "WASHINGTON (AP) — The U.S. Senate passed a farm bill on Monday, 60 to 38. It costs $1,200 a farm."),
    Article("Senate rams through giveaway", 'The Senate passed the farm bill on Monday. Sen. Lee called it "a mess" in a speech.'),
    Article("Farmers win", "Farmers cheered as the Senate passed the farm bill. Three states gain most."),
]  # fmt: skip


def best(drafts, loaded=(), **changes):
    plan = WritingPlan(**{"agreement": 0.2} | changes)
    return max(candidates(Pool(ARTICLES, drafts, learn_names([]), 0.6), drafts, ARTICLES, loaded, plan))[1]


def test_sentences_end_where_a_reader_would_end_them():
    text = 'Sen. J. Lee left the U.S. on Jan. 3. "Why?" he asked. "Now." It rained\nThe end'
    assert sentences(text) == ["Sen. J. Lee left the U.S. on Jan. 3.", '"Why?" he asked.', '"Now."', "It rained", "The end"]  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        "参议院周一通过了农业法案。",
        "Le Sénat a adopté lundi une loi sur les fermes, après des mois de débats.",
        "El Senado aprobó el lunes una ley sobre las granjas tras meses de debate.",
        "Der Senat hat am Montag nach langer Debatte ein neues Gesetz verabschiedet.",
        "Die Regierung hat am Montag in Berlin die Reform des Gesetzes beschlossen.",
        "EL SENADO APRUEBA UNA LEY PARA LAS GRANJAS",
        "The Senate met. " * 60 + "参议院周一通过了农业法案。" * 200,
        "12345",
    ],
)
def test_other_languages_are_not_english(text):
    assert not is_english(text)
    assert is_english("Macron and López Obrador met in São Paulo to discuss the new tariffs.")
    assert is_english("Lawmakers debate coronavirus lockdown, cybersecurity and cryptocurrency")


def test_a_name_or_number_must_be_in_a_source():
    sources = Sources(ARTICLES, learn_names(["They met Trump. A vote for Trump."]))
    assert sources.unsupported("Lawmakers in the US Senate paid 1200 to 3 states on Monday.") == []
    assert sources.unsupported("Trump and Mike Lee paid 12 farms two million on Friday.") == ["Trump", "Mike", "12", "two", "million", "Friday"]  # fmt: skip
    assert sources.unsupported("Obama Hails Senate Vote", title=True) == ["Obama"]


def test_the_fast_overlap_is_the_mean_of_the_three_rouges():
    references, parts = ["a b c a b d e", "x y"], ["a b d", "a b c x"]
    expected = [numpy.mean(list(rouge(" ".join(parts), each).values())) for each in references]
    assert Overlap(references, parts)(numpy.array([[0, 1]]))[0] == pytest.approx(expected, abs=0.05)


def test_what_most_drafts_say_wins_unless_the_articles_do_not_bear_it_out():
    true = "The Senate passed a farm bill on Monday, 60 to 38."
    invented = ["Trump signed the farm bill on Monday.", 'Lee called the bill "a gift" on Monday.', "Aliens landed and ate cheese at noon."]  # fmt: skip
    drafts = [Summary("Senate Passes Farm Bill", f"{true} {' '.join(invented)}")] * 3 + [Summary("Obama Wins", "No.")]
    summary = best(drafts)
    assert summary.title.lower() == "senate passes farm bill"
    assert "60 to 38" in summary.text
    assert not any(word in summary.text for word in ("Trump", "gift", "cheese"))


def test_no_sentence_drops_a_denial_mixes_up_names_and_amounts_or_states_a_quotation_as_fact():
    articles = [
        Article("Verdict", "U.S. – China talks aside, the jury found Smith not guilty of fraud on Monday."),
        Article("Funds", "John Kerry approved $5 million for the plan, and after that Mike Pence asked for $2 billion."),
        Article("Speech", 'Lee said, "We won. The election was stolen from the people. We will fight."'),
    ]  # fmt: skip
    wrong = [
        "The jury found Smith guilty of fraud.",
        "John Kerry has not approved the plan.",
        "Mike Kerry approved the plan.",
        "John Kerry approved $5 billion.",
        "The election was stolen from the people.",
    ]
    drafts = [Summary("Verdict", text) for text in (*wrong, "Kerry approved $5 million.")]
    offered = {each.text for each in Pool(articles, drafts, learn_names([]), 0.6).sentences}
    assert offered == {articles[0].text, articles[1].text, "Kerry approved $5 million."}


def test_with_no_usable_draft_the_articles_own_sentences_serve():
    summary = best([Summary("Obama Wins", "Obama won 50 votes in Ohio.")])
    assert summary.title in {article.title for article in ARTICLES}
    assert all(any(each in article.text for article in ARTICLES) for each in sentences(summary.text))
    assert "(AP)" not in summary.text


def test_a_loaded_word_loses_a_close_contest():
    drafts = [Summary(title, ARTICLES[1].text) for title in ["Senate rams farm bill"] * 5 + ["Senate passes farm bill"] * 4]  # fmt: skip
    assert "rams" in best(drafts, {"rams"}, agreement=0).title
    assert "rams" not in best(drafts, {"rams"}, agreement=0, neutrality=1).title


def test_the_measures_are_the_papers():
    stories = [Story(tuple(ARTICLES), Summary("Bill passes", "The Senate passed it."))] * 2
    leanings = {"Bill passes. The Senate passed it.": 0.5, "Bills passing. Obama slams it.": 0.1}
    rows = measure_rows(list(leanings), stories, Yardsticks(lambda texts: [leanings[t] for t in texts], {"slams"}, ()))
    found = {name: figure.value for name, figure in figures(rows).items()}
    assert found["rouge1"] == pytest.approx((1 + 6 / 11) / 2, abs=1e-4)
    assert (found["polarity_rmse"], found["polarity_mae"]) == (pytest.approx(0.08**0.5, abs=1e-4), 0.2)
    assert (found["loaded_words"], found["unsupported"]) == (0.5, 0.5)
    assert set(for_the_gate(rows).ratios) == {"rouge", "rouge1", "rouge2", "rougeL"}


def test_the_rest_of_a_wrapped_sentence_is_not_offered_without_its_denial():
    wrapped = Article("Audit ends", "There is no evidence so far that\nSmith took the money from the fund.\nSign up for our newsletter today.")  # fmt: skip
    offered = [sentence.text for sentence in Pool([wrapped], [], learn_names([]), 0.6).sentences]
    assert offered == ["There is no evidence so far that Smith took the money from the fund."]
