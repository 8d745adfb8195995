def count(n, cols, left, right):
    full = (1 << n) - 1
    if cols == full:
        return 1
    total = 0
    free = full & ~(cols | left | right)
    while free:
        bit = free & -free
        free -= bit
        total += count(n, cols | bit, (left | bit) << 1, (right | bit) >> 1)
    return total


print(count(int(input()), 0, 0, 0), "solutions")
