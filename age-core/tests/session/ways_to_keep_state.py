"""Ways in which a game may keep its state, as pieces of source from which games are put together.

Each has code for the top of the game's module, for `setup`, and for an action with the number `n`; and an expression
that shows its state. `$` becomes a suffix of its own. `kit` is a package beside the game.
"""

from typing import NamedTuple


class Way(NamedTuple):
    setup: str
    act: str
    show: str
    module: str = ""
    kit: str = ""


IMPORTS = """
import abc, array, collections, contextvars, copy, dataclasses, decimal, enum, fractions, functools, heapq, io
import itertools, operator, queue, random, re, sys, threading, types, weakref
from age_core import *

class Thing:
    def __init__(self, n=0): self.n = n
    def add(self, n): self.n = self.n * 3 % 101 + n
"""

NUMPY = "import numpy as np\n"

# These are copied by a snapshot, with no doubt.
ON_THE_GAME = {
    "list": Way("self.a$ = []", "self.a$.append(n)", "self.a$"),
    "alias": Way("self.a$ = []; self.b$ = (self.a$, {1: self.a$})", "self.a$.append(n)", "self.b$"),
    "cycle through a tuple": Way("a$ = []; t$ = (a$,); a$.append(t$)", "a$.append(n)", "len(t$[0]), t$[0][0] is t$"),
    "nested tuples": Way("a$ = []; t$ = (((a$,), 1), 2); u$ = (t$, t$[0])", "a$.append(n)", "u$, u$[1] is t$[0]"),
    "nonlocal": Way("a$ = 0", "nonlocal a$; a$ += n", "a$"),
    "unset cell": Way("a$ = 0; del a$", "nonlocal a$; a$ = n", "'a$' in (lambda: a$ if 0 else locals())()"),
    "deque": Way("a$ = collections.deque(maxlen=3)", "a$.appendleft(n)", "a$"),
    "counter": Way("a$ = collections.Counter()", "a$[n] += 1", "a$"),
    "ordered": Way("a$ = collections.OrderedDict.fromkeys(range(4))", "a$.move_to_end(n)", "[*a$]"),
    "defaultdict": Way("b$ = Thing(); a$ = collections.defaultdict(lambda: b$.n)", "b$.add(n); a$[b$.n]", "[*a$.items()]"),
    "chain map": Way("b$ = {}; a$ = collections.ChainMap({}, b$)", "b$[n] = len(a$)", "dict(a$)"),
    "bytearray": Way("a$ = bytearray(4); t$ = (a$,)", "a$[n] += 1", "t$"),
    "namespace": Way("a$ = types.SimpleNamespace(n=0)", "a$.n += n", "a$"),
    "own dice": Way("a$ = random.Random(1); b$ = []", "b$.append((a$.random(), a$.gauss(0, 1)))", "b$"),
    "board's dice": Way("b$ = []", "b$.append(board.random.random())", "b$"),
    "set of numbers": Way("a$ = set(range(0, 300, 7))", "a$.pop(); a$.add(len(a$) * n * 13)", "[*a$]"),
    "set of things": Way("b$ = [Thing(i) for i in range(4)]; a$ = set()", "a$.symmetric_difference_update([b$[n]])", "[x in a$ for x in b$]"),
    "frozenset of things": Way("b$ = Thing(); a$ = frozenset([b$, 1])", "b$.add(n)", "b$ in a$, b$.n"),
    "things as keys": Way("b$ = Thing(); a$ = {b$: 0, (b$, 1): 0}", "a$[b$] += n; a$[b$, 1] += 1", "[*a$.values()]"),
    "hashed by value": Way(
        "a$ = {Key$((1,)): 0}; s$ = frozenset([Key$((2,))])", "a$[Key$((1,))] += n", "a$, Key$((2,)) in s$",
        "@dataclasses.dataclass(frozen=True)\nclass Key$:\n    k: tuple",
    ),
    "frozenset of cells": Way("a$ = frozenset((i, i * 8) for i in range(30)); b$ = []", "b$.append([*a$][n])", "b$"),
    "bound method": Way("b$ = Thing(); a$ = b$.add", "a$(n)", "b$.n"),
    "built-in method": Way("b$ = []; a$ = b$.append; c$ = b$.__len__", "a$(n)", "b$, c$()"),
    "partial": Way("b$ = Thing(); a$ = functools.partial(Thing.add, b$)", "a$(n)", "b$.n"),
    "default argument": Way("a$ = lambda n, b=[], *, c=[]: (b.append(n), c.append(n), b, c)", "a$(n)", "a$.__defaults__, a$.__kwdefaults__"),
    "function attribute": Way("a$ = lambda: 0; a$.n = 0", "a$.n += n", "a$.n"),
    "slice": Way("b$ = Thing(); a$ = slice(b$)", "b$.add(n)", "a$.stop.n"),
    "mapping proxy": Way("b$ = {}; a$ = types.MappingProxyType(b$)", "b$[n] = len(b$)", "dict(a$)"),
    "weak reference": Way("b$ = [Thing()]; a$ = weakref.ref(b$[0])", "a$() and (b$.clear() if a$().n > 40 else a$().add(n))", "a$() and a$().n"),
    "weak set": Way("b$ = []; a$ = weakref.WeakSet()", "b$.append(Thing()); a$.add(b$[-1]); del b$[:-n]", "len(a$)"),
    "weak values": Way("b$ = []; a$ = weakref.WeakValueDictionary()", "b$.append(Thing(n)); a$[len(b$)] = b$[-1]; del b$[:-2]", "[x.n for x in a$.values()]"),
    "slots": Way("a$ = Slots$()", "a$.n = getattr(a$, 'n', 0) + n", "getattr(a$, 'n', None)", "class Slots$:\n    __slots__ = ('n',)"),
    "slots and a dict": Way("a$ = Both$(); a$.n = a$.m = 0", "a$.n += n; a$.m += 1", "a$.n, a$.m", "class Both$:\n    __slots__ = ('n', '__dict__')"),
    "attribute dict": Way(
        "a$ = Attrs$(); a$.n = 0", "a$.n += n", "a$",
        "class Attrs$(dict):\n    def __init__(self): self.__dict__ = self",
    ),
    "shared __dict__": Way("a$, b$ = Thing(), Thing(); b$.__dict__ = a$.__dict__", "a$.add(n)", "b$.n"),
    "list subclass": Way(
        "a$ = Log$(); a$.calls = 0", "a$.append(n)", "a$, a$.calls",
        "class Log$(list):\n    def append(self, n): self.calls += 1; super().append(n)\n    extend = None",
    ),
    "dict subclass": Way(
        "a$ = Twice$()", "a$[n] = len(a$)", "a$",
        "class Twice$(dict):\n    def __setitem__(self, k, v): super().__setitem__(k, v * 2)",
    ),
    "set subclass": Way("a$ = Bag$(); a$.n = 0", "a$.add(n); a$.n += 1", "sorted(a$), a$.n", "class Bag$(set): pass"),
    "int subclass": Way("a$ = Int$(5); a$.n = 0", "a$.n += n", "a$ + a$.n", "class Int$(int): pass"),
    "str subclass": Way("a$ = Str$('s'); a$.n = 0", "a$.n += n", "a$, a$.n", "class Str$(str): pass"),
    "named tuple": Way("a$ = Pair$([], 1)", "a$.x.append(n)", "a$", "Pair$ = collections.namedtuple('Pair$', 'x y')"),
    "lossy __getstate__": Way(
        "a$ = Lossy$()", "a$.add(n)", "a$.n",
        "class Lossy$(Thing):\n    def __getstate__(self): return {'n': 0}\n    def __deepcopy__(self, memo): return self",
    ),
    "__getattr__": Way(
        "a$ = Proxy$(Thing())", "a$.add(n)", "a$.n",
        "class Proxy$:\n    def __init__(self, inner): self.inner = inner\n    def __getattr__(self, name): return getattr(self.inner, name)",
    ),
    "cached property": Way(
        "a$ = Lazy$()", "a$.add(n); a$.first", "vars(a$)",
        "class Lazy$(Thing):\n    @functools.cached_property\n    def first(self): return self.n",
    ),
    "numbers": Way("self.a$ = fractions.Fraction(1), decimal.Decimal(1), re.compile('a')", "self.a$ = self.a$[0] / n, self.a$[1] * n, self.a$[2]", "self.a$"),
    "constant": Way("self.a$ = SWORD$; b$ = []", "b$.append(self.a$ is SWORD$)", "b$", "SWORD$ = Thing(10)"),
    "constant in a package": Way("self.a$ = kit.SWORD$; b$ = []", "b$.append(self.a$ is kit.SWORD$)", "b$", kit="SWORD$ = Thing(10)"),
    "constant found by name": Way(
        "self.a$ = getattr(kit, 'AXE' + '$'); b$ = []", "b$.append(self.a$ is vars(kit)['AX' + 'E$'])", "b$", kit="AXE$ = Thing()"
    ),
    "constant in a class": Way("self.a$ = Kinds$.all[0]; b$ = []", "b$.append(self.a$ is Kinds$.all[0])", "b$", "class Kinds$:\n    all = [Thing()]"),
    "constant from a cache": Way(
        "self.a$ = made$(1); b$ = []", "b$.append(self.a$ is made$(1))", "b$", "@functools.cache\ndef made$(n): return Thing(n)"
    ),
    "pure cache": Way("b$ = []", "b$.append(square$(len(b$) + n))", "b$", "@functools.lru_cache(4)\ndef square$(n): return (n * n,)"),
    "marker": Way("self.a$ = [NONE$]", "self.a$.append(n)", "self.a$[0] is NONE$, len(self.a$)", "NONE$ = object()"),
    "marked constant": Way(
        "a$ = Tune$(); b$ = []", "b$.append(a$.samples)", "b$",
        "@constant\nclass Tune$:\n    @property\n    def samples(self): self.cache = iter([1]); return 7",
    ),
    "enum": Way("self.a$ = Suit$(1)", "self.a$ = Suit$(n)", "self.a$, self.a$ is Suit$.B", "Suit$ = enum.Enum('Suit$', 'A B C')"),
    "entity": Way("a$ = board.add(Blueprint('e', char('e')), (0, 0)); a$.data['n'] = 0", "a$.data['n'] += n; board.move(a$, (n, 0))", "a$.x, a$.data"),
    "timer": Way("b$ = Thing()", "board.after(n, lambda: b$.add(n))", "b$.n"),
    "long chain": Way("a$ = functools.reduce(lambda rest, _: [rest, 0], range(3000), None)", "a$[0][1] += n", "a$[0][1]"),
    "numpy array": Way(
        "a$ = np.zeros((2, 4), order='F'); t$ = (a$,)", "a$[0, n] += 1", "t$, a$.flags.f_contiguous", NUMPY,
    ),
    "numpy read-only": Way("a$ = np.arange(3); a$.flags.writeable = False", "pass", "a$, a$.flags.writeable", NUMPY),
    "numpy empty": Way("a$ = np.zeros((0, 2)); z$ = np.array(1)", "z$[...] += n", "a$.shape, z$", NUMPY),
    "held function of random": Way(
        "random.seed(5); a$ = random.random; c$ = random.choice; b$ = []", "b$.append((a$(), c$('abcdef'), random.random()))", "b$",
    ),
    "itemgetter": Way("b$ = Thing(); d$ = {b$: []}; a$ = operator.itemgetter(b$)", "a$(d$).append(n)", "d$[b$]"),
    "blueprint's list": Way("p$ = Blueprint('m', char('m'), data={'l': []})", "p$.data['l'].append(n)", "p$.data['l']"),
    "dataclass": Way(
        "a$ = D$()", "a$.x.append(n)", "a$", "@dataclasses.dataclass(slots=True, frozen=True)\nclass D$:\n    x: list = dataclasses.field(default_factory=list)",
    ),
    "movement": Way(
        "e$ = board.add(Blueprint('m', char('m'), moves=[movement(M$, route=[1, 1, -1])]), (5, 5))", "pass", "e$.x", "class M$:\n    def __init__(self, route): self.route = route\n    def step(self, me, tick): self.route.append(self.route.pop(0)); return self.route[0], 0",
    ),
    "weak keys": Way(
        "b$ = []; a$ = weakref.WeakKeyDictionary()", "b$.append(Thing()); a$[b$[-1]] = n; del b$[:-2]", "[*a$.values()]",
    ),
    "weak callback": Way(
        "b$ = []; r$ = []; self.a$ = None", "self.a$ = Thing(); r$.append(weakref.ref(self.a$, lambda _: b$.append(n)))", "b$",
    ),
    "on the board": Way("board.n$ = []", "board.n$.append(n)", "board.n$"),
    "the module random": Way("random.seed(5); b$ = []", "b$.append(random.random())", "b$"),
    "from random": Way("random.seed(5); b$ = []", "b$.append(roll$(9))", "b$", "from random import randrange as roll$"),
    "numpy global dice": Way("np.random.seed(1); b$ = []", "b$.append(np.random.random())", "b$", NUMPY),
    "dead reference": Way("a$ = weakref.ref(Thing())", "pass", "a$()"),
    "cell that stays unset": Way("a$ = 0; del a$; f$ = lambda: a$", "pass", "'empty' in repr(f$.__closure__)"),
    "built-in functions": Way("a$ = [dict.fromkeys, str.maketrans]; b$ = {a$[0]: 1}", "pass", "a$[0] is [*b$][0], a$[1] is str.maketrans"),
    "built-in classes": Way("self.a$ = types.FunctionType", "pass", "self.a$"),
    "constants that are read anew": Way("pass", "G$[0][n], G$[1][n]", "1", NUMPY + "G$ = np.zeros(300), bytearray(4)"),
    "library's names": Way("pass", "sys.stdout, np.ma.masked, where$", "1", NUMPY + "from numpy import where as where$"),
    "abstract class": Way("a$ = C$()", "a$.add(n)", "a$.n", "class C$(Thing, abc.ABC): pass"),
    "own __hash__": Way("a$ = {C$(1): 0}", "a$[C$(1)] += n", "[*a$.values()]", "class C$(Thing):\n    def __eq__(self, other): return True\n    def __hash__(self): return hash(self.n)"),
    "generated __repr__": Way("a$ = C$()", "a$.add(n)", "a$", "L$ = threading.local()\nclass C$(Thing): pass\nexec('def __repr__(self): return str(L$ and self.n)'); C$.__repr__ = __repr__"),
    "cache of a constant": Way("b$ = []", "b$.append(f$(len(b$)) is G$)", "b$", "G$ = Thing(3)\n@functools.cache\ndef f$(n): return G$"),
    "tuple with a dict in a blueprint": Way("t$ = T$(); t$.n = 0; p$ = Blueprint('m', char('m'), data={'t': t$})", "t$.n += n", "p$.data['t'].n", "class T$(tuple): pass"),
    "strict __getattr__ in a blueprint": Way("p$ = Blueprint('m', char('m'), data={'t': T$()})", "p$.data['t'][n] = n", "p$.data['t']", "class T$(dict):\n    __getattr__ = dict.__getitem__"),
    "key that is found before its dict": Way(
        "self.k$ = Key$((1,)); a$ = [[[{self.k$: 0}]]]", "a$[0][0][0][self.k$] += n", "a$",
        "@dataclasses.dataclass(frozen=True)\nclass Key$:\n    k: tuple",
    ),
    "engine's value in a global": Way("self.a$ = G$", "pass", "self.a$ is G$", "G$ = Input('a')"),
    "named logger": Way("self.a$ = L$, logging.getLogger('other')", "pass", "self.a$", "import logging\nL$ = logging.getLogger()"),
    "global with no repr": Way("self.a$ = G$[0]", "pass", "self.a$ is G$[0]", "class C$:\n    __repr__ = None\nG$ = [C$()]"),
    "scanner of re": Way("b$ = []; a$ = re.Scanner([('.', lambda _, text: b$.append(text))])", "a$.scan(str(n))", "b$"),
    "match of re": Way("self.a$ = re.match('a', 'a')", "pass", "self.a$"),
    "annotation": Way("a$ = C$()", "a$.add(n)", "a$.n", "class C$(Thing, abc.ABC):\n    n: int"),
}  # fmt: skip

# These are put back in their modules, at some cost.
IN_A_MODULE = {
    "global": Way("pass", "global G$; G$ += n", "G$", "G$ = 0"),
    "new global": Way("pass", "global G$; G$ = n", "globals().get('G$')"),
    "global list": Way("pass", "G$.append(n)", "G$", "G$ = []"),
    "global thing": Way("self.a$ = G$", "self.a$.add(n)", "G$.n", "G$ = Thing()"),
    "global set": Way("pass", "G$.symmetric_difference_update([n])", "sorted(G$)", "G$ = set()"),
    "key renamed": Way("pass", "G$[str(n)] = G$.popitem()[1]", "G$", "G$ = {'a': 1}"),
    "deep in a global": Way("pass", "G$['a'][0].append(n)", "G$", "G$ = {'a': (collections.deque(),)}"),
    "in a package": Way("pass", "kit.N$ += n", "kit.N$", kit="N$ = 0"),
    "package's function": Way("pass", "kit.add$(n)", "kit.add$(0)", kit="N$ = 0\ndef add$(n):\n    global N$\n    N$ += n\n    return N$"),
    "class attribute": Way("pass", "C$.n += n", "C$.n", "class C$:\n    n = 0"),
    "class method": Way("pass", "C$.add(n)", "C$.n", "class C$:\n    n = 0\n    @classmethod\n    def add(cls, n): cls.n += n"),
    "property's global": Way("a$ = C$()", "a$.n = n", "a$.n", "G$ = []\nclass C$:\n    n = property(lambda _: [*G$], lambda _, n: G$.append(n))"),
    "mutable default": Way("pass", "f$(n)", "f$(0)", "def f$(n, seen=[]):\n    seen += [n] * bool(n)\n    return [*seen]"),
    "attribute of a function": Way("pass", "f$.n += n", "f$.n", "def f$(): pass\nf$.n = 0"),
    "module's closure": Way("pass", "f$(n)", "f$(0)", "def make$():\n    a = 0\n    def f(n):\n        nonlocal a\n        a += n\n        return a\n    return f\nf$ = make$()"),
    "decorated": Way("pass", "f$(n)", "G$", "G$ = []\n@functools.singledispatch\ndef f$(n): G$.append(n)"),
    "enum's value": Way("pass", "E$.A.value.append(n)", "E$.A.value", "class E$(enum.Enum):\n    A = []"),
    "enum's attribute": Way("pass", "E$.A.n = getattr(E$.A, 'n', 0) + n", "getattr(E$.A, 'n', 0)", "E$ = enum.Enum('E$', 'A')"),
    "subclasses": Way("pass", "B$.__subclasses__()[0].n += n", "B$.__subclasses__()[0].n", "class B$: pass\nclass D$(B$):\n    n = 0"),
    "module's dice": Way("b$ = []", "b$.append(D$.random())", "b$", "D$ = random.Random(3)"),
    "late import": Way("pass", "import kit as k; k.L$.append(n); self.a$ = [*k.L$]", "vars(self).get('a$')", kit="L$ = []"),
    "numpy global array": Way("pass", "G$[n] += 1", "G$", NUMPY + "G$ = np.zeros(4)"),
    "factory of a dataclass": Way(
        "b$ = []", "b$.append(D$().x)", "b$", "N$ = [0]\ndef next$():\n    N$[0] += 1\n    return N$[0]\n@dataclasses.dataclass\nclass D$:\n    x: int = dataclasses.field(default_factory=next$)",
    ),
    "sunder attribute": Way("pass", "C$._n_ += n", "C$._n_", "class C$:\n    _n_ = 0"),
    "patched dunder": Way(
        "b$ = []", "b$.append(len(C$())); C$.__len__ = lambda _, n=n: n", "b$", "class C$:\n    def __len__(self): return 0",
    ),
    "module __getattr__": Way(
        "pass", "kit.X$.append(n)", "kit.X$", kit="_l = []\ndef __getattr__(name):\n    if name[0] == 'X': return _l\n    raise AttributeError(name)",
    ),
    "builtins": Way("builtins.n$ = 0", "builtins.n$ += n", "n$", "import builtins"),
    "global blueprint's list": Way(
        "pass", "B$.data['l'].append(n)", "B$.data['l']", "B$ = Blueprint('m', char('m'), data={'l': []})",
    ),
    "blueprint subclass": Way(
        "pass", "B$.log.append(n)", "B$.log", "@dataclasses.dataclass(frozen=True, eq=False)\nclass P$(Blueprint):\n    log: list = dataclasses.field(default_factory=list)\nB$ = P$('m', char('m'))",
    ),
    "dispatch registered": Way(
        "pass", "f$(n)", "G$", "G$ = []\n@functools.singledispatch\ndef f$(n): pass\n@f$.register\ndef _(n: int): G$.append(n)\ndel _",
    ),
    "global board dice": Way(
        "global G$; G$ = board.random; b$ = []", "b$.append((G$.random(), board.random.random()))", "b$",
    ),
    "new class attribute": Way("pass", "C$.n = getattr(C$, 'n', 0) + n; C$.n > 36 and setattr(C$, 'big', 1)", "hasattr(C$, 'big')", "class C$: pass"),
    "attributes named by text": Way("pass", "[setattr(C$, x, getattr(C$, x) + n) for x in ('_n', 'n_')]", "[getattr(C$, x) for x in ('_n', 'n_')]", "class C$:\n    _n = n_ = 0"),
    "moved to the next list": Way("pass", "G$[1].append(G$[0].pop()), G$[2].append(G$[3].pop())", "[*map(len, G$)]", "G$ = [0] * 200, [], [], [0] * 200"),
    "global built-in method": Way("pass", "f$(n)", "G$", "G$ = []; f$ = G$.append"),
    "class body": Way("pass", "f$(n)", "f$(0)", "G$ = []\ndef f$(n):\n    class C:\n        seen = G$\n    C.seen += [n] * bool(n)\n    return C.seen"),
    "in a __repr__": Way("pass", "repr(C$())", "C$()", "G$ = []\nclass C$:\n    def __repr__(self): G$.append(1); return str(len(G$))"),
    "class in a global blueprint": Way(
        "e$ = board.add(B$, (5, 7))", "pass", "e$.data",
        "class M$:\n    n = 0\n    def step(self, me, tick): M$.n += 1; me.data['n'] = M$.n; return 0, 0\nB$ = Blueprint('m', char('m'), moves=[M$])",
    ),
    "enum's member called name": Way("pass", "E$['name'].value.append(n)", "E$['name'].value", "class E$(enum.Enum):\n    name = []"),
    "generated function": Way("pass", "f$(n)", "f$(0)", "G$ = []\nexec('def f$(n): G$.extend([n] * bool(n)); return [*G$]')"),
    "global that changes its class": Way(
        "b$ = []", "b$.append(type(G$).__name__); G$.__class__ = [A$, B$, C$][n - 1]", "b$", "class A$: pass\nclass B$: pass\nclass C$: pass\nG$ = A$()",
    ),
    "found by getmembers": Way(
        "pass", "dict(inspect.getmembers(kit))['L$'].append(n)", "dict(inspect.getmembers(kit))['L$']", "import inspect", kit="L$ = []",
    ),
    "found by methodcaller": Way(
        "b$ = []", "b$.append(operator.methodcaller('f$', n)(kit))", "b$", kit="L$ = []\ndef f$(n): L$.append(n); return len(L$)",
    ),
    "global weak set": Way("self.a$ = [Thing(i) for i in range(4)]", "G$.symmetric_difference_update([T$[n]])", "sorted(x.n for x in G$)", "T$ = [Thing(i) for i in range(4)]; G$ = weakref.WeakSet()"),
}  # fmt: skip

# No snapshot can be trusted with these, so the game is played again.
UNKNOWN = {
    "generator": Way("a$ = (i * i for i in range(999)); b$ = []", "b$.append(next(a$))", "b$"),
    "iterator": Way("c$ = [*range(999)]; a$ = iter(c$); b$ = []", "c$.insert(0, n); b$.append(next(a$))", "b$"),
    "count": Way("a$ = itertools.count(); b$ = []", "b$.append(next(a$))", "b$"),
    "view of a dict": Way("b$ = {}; a$ = b$.keys()", "b$[len(b$) + n] = 1", "[*a$]"),
    "memoryview": Way("b$ = bytearray(4); a$ = memoryview(b$)", "a$[n] += 1", "b$"),
    "array": Way("a$ = array.array('i')", "a$.append(n)", "a$"),
    "StringIO": Way("a$ = io.StringIO()", "a$.write(str(n))", "a$.getvalue()"),
    "queue": Way("a$ = queue.SimpleQueue()", "a$.put(n)", "a$.qsize()"),
    "lock": Way("a$ = threading.Lock()", "a$.release() if a$.locked() else a$.acquire()", "a$.locked()"),
    "thread local": Way("a$ = threading.local(); a$.n = 0", "a$.n += n", "a$.n"),
    "exception": Way("a$ = ValueError(); a$.n = 0", "a$.n += n", "a$.n"),
    "weak proxy": Way("self.b$ = Thing(); a$ = weakref.proxy(self.b$)", "a$.add(n)", "self.b$.n"),
    "id as a key": Way("b$ = Thing(); a$ = {id(b$): 0}", "a$[id(b$)] += n", "[*a$.values()]"),
    "hash as a key": Way("b$ = Thing(); a$ = {hash(b$): 0}", "a$[hash(b$)] += n", "[*a$.values()]"),
    "__hash__ as a key": Way("b$ = Thing(); a$ = {b$.__hash__(): 0}", "a$[b$.__hash__()] += n", "[*a$.values()]"),
    "repr as a key": Way("b$ = Thing(); a$ = {repr(b$): 0}", "a$[repr(b$)] += n", "[*a$.values()]"),
    "key that has changed": Way(
        "b$ = Moving$(); a$ = {b$: 0}", "b$.add(n)", "b$ in a$, b$.n",
        "class Moving$(Thing):\n    def __hash__(self): return self.n",
    ),
    "local class": Way("a$ = type('C', (), {'n': 0})", "a$.n += n", "a$.n"),
    "namespace and its dict": Way("a$ = types.SimpleNamespace(n=0); b$ = vars(a$)", "a$.n += n", "b$"),
    "eval": Way("a$ = eval('lambda n: b.append(n) or b', {'b': []}); b$ = []", "b$[:] = a$(n)", "b$"),
    "finaliser": Way("b$ = []; self.a$ = Mortal$(b$)", "self.a$ = Mortal$(b$)", "len(b$)", "class Mortal$(Thing):\n    def __del__(self): self.n.append(1)"),
    "cached method": Way(
        "a$ = Memo$(); b$ = []", "a$.add(n); b$.append(a$.first(n))", "b$",
        "class Memo$(Thing):\n    @functools.cache\n    def first(self, n): return self.n",
    ),
    "cache in a closure": Way("b$ = Thing(); a$ = functools.cache(lambda n: b$.n); c$ = []", "b$.add(n); c$.append(a$(n))", "c$"),
    "cache that is changed": Way("pass", "f$(n).append(n)", "f$(1)", "@functools.cache\ndef f$(n): return []"),
    "cache of a global": Way("b$ = []", "G$.add(n); b$.append(f$(n))", "b$", "G$ = Thing()\n@functools.cache\ndef f$(n): return G$.n"),
    "cache of the game's state": Way(
        "b$ = []; G$[:] = [self]; self.n$ = 0", "self.n$ += n; b$.append(f$(n))", "b$", "G$ = []\n@functools.cache\ndef f$(n): return G$[0].n$"
    ),
    "global iterator": Way("b$ = []", "b$.append(next(G$))", "b$", "G$ = itertools.count()"),
    "context variable": Way("V$.set(0)", "V$.set(V$.get() + n)", "V$.get()", "V$ = contextvars.ContextVar('v')"),
    "entity in a global": Way("G$[:] = [board.add(Blueprint('g', char('g')), (0, 1))]", "board.move(G$[0], (n, 0))", "G$[0].x", "G$ = []"),
    "numpy view": Way("a$ = np.zeros((2, 4)); v$ = a$[1]", "v$[n] += 1", "a$", NUMPY),
    "numpy transposed": Way(
        "a$ = np.zeros((2, 3, 4)).transpose(1, 0, 2).copy('K')", "a$[1, 0, n] += 1", "a$.ravel('K').tolist()", NUMPY,
    ),
    "numpy objects": Way("b$ = Thing(); a$ = np.array([b$])", "a$[0].add(n)", "b$.n", NUMPY),
    "numpy generator": Way("a$ = np.random.default_rng(1); b$ = []", "b$.append(a$.random())", "b$", NUMPY),
    "made module": Way("a$ = types.ModuleType('state'); a$.n = 0", "a$.n += n", "a$.n"),
    "decimal context": Way("a$ = decimal.Context(prec=1)", "a$.prec += n", "a$.prec"),
    "callable of an unknown type": Way(
        "pass", "G$(n)", "G$.getvalue()", "class C$(io.StringIO):\n    def __call__(self, n): self.write(str(n))\nG$ = C$()",
    ),
    "property subclass": Way(
        "a$ = C$()", "a$.n", "C$.n.calls", "class P$(property):\n    calls = 0\n    def __get__(self, o, c=None):\n        self.calls += o is not None\n        return self\nclass C$:\n    n = P$()",
    ),
    "finalize": Way("b$ = []; self.a$ = None", "self.a$ = Thing(); weakref.finalize(self.a$, b$.append, n)", "b$"),
    "function globals": Way("pass", "Thing.add.__globals__['N$'] += n", "Thing.add.__globals__['N$']", "N$ = 0"),
    "import by computed name": Way(
        "m$ = importlib.import_module('ki' + str('t'))", "m$.L$.append(n)", "m$.L$", "import importlib", kit="L$ = []",
    ),
    "cached hash": Way(
        "k$ = D$(Thing()); a$ = {k$: 0}", "a$[D$(k$.x)] += n", "[*a$.values()]", "class D$:\n    def __init__(self, x): self.x, self.h = x, None\n    def __eq__(self, o): return self.x is o.x\n    def __hash__(self):\n        self.h = self.h or hash((self.x, 1))\n        return self.h",
    ),
    "cache's attribute": Way("pass", "f$.n += n", "f$.n", "@functools.cache\ndef f$(): pass\nf$.n = 0"),
    "global that setup resets": Way(
        "G$.seek(0); G$.truncate()", "G$.write(str(n))", "G$.getvalue()", "G$ = io.StringIO()",
    ),
    "method of a base class": Way("b$ = C$(); a$ = list.append.__get__(b$)", "a$(n)", "b$", "class C$(list):\n    def append(self, n): pass"),
    "cache of the module random": Way("random.seed(1); b$ = []", "b$.append(f$(len(b$) + n))", "b$", "@functools.cache\ndef f$(n): return random.random()"),
    "game in a global": Way("global G$; G$ = self; self.n$ = 0", "G$.n$ += n", "self.n$"),
    "class in setup": Way("b$ = []; a$ = f$(b$)", "a$.add(n)", "b$", "def f$(b):\n    class C:\n        def add(self, n): b.append(n)\n    return C()"),
    "frozenset that would change its order": Way(
        "a$ = frozenset(K$(i) for i in range(400, 0, -8)); b$ = []", "b$.append([*a$][n].k)", "b$",
        "@dataclasses.dataclass(frozen=True)\nclass K$:\n    k: int",
    ),
    "pickled with items": Way(
        "a$ = C$()", "a$.append(n); a$[len(a$.log)] = n; a$.n += n", "a$.log, a$.table, a$.n",
        "class C$(array.array):\n    def __new__(cls): return super().__new__(cls, 'i')\n    def __init__(self): self.log, self.table, self.n = [], {}, 0\n"
        "    def append(self, n): self.log.append(n)\n    def __setitem__(self, key, n): self.table[key] = n\n"
        "    def __reduce_ex__(self, _): return C$, (), {'n': self.n}, iter(self.log), iter(self.table.items())",
    ),
    "hash that fails": Way("b$ = C$(); a$ = {b$: 0}; del b$.n; c$ = []", "c$.append((n, len(a$)))", "c$", "class C$(Thing):\n    def __hash__(self): return self.n"),
    "global whose hash fails": Way("c$ = []", "c$.append((n, len(G$)))", "c$", "class C$(Thing):\n    def __hash__(self): return self.n\nG$ = {C$()}; del [*G$][0].n"),
    "hash in a helper": Way("b$ = Thing(); a$ = {f$(b$): 0}", "a$[f$(b$)] += n", "[*a$.values()]", "def f$(thing): return hash(thing)"),
    "cached hash that pickle leaves out": Way(
        "k$ = D$(Thing()); a$ = {k$: 0}", "a$[D$(k$.x)] += n", "[*a$.values()]",
        "class D$:\n    def __init__(self, x): self.x, self.h = x, None\n    def __eq__(self, o): return self.x is o.x\n"
        "    def __getstate__(self): return {'x': self.x, 'h': None}\n"
        "    def __hash__(self):\n        object.__setattr__(self, 'h', self.h or hash((self.x, 1)))\n        return self.h",
    ),
    "cached hash that is pickled as None": Way(
        "k$ = D$(Thing()); a$ = {k$: 0}", "a$[D$(k$.x)] += n", "[*a$.values()]",
        "class H$(int):\n    def __reduce__(self): return type(None), ()\n"
        "class D$:\n    def __init__(self, x): self.x, self.h = x, None\n    def __eq__(self, o): return self.x is o.x\n"
        "    def __hash__(self):\n        self.h = self.h or H$(hash((self.x, 1)))\n        return self.h",
    ),
    "hash beside a lossy __getstate__": Way(
        "a$ = C$()", "a$.add(hash(n))", "a$.n", "class C$(Thing):\n    def __getstate__(self): return {'n': 0}",
    ),
    "timer in a global": Way("global G$; b$ = []; G$ = board.every(1, lambda: b$.append(0))", "b$.append(G$.cancelled)", "b$"),
    "private logger": Way("a$ = logging.Logger('private')", "a$.level += n", "a$.level", "import logging"),
    "function in its own defaults": Way(
        "b$ = []; f$ = lambda me=0: me is f$; self.t$ = f$.__defaults__ = (f$,)", "b$.append(f$())", "b$",
    ),
}  # fmt: skip

WAYS = ON_THE_GAME | IN_A_MODULE | UNKNOWN


def write_game(folder, names):
    """Write a game that keeps state in these ways. Its status shows none of it, so no frame can give a fault away."""
    ways = [Way(*(code.replace("$", f"_{number}") for code in WAYS[name])) for number, name in enumerate(names)]
    (folder / "kit").mkdir()
    (folder / "kit" / "__init__.py").write_text("\n".join([IMPORTS, *(way.kit for way in ways)]))
    lines = [IMPORTS, "import kit", *(way.module for way in ways), _GAME]
    for number, way in enumerate(ways):
        lines += [f"        {way.setup}", f"        def act_{number}(n): {way.act}"]
        lines += [f"        self.ways.append((act_{number}, lambda: repr(({way.show}))))"]
    (folder / "made.py").write_text("\n".join(lines) + "\n")
    return folder / "made.py"


_GAME = """
class Made(Game):
    tick = None
    controls = {"a": Control("a"), "b": Control("b"), "c": Control("c"), "undo": Control("u", undoes=True)}

    def act(self, n):
        for act, _ in self.ways:
            act(n)
        self.seen = [show() for _, show in self.ways]

    def setup(self, board):
        self.ways, self.seen = [], []
        for n, action in enumerate("abc", 1):
            board.on_action(action, lambda event, n=n: self.act(n))"""
