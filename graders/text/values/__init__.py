"""Finds ids, numbers, dates and times in Korean and English text, however they are spelled."""
