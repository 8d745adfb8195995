"""The published numbers of solutions, from N = 0 on: OEIS A000170 and A002562."""

_SOLUTIONS = (
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104,
    666090624, 4968057848, 39029188884, 314666222712, 2691008701644, 24233937684440,
    227514171973736, 2207893435808352, 22317699616364044, 234907967154122528,
)  # fmt: skip
_CLASSES = (
    1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939, 83263591,
    621012754, 4878666808, 39333324973, 336376244042, 3029242658210, 28439272956934,
    275986683743434, 2789712466510289, 29363495934315694,
)  # fmt: skip


def total_solutions(n: int, by_class: bool = False) -> int | None:
    """None where nobody knows. `by_class` counts the rotations and reflections of one as one."""
    totals = _CLASSES if by_class else _SOLUTIONS
    return totals[n] if n < len(totals) else None
