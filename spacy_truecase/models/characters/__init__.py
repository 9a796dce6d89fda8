"""The character model of Ramena et al. (2020) scores the case of each letter."""
