"""How memories fade and strengthen: ageing, use, outcomes, links and curves."""
