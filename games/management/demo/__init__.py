"""Games really played through the rules, for demonstrations, screenshots and benchmarks."""

from games.management.demo.career import fill_history

__all__ = ["fill_history"]
