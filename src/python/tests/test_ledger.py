import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from landed import LedgerError
from landed._consume import open_ledger
from landed._runs import Report


def test_finished_ids_last_and_belong_to_one_group(ledger):
    odd = "r-'); --%s"
    with closing(open_ledger(ledger, "train")) as first:
        first.add(odd)
        first.add(odd)
    with closing(open_ledger(ledger, "train")) as again, closing(open_ledger(ledger, "report")) as other:
        assert (again.has(odd), again.has("r-2"), other.has(odd)) == (True, False, False)


def test_reports_wait_in_order_and_one_that_was_replaced_while_it_was_sent_stays(ledger):
    with closing(open_ledger(ledger, "train")) as kept:
        kept.prepare_reports()
        kept.keep_report("retrain", Report("r-1", "running"))
        [(first, _)] = kept.reports("retrain")
        kept.keep_report("retrain", Report("r-2", "failed", "no\0rows? 100%", retry=False))
        kept.keep_report("retrain", Report("r-1", "succeeded"))
        kept.drop_report("retrain", "r-1", first)
        waiting = kept.reports("retrain")
        assert [report for _, report in waiting] == [
            Report("r-2", "failed", "no rows? 100%", retry=False),
            Report("r-1", "succeeded"),
        ]
        kept.drop_report("retrain", "r-2", waiting[0][0])
        assert (kept.reports("retrain"), kept.reports("score")) == (waiting[1:], [])


def test_one_worker_of_a_group_holds_a_subject_at_a_time(ledger):
    first, second, stranger = (open_ledger(ledger, group) for group in (ledger, ledger, f"not {ledger}"))
    with closing(first), closing(second), closing(stranger):
        with first.claim("a") as held, second.claim("a") as same, second.claim("b") as other:
            assert (held, same, other) == (True, False, True)
            with stranger.claim("a") as of_another_group:
                assert of_another_group
        with second.claim("a") as afterwards:
            assert afterwards


def test_workers_may_all_start_at_once_on_an_empty_ledger(ledger):
    def start(number):
        with closing(open_ledger(ledger, "train")) as opened:
            opened.add(f"r-{number}")
            return opened.has(f"r-{number}")

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(start, range(8)))


def test_a_file_that_cannot_be_made_is_named():
    with pytest.raises(LedgerError, match=r"no-such-folder/ledger\.db"):
        open_ledger("no-such-folder/ledger.db", "train")


@pytest.mark.parametrize(
    "url",
    [
        "mysql://me:hunter2@127.0.0.1/db",
        "jdbc:postgresql://127.0.0.1/db?password=hunter2",
        "postgresql://me:hunter2%zz@127.0.0.1/db",
        "postgresql://me:a@hunter2@127.0.0.1/db",
    ],
)
def test_a_bad_url_is_refused_without_showing_its_password(url):
    with pytest.raises(ValueError, match="URL") as raised:
        open_ledger(url, "train")
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))
