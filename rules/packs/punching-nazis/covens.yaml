# Magic here is a group's work: each two people who join the caster take 1 off a spell's Difficulty.
magic: {helpers_per_point: 2}
