"""The main path on the built site, in Firefox."""

from tests.playground.checks import close
from tests.playground.firefox_tab import firefox_tab
from tests.playground.harness import hosted


def test_the_main_path_gives_the_numbers_of_cpython_after_a_reload(site, brain, clock, tmp_path):
    def assert_same_retentions():
        shown = tab.read("all('tbody [data-field=retention]').map(one => Number(one.value))")
        assert shown == close(
            [brain.retention(one.id) for one in brain.memories(newest_first=True)]
        )

    with hosted(site) as url, firefox_tab(tmp_path) as tab:
        tab.open(url)
        tab.enter("#text", "The printer is upstairs")
        fact = brain.store("The printer is upstairs")
        tab.click("[data-step=week]")
        clock.advance(days=7)
        tab.click("[data-action=sleep]")
        brain.sleep()
        tab.click(f"[data-id='{fact.id}'][data-grade=good]")
        brain.record_review(fact.id, "good")
        tab.enter("#query", "sandwich")
        brain.recall("sandwich")
        tab.click("#tab-map")
        tab.wait_for("canvas")
        tab.click("#tab-memories")
        assert_same_retentions()

        tab.click(".tools [data-action=reset]")
        tab.open(url)
        tab.click("[data-action=undo]")
        assert_same_retentions()
        assert tab.errors == []
