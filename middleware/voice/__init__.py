"""What a persona's examples show of its voice and habits, and how they are applied."""
