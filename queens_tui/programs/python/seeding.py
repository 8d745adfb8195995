"""Making a user's random numbers follow the seed, and telling whether it drew any."""

import random
import sys
from collections import deque
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import Any


class Seeding:
    """Takes over `random`, and NumPy once it is imported: importing it here would be slow.

    A generator that would be seeded from the clock gets a seed made from ours.
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._uses_random = False
        self._untouched: dict[int, tuple[Callable[[], object], object]] = {}
        """For each generator, a way to read its state, and the state that it was seeded with."""
        self._latest: deque[Callable[[], object]] = deque(maxlen=8)
        self._seed_random()
        if "numpy.random" in sys.modules:
            self._seed_numpy(sys.modules["numpy.random"])
        else:
            sys.meta_path.insert(0, self)

    def uses_random(self) -> bool:
        changes = (read() != was for read, was in self._untouched.values())
        self._uses_random = self._uses_random or any(changes)
        return self._uses_random

    def state(self) -> object:
        """It changes with every draw from the generators that were made last."""
        return random.getstate(), [read() for read in self._latest]

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if name != "numpy.random":
            return None
        sys.meta_path.remove(self)
        spec: Any = find_spec(name)
        load = spec.loader.exec_module

        def load_and_seed(module: Any) -> None:
            load(module)
            self._seed_numpy(module)

        spec.loader.exec_module = load_and_seed
        return spec

    def _watch(self, generator: object, read: Callable[[], object]) -> None:
        self._latest.append(read)
        if not self._uses_random:
            self._untouched[id(generator)] = read, read()

    def _seed_random(self) -> None:
        seeds, reseed = random.Random(self._seed), random.Random.seed

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            maker = sys._getframe(1).f_back
            if maker and maker.f_globals.get("__name__") == "tempfile":  # No part of a search.
                reseed(generator, a, version)
                return
            self.uses_random()  # Seeding it again would hide that.
            reseed(generator, seeds.getrandbits(64) if a is None else a, version)
            self._watch(generator, partial(random.Random.getstate, generator))

        vars(random)["seed"] = partial(seed, vars(random)["_inst"])
        setattr(random.Random, "seed", seed)  # noqa: B010
        random.seed(self._seed)
        system = random.Random(self._seed + 1)
        setattr(random.SystemRandom, "random", lambda _: system.random())  # noqa: B010
        setattr(random.SystemRandom, "getrandbits", lambda _, bits: system.getrandbits(bits))  # noqa: B010

    def _seed_numpy(self, module: Any) -> None:
        reseed, make = module.seed, module.default_rng
        seeds = random.Random(self._seed)
        self._untouched.pop(id(seeds), None)

        def seed(seed: Any = None) -> None:
            self.uses_random()
            reseed(seeds.getrandbits(32) if seed is None else seed)
            self._watch(module, lambda: repr(module.get_state()))

        def default_rng(seed: Any = None) -> Any:
            self.uses_random()
            generator = make(seeds.getrandbits(64) if seed is None else seed)
            self._watch(generator, lambda: repr(generator.bit_generator.state))
            return generator

        def entropy(bits: int) -> int:
            self._uses_random = True
            return seeds.getrandbits(bits)

        def noticing(kind: Any) -> Any:
            """Its draws are not seen, so to make one is taken for drawing."""

            def make(generator: Any, *seed: Any, **options: Any) -> None:
                self._uses_random = True
                kind.__init__(generator, *seed, **options)

            return type(kind.__name__, (kind,), {"__init__": make})

        module.RandomState, module.Generator = map(noticing, (module.RandomState, module.Generator))
        # Every other generator that is given no seed gets one from here.
        module.bit_generator.randbits = entropy
        module.seed, module.default_rng = seed, default_rng
        seed(self._seed % 2**32)
