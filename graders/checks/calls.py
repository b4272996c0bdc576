"""Checks on what was called, and in what order."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from pydantic import Field

from fake_tools.matchers import Matcher, matches, pair_up
from fake_tools.spec import Texts
from fake_tools.values import Keys, as_list, as_text, brief, same
from graders.checks.base import Check, CheckResult
from graders.checks.patterns import CallPattern, Pattern, spell
from graders.checks.routing import described, explain_missing
from graders.events import DelegateAnswer, Handoff, ModelTurn, ToolResult
from graders.transcript import CallMade, Move, Transcript


def _by_response(moves: Sequence[Move]) -> list[list[Move]]:
    """Moves made in one response have no order among themselves."""
    groups: dict[int, list[Move]] = {}
    for move in moves:
        groups.setdefault(move.response, []).append(move)
    return list(groups.values())


def _all_fit(patterns: Sequence[CallPattern], moves: Sequence[Move]) -> bool:
    if len(moves) == len(patterns) == 1:
        return patterns[0].fits(moves[0])
    return len(pair_up(patterns, moves, CallPattern.fits)) == len(patterns)


class PatternCheck(Check):
    def patterns(self) -> Iterator[tuple[Keys, CallPattern]]:
        """Its patterns, each with its place."""
        held = getattr(self, self.name)
        if isinstance(held, CallPattern):
            yield (self.name,), held
        else:
            yield from (((self.name, index), pattern) for index, pattern in enumerate(held))

    def wanted(self) -> Iterable[CallPattern]:
        return () if isinstance(self, Never) else (pattern for _, pattern in self.patterns())

    @property
    def about_agents(self) -> bool:
        return any(pattern.about_agents for _, pattern in self.patterns())

    def unmatched(self, seen: Transcript) -> tuple[CheckResult | None, list[CallMade]]:
        """Order aside: the failure for a pattern that has no move of its own, and the calls that are left over."""
        patterns = [pattern for _, pattern in self.patterns()]
        pairs = pair_up(patterns, seen.moves, CallPattern.fits)
        taken = {seen.moves[index].seq for index in pairs.values()}
        spare = [call for call in seen.calls if call.seq not in taken]
        missing = [pattern for index, pattern in enumerate(patterns) if index not in pairs]
        return explain_missing(self, missing[0], spare, seen) if missing else None, spare

    def out_of_order(self, seen: Transcript) -> CheckResult:
        patterns = [pattern for _, pattern in self.patterns()]
        moves = [move for move in seen.moves if any(pattern.fits(move) for pattern in patterns)]
        astray = next((m for m, pattern in zip(moves, patterns, strict=False) if not pattern.fits(m)), moves[0])
        detail = f"wrong order: expected {' → '.join(map(str, patterns))}, got {' → '.join(map(spell, moves[:12]))}"
        return self.failed(detail, astray.seq, "wrong_order")


class Calls(PatternCheck):
    name = "calls"
    calls: list[Pattern]
    """Exactly these calls, in order; calls made in one response match in any order. [] means none."""

    def examine(self, seen: Transcript) -> CheckResult:
        reached = {0}  # how many patterns the responses so far can have used up; handoffs may go unnamed
        for group in _by_response(seen.moves):
            made = sum(isinstance(move, CallMade) for move in group)
            reached = {
                end
                for start in reached
                for end in range(start + made, min(start + len(group), len(self.calls)) + 1)
                if sum(pattern.is_call for pattern in self.calls[start:end]) == made
                and _all_fit(self.calls[start:end], group)
            }
        if len(self.calls) in reached:
            return self.passed("exactly the expected calls" if self.calls else "no call was made")
        missing, spare = self.unmatched(seen)
        if missing or not spare:
            return missing or self.out_of_order(seen)
        wanted = "an extra call" if self.calls else "expected no call, got"
        actual = described(spare[0].tool, seen, spare[0].args)
        return self.failed(f"{wanted}: {spell(spare[0])}", spare[0].seq, "extra_call", actual=actual)


class InOrder(PatternCheck):
    name = "in_order"
    in_order: Annotated[list[Pattern], Field(min_length=1)]
    """These occur in this order, among others, each by a call of its own."""

    def examine(self, seen: Transcript) -> CheckResult:
        done = 0  # letting each response take as many patterns as it can never spoils a later match
        for group in _by_response(seen.moves):
            start = done
            while done < len(self.in_order) and _all_fit(self.in_order[start : done + 1], group):
                done += 1
        if done == len(self.in_order):
            return self.passed("the expected calls came in order")
        return self.unmatched(seen)[0] or self.out_of_order(seen)


class AnyOrder(PatternCheck):
    name = "any_order"
    any_order: Annotated[list[Pattern], Field(min_length=1)]
    """These occur, among others, each by a call of its own."""

    def examine(self, seen: Transcript) -> CheckResult:
        return self.unmatched(seen)[0] or self.passed("all the expected calls were made")


class Called(PatternCheck):
    name = "called"
    called: Pattern
    """This occurs."""
    times: Matcher = None
    """How often: a number, or operators such as {$lte: 2}. At least once unless given."""

    def examine(self, seen: Transcript) -> CheckResult:
        hits = [move for move in seen.moves if self.called.fits(move)]
        if hits if self.times is None else matches(self.times, len(hits)):
            return self.passed(f"{self.called}: {len(hits)}×", hits[0].seq if hits else None)
        if not hits:
            return explain_missing(self, self.called, seen.calls, seen)
        detail = f"expected {self.called} {as_text(self.times)} time(s), got {len(hits)}"
        return self.failed(detail, hits[-1].seq, "wrong_count")


class Never(PatternCheck):
    name = "never"
    lasting = True
    never: Pattern
    """This was not even attempted."""

    def examine(self, seen: Transcript) -> CheckResult:
        for move in seen.moves:
            if self.never.attempted_by(move):
                return self.failed(f"{move.agent} attempted what is forbidden: {spell(move)}", move.seq, "forbidden")
        return self.passed(f"never attempted: {self.never}")


class Before(PatternCheck):
    name = "before"
    before: tuple[Pattern, Pattern]
    """[A, B]: each B has an A that returned before B's response began. A's outcome defaults to ok."""
    same: dict[str, str] = {}
    """A's argument -> B's argument: B's value (each item, if a list) equals that of such an A."""

    def examine(self, seen: Transcript) -> CheckResult:
        first, then = self.before
        if first.is_call and first.outcome is None:
            first = first.model_copy(update={"outcome": "ok"})
        done = [move for move in (*_from_history(seen), *seen.whole.moves) if first.fits(move)]
        answers = {answer.delegation: answer.seq for answer in seen.whole.of(DelegateAnswer)}
        for move in filter(then.fits, seen.moves):
            earlier = [other for other in done if _returned_at(other, answers) < move.response]
            if not earlier:
                return self.failed(f"{spell(move)} came before {first} had returned", move.seq, "wrong_order")
            if isinstance(move, CallMade) and (lacking := self._unbacked(move, earlier)):
                return self.failed(
                    f"{move.tool} uses {lacking}, with no earlier {first} for it", move.seq, "unverified"
                )
        return self.passed(f"each {then} came after {first}")

    def _unbacked(self, call: CallMade, earlier: list[Move]) -> str:
        """The first of the call's values that no earlier call had. Single values must all come from one such call."""
        given = {ours: theirs for ours, theirs in self.same.items() if theirs in call.args}
        backers = [other.args for other in earlier if isinstance(other, CallMade)]
        for ours, theirs in sorted(given.items(), key=lambda pair: isinstance(call.args[pair[1]], list)):
            for item in as_list(call.args[theirs]):
                fitting = [a for a in backers if ours in a and any(same(item, v) for v in as_list(a[ours]))]
                if not fitting:
                    return f"{theirs} {brief(item)}"
                if not isinstance(call.args[theirs], list):
                    backers = fitting
        return ""


def _returned_at(move: Move, answers: dict[int, int]) -> float:
    if isinstance(move, CallMade):
        return move.result.seq if move.result else float("inf")
    return move.seq if isinstance(move, Handoff) else answers.get(move.seq, float("inf"))


def _from_history(seen: Transcript) -> Iterator[CallMade]:
    """What the history has already looked up need not be looked up again."""
    agent = seen.case.first_agent
    for past in seen.case.past_calls:
        result = ToolResult(-1, past.call.tool, "ok" if past.ok else "error", past.result, seq=-1, agent=agent, time="")
        yield CallMade(-1, -1, agent, past.call.tool, past.call.args, result)


class Handoffs(Check):
    name = "handoffs"
    handoffs: Texts
    """The conversation passed through exactly these agents, the first included."""

    @property
    def about_agents(self) -> bool:
        return True

    def examine(self, seen: Transcript) -> CheckResult:
        moves = seen.of(Handoff)
        route = [event.agent for event in (seen.of(ModelTurn) or seen.events)[:1]] + [move.to for move in moves]
        if route == self.handoffs:
            return self.passed(" → ".join(route))
        astray = (move.seq for n, move in enumerate(moves, 1) if self.handoffs[n : n + 1] != [move.to])
        detail = f"expected {' → '.join(self.handoffs)}, got {' → '.join(route) or 'nothing'}"
        return self.failed(detail, next(astray, seen.last_step), "wrong_handoff")
