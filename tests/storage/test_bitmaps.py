from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zenbrain_core.storage import bitmaps
from zenbrain_core.storage.protocol import DamageError

seqs = st.sets(st.integers(0, 5000), max_size=60)
offsets = st.one_of(
    st.sets(st.integers(0, bitmaps.BLOCK - 1), max_size=40),
    st.builds(lambda step: set(range(0, bitmaps.BLOCK, step)), st.integers(1, 100)),
)


@given(seqs, st.integers(0, 70))
def test_members_come_back_highest_first(members, most):
    assert bitmaps.members(bitmaps.of(members)) == sorted(members, reverse=True)
    assert bitmaps.members(bitmaps.of(members), most) == sorted(members, reverse=True)[:most]


@given(st.lists(st.tuples(offsets, offsets), max_size=6))
def test_a_block_is_a_set_whether_sparse_or_dense(changes):
    block, expected = b"", set()
    for added, removed in changes:
        block = bitmaps.changed_block(block, list(added - removed), list(removed))
        expected = (expected | added) - removed
        assert bitmaps.union([(2, block)]) == bitmaps.of(expected) << 2 * bitmaps.BLOCK
        assert bool(block) == bool(expected)


@given(st.lists(offsets, max_size=4))
def test_blocks_of_one_number_unite(sets):
    blocks = [(0, bitmaps.changed_block(b"", list(members), [])) for members in sets]
    assert bitmaps.union(blocks) == bitmaps.of(set().union(*sets))


@given(st.lists(st.tuples(st.sets(st.integers(0, 40)), st.integers(0, 50))), st.integers(1, 20))
def test_a_tally_ranks_as_plain_addition_does(additions, count):
    tally, totals = bitmaps.Tally(), Counter(dict.fromkeys(range(41), 0))
    for members, amount in additions:
        tally.add(bitmaps.of(members), amount)
        totals.update(dict.fromkeys(members, amount))
    sure, tied = map(bitmaps.members, tally.top(bitmaps.of(totals), count))
    chosen = (sure + tied)[:count]
    assert len({totals[seq] for seq in tied}) <= 1
    assert sorted(totals[seq] for seq in chosen) == sorted(totals.values())[-count:]


def test_a_damaged_block_number_claims_no_memory():
    with pytest.raises(DamageError, match="bad postings"):
        bitmaps.union([(4_000_000, b"\0\0")])


@given(st.lists(st.sets(st.integers(0, 40)), max_size=20), st.integers(1, 20))
def test_counting_sets_at_once_gives_each_members_count(sets, least):
    tally = bitmaps.Tally.counting(map(bitmaps.of, sets))
    expected = {seq for seq in range(41) if sum(seq in one for one in sets) >= least}
    assert set(bitmaps.members(tally.at_least(least))) == expected


@given(st.sets(st.integers(0, 3000)), st.integers(1, 20))
def test_a_sample_is_a_few_distinct_members(seqs, most):
    sample = bitmaps.sample(bitmaps.of(seqs), most)
    assert set(sample) <= seqs
    assert bool(seqs) <= len(set(sample)) == len(sample) <= most
