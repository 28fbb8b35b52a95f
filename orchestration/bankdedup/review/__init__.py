"""What a person asks and decides about rows, accounts and rosters."""
