"""Readers of the formats that banks themselves write: OFX, camt, MT940 and BAI2."""
