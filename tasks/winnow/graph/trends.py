"""What is new or rising in a month, from dated reports only."""

from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from psycopg2.extensions import connection

from winnow.graph.queries import UNFILTERED, Filters, Link, LinkId, links_by_id

_TRENDS = "SELECT cause_id, effect_id, sign, trend, monthly_reports_before FROM public.trends(%s, %s, %s)"


@dataclass(frozen=True)
class Trend:
    """`link` is counted from the month's reports alone. `monthly_reports_before` is the mean of three months."""

    trend: Literal["new", "rising"]
    monthly_reports_before: float
    link: Link


def trends(database: connection, month: date, filters: Filters = UNFILTERED) -> list[Trend]:
    """Rising links first, and among each kind the best attested. The filters' own dates play no part."""
    with database.cursor() as cursor:
        cursor.execute(_TRENDS, (month, filters.region, filters.source))
        found = {LinkId(*row[:3]): row[3:] for row in cursor}
    last_day = monthrange(month.year, month.month)[1]
    within = replace(filters, since=month.replace(day=1), until=month.replace(day=last_day))
    links = links_by_id(database, list(found), within)
    moving = (Trend(found[key][0], found[key][1], link) for key, link in links.items())
    return sorted(moving, key=lambda each: each.trend != "rising")
