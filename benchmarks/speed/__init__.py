"""The daemon's speed and memory, each beside what it is measured against. See docs/performance.md."""
